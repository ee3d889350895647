#include "ui/profile/RequestPicture.h"

#include "core/protocol/MemoryModel.h"
#include "ui/Theme.h"

#include <QPainterPath>

namespace kp {
namespace {

/// Of a large struct, only its start is drawn.
constexpr std::int64_t mostDrawnBytes = 64;

} // namespace

RequestPicture::RequestPicture()
{
    setObjectName("requestPicture");
    setMinimumHeight(120);
}

void RequestPicture::layOutSectors(const ProfiledAccess& access)
{
    const std::vector<std::int64_t>& offsets = access.sample.offsets;
    std::multimap<std::int64_t, Piece> bySector;
    std::vector<ByteRange> ranges;
    for (int lane = 0; lane < std::ssize(offsets); ++lane) {
        if (!m_isActive[lane])
            continue;
        ranges.push_back({offsets[lane], access.counter.bytes});
        const std::int64_t end = offsets[lane] + std::min<std::int64_t>(access.counter.bytes, mostDrawnBytes);
        for (std::int64_t at = offsets[lane]; at < end; at = (at / sectorBytes + 1) * sectorBytes) {
            const std::int64_t bytes = std::min(end - at, sectorBytes - at % sectorBytes);
            bySector.emplace(at / sectorBytes, Piece{lane, 0, static_cast<double>(at % sectorBytes) / sectorBytes,
                                                     static_cast<double>(bytes) / sectorBytes});
        }
    }
    std::int64_t last = -1;
    for (auto [sector, piece] : bySector) {
        if (std::exchange(last, sector) != sector)
            m_rows.append(amountText(static_cast<double>(sector * sectorBytes)));
        piece.row = static_cast<int>(m_rows.size()) - 1;
        m_pieces.push_back(piece);
    }
    const SectorUse use = sectorUseOf(ranges);
    m_rowTitle = "Sector, and its first byte";
    m_caption = phrase("These lanes touch %1; %2. What is pale is moved for nothing.", counted(use.sectors, "sector"),
                       use.ideal == use.sectors ? "fewer would not do" : phrase("%1 would do", use.ideal));
}

void RequestPicture::layOutBanks(const ProfiledAccess& access)
{
    const std::vector<std::int64_t>& offsets = access.sample.offsets;
    const std::int64_t phaseLanes = lanesPerPhase(access.counter.paddedBytes);
    // The distinct words of each bank, for each phase.
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::int64_t>> queues;
    std::map<std::pair<std::int64_t, std::int64_t>, int> columns; // by phase and turn
    std::vector<std::pair<std::int64_t, std::int64_t>> turns;     // of each piece
    for (int lane = 0; lane < std::ssize(offsets); ++lane) {
        for (std::int64_t part = 0; m_isActive[lane] && part < bankCount / phaseLanes; ++part) {
            const std::int64_t word = offsets[lane] / bankBytes + part;
            std::vector<std::int64_t>& queue = queues[{lane / phaseLanes, word % bankCount}];
            const auto turn = std::ranges::find(queue, word) - queue.begin();
            if (turn == std::ssize(queue))
                queue.push_back(word);
            columns[turns.emplace_back(lane / phaseLanes, turn)];
            m_pieces.push_back({.lane = lane, .row = static_cast<int>(word % bankCount), .mustWait = turn > 0});
        }
    }
    int count = 0;
    for (auto& [turn, column] : columns)
        column = count++;
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        m_pieces[index].width = 1.0 / std::max(count, 8);
        m_pieces[index].start = columns[turns[index]] * m_pieces[index].width;
    }
    for (int bank = 0; bank < bankCount; ++bank)
        m_rows.append(toText(bank));
    m_rowTitle = "Bank, and its turns";
    const double ways = bankWaysOf(offsets, access.counter.paddedBytes);
    m_caption = ways > 1 ? phrase("A bank gives one word at a time, so these lanes take %1 times as long as they need. "
                                  "Those in red wait.",
                                  amountText(ways))
                         : "No two of these lanes want different words from one bank at once.";
}

void RequestPicture::showAccess(const ProfiledAccess& access)
{
    m_isActive.clear();
    m_rows.clear();
    m_pieces.clear();
    for (const std::int64_t offset : access.sample.offsets)
        m_isActive.push_back(offset >= 0);
    if (access.hasBanks())
        layOutBanks(access);
    else if (access.hasSectors())
        layOutSectors(access);
    else
        m_caption = "Each GPU has its own way with images and with asynchronous copies, so there is no model of them.";
    setAccessibleDescription(m_caption);
    update();
}

void RequestPicture::paintEvent(QPaintEvent*)
{
    if (m_rows.isEmpty())
        return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter.setFont(small);
    const QFontMetricsF metrics(small);
    const QRectF area = QRectF(rect()).adjusted(8, metrics.height() + 6, -8, -4);
    const auto lanes = static_cast<double>(m_isActive.size());
    const auto rows = static_cast<double>(m_rows.size());
    const double laneHeight = std::min(area.height() / lanes, 22.0);
    const double rowHeight = std::min(laneHeight * lanes / rows, 26.0);
    const double labelWidth = metrics.horizontalAdvance(m_rows.back()) + 6;
    const double rowLeft = area.left() + area.width() * 0.36;
    const auto laneBox = [&](int lane) {
        return QRectF(area.left() + 18, area.top() + lane * laneHeight, 12, laneHeight);
    };
    const auto rowBox = [&](int row) {
        return QRectF(rowLeft, area.top() + (laneHeight * lanes - rowHeight * rows) / 2 + row * rowHeight,
                      area.right() - labelWidth - rowLeft, rowHeight);
    };
    const auto inset = [](const QRectF& box) { return box.adjusted(0, 0.5, -std::min(1.0, box.width() / 4), -0.5); };

    painter.setPen(theme.muted);
    painter.drawText(QPointF(area.left(), area.top() - 6), "Lane");
    painter.drawText(QPointF(rowLeft, area.top() - 6), m_rowTitle);
    for (int lane = 0; lane < lanes; ++lane) {
        painter.fillRect(inset(laneBox(lane)), m_isActive[lane] ? theme.accent : theme.line);
        if (lane % static_cast<int>(std::ceil(metrics.ascent() / laneHeight)) == 0)
            painter.drawText(laneBox(lane).adjusted(-26, -6, -16, 6), Qt::AlignRight | Qt::AlignVCenter, toText(lane));
    }
    for (int row = 0; row < rows; ++row) {
        painter.fillRect(inset(rowBox(row)), translucent(theme.muted, 45));
        if (row % static_cast<int>(std::ceil(metrics.ascent() / rowHeight)) == 0)
            painter.drawText(rowBox(row).adjusted(0, -6, labelWidth, 6), Qt::AlignRight | Qt::AlignVCenter,
                             m_rows[row]);
    }
    for (const Piece& piece : m_pieces) {
        const QColor colour = piece.mustWait ? theme.error : theme.accent;
        const QRectF row = rowBox(piece.row);
        painter.fillRect(
            inset({row.left() + piece.start * row.width(), row.top(), piece.width * row.width(), row.height()}),
            colour);
        const QPointF from(laneBox(piece.lane).right(), laneBox(piece.lane).center().y());
        const double middle = (from.x() + rowLeft) / 2;
        QPainterPath path(from);
        path.cubicTo({middle, from.y()}, {middle, row.center().y()}, {rowLeft, row.center().y()});
        painter.strokePath(path, QPen(translucent(colour, 130), 1));
    }
}

} // namespace kp
