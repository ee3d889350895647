#pragma once

#include "core/pad/Signature.h"
#include "core/pad/guess/IndexBound.h"
#include "core/pad/guess/ScalarGuess.h"

namespace kp {

/// What a kernel's text suggests about its launch and its data, in numbers. `guessLaunch` words that as a pad.
class LaunchShape {
public:
    LaunchShape(const KernelSignature& signature, const TypeTable& types, const QString& source);

    /// The elements of data that is `side` long on each axis.
    std::int64_t covered() const;
    TypePtr typeOf(const Argument& argument) const;
    bool hasImages() const;
    bool isInput(const Argument& argument) const;
    /// The type that makes an interleaved pixel one element, so that a colour picture fits. Null for other buffers.
    TypePtr pixelTypeOf(const Argument& argument) const;
    std::optional<std::int64_t> elementsNeeded(const Argument& argument) const;

    const KernelSignature& kernel;
    KernelSketch sketch;
    int launchAxes;
    int dataAxes = 1;
    bool isFlat = false;         ///< 2D data under a 1D launch, one work-item per element
    bool isMatrixByRows = false; ///< 2D data under a 1D launch, one work-item per row
    bool usesGroups = false;
    QMap<QString, SizeRole> roles;
    TrialLaunch trial;
    std::int64_t side = 0;

private:
    bool isInteger(const Argument& argument) const;
    void findRoles();
    void chooseLocalSize();
    void trySide(std::int64_t length);
    void chooseSizes();
    void chooseWorkPerItem();
    void fitRuns(const Argument& output);
    bool leavesInputUnread(const TrialLaunch& fitted) const;
    void fitBlocks(const Argument& output);
    std::optional<std::int64_t> reachOf(const Argument& argument, const TrialLaunch& launch) const;
    std::int64_t numbersPerPixel(const Argument& argument) const;

    const TypeTable& m_types;
    bool m_loopsOverSize = false;
};

} // namespace kp
