#include "core/jobs/reports/ExtensionNotes.h"

#include <map>
#include <string_view>

namespace kp {
namespace {

const std::map<std::string_view, const char*>& extensionNotes()
{
    static const std::map<std::string_view, const char*> notes{
        {"cl_khr_3d_image_writes", "Kernels can write to 3D images"},
        {"cl_khr_byte_addressable_store", "Kernels can write single chars and shorts"},
        {"cl_khr_command_buffer", "Record commands once and replay them"},
        {"cl_khr_command_buffer_mutable_dispatch", "Change a recorded launch between replays"},
        {"cl_khr_create_command_queue", "Queues with property lists before OpenCL 2.0"},
        {"cl_khr_depth_images", "Images with one depth channel"},
        {"cl_khr_device_uuid", "Identifiers that match the device across interfaces"},
        {"cl_khr_egl_event", "Events shared with EGL"},
        {"cl_khr_egl_image", "Images shared with EGL"},
        {"cl_khr_expect_assume", "Hints to the optimiser in SPIR-V programs"},
        {"cl_khr_extended_async_copies", "Asynchronous 2D and 3D copies to and from local memory"},
        {"cl_khr_extended_bit_ops", "Functions that insert, extract and reverse bit fields"},
        {"cl_khr_extended_versioning", "Versions as numbers before OpenCL 3.0"},
        {"cl_khr_external_memory", "Use memory that Vulkan or another interface owns"},
        {"cl_khr_external_memory_dma_buf", "Import memory from a Linux dma-buf"},
        {"cl_khr_external_memory_opaque_fd", "Import memory from a file descriptor"},
        {"cl_khr_external_semaphore", "Semaphores shared with another interface"},
        {"cl_khr_external_semaphore_opaque_fd", "Share a semaphore as a file descriptor"},
        {"cl_khr_external_semaphore_sync_fd", "Share a semaphore as a Linux sync file"},
        {"cl_khr_fp16", "Arithmetic on half, not only storage"},
        {"cl_khr_fp64", "The type double and its functions"},
        {"cl_khr_gl_depth_images", "Depth textures shared with OpenGL"},
        {"cl_khr_gl_event", "Events made from OpenGL fences"},
        {"cl_khr_gl_msaa_sharing", "Multisampled textures shared with OpenGL"},
        {"cl_khr_gl_sharing", "Buffers and textures shared with OpenGL"},
        {"cl_khr_global_int32_base_atomics", "Atomic add, exchange and compare on global 32-bit integers"},
        {"cl_khr_global_int32_extended_atomics", "Atomic min, max and bit operations on global 32-bit integers"},
        {"cl_khr_icd", "The driver loads beside others, through the ICD loader"},
        {"cl_khr_il_program", "Programs from SPIR-V before OpenCL 2.1"},
        {"cl_khr_image2d_from_buffer", "A 2D image over a buffer's memory, without a copy"},
        {"cl_khr_initialize_memory", "Local and private memory cleared before a kernel runs"},
        {"cl_khr_int64_base_atomics", "Atomic add, exchange and compare on 64-bit integers"},
        {"cl_khr_int64_extended_atomics", "Atomic min, max and bit operations on 64-bit integers"},
        {"cl_khr_integer_dot_product", "Dot products of four 8-bit integers"},
        {"cl_khr_kernel_clock", "Kernels can read a clock"},
        {"cl_khr_local_int32_base_atomics", "Atomic add, exchange and compare on local 32-bit integers"},
        {"cl_khr_local_int32_extended_atomics", "Atomic min, max and bit operations on local 32-bit integers"},
        {"cl_khr_mipmap_image", "Images with mipmap levels"},
        {"cl_khr_mipmap_image_writes", "Kernels can write to a mipmap level"},
        {"cl_khr_pci_bus_info", "Tells the device's PCI address"},
        {"cl_khr_priority_hints", "A priority for each queue"},
        {"cl_khr_semaphore", "Reusable semaphores between queues"},
        {"cl_khr_spir", "Programs from SPIR, the forerunner of SPIR-V"},
        {"cl_khr_spirv_linkonce_odr", "SPIR-V modules may repeat a definition, as C++ templates need"},
        {"cl_khr_spirv_no_integer_wrap_decoration", "SPIR-V may promise that integers do not overflow"},
        {"cl_khr_srgb_image_writes", "Kernels can write to sRGB images"},
        {"cl_khr_subgroup_ballot", "Vote and broadcast among the active items of a sub-group"},
        {"cl_khr_subgroup_clustered_reduce", "Reductions over parts of a sub-group"},
        {"cl_khr_subgroup_extended_types", "Sub-group functions on char, short and vectors"},
        {"cl_khr_subgroup_named_barrier", "Barriers for some of a work-group's sub-groups"},
        {"cl_khr_subgroup_non_uniform_arithmetic", "Sub-group reductions and scans inside divergent code"},
        {"cl_khr_subgroup_non_uniform_vote", "Sub-group votes inside divergent code"},
        {"cl_khr_subgroup_rotate", "Rotate values among the items of a sub-group"},
        {"cl_khr_subgroup_shuffle", "Exchange values among the items of a sub-group"},
        {"cl_khr_subgroup_shuffle_relative", "Shift values up or down within a sub-group"},
        {"cl_khr_subgroups", "Sub-groups (warps or wavefronts), with reductions and broadcasts"},
        {"cl_khr_suggested_local_work_size", "Tells the local size that the driver would choose"},
        {"cl_khr_terminate_context", "End a context's pending work"},
        {"cl_khr_throttle_hints", "A wish for speed or for low power, per queue"},
        {"cl_khr_work_group_uniform_arithmetic", "Work-group products, and logical and bitwise reductions"},
        {"cl_ext_cxx_for_opencl", "Kernels in C++ for OpenCL"},
        {"cl_ext_device_fission", "Split a device into sub-devices before OpenCL 1.2"},
        {"cl_ext_float_atomics", "Atomic add, min and max on floating-point numbers"},
        {"cl_amd_device_attribute_query", "AMD's details, such as the wavefront width"},
        {"cl_amd_fp64", "AMD's early form of double"},
        {"cl_amd_media_ops", "AMD's packing and sum-of-differences functions"},
        {"cl_amd_media_ops2", "AMD's bit-field, median and further media functions"},
        {"cl_amd_printf", "printf before OpenCL 1.2"},
        {"cl_arm_core_id", "Tells a kernel which core runs it"},
        {"cl_arm_import_memory", "Use host or dma-buf memory without a copy"},
        {"cl_arm_printf", "printf with a callback and a chosen buffer size"},
        {"cl_arm_scheduling_controls", "Control over how work-groups are batched"},
        {"cl_intel_command_queue_families", "Separate queues for the compute and copy engines"},
        {"cl_intel_device_attribute_query", "Intel's details, such as slices and execution units"},
        {"cl_intel_required_subgroup_size", "A kernel can require a sub-group size"},
        {"cl_intel_subgroups", "Intel's sub-groups, with shuffles and block reads"},
        {"cl_intel_subgroups_char", "Intel's sub-group functions on 8-bit types"},
        {"cl_intel_subgroups_long", "Intel's sub-group functions on 64-bit types"},
        {"cl_intel_subgroups_short", "Intel's sub-group functions on 16-bit types"},
        {"cl_intel_unified_shared_memory", "Plain pointers that host and device share"},
        {"cl_nv_compiler_options", "Options such as -cl-nv-verbose and -cl-nv-maxrregcount"},
        {"cl_nv_copy_opts", "NVIDIA's options for copies"},
        {"cl_nv_create_buffer", "Buffers placed or pinned in host memory"},
        {"cl_nv_device_attribute_query", "NVIDIA's details, such as the compute capability"},
        {"cl_nv_pragma_unroll", "#pragma unroll on loops"},
        {"cl_pocl_content_size", "A buffer can say how much of it is in use, to shorten transfers"},
        {"__opencl_c_3d_image_writes", "Kernels can write to 3D images"},
        {"__opencl_c_atomic_order_acq_rel", "Atomics with acquire and release ordering"},
        {"__opencl_c_atomic_order_seq_cst", "Sequentially consistent atomics"},
        {"__opencl_c_atomic_scope_all_devices", "Atomics that the host and other devices see"},
        {"__opencl_c_atomic_scope_device", "Atomics across work-groups"},
        {"__opencl_c_device_enqueue", "Kernels can launch kernels"},
        {"__opencl_c_fp16", "Arithmetic on half"},
        {"__opencl_c_fp64", "The type double and its functions"},
        {"__opencl_c_generic_address_space", "Pointers that can point to global, local or private memory"},
        {"__opencl_c_images", "Images and samplers"},
        {"__opencl_c_int64", "The types long and ulong"},
        {"__opencl_c_integer_dot_product_input_4x8bit", "Dot products of char4 and uchar4"},
        {"__opencl_c_integer_dot_product_input_4x8bit_packed", "Dot products of four bytes packed in a uint"},
        {"__opencl_c_pipes", "Queues of packets between kernels"},
        {"__opencl_c_program_scope_global_variables", "Global variables outside functions"},
        {"__opencl_c_read_write_images", "One kernel can both read and write an image"},
        {"__opencl_c_subgroups", "Sub-groups, with reductions and broadcasts"},
        {"__opencl_c_work_group_collective_functions", "Reductions, scans and broadcasts over a work-group"},
    };
    return notes;
}

} // namespace

QString extensionNote(const QString& name)
{
    const auto found = extensionNotes().find(name.toStdString());
    return found == extensionNotes().end() ? QString() : found->second;
}

QStringList notedExtensions()
{
    QStringList names;
    for (const auto& [name, note] : extensionNotes())
        names.append(QLatin1String(name.data(), static_cast<qsizetype>(name.size())));
    return names;
}

} // namespace kp
