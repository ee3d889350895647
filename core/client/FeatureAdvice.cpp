#include "core/client/FeatureAdvice.h"

#include <QRegularExpression>

namespace kp {
namespace {

enum class Since { AnyVersion, Version2 };

struct Feature {
    const char* title;
    /// Features and extensions, of which any one gives it. None if each OpenCL C from 2.0 on has it.
    QStringList macros;
    Since since;
    const char* names;              ///< a pattern for the functions and types that it brings
    const char* otherErrors = "^$"; ///< a pattern for the other errors that its absence causes
};

/// The first that matches counts.
const std::vector<Feature>& knownFeatures()
{
    using enum Since;
    static const std::vector<Feature> features{
        {"double",
         {"cl_khr_fp64"},
         AnyVersion,
         R"(double\d*|\w+_double\d*\w*)",
         R"(cl_khr_fp64|'(__\w+ )?double\d*\b)"},
        {"half", {"cl_khr_fp16"}, AnyVersion, R"(half\d+|(convert|as)_half\w*)", R"(cl_khr_fp16|'(__\w+ )?half\d*\b)"},
        {"Intel's sub-group functions", {"cl_intel_subgroups"}, AnyVersion, R"(intel_sub_group_\w+)"},
        {"relative sub-group shuffles", {"cl_khr_subgroup_shuffle_relative"}, Version2, "sub_group_shuffle_(up|down)"},
        {"sub-group shuffles", {"cl_khr_subgroup_shuffle"}, Version2, R"(sub_group_shuffle\w*)"},
        {"sub-group ballots", {"cl_khr_subgroup_ballot"}, Version2, R"(sub_group_(\w*ballot\w*|broadcast_first))"},
        {"sub-group votes", {"cl_khr_subgroup_non_uniform_vote"}, Version2, R"(sub_group_(elect|non_uniform_a\w+))"},
        {"non-uniform sub-group arithmetic",
         {"cl_khr_subgroup_non_uniform_arithmetic"},
         Version2,
         R"(sub_group_non_uniform_\w+)"},
        {"clustered reductions", {"cl_khr_subgroup_clustered_reduce"}, Version2, R"(sub_group_clustered_\w+)"},
        {"sub-groups",
         {"__opencl_c_subgroups", "cl_khr_subgroups", "cl_intel_subgroups"},
         Version2,
         R"(\w*sub_groups?(_\w+)?)"},
        {"work-group functions",
         {"__opencl_c_work_group_collective_functions"},
         Version2,
         R"(work_group_(all|any|broadcast|reduce_\w+|scan_\w+))"},
        {"64-bit atomics",
         {"cl_khr_int64_base_atomics"},
         AnyVersion,
         R"(atom_\w+)",
         R"('atom_\w+' is ambiguous|no matching function for call to 'atom_)"},
        {"atomics with a memory order",
         {},
         Version2,
         R"(atomic_(u?int|u?long|float|double|flag\w*|init|work_item_fence|\w+_explicit)|memory_order_relaxed|)"
         R"(memory_scope_work_(item|group))"},
        {"atomics that acquire and release",
         {"__opencl_c_atomic_order_acq_rel"},
         Version2,
         "memory_order_(acquire|release|acq_rel)"},
        {"atomics across the device", {"__opencl_c_atomic_scope_device"}, Version2, "memory_scope_device"},
        {"sequentially consistent atomics",
         {"__opencl_c_atomic_order_seq_cst"},
         Version2,
         R"(memory_order_seq_cst|atomic_(load|store|exchange|fetch_\w+|compare_exchange_\w+))"},
        {"the generic address space",
         {"__opencl_c_generic_address_space"},
         Version2,
         "to_(global|local|private)|get_fence",
         R"(changes address space of pointer|'(__)?generic' type qualifier)"},
        {"global variables",
         {"__opencl_c_program_scope_global_variables"},
         Version2,
         "^$",
         "(program scope|static local|extern) variable must reside in constant|variables in function scope cannot be "
         "declared static"},
        {"images that are both read and written",
         {"__opencl_c_read_write_images"},
         Version2,
         "^$",
         "access qualifier '(__)?read_write' can ?not be used"},
        {"writes to 3D images",
         {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
         AnyVersion,
         "^$",
         "3d_image_writes"},
        {"pipes", {"__opencl_c_pipes"}, Version2, R"(pipe|\w+_pipe|reserve_id_t)", "'pipe' type qualifier"},
        {"launches from the device",
         {"__opencl_c_device_enqueue"},
         Version2,
         R"(enqueue_kernel|get_default_queue|queue_t|ndrange_\w+|clk_event_t)",
         "blocks support disabled"},
        {"integer dot products", {"cl_khr_integer_dot_product"}, AnyVersion, R"(dot_(acc_sat|4x8)\w*)"},
        {"extended bit operations", {"cl_khr_extended_bit_ops"}, AnyVersion, R"(bitfield_\w+|bit_reverse)"},
        {"a function of OpenCL C 2.0",
         {},
         Version2,
         "ctz|work_group_barrier|get_enqueued_local_size|get_(global|local)_linear_id"},
    };
    return features;
}

/// The name that the compiler or the linker does not know; empty for any other error.
QString unknownNameIn(const Diagnostic& error)
{
    static const QRegularExpression unknown(
        R"((?:undeclared (?:identifier|function)|implicit declaration of function|unknown type name) '(\w+)')");
    return error.missingSymbol.isEmpty() ? unknown.match(error.message).captured(1) : error.missingSymbol;
}

const Feature* featureBehind(const Diagnostic& error)
{
    const QString name = unknownNameIn(error);
    for (const Feature& feature : knownFeatures()) {
        if (!name.isEmpty() && name.contains(QRegularExpression(QRegularExpression::anchoredPattern(feature.names))))
            return &feature;
        if (name.isEmpty() && error.message.contains(QRegularExpression(feature.otherErrors)))
            return &feature;
    }
    return nullptr;
}

QString adviceOn(const Feature& feature, const DeviceDescription& device, const QString& buildOptions)
{
    const QString version = device.properties.text("CL_DEVICE_VERSION");
    // OpenCL 2 requires all that OpenCL 3 makes a feature, but for sub-groups.
    const bool isOpenCl2 = version.startsWith("OpenCL 2");
    const QStringList present = device.extensions() + device.features();
    const auto isPresent = [&](const QString& macro) {
        return present.contains(macro) ||
               (isOpenCl2 && macro.startsWith("__opencl_c_") && !macro.contains("subgroups"));
    };
    const bool isOnDevice =
        feature.macros.isEmpty() ? !version.startsWith("OpenCL 1") : std::ranges::any_of(feature.macros, isPresent);
    const bool needsOption =
        feature.since == Since::Version2 && !buildOptions.contains(QRegularExpression("-cl-std=CL[23]"));
    const QString name =
        feature.macros.isEmpty() ? feature.title : phrase("%1 (%2)", feature.title, feature.macros.front());
    const char* option = isOpenCl2 ? "-cl-std=CL2.0" : "-cl-std=CL3.0";

    if (isOnDevice)
        return needsOption ? phrase("this needs %1: add %2 to the program's options", name, option) : QString();
    if (feature.macros.value(0).startsWith("cl_khr_fp"))
        return phrase("this device has no %1, so use float or another device", name);
    return phrase("this needs %1, which this device lacks; use a device that has it%2", name,
                  needsOption ? phrase(", with %1 in the program's options", option) : QString());
}

} // namespace

void addFeatureAdvice(Diagnostic& error, const DeviceDescription& device, const QString& buildOptions)
{
    const Feature* feature = featureBehind(error);
    // By custom, a name in capitals is a macro, which the host program may have passed in.
    if (const QString name = unknownNameIn(error);
        !feature && name.contains(QRegularExpression(R"(^(?!CLK?_)[A-Z][A-Z\d_]+$)")))
        error.message +=
            phrase("; if it is a macro of the host program's, give it with -D %1=VALUE or in the pad's defines", name);
    if (error.message.endsWith("' file not found"))
        error.message += "; give its folder with -I or in the pad's include, or go on without it through the pad's "
                         "'without'";
    if (!feature)
        return;
    if (!error.missingSymbol.isEmpty())
        error.message = phrase("the driver has no function '%1'", error.missingSymbol);
    const QString advice = adviceOn(*feature, device, buildOptions);
    if (advice.isEmpty())
        return;
    // Far more often, this error is a forgotten qualifier.
    if (error.message.contains("changes address space of pointer"))
        error.message += "; give both pointers the same address space, such as global. Without one, " + advice;
    else
        error.message += "; " + advice;
}

} // namespace kp
