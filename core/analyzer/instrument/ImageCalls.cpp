#include "core/analyzer/instrument/ImageCalls.h"

#include "core/analyzer/instrument/Counting.h"
#include "core/analyzer/instrument/StoreRecords.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

/// The coordinates as an int4 or a float4, with zeros for those that the image does not have.
QString widened(const QString& coordinates, const Expr& original, int count, bool isInteger)
{
    QStringList lanes{original.getType()->isVectorType() ? coordinates + ".x" : coordinates};
    for (int axis = 1; axis < 4; ++axis)
        lanes.append(axis < count ? phrase("%1.s%2", coordinates, axis) : "0");
    return phrase("(%1)(%2)", isInteger ? "int4" : "float4", lanes.join(", "));
}

bool isImageAccess(const Stmt& node)
{
    static const QRegularExpression imageAccess("^(read|write)_image(f|h|i|ui)$");
    return builtInCallee(node).contains(imageAccess);
}

bool hasSampler(const CallExpr& call)
{
    return call.getArg(1)->getType()->isSamplerT();
}

const Expr& coordinatesOf(const CallExpr& call)
{
    return *call.getArg(hasSampler(call) ? 2 : 1);
}

/// A record has each pixel as four numbers of four bytes.
QString recordingPixel(const StoreRecords& records, const CallExpr& write, const QString& colour, const QString& image,
                       const QString& at)
{
    const QString name = builtInCallee(write);
    const QString pixel = name.endsWith('h') ? phrase("convert_float4(%1)", colour) : colour;
    const ASTContext& ast = write.getDirectCallee()->getASTContext();
    const QualType pixelType = ast.getExtVectorType(name.endsWith('i') ? ast.IntTy : ast.FloatTy, 4);
    const QualType type = write.getArg(write.getNumArgs() - 1)->getType();
    return phrase(
        "%1 kpx_pixel = %2;%3%4",
        name.endsWith("ui")  ? "uint4"
        : name.endsWith('i') ? "int4"
                             : "float4",
        pixel,
        records.throughPointer(image, phrase("16 * kpx_pixel_number(%1, %2)", image, at), {"kpx_pixel", pixelType, 16}),
        name.endsWith('h') ? records.markingNan(colour, type)
                           : records.markingNan(type->isVectorType() ? "kpx_pixel" : "kpx_pixel.x", type));
}

} // namespace

std::pair<QString, QString> ImageCalls::usageOf(const CallExpr& call)
{
    const QString name = builtInCallee(call);
    const QString sampler = hasSampler(call) ? m_pointers.boundsOf(call.getArg(1)) + ".size" : "KPX_NO_ADDRESSING";
    return {phrase("%1, %2, %3, %4", m_pointers.boundsOf(call.getArg(0)),
                   name.endsWith("ui")  ? "KPX_UNSIGNED"
                   : name.endsWith('i') ? "KPX_SIGNED"
                                        : "KPX_FLOATS",
                   sampler, coordinatesOf(call).getType()->hasIntegerRepresentation()),
            sampler};
}

QString ImageCalls::proofOf(const Stmt& node)
{
    const auto* call = dyn_cast<CallExpr>(&node);
    if (!isImageAccess(node) || !hasSampler(*call) || !variableIn(call->getArg(0)))
        return {};
    const auto [usage, sampler] = usageOf(*call);
    return phrase("kpx_is_right_usage(%1) && !(%2 & KPX_NO_ADDRESSING)", usage, sampler);
}

QString ImageCalls::rewrite(const Stmt& node, const Next& next)
{
    if (!isImageAccess(node) || m_context.proven.contains(&node))
        return next();
    Rewriter& rewriter = m_context.rewriter;
    const auto& call = cast<CallExpr>(node);
    QString setup;
    QStringList arguments;
    for (const Expr* argument : call.arguments())
        arguments.append(isOpaque(argument->getType()) ? rewriter.argumentText(call, arguments.size())
                                                       : rewriter.copyOf(argument, setup));

    const QString name = builtInCallee(node);
    const bool isWrite = name.startsWith("write");
    const bool isInteger = coordinatesOf(call).getType()->hasIntegerRepresentation();
    const QString kind = typeText(call.getArg(0)->getType().getCanonicalType(), m_context.ast());
    const int axes = kind.section("image", 1).left(1).toInt();
    // With a sampler, the index of a layer is clamped.
    const int tested = axes + (kind.contains("array") && !hasSampler(call) ? 1 : 0);

    const QString site = m_context.site(node, isWrite ? Finding::Access::Write : Finding::Access::Read, name);
    const auto [usage, sampler] = usageOf(call);
    const QString image = m_pointers.boundsOf(call.getArg(0));
    const QString at = widened(arguments[hasSampler(call) ? 2 : 1], coordinatesOf(call), tested, isInteger);
    const QString test = phrase("kpx_suits_image(%1, %2) && kpx_is_in_image_%3(%1, %4, %5, %6)", site, usage,
                                isInteger ? "int" : "float", image, sampler, at);
    // An image that is read through a sampler cannot be written in the same launch.
    QString note =
        !m_context.sanitizes() || hasSampler(call)
            ? QString()
            : phrase("kpx_note_%1(%2, %3, kpx_pixel_number(%3, %4), 1, %5);", isWrite ? "write" : "read", site, image,
                     at, isWrite ? phrase("kpx_hash((private const uchar *)&%1, sizeof %1)", arguments.back()) : "0");
    if (m_context.counting) {
        const QString layered = widened(arguments[hasSampler(call) ? 2 : 1], coordinatesOf(call),
                                        axes + (kind.contains("array") ? 1 : 0), isInteger);
        note = m_context.counting->counting(
            node, {{Counter::Kind::Pixel, MemorySpace::Image, isWrite, 0, 1, 1},
                   call.getArg(0),
                   image,
                   phrase("kpx_nearest_pixel_%1(%2, %3, %4)", isInteger ? "int" : "float", image, sampler, layered)});
    }
    const QString access = phrase("%1(%2)", name, arguments.join(", "));
    if (isWrite)
        return phrase("({ %1 if (%2) { %3 %4; %5 } })", setup, test, note, access,
                      m_context.records ? recordingPixel(*m_context.records, call, arguments.back(), image, at)
                                        : QString());
    return phrase("({ %1 __typeof__(%4) kpx_result = 0; if (%2) { %3 kpx_result = %4; } kpx_result; })", setup, test,
                  note, access);
}

} // namespace kp
