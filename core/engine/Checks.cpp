#include "core/engine/Checks.h"

#include "core/pad/lua/Interpreter.h"

#include <cstring>

namespace kp {
namespace {

Tolerance toleranceOf(const CheckSpec& check, Scope& scope)
{
    Tolerance tolerance{scope.real(check.atol, "atol", 0), scope.real(check.rtol, "rtol", 0)};
    if (!(tolerance.atol >= 0 && tolerance.rtol >= 0))
        throw InputError("atol and rtol must not be negative");
    if (check.atol || check.rtol || check.ulp || check.isExact)
        tolerance.ulp = check.ulp ? scope.count(check.ulp, "ulp") : 0;
    return tolerance;
}

Array part(const Array& array, std::uint64_t start, std::uint64_t count)
{
    return count == array.count() ? array : array.view(array.typePtr(), Extent(count), start * array.type().sizeBytes);
}

/// The contents that `equals` names, if it is just a buffer, an image or the `.initial` of one.
std::optional<Array> namedContents(const Value& equals, Scope& scope, const TypePtr& type)
{
    const QString name = equals.text.trimmed();
    const bool isInitial = name.endsWith(".initial");
    Resource* other = equals.isText() ? scope.resource(isInitial ? name.section('.', 0, -2) : name) : nullptr;
    if (!other)
        return std::nullopt;
    Array contents = isInitial ? other->initial() : other->present();
    const std::uint64_t numbers = contents.count() * contents.type().leaves.size();
    if (const std::size_t leaves = type->leaves.size(); contents.type().leaves.size() != leaves) {
        const auto scalar = contents.type().commonScalar();
        if (!contents.type().isDense() || numbers % leaves != 0)
            throw InputError(
                phrase("'%1' holds %2, which cannot be compared with %3", name, contents.type().name, type->name));
        // The same numbers, in elements of the checked width.
        contents = contents.view(ElementType::arrayOf(ElementType::of(*scalar), leaves, {}), Extent(numbers / leaves));
    }
    return blame({}, phrase("'%1'", name), [&] { return converted(contents, type); });
}

/// Where the values are all equal, -0 and other NaNs may still differ. Padding does not count.
void addOtherBits(Comparison& comparison, const Array& got, const Array& expected)
{
    if (comparison.first || std::memcmp(got.data(), expected.data(), got.sizeBytes()) == 0)
        return;
    const std::vector<Leaf>& leaves = got.type().leaves;
    for (std::uint64_t index = 0; index < got.count(); ++index) {
        const auto other = std::ranges::find_if(leaves, [&](const Leaf& leaf) {
            return leaf.scalar.loadBits(got.element(index) + leaf.offset) !=
                   leaf.scalar.loadBits(expected.element(index) + leaf.offset);
        });
        const auto leaf = static_cast<std::uint32_t>(other - leaves.begin());
        if (other != leaves.end() && comparison.mismatches++ == 0)
            comparison.first = comparison.worst = Mismatch{index, leaf, got.at(index, leaf), expected.at(index, leaf)};
    }
}

void checkContents(const CheckSpec& check, Scope& scope, CheckResult& result)
{
    Resource& resource = *scope.resource(check.of.text);
    const std::uint64_t total = resource.extent().count();
    std::optional<Array> given = namedContents(check.equals, scope, resource.type());
    if (check.values)
        given = scope.fromValues(check.values, resource.type());
    if (check.file)
        given = readPadFile(scope, check.file, check.part,
                            {.type = resource.type(), .wantsFirstPage = resource.extent().dimensions == 2});

    const std::uint64_t start = check.start ? scope.count(check.start, "start") : 0;
    const std::uint64_t count = check.count                   ? scope.count(check.count, "count")
                                : check.start && check.values ? given->count()
                                                              : total - std::min(start, total);
    if (start >= total || count == 0)
        throw InputError(phrase("it covers no element: it starts at index %1 with a count of %2, and '%3' has %4",
                                start, count, check.of.text, total));
    if (count > total - start)
        throw InputError(phrase("%1 from index %2 on do not fit in '%3', which has %4", counted(count, "element"),
                                start, check.of.text, total));
    // Something as long as the whole buffer is compared at the same indices.
    if (given && given->count() != count && (given->count() != total || check.values))
        throw InputError(phrase("it covers %1 of '%2', but %3 are expected; correct that, or give start and count",
                                counted(count, "element"), check.of.text, given->count()));

    result.expected =
        given ? part(*given, given->count() == count ? 0 : start, count) : Array(resource.type(), Extent(count));
    if (!given)
        scope.fill(result.expected, check.equals, resource.extent(), start);
    result.memory = check.of.text;
    result.start = start;
    result.count = count;
    result.tolerance = toleranceOf(check, scope);
    result.comparison = compare(part(resource.present(), start, count), result.expected, result.tolerance);
    if (check.isExact)
        addOtherBits(result.comparison, part(resource.present(), start, count), result.expected);
    for (auto* mismatch : {&result.comparison.first, &result.comparison.worst}) {
        if (*mismatch)
            (*mismatch)->index += start;
    }

    if (count < total) {
        Array whole = resource.present().clone();
        std::memcpy(whole.element(start), result.expected.data(), result.expected.sizeBytes());
        result.expected = whole;
    }
    result.expected = result.expected.view(resource.type(), resource.extent());

    const auto& first = result.comparison.first;
    result.passed = !first;
    if (!first) {
        result.message = counted(count, "element") +
                         (result.comparison.worstError > 0
                              ? phrase(" within tolerance; the largest error is %1", result.comparison.worstError)
                              : " equal");
        return;
    }
    const Scalar scalar = resource.type()->leaves[first->leaf].scalar;
    const QString leaf = resource.type()->leafNames()[first->leaf];
    result.message = phrase("%1 of %2 differ%3, by up to %4; %5 is %6, but should be %7", result.comparison.mismatches,
                            counted(count, "element"), result.comparison.mismatches == 1 ? "s" : "",
                            result.comparison.worstError, withLeaf(phrase("%1[%2]", check.of.text, first->index), leaf),
                            scalar.text(first->got), scalar.text(first->expected));
}

} // namespace

CheckResult runCheck(const CheckSpec& check, Scope& scope)
{
    CheckResult result{check.name, check.place};
    blame(check.place, phrase("check '%1'", check.name), [&] {
        if (!check.that)
            return checkContents(check, scope, result);
        const std::uint64_t wrappedBefore = scope.interpreter().wrappedNumbers();
        const Value truth = scope.evaluate(check.that);
        if (truth.kind != Value::Kind::Boolean)
            throw InputError(
                phrase("'that' must give true or false, but gives %1; compare it with something", truth.kindText()));
        result.passed = truth.number == 1;
        result.message =
            (check.name == check.that.text ? "it" : check.that.text) + (result.passed ? " is true" : " is false");
        if (scope.interpreter().wrappedNumbers() > wrappedBefore)
            result.message += ", but a number in it has wrapped around, as integers end at 2^63 - 1";
    });
    return result;
}

} // namespace kp
