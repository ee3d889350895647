#include "core/analyzer/instrument/StoreRecords.h"

namespace kp {

using namespace clang;

namespace {

/// The bits of a number, as an unsigned integer.
QString bitsOf(const QString& number, QualType type, std::uint64_t sizeBytes)
{
    const char* integer = sizeBytes == 1 ? "uchar" : sizeBytes == 2 ? "ushort" : sizeBytes == 4 ? "uint" : "ulong";
    return phrase(type->isRealFloatingType() ? "as_%1(%2)" : "(%1)%2", integer, number);
}

} // namespace

/// Numbers and vectors stay in registers, and take little time to compile.
QString StoreRecords::valueRecord(const QString& number, const QString& offset, const Source& source) const
{
    const auto* vector = source.type.isNull() ? nullptr : source.type->getAs<VectorType>();
    if (!vector && (source.type.isNull() || !source.type->isScalarType()))
        return phrase(" kpx_trace_bytes(kpx, %1, %2, (private const uchar *)&%3, %4);", number, offset, source.name,
                      source.sizeBytes);
    const QualType laneType = vector ? vector->getElementType() : source.type;
    const std::uint64_t laneBytes = sizeOf(laneType, m_context);
    std::vector<QString> halves((source.sizeBytes + 15) / 16 * 2, "0ul");
    for (std::uint64_t at = 0; at < source.sizeBytes; at += laneBytes) {
        const QString lane = vector ? ".s" + QString::number((source.skippedBytes + at) / laneBytes, 16) : QString();
        halves[at / 8] += phrase(" | (ulong)%1 << %2", bitsOf(source.name + lane, laneType, laneBytes), at % 8 * 8);
    }
    QString calls;
    for (std::size_t half = 0; half < halves.size(); half += 2) {
        const QString piece = phrase("as_uint4((ulong2)(%1, %2))", halves[half], halves[half + 1]);
        calls += half == 0 ? phrase("kpx_put_value(kpx->trace, KPX_VALUE | %1 << 4, %2, %3, %4);", number,
                                    source.sizeBytes, offset, piece)
                           : phrase(" kpx_put_piece(kpx->trace, %1);", piece);
    }
    return phrase(" if (KPX_MAY_RECORD) { %1 }", calls);
}

QString StoreRecords::ofVariable(const VarDecl& variable, const QString& offset, const Source& source) const
{
    return m_map.describe(variable).type ? valueRecord(toText(numberOf(variable)), offset, source) : QString();
}

QString StoreRecords::ofPointer(const VarDecl& variable, const QString& value, const QString& bounds) const
{
    return phrase(" kpx_trace_pointer(kpx, %1, %2, %3);", numberOf(variable),
                  variable.getType()->isImageType() ? "0" : "(size_t)" + value, bounds);
}

QString StoreRecords::throughPointer(const QString& bounds, const QString& offset, const Source& source) const
{
    return valueRecord(bounds + ".object", offset, source) +
           phrase(" kpx_note_store(kpx, %1, %2, %3);", bounds, offset, source.sizeBytes);
}

/// By the bits, since -cl-fast-relaxed-math lets a compiler take isnan for false.
QString StoreRecords::markingNan(const QString& value, QualType type) const
{
    if (!m_marksNans)
        return {};
    if (const RecordDecl* record = type->getAsRecordDecl(); record && !record->isUnion()) {
        QString statements;
        for (const FieldDecl* field : record->fields())
            statements +=
                markingNan(field->getIdentifier() ? value + '.' + toText(field->getName()) : value, field->getType());
        return statements;
    }
    if (const auto* array = m_context.getAsConstantArrayType(type)) {
        const QString index = phrase("kpx_at_%1", value.size());
        const QString each = markingNan(phrase("%1[%2]", value, index), array->getElementType());
        return each.isEmpty()
                   ? each
                   : phrase(" for (int %1 = 0; %1 < %2; %1++) {%3 }", index, array->getSize().getZExtValue(), each);
    }
    if (!type->hasFloatingRepresentation())
        return {};
    const auto* vector = type->getAs<VectorType>();
    static const std::map<std::uint64_t, std::array<const char*, 3>> bitsBySize{
        {2, {"ushort", "(ushort)0x7fff", "(ushort)0x7c00"}},
        {4, {"uint", "0x7fffffffu", "0x7f800000u"}},
        {8, {"ulong", "0x7ffffffffffffffful", "0x7ff0000000000000ul"}}};
    const auto [integer, magnitude, infinity] =
        bitsBySize.at(sizeOf(vector ? vector->getElementType() : type, m_context));
    return phrase(" kpx_mark(kpx, KPX_MADE_NAN, %1((as_%2%3(%4) & %5) > %6));", vector ? "any" : "", integer,
                  vector ? toText(vector->getNumElements()) : QString(), value, magnitude, infinity);
}

} // namespace kp
