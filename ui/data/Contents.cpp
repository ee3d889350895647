#include "ui/data/Contents.h"

#include "core/data/Series.h"
#include "core/pad/Pad.h"

namespace kp {

QString Contents::describe(std::uint64_t index) const
{
    return (isPresent(presence, index) ? array.elementText(index) : absence) +
           (other.isNull() ? QString() : phrase(";  %1: %2", otherTitle, other.elementText(index)));
}

Analysis Analysis::of(const Contents& contents, const std::stop_token& stop)
{
    return {kp::statistics(presentElements(contents.array, contents.presence), stop),
            contents.other.isNull() ? Distance()
                                    : kp::distance(contents.array, contents.other, contents.tolerance, stop)};
}

const MemoryResult* Results::memory(const QString& name) const
{
    return present ? findNamed(present->memories, name) : nullptr;
}

const CheckResult* Results::checkOf(const QString& name) const
{
    const CheckResult* best = nullptr;
    for (int index = 0; present && index < std::ssize(present->checks); ++index) {
        const CheckResult& check = present->checks[index];
        if (check.memory == name && index == preferredCheck)
            return &check;
        if (check.memory == name && (!best || (best->passed && !check.passed)))
            best = &check;
    }
    return best;
}

Array Results::version(const QString& name, const QString& which) const
{
    if (which == versions::expected)
        return checkOf(name) ? checkOf(name)->expected : Array();
    const MemoryResult* found = memory(which == versions::result || which == versions::initial ? name : which);
    if (which == versions::previous)
        found = previous ? findNamed(previous->memories, name) : nullptr;
    if (!found)
        return {};
    return which == versions::initial ? found->initial : found->contents;
}

Array Reading::applyTo(const Array& array) const
{
    if (array.isNull())
        return array;
    const TypePtr wanted = type ? type : array.typePtr();
    const std::uint64_t count = array.sizeBytes() / wanted->sizeBytes;
    const std::uint64_t rowBytes = array.extent().width() * array.type().sizeBytes;
    Extent extent = rowBytes % wanted->sizeBytes == 0 ? array.extent() : Extent(count);
    extent.axes[0] = count / (extent.height() * extent.depth());
    if (width > 0 && count > 0)
        extent = Extent(std::min(width, count), std::max<std::uint64_t>(count / width, 1));
    return count > 0 ? array.view(wanted, extent) : Array();
}

std::uint64_t countAbsent(const Array& presence)
{
    return std::count(presence.data(), presence.data() + presence.count(), std::byte{});
}

bool areComparable(const Array& first, const Array& second)
{
    return !first.isNull() && !second.isNull() && first.count() == second.count() &&
           first.type().leaves.size() == second.type().leaves.size();
}

Contents contentsOf(const Results& results, const QString& name, const QString& version, const QString& against,
                    const Reading& reading)
{
    Contents contents{name, reading.applyTo(results.version(name, version))};
    if (contents.array.isNull())
        return contents;
    const auto beside = [&](const QString& which) {
        const Array array = reading.applyTo(results.version(name, which));
        return areComparable(contents.array, array) ? array.view(array.typePtr(), contents.array.extent()) : Array();
    };
    const MemoryResult& memory = *results.memory(name);
    if (version == versions::result && contents.array.type().sizeBytes == memory.type->sizeBytes) {
        contents.presence = memory.presence;
        contents.absence = memory.absence;
    }
    contents.workGroup = memory.workGroup;
    contents.isLaterFrame = results.present->animation.frame > 0;
    contents.other = beside(against);
    static const QMap<QString, QString> shortTitles{{versions::expected, "expected"},
                                                    {versions::initial, "before"},
                                                    {versions::previous, "previous"},
                                                    {versions::result, "result"}};
    contents.otherTitle = shortTitles.value(against, against);
    contents.before =
        against != versions::expected && !contents.other.isNull() ? contents.other : beside(versions::initial);
    contents.expected = beside(versions::expected);
    if (const CheckResult* check = results.checkOf(name); check && !reading.type)
        contents.expectedTolerance = check->tolerance;
    if (against == versions::expected || version == versions::expected)
        contents.tolerance = contents.expectedTolerance;
    return contents;
}

} // namespace kp
