#include "core/analyzer/instrument/ClangArguments.h"

#include <QRegularExpression>

namespace kp {

QStringList clangArguments(const Program& program, const DeviceDescription& device)
{
    const Properties& properties = device.properties;
    static const QRegularExpression version(R"((\d)\.(\d))");
    const auto deviceVersion = version.match(properties.text("CL_DEVICE_VERSION"));
    const QStringList known = device.extensions() + device.features();
    QStringList arguments{
        "-x",
        "cl",
        "-target",
        properties.number("CL_DEVICE_ADDRESS_BITS") == 32 ? "spir" : "spir64",
        "-isystem",
        KERNELPAD_CLANG_HEADERS,
        "-U__SPIR__",
        "-U__SPIR64__",
        "-U__SPIR32__",
        "-ferror-limit=0",
        "-fparse-all-comments",
        phrase("-D__OPENCL_VERSION__=%1%2", deviceVersion.captured(1), deviceVersion.captured(2) + '0'),
        "-Xclang",
        "-cl-ext=" + (QStringList{"-all"} + known).join(",+")};
    if (properties.number("CL_DEVICE_IMAGE_SUPPORT"))
        arguments.append("-D__IMAGE_SUPPORT__=1");
    if (device.has(Quirk::DefinesNvidiaMacro))
        arguments.append("-D__NV_CL_C_VERSION=120");
    // Clang declares many built-in functions only if these are defined, and defines only some of them itself.
    for (const QString& name : program.options.contains("-cl-std=CL3") ? known : device.extensions())
        arguments.append(phrase("-D%1=1", name));

    // Only the options that change what the source means; libclang does not know the vendors' own.
    const QStringList options = program.options.split(' ', Qt::SkipEmptyParts);
    static const QRegularExpression meaningful(
        "^-([IDU].|cl-std=|cl-no-stdinc|w$|cl-fast-relaxed-math|cl-single-precision-constant)");
    return arguments + options.filter(meaningful);
}

} // namespace kp
