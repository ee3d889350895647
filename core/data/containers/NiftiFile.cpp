#include "core/data/containers/Containers.h"

#include <cmath>
#include <cstring>
#include <nifti2_io.h>

namespace kp {
namespace {

struct VoxelType {
    int code;
    Scalar scalar;
    std::uint64_t components = 1;
};

constexpr VoxelType voxelTypes[] = {{DT_UINT8, scalars::uint8},          {DT_INT8, scalars::int8},
                                    {DT_UINT16, scalars::uint16},        {DT_INT16, scalars::int16},
                                    {DT_UINT32, scalars::uint32},        {DT_INT32, scalars::int32},
                                    {DT_UINT64, scalars::uint64},        {DT_INT64, scalars::int64},
                                    {DT_FLOAT32, scalars::float32},      {DT_FLOAT64, scalars::float64},
                                    {DT_COMPLEX64, scalars::float32, 2}, {DT_COMPLEX128, scalars::float64, 2},
                                    {DT_RGB24, scalars::uint8, 3},       {DT_RGBA32, scalars::uint8, 4}};

/// The two versions have the same members, in other sizes.
template <class Header>
Array readVersion(QIODevice& file, int version, const ReadOptions& options)
{
    Header header{};
    if (file.read(reinterpret_cast<char*>(&header), sizeof header) != sizeof header)
        throw InputError("it ends within its header");
    const bool isBigEndian = header.sizeof_hdr != sizeof header;
    if (isBigEndian)
        swap_nifti_header(&header, version);
    if (!NIFTI_ONEFILE(header))
        throw InputError("its voxels are in another file; convert the pair to one .nii file");
    const VoxelType* type = std::ranges::find(voxelTypes, header.datatype, &VoxelType::code);
    if (type == std::end(voxelTypes))
        throw InputError(
            phrase("its voxels have the type %1, which cannot be read", nifti_datatype_to_string(header.datatype)));
    if (header.dim[0] < 1 || header.dim[0] > 7 || *std::min_element(header.dim, header.dim + 1 + header.dim[0]) < 0)
        throw InputError("its header has a bad size");

    StoredGrid grid{{header.dim + 1, header.dim + 1 + header.dim[0]}, type->components, {0, type->scalar, isBigEndian}};
    while (grid.sizes.size() > 3 && grid.sizes.back() == 1)
        grid.sizes.pop_back();
    if (std::isnormal(header.scl_slope) && type->components < 3) {
        grid.slope = header.scl_slope;
        grid.intercept = std::isfinite(header.scl_inter) ? header.scl_inter : 0;
    }
    // Four bytes follow the header, and then any extensions.
    const double offset = std::max<double>(header.vox_offset, sizeof header + 4);
    if (!(offset < 1e12) ||
        file.skip(std::llround(offset) - sizeof header) + sizeof header != static_cast<std::uint64_t>(offset))
        throw InputError("it ends before its voxels");
    return readGrid(file, grid, options);
}

} // namespace

Array readNifti(QIODevice& file, const ReadOptions& options)
{
    nifti_set_debug_level(0); // it would write to standard error
    const QByteArray start = file.peek(sizeof(nifti_1_header));
    const int version =
        start.size() == sizeof(nifti_1_header) ? nifti_header_version(start.constData(), start.size()) : 0;
    if (version < 1)
        throw InputError("it is cut short, or not a NIfTI file");
    return version == 1 ? readVersion<nifti_1_header>(file, 1, options) : readVersion<nifti_2_header>(file, 2, options);
}

void writeNifti(QIODevice& file, const Array& array)
{
    StoredGrid grid = StoredGrid::of(array);
    if (grid.number.scalar == scalars::float16)
        grid.number.scalar = scalars::float32;
    const VoxelType* type = std::ranges::find_if(voxelTypes, [&](const VoxelType& each) {
        return each.scalar == grid.number.scalar && each.components == grid.components;
    });
    if (type == std::end(voxelTypes) || std::ranges::max(grid.sizes) > INT16_MAX)
        throw InputError(phrase("NIfTI has no room for %1 elements of %2; save it as .nrrd instead", array.extent(),
                                array.type().name));
    std::array<std::int64_t, 8> sizes{std::ssize(grid.sizes), 1, 1, 1, 1, 1, 1, 1};
    std::ranges::copy(grid.sizes, sizes.begin() + 1);
    const std::unique_ptr<nifti_1_header, void (*)(void*)> header(nifti_make_new_n1_header(sizes.data(), type->code),
                                                                  std::free);
    header->vox_offset = sizeof(nifti_1_header) + 4;
    file.write(QByteArray(reinterpret_cast<const char*>(header.get()), sizeof(nifti_1_header)) + QByteArray(4, 0));
    writeGrid(file, array, grid);
}

} // namespace kp
