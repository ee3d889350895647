#pragma once

#include "core/jobs/devices/PeakStore.h"

namespace kp {

/// The devices of one machine, as `kernelpad devices --json` and the explorer's export write them.
struct DeviceReport {
    DeviceList list;
    PeakTable peaks;

    Json toJson() const;
    /// As a file holds it.
    QByteArray toJsonText() const;
    /// Throws InputError if the file is not such a report.
    static DeviceReport read(const QString& path);

    /// The summaries, or with `isFull` every property, extension and image format.
    QString toText(bool isFull) const;
    QString toMarkdown() const;
};

/// Which channel types there are for each order, in the manual's order and then the vendors' own.
struct FormatGrid {
    QStringList orders;
    QStringList types;

    explicit FormatGrid(const QStringList& formats);
};

/// Safe to stand in a cell of a Markdown table.
QString markdownCell(const QString& text);

} // namespace kp
