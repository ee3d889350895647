#include "core/client/checks/FaultWords.h"

#include "core/data/Phrase.h"

#include <QFileInfo>

#include <bit>
#include <cmath>

namespace kp {
namespace {

/// "7", or "(7, 2)". Zeros at the end are left out, down to `least` numbers.
template <class Numbers>
QString tupleText(const Numbers& numbers, std::size_t least = 1)
{
    QStringList texts;
    for (const auto number : numbers)
        texts.append(toText(number));
    while (std::cmp_greater(texts.size(), least) && texts.back() == "0")
        texts.removeLast();
    return texts.size() == 1 ? texts.front() : '(' + texts.join(", ") + ')';
}

std::int64_t roundedDown(std::int64_t dividend, std::uint64_t divisor)
{
    const auto by = std::max<std::int64_t>(static_cast<std::int64_t>(divisor), 1);
    return dividend / by - (dividend % by < 0 ? 1 : 0);
}

QString sizeText(const CheckedObject& object)
{
    QStringList sizes;
    for (const std::uint64_t size : object.dimensions)
        sizes.append(toText(size));
    const char* noun = object.imageFormat.isEmpty() ? "element" : "pixel";
    return sizes.size() > 1 ? phrase("%1 %2s", sizes.join(u'×'), noun)
                            : counted(sizes.isEmpty() ? 1 : object.dimensions.front(), noun);
}

const char* verbFor(const CheckSite& site)
{
    return site.access == Finding::Access::Write ? "writes" : "reads";
}

QString lineText(const Place& place, const Place& beside)
{
    return place.file == beside.file ? phrase("on line %1", place.line)
                                     : phrase("at %1:%2", QFileInfo(place.file).fileName(), place.line);
}

QString outsideText(const Fault& fault, const CheckedObject& object, const QString& element)
{
    if (fault.object == CheckTable::nullObject)
        return "through a null pointer";
    if (fault.object == CheckTable::unknownObject)
        return "through a pointer that leads into none of the buffers";
    return phrase("%1, but '%2' has %3", element, object.name, sizeText(object));
}

QString raceText(const Fault& fault, const CheckSite& site, const CheckSite* otherSite, const QString& element)
{
    const QString other =
        otherSite ? phrase("%1 it %2", verbFor(*otherSite), lineText(otherSite->place, site.place)) : "uses it";
    return phrase("%1 %2 on line %3 and %4 %5, in no fixed order: %6", verbFor(site), element, site.place.line,
                  fault.other[0] < 0 ? "another" : "work-item " + tupleText(fault.other), other,
                  fault.isAcrossGroups ? "they are in different groups, where no barrier can help"
                                       : "no barrier for this memory lies between them");
}

QString overflowText(const Fault& fault, const CheckSite& site)
{
    return phrase("computes %1 %2 %3, which overflows %4", fault.first, site.detail.section(' ', 0, 0), fault.second,
                  site.detail.section(' ', -1));
}

QString conversionText(const Fault& fault, const CheckSite& site)
{
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(fault.first));
    return phrase("converts %1 to %2, which cannot hold it; convert_%2_sat would clamp it",
                  std::isnan(value)   ? "NaN"
                  : std::isinf(value) ? "infinity"
                                      : toText(value),
                  site.detail);
}

QString samplerText(const Fault& fault, const CheckSite& site, const CheckedObject& object)
{
    const bool isLinear = fault.second & CheckTable::samplerFlags(false, true, false);
    if (!fault.first)
        return phrase("calls %1 for '%2' with a linear sampler, but only floats can be interpolated", site.detail,
                      object.name);
    return phrase("reads '%1' at integer coordinates with a %2 sampler, which needs floats", object.name,
                  isLinear ? "linear" : "normalised");
}

QString channelsText(const CheckSite& site, const CheckedObject& object)
{
    const QString& format = object.imageFormat;
    return phrase("calls %1 for '%2', but its format %3 needs %4_image%5", site.detail, object.name, format,
                  site.detail.section('_', 0, 0),
                  format.contains(" unsigned") ? "ui"
                  : format.contains(" signed") ? "i"
                                               : "f");
}

/// Of a group, and so without a work-item to begin with.
QString divergenceText(const Fault& fault, const CheckSite& site)
{
    const QString group = "group " + tupleText(fault.other);
    if (fault.kind == Fault::Kind::DifferentCopies)
        return phrase("not all work-items of %1 %2 the same asynchronous copy", group,
                      site.detail.isEmpty() ? "make" : "wait for");
    if (fault.kind == Fault::Kind::CopyNotAwaited)
        return group + " ends without waiting for this asynchronous copy";
    return phrase(
        "not all work-items of %1 reach this %2 together: work-item %3 goes another way than the group's first %4",
        group, site.detail.endsWith("barrier") ? "barrier" : site.detail, workItemText(fault.item),
        lineText(site.related, site.place));
}

} // namespace

QString elementText(const CheckedObject& object, std::int64_t element)
{
    if (!object.imageFormat.isEmpty()) {
        std::vector<std::int64_t> coordinates;
        for (const std::uint64_t size : object.dimensions) {
            coordinates.push_back(element - roundedDown(element, size) * static_cast<std::int64_t>(size));
            element = roundedDown(element, size);
        }
        return phrase("pixel %1 of '%2'", tupleText(coordinates, coordinates.size()), object.name);
    }
    if (object.dimensions.empty())
        return element == 0 ? phrase("'%1'", object.name) : phrase("(&%1)[%2]", object.name, element);
    QString inner;
    for (std::size_t axis = object.dimensions.size() - 1; axis > 0; --axis) {
        const std::int64_t outer = roundedDown(element, object.dimensions[axis]);
        inner.prepend(phrase("[%1]", element - outer * static_cast<std::int64_t>(object.dimensions[axis])));
        element = outer;
    }
    return phrase("%1[%2]%3", object.name, element, inner);
}

Finding describeFault(const Fault& fault, const CheckSite& site, const CheckSite* otherSite,
                      const CheckedObject& object)
{
    using enum Finding::Kind;
    Finding finding{.buffer = object.name,
                    .place = site.place,
                    .repeats = fault.count,
                    .workItem = ItemOfRun{fault.item, static_cast<int>(fault.launch), fault.occurrence},
                    .access = site.access,
                    .otherPlace = otherSite ? otherSite->place : site.related};
    const std::int64_t index = roundedDown(fault.first, object.elementBytes);
    const QString element = elementText(object, index);
    const bool isPart =
        fault.first != index * static_cast<std::int64_t>(object.elementBytes) && object.elementBytes > 0;
    const QString verb = verbFor(site);
    const auto saying = [&](Finding::Kind kind, const QString& text, bool hasElement = false) {
        finding.kind = kind;
        finding.message = kind == BarrierDivergence ? text : phrase("work-item %1 %2", workItemText(fault.item), text);
        if (hasElement && !object.name.isEmpty())
            finding.element = index;
        return finding;
    };
    switch (fault.kind) {
    case Fault::Kind::Outside:
        return saying(OutOfBounds, verb + ' ' + outsideText(fault, object, element), true);
    case Fault::Kind::BadIndex:
        return saying(OutOfBounds, phrase("%1 at index %2 of an array of %3 within '%4'", verb, fault.first,
                                          fault.second, object.name));
    case Fault::Kind::Misaligned:
        return saying(Misaligned,
                      phrase("%1 at byte %2 of '%3' through a pointer that must be aligned to %4 bytes", verb,
                             fault.first, object.name, fault.second),
                      true);
    case Fault::Kind::Forbidden:
        return saying(InvalidAccess,
                      phrase("%1 %2, but '%3' is %4-only", verb, element, object.name,
                             site.access == Finding::Access::Write ? "read" : "write"),
                      true);
    case Fault::Kind::DivisionByZero:
        return saying(DivisionByZero, site.detail.startsWith('%') ? "takes the remainder of a division by zero"
                                                                  : "divides an integer by zero");
    case Fault::Kind::OutsideImage:
        return saying(OutOfBounds,
                      phrase("%1 pixel %2 of '%3', which has %4", verb,
                             tupleText(fault.other, object.dimensions.size()), object.name, sizeText(object)));
    case Fault::Kind::WrongChannels:
        return saying(ImageMisuse, channelsText(site, object));
    case Fault::Kind::WrongSampler:
        return saying(ImageMisuse, samplerText(fault, site, object));
    case Fault::Kind::SignedOverflow:
        return saying(SignedOverflow, overflowText(fault, site));
    case Fault::Kind::BadConversion:
        return saying(BadConversion, conversionText(fault, site));
    case Fault::Kind::Race:
        return saying(DataRace, raceText(fault, site, otherSite, element), true);
    case Fault::Kind::Uninitialized:
        return saying(Uninitialized,
                      phrase("reads %1 before anything has written %2", element,
                             isPart ? phrase("its byte %1", fault.first % object.elementBytes) : "it"),
                      !object.dimensions.empty());
    case Fault::Kind::NothingToAwait:
        return saying(InvalidAccess, "waits for an event, but has started no asynchronous copy");
    case Fault::Kind::Divergence:
    case Fault::Kind::DifferentCopies:
    case Fault::Kind::CopyNotAwaited:
        break;
    }
    return saying(BarrierDivergence, divergenceText(fault, site));
}

} // namespace kp
