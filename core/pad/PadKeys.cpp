#include "core/pad/PadKeys.h"

#include "core/pad/Pad.h"

#include <map>

namespace kp {
namespace {

using Keys = std::vector<PadKey>;

Keys joined(std::initializer_list<Keys> parts)
{
    Keys all;
    for (const Keys& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

/// By their paths, with "*" for a name of the user's.
std::map<QString, Keys> keyTables()
{
    const QStringList flag{"true", "false"};
    const Keys filePart{{"skip", "How much of the file to pass over: bytes, or numbers of a text file"},
                        {"take", "How much of the file to read: bytes, or numbers of a text file"},
                        {"array", "Which array of an .npz file, or indptr, indices or data of an .mtx file"},
                        {"raw", "Reads the file as bytes, whatever its format", flag}};
    const Keys contents{{"fill", "A value, or a formula of i, col, row, slice and lane"},
                        {"values", "A list of all the numbers"},
                        {"random", "Seeded random numbers: { min, max } or { mean, stddev }"},
                        {"file", "A data file or a picture, relative to the pad"}};
    const Keys memory{{"size", "Elements, or [width, height, depth]"},
                      {"access", "What kernels may do with it", choices::access},
                      {"memory", "Where it is allocated", choices::memory},
                      {"keep", "Carries the contents over from frame to frame", flag},
                      {"show", "The first view in the Data panel", choices::show}};
    const Keys buffer{{"type", "A type of OpenCL C or of the program, in place of the argument's"},
                      {"parent", "Makes it a part of that buffer"},
                      {"offset", "The element of the parent at which it starts"},
                      {"undefined", "Sanitize reports a read of what nothing has written", flag}};
    const Keys image{{"format", "Channel order and type, such as RGBA unorm_int8"},
                     {"kind", "Its dimensions, in place of the argument's", choices::imageKind}};
    const Keys random{{"min", "The lowest value"},
                      {"max", "The end of the range, which is excluded"},
                      {"mean", "The middle of a normal distribution"},
                      {"stddev", "The standard deviation of a normal distribution"},
                      {"seed", "Equal seeds give equal numbers; the default comes from the name"}};
    const Keys check{{"equals", "A formula as for fill, or another buffer's name"},
                     {"values", "A list of the expected numbers"},
                     {"file", "A file with the expected contents"},
                     {"start", "The first element that is compared"},
                     {"count", "How many elements are compared"},
                     {"atol", "The absolute error that is allowed"},
                     {"rtol", "The error that is allowed, relative to the expected value"},
                     {"ulp", "The error that is allowed, in steps of the float type"},
                     {"exact", "Each number must have the very same bits", flag},
                     {"name", "What reports call the check"},
                     {"of", "The buffer or image that is compared"},
                     {"that", "An expression that must be true"}};
    return {
        {"",
         {{"format", "The version of the pad format, which is 1"},
          {"program", "What to build"},
          {"params", "Named numbers, for arguments and expressions"},
          {"buffers", "A table for each buffer, as in [buffers.x]"},
          {"images", "A table for each image, as in [images.picture]"},
          {"samplers", "A table for each sampler"},
          {"launch", "A [[launch]] for each kernel that runs, in order"},
          {"host", "A Lua script, in place of running each launch once"},
          {"check", "A [[check]] for each thing that the result must meet"},
          {"tune", "Limits the variants that Tune tries"}}},
        {"program",
         {{"sources", "Files, joined in this order"},
          {"embedded", "Which program of a host file that has several"},
          {"code", "OpenCL C that follows the sources"},
          {"include", "Folders for #include"},
          {"without", "Headers that count as empty while they are not found"},
          {"defines", "Macros; {expression} is replaced by its value"},
          {"options", "Compiler options; {expression} is replaced by its value"},
          {"binary", "A saved program or SPIR-V, in place of source"}}},
        {"params.*",
         {{"value", "A number, an expression, or a list for a vector"},
          {"min", "The left end of a slider"},
          {"max", "The right end of a slider"},
          {"step", "The distance between a slider's values"},
          {"tune", "A list of the values that Tune tries"}}},
        {"buffers.*", joined({buffer, contents, filePart, memory})},
        {"images.*", joined({image, contents, filePart, memory})},
        {"buffers.*.random", random},
        {"images.*.random", random},
        {"samplers.*",
         {{"normalized", "Coordinates go from 0 to 1", flag},
          {"address", "What lies outside the image", choices::address},
          {"filter", "How values between pixels are found", choices::filter}}},
        {"launch",
         {{"kernel", "The kernel's name"},
          {"name", "What the script and the reports call the launch"},
          {"global", "Work-items: a number, or a list of up to three"},
          {"local", "Work-items in a group; without it, the driver chooses"},
          {"offset", "The first global id"},
          {"args", "Arguments by name; one that is left out takes the param or buffer of its name"},
          {"bytes", "What one launch reads and writes, for GB/s"},
          {"flops", "The arithmetic of one launch, for GFLOP/s"},
          {"reference", "It computes what checks compare with, and is not timed", flag}}},
        {"host", {{"script", "Lua with run, swap, fill, copy and print"}, {"file", "A Lua file with the script"}}},
        {"check", joined({filePart, check})},
        {"tune", {{"where", "An expression that a variant must meet"}}},
    };
}

} // namespace

const std::vector<PadKey>& padKeysIn(const KeyPath& table)
{
    static const std::map<QString, Keys> tables = keyTables();
    static const Keys none;
    KeyPath general = table;
    if (general.size() > 1)
        general[1] = "*";
    const auto found = tables.find(general.join('.'));
    return found == tables.end() ? none : found->second;
}

} // namespace kp
