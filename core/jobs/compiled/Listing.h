#pragma once

#include "core/data/InputError.h"

#include <vector>

namespace kp {

struct ListingLine {
    enum class Change : std::uint8_t { None, Added, Removed };

    QString text;
    Place place; ///< the line of the source that it comes from, if the compiler tells
    bool isInstruction = false;
    Change change = Change::None; ///< in a comparison
};

/// Compiled code for people: without the directives and the notes that are meant for tools.
using Listing = std::vector<ListingLine>;

// These give the compiler's own places.

/// PTX, or an assembler's source, with `.file` and `.loc`.
Listing listingOfAssembly(const QString& text);
/// What `objdump -d -l` prints; any other text keeps its lines.
Listing listingOfDisassembly(const QString& text);
/// One of the files that Intel's compiler dumps.
Listing listingOfIntelDump(const QString& text);

/// `now` with the lines that it has lost put back in. Addresses and the numbers of labels and of PTX's registers do not
/// count, as any edit shifts them.
Listing comparedListing(const Listing& before, const Listing& now);
std::uint64_t countInstructions(const Listing& listing);

} // namespace kp
