#pragma once

#include "core/data/formats/DataFile.h"

namespace kp {

// What the picture formats share. "Samples" are an Array of grey scalars or of RGBA vectors: uchar, ushort or floats.

constexpr std::uint64_t maxPicturePixels = std::uint64_t{1} << 30;

/// For each leaf of a pixel, which of red, green, blue and alpha (0 to 3) it is. Throws for more than four leaves.
std::vector<int> pictureChannels(const ElementType& type);

/// Call before decoding: refuses a picture that is too large, as it is or in the wanted type.
void checkPictureSize(const Extent& extent, const ReadOptions& options);

/// Converts to the wanted type. `white` is the sample that means 1.0.
Array fromSamples(const Array& samples, double white, const ReadOptions& options);

/// The depth that keeps the array's integers: uchar or ushort. Floats get uchar.
Scalar sampleDepthFor(const Array& array);

/// The inverse of fromSamples: grey for one channel, else RGBA.
Array toSamples(const Array& array, Scalar depth);

} // namespace kp
