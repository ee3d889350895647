#include "core/data/ElementType.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

#include <algorithm>

namespace kp {
namespace {

/// The members whose numbers are the element's leaves: of those that share bytes in a union, the largest.
std::vector<const Member*> storedMembers(const ElementType& type)
{
    std::vector<const Member*> stored;
    for (const Member& member : type.members) {
        const Member* last = stored.empty() ? nullptr : stored.back();
        const bool overlaps =
            last && type.shape != ElementType::Shape::Vector && member.offset < last->offset + last->type->sizeBytes;
        if (!overlaps)
            stored.push_back(&member);
        else if (member.offset == last->offset && member.type->sizeBytes > last->type->sizeBytes)
            stored.back() = &member;
    }
    return stored;
}

} // namespace

TypePtr ElementType::of(Scalar scalar, int lanes)
{
    const auto component = std::make_shared<const ElementType>(
        ElementType{.name = scalar.name(), .sizeBytes = scalar.bytes, .leaves = {{0, scalar}}});
    if (lanes == 1)
        return component;
    std::vector<Member> members;
    members.reserve(lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        members.push_back({lanes <= 4 ? QString("xyzw"[lane]) : "s" + QString::number(lane, 16),
                           static_cast<std::size_t>(lane * scalar.bytes), component});
    }
    return compound(phrase("%1%2", scalar.name(), lanes), Shape::Vector, scalar.bytes * (lanes == 3 ? 4 : lanes),
                    members);
}

TypePtr ElementType::compound(QString name, Shape shape, std::size_t sizeBytes, std::vector<Member> members)
{
    auto type = std::make_shared<ElementType>(ElementType{std::move(name), shape, sizeBytes, std::move(members)});
    int index = 0;
    for (const Member* member : storedMembers(*type)) {
        const bool isLane = member->type->shape == Shape::Scalar && (shape == Shape::Vector || shape == Shape::Array);
        for (const Leaf& leaf : member->type->leaves)
            type->leaves.push_back({member->offset + leaf.offset, leaf.scalar, isLane ? index : leaf.lane});
        ++index;
    }
    return type;
}

TypePtr ElementType::arrayOf(const TypePtr& element, std::size_t count, QString name)
{
    std::vector<Member> members;
    members.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        members.push_back({phrase("[%1]", index), index * element->sizeBytes, element});
    return compound(std::move(name), Shape::Array, count * element->sizeBytes, members);
}

TypePtr ElementType::builtIn(const QString& name)
{
    static const QRegularExpression pattern(
        R"(^(?:atomic_)?(unsigned ?|signed )?([a-z]*)(2|3|4|8|16)?(?: ?\[([1-9]\d?)\])?$)");
    const auto match = pattern.match(name.simplified());
    if (!match.hasMatch())
        return nullptr;
    const QString base = match.capturedLength(2) ? match.captured(2) : "int";
    const auto scalar = Scalar::named(match.captured(1).startsWith('u') ? 'u' + base : base);
    if (!scalar || (!match.capturedLength(1) && !match.capturedLength(2)))
        return nullptr;
    const TypePtr type = of(*scalar, std::max(1, match.captured(3).toInt()));
    const std::size_t count = match.captured(4).toUInt();
    return count == 0 ? type : arrayOf(type, count, phrase("%1[%2]", type->name, count));
}

QStringList ElementType::builtInNames()
{
    QStringList names;
    for (const char* scalar :
         {"float", "int", "uint", "uchar", "char", "ushort", "short", "ulong", "long", "half", "double"}) {
        for (const char* lanes : {"", "2", "3", "4", "8", "16"})
            names.append(QString(scalar) + lanes);
    }
    return names;
}

const Member* ElementType::member(const QString& memberName) const
{
    const auto found = std::ranges::find(members, memberName, &Member::name);
    if (found != members.end())
        return &*found;
    if (shape != Shape::Vector)
        return nullptr;
    qsizetype lane = -1;
    if (memberName.size() == 1)
        lane = QStringView(u"xyzw").indexOf(memberName[0]);
    else if (memberName.size() == 2 && memberName[0] == 's')
        lane = QStringView(u"0123456789abcdef").indexOf(memberName[1].toLower());
    return lane >= 0 && lane < std::ssize(members) ? &members[lane] : nullptr;
}

QStringList ElementType::memberNames() const
{
    QStringList names;
    for (const Member& member : members)
        names.append(member.name);
    return names;
}

QStringList ElementType::leafNames() const
{
    if (shape == Shape::Scalar)
        return {QString()};
    QStringList names;
    for (const Member* member : storedMembers(*this)) {
        for (const QString& inner : member->type->leafNames())
            names.append(withLeaf(member->name, inner));
    }
    return names;
}

std::optional<Scalar> ElementType::commonScalar() const
{
    const bool alike =
        std::ranges::all_of(leaves, [&](const Leaf& leaf) { return leaf.scalar == leaves.front().scalar; });
    return alike && !leaves.empty() ? std::optional(leaves.front().scalar) : std::nullopt;
}

bool ElementType::isDense() const
{
    const auto scalar = commonScalar();
    return scalar && !scalar->packedBits && leaves.size() * scalar->bytes == sizeBytes;
}

bool ElementType::hasLayoutOf(const ElementType& other) const
{
    return sizeBytes == other.sizeBytes && std::ranges::equal(leaves, other.leaves, [](const Leaf& a, const Leaf& b) {
               return a.offset == b.offset && a.scalar == b.scalar;
           });
}

QString withLeaf(const QString& whole, const QString& leaf)
{
    return whole + (leaf.isEmpty() || leaf.startsWith('[') ? "" : ".") + leaf;
}

TypePtr findType(const QString& name, const TypeTable& types)
{
    const auto found = types.find(name);
    return found != types.end() ? found->second : ElementType::builtIn(name);
}

} // namespace kp
