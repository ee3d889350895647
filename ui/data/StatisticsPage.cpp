#include "ui/data/StatisticsPage.h"

#include "core/data/Phrase.h"
#include "core/data/Series.h"
#include "ui/Plot.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

namespace kp {

StatisticsPage::StatisticsPage() : m_table(listWidget({})), m_plot(new Plot("histogram"))
{
    m_table->setObjectName("statistics");
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->header()->setSectionsClickable(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setToolTip("Click a component to see its histogram");
    m_plot->xAxis->ticker()->setTickCount(4);
    m_plot->yAxis->ticker()->setTickCount(3);
    new QCPBars(m_plot->xAxis, m_plot->yAxis);
    fillWith(this, columnOf({m_table, m_plot}, 1));
    setFocusProxy(m_table);

    const auto choose = [this](int column) {
        m_leaf = std::max(column - 1, 0);
        countBins();
    };
    connect(m_table->header(), &QHeaderView::sectionClicked, this, choose);
    connect(m_table, &QTreeWidget::itemClicked, this, [choose](QTreeWidgetItem*, int column) { choose(column); });
    connect(m_plot, &Plot::mouseMove, this, [this](QMouseEvent* event) {
        const auto* bars = static_cast<QCPBars*>(m_plot->plottable(0));
        const auto bar =
            bars->data()->findBegin(m_plot->xAxis->pixelToCoord(event->position().x()) - bars->width() / 2, false);
        if (bar != bars->data()->constEnd())
            emit probed(phrase("%1 to %2: %3", bar->key - bars->width() / 2, bar->key + bars->width() / 2,
                               counted(std::llround(bar->value), "value")));
    });
}

void StatisticsPage::present(const Contents& contents, const Analysis* analysis)
{
    if (!analysis)
        return;
    m_contents = contents;
    m_statistics = analysis->statistics;
    const QStringList names = contents.array.type().leafNames().mid(0, 64);
    m_leaf = std::min<std::size_t>(m_leaf, names.size() - 1);
    std::vector<QStringList> rows{{"Minimum"}, {"Maximum"}, {"Mean"}, {"Deviation"}, {"NaN"}, {"Infinite"}, {"Zero"}};
    for (qsizetype leaf = 0; leaf < names.size(); ++leaf) {
        const Statistics& own = m_statistics[leaf];
        const Scalar scalar = contents.array.type().leaves[leaf].scalar;
        const auto exact = [&](double value) {
            return scalar.isInteger() ? QString::number(value, 'g', 16) : scalar.text(value);
        };
        const QStringList figures =
            own.finite ? QStringList{exact(own.min), exact(own.max), toText(own.mean), toText(own.deviation())}
                       : QStringList(4, "–");
        const QStringList cells = figures + QStringList{toText(own.nans), toText(own.infinities), toText(own.zeros)};
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].append(cells[static_cast<qsizetype>(row)]);
    }
    m_table->clear();
    m_table->setColumnCount(static_cast<int>(names.size()) + 1);
    m_table->setHeaderLabels(QStringList{""} + (names.size() == 1 ? QStringList{contents.name} : names));
    for (const QStringList& row : rows)
        (new QTreeWidgetItem(m_table, row))->setForeground(0, Theme::current().muted);
    for (int column = 0; column <= names.size(); ++column) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, m_table->columnWidth(column) + 8);
    }
    m_table->setFixedHeight(m_table->header()->sizeHint().height() +
                            m_table->sizeHintForRow(0) * static_cast<int>(rows.size()) +
                            (names.size() > 1 ? m_table->horizontalScrollBar()->sizeHint().height() : 2));
    countBins();
}

void StatisticsPage::countBins()
{
    const Statistics& own = m_statistics[m_leaf];
    const Scalar scalar = m_contents.array.type().leaves[m_leaf].scalar;
    // Whole numbers, and the levels of a normalised channel, get bins that hold equally many of them.
    const double level = scalar.isInteger() ? 1 : scalar.isNormalized() ? 1 / scalar.normalizedOne() : 0;
    constexpr double mostBins = 64;
    double width = own.max / mostBins - own.min / mostBins;
    if (level > 0)
        width = std::ceil((width + level / mostBins) / level - 1e-9) * level;
    const double bins = level > 0 ? std::ceil((own.max - own.min + level) / width - 1e-9) : width > 0 ? mostBins : 1;
    const Interval range{own.min - level / 2, level > 0 ? own.min - level / 2 + bins * width : own.max};
    const auto work = [=, contents = m_contents, leaf = m_leaf](const std::stop_token& stop) {
        return histogram(presentElements(contents.array, contents.presence), leaf, range,
                         static_cast<std::size_t>(bins), stop);
    };
    const QString name = m_contents.array.type().leafNames()[static_cast<qsizetype>(m_leaf)];
    m_jobs.submit(0, JobThread::Running::Stop, work, [=, this](const std::vector<std::uint64_t>& counts) {
        const QCPRange room = Plot::roomFor(range.low, range.high);
        auto* bars = static_cast<QCPBars*>(m_plot->plottable(0));
        bars->data()->clear();
        for (std::size_t bin = 0; bin < counts.size(); ++bin)
            bars->addData(range.low + (static_cast<double>(bin) + 0.5) * width, static_cast<double>(counts[bin]));
        bars->setWidth(width > 0 ? width : room.size() / mostBins);
        bars->setPen(Plot::seriesColour(m_leaf));
        bars->setBrush(translucent(Plot::seriesColour(m_leaf), 130));
        m_plot->xAxis->setRange(room);
        m_plot->xAxis->setLabel(name);
        m_plot->yAxis->setRange(0, static_cast<double>(std::ranges::max(counts)) * 1.05 + 0.1);
        m_plot->redraw();
    });
}

} // namespace kp
