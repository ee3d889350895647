#include "core/analyzer/BuiltInNotes.h"

#include <QStringList>

namespace kp {
namespace {

struct NoteRow {
    const char* names;     ///< one that ends in "*" is a prefix
    const char* signature; ///< with "@" for the name
    const char* sentence;
};

constexpr NoteRow noteRows[] = {
    {"get_global_id", "size_t @(uint axis)", "This work-item's index in the whole launch, offset included."},
    {"get_global_size", "size_t @(uint axis)", "The number of work-items of the launch along the axis."},
    {"get_global_offset", "size_t @(uint axis)", "The first global id along the axis."},
    {"get_local_id", "size_t @(uint axis)", "This work-item's index in its work-group."},
    {"get_local_size", "size_t @(uint axis)", "The number of work-items of a group along the axis."},
    {"get_group_id", "size_t @(uint axis)", "The index of this work-item's group."},
    {"get_num_groups", "size_t @(uint axis)", "The number of work-groups along the axis."},
    {"get_work_dim", "uint @()", "The number of axes of the launch, from 1 to 3."},
    {"barrier work_group_barrier", "void @(cl_mem_fence_flags flags)",
     "Waits for the whole work-group, all of which must reach this call."},
    {"mem_fence read_mem_fence write_mem_fence", "void @(cl_mem_fence_flags flags)",
     "Orders this work-item's own accesses, and waits for no other."},
    {"printf", "int @(constant char *format, ...)", "Prints to the Output pane; %v4hlf prints a float4."},
    {"sin cos tan", "T @(T radians)", "Of an angle in radians."},
    {"sinpi cospi tanpi", "T @(T x)", "Of pi times x."},
    {"asin acos atan", "T @(T x)", "The angle, in radians."},
    {"atan2", "T @(T y, T x)", "The angle of the point (x, y), from -pi to pi."},
    {"sinh cosh tanh", "T @(T x)", "The hyperbolic function."},
    {"sincos", "T @(T radians, T *cosine)", "Returns the sine, and stores the cosine."},
    {"radians degrees", "T @(T angle)", "Converts an angle to that unit."},
    {"exp exp2 exp10", "T @(T x)", "The base (e, 2 or 10) to the power x."},
    {"log log2 log10", "T @(T x)", "The logarithm (to e, 2 or 10); NaN below 0."},
    {"pow", "T @(T x, T y)", "x to the power y."},
    {"powr", "T @(T x, T y)", "x to the power y, for x from 0 up."},
    {"pown", "T @(T x, intn n)", "x to a whole power."},
    {"sqrt", "T @(T x)", "The square root; NaN below 0."},
    {"rsqrt", "T @(T x)", "1 over the square root."},
    {"cbrt", "T @(T x)", "The cube root."},
    {"hypot", "T @(T x, T y)", "The length of (x, y), without overflow on the way."},
    {"fabs", "T @(T x)", "The absolute value of a float."},
    {"abs", "unsigned T @(T x)", "The absolute value of an integer, as an unsigned one. For floats, use fabs."},
    {"abs_diff", "unsigned T @(T x, T y)", "The distance of two integers, without overflow."},
    {"floor", "T @(T x)", "Rounds down."},
    {"ceil", "T @(T x)", "Rounds up."},
    {"trunc", "T @(T x)", "Rounds towards zero."},
    {"round", "T @(T x)", "Rounds to the nearest, and halves away from zero."},
    {"rint", "T @(T x)", "Rounds to the nearest, and halves to even."},
    {"fract", "T @(T x, T *whole)", "Returns x - floor(x), and stores floor(x)."},
    {"fmod", "T @(T x, T y)", "The remainder of x / y, with the sign of x."},
    {"fma", "T @(T a, T b, T c)", "a * b + c, rounded once; slow where the hardware lacks it."},
    {"mad", "T @(T a, T b, T c)", "a * b + c in the fastest way, with no promised accuracy."},
    {"min max", "T @(T x, T y)", "The smaller or the larger; undefined for NaN."},
    {"fmin fmax", "T @(T x, T y)", "The smaller or the larger; a NaN gives way to the other."},
    {"clamp", "T @(T x, T low, T high)", "Limits x to the range; undefined if low > high."},
    {"mix", "T @(T x, T y, T share)", "x + (y - x) * share, for a share from 0 to 1."},
    {"step", "T @(T edge, T x)", "0 below the edge, and else 1."},
    {"smoothstep", "T @(T low, T high, T x)", "Rises smoothly from 0 at low to 1 at high."},
    {"sign", "T @(T x)", "-1, 0 or 1."},
    {"copysign", "T @(T x, T y)", "x with the sign of y."},
    {"dot", "float @(floatn a, floatn b)", "The dot product, of up to four components."},
    {"cross", "float3 @(float3 a, float3 b)", "The cross product."},
    {"length fast_length", "float @(floatn p)", "The Euclidean length."},
    {"distance fast_distance", "float @(floatn a, floatn b)", "The length of a - b."},
    {"normalize fast_normalize", "floatn @(floatn p)", "The same direction, with length 1."},
    {"isnan isinf isfinite", "intn @(floatn x)", "True is 1 for a scalar, and -1 in each component of a vector."},
    {"any all", "int @(intn x)", "Whether the top bit is set in any, or in all, of the components."},
    {"select", "T @(T ifFalse, T ifTrue, intn condition)",
     "Chooses for each component; a vector condition counts by its top bits."},
    {"bitselect", "T @(T ifClear, T ifSet, T mask)", "Chooses for each bit."},
    {"shuffle", "Tn @(Tm x, uintn indices)", "The components of x at these indices."},
    {"popcount", "T @(T x)", "The number of set bits."},
    {"clz", "T @(T x)", "The number of leading zero bits."},
    {"rotate", "T @(T x, T bits)", "Rotates to the left."},
    {"mul_hi", "T @(T x, T y)", "The upper half of the full product."},
    {"mul24", "T @(T x, T y)", "A fast product of integers that fit into 24 bits."},
    {"mad24", "T @(T x, T y, T z)", "mul24(x, y) + z."},
    {"add_sat sub_sat", "T @(T x, T y)", "Stops at the type's limits instead of wrapping."},
    {"atomic_add atomic_sub atomic_min atomic_max atomic_and atomic_or atomic_xor atom_add",
     "T @(volatile T *p, T value)", "Changes the integer at p in one step, and returns what it was before."},
    {"atomic_inc atomic_dec atom_inc", "T @(volatile T *p)",
     "Changes the integer at p by 1 in one step, and returns what it was before."},
    {"atomic_xchg", "T @(volatile T *p, T value)", "Stores the value in one step, and returns what was there."},
    {"atomic_cmpxchg", "T @(volatile T *p, T expected, T value)",
     "Stores the value if *p is as expected, and returns what was there."},
    {"read_imagef", "float4 @(image, sampler_t sampler, coordinates)",
     "Reads a pixel of a float or normalised image. With integer coordinates, the sampler may be left out."},
    {"read_imagei", "int4 @(image, sampler_t sampler, coordinates)", "Reads a pixel of a signed integer image."},
    {"read_imageui", "uint4 @(image, sampler_t sampler, coordinates)", "Reads a pixel of an unsigned integer image."},
    {"write_imagef", "void @(image, intn coordinates, float4 colour)",
     "Writes a pixel, which must lie inside the image."},
    {"write_imagei", "void @(image, intn coordinates, int4 colour)",
     "Writes a pixel, which must lie inside the image."},
    {"write_imageui", "void @(image, intn coordinates, uint4 colour)",
     "Writes a pixel, which must lie inside the image."},
    {"get_image_width get_image_height get_image_depth", "int @(image)", "In pixels."},
    {"get_image_dim", "intn @(image)", "The width, the height and any depth."},
    {"vload_half*", "floatn @(size_t index, const half *p)", "Reads halves as floats, on any device."},
    {"vstore_half*", "void @(floatn value, size_t index, half *p)", "Writes floats as halves, on any device."},
    {"vload*", "Tn @(size_t index, const T *p)", "Reads n numbers from p + index * n, which needs only T's alignment."},
    {"vstore*", "void @(Tn value, size_t index, T *p)", "Writes n numbers to p + index * n."},
    {"async_work_group_copy", "event_t @(T *to, const T *from, size_t count, event_t event)",
     "The whole group copies between global and local memory."},
    {"wait_group_events", "void @(int count, event_t *events)", "The whole group waits for its copies."},
    {"convert_*", "", "Converts by value; to integers, towards zero unless a suffix says otherwise. _sat clamps."},
    {"native_*", "", "Fast, with an accuracy and a range that the device chooses."},
    {"half_*", "", "For floats, but with only about 10 correct bits."},
    {"work_group_*", "", "Combines the values of a whole work-group, all of which must reach this call."},
    {"sub_group_*", "", "Works across the work-items of one sub-group."},
};

} // namespace

BuiltInNote builtInNote(const QString& name)
{
    static const auto rows = [] {
        std::vector<std::pair<QString, const NoteRow*>> all;
        for (const NoteRow& row : noteRows) {
            for (const QString& each : QString(row.names).split(' '))
                all.emplace_back(each, &row);
        }
        return all;
    }();
    for (const auto& [known, row] : rows) {
        if (known.endsWith('*') ? name.startsWith(QStringView(known).chopped(1)) : name == known)
            return {QString(row->signature).replace('@', name), row->sentence};
    }
    return {};
}

} // namespace kp
