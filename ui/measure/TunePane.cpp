#include "ui/measure/TunePane.h"

#include "core/data/Files.h"
#include "core/data/Phrase.h"
#include "core/jobs/reports/MeasureReports.h"
#include "ui/FileDialogs.h"
#include "ui/Theme.h"

#include <QComboBox>
#include <QScrollBar>
#include <QSettings>
#include <QSplitter>

namespace kp {
namespace {

/// Sorts by its numbers, not by their texts.
class VariantItem : public QTreeWidgetItem {
public:
    VariantItem(const TuneReport& report, std::size_t index) : m_index(index)
    {
        const Variant& variant = report.variants[index];
        const bool isTimed = variant.rank != Variant::Rank::Failed;
        for (std::size_t axis = 0; axis < report.axes.size(); ++axis) {
            const Value& value = variant.params.items[axis];
            add(tunedValueText(value), value.isNumeric() ? tunedValueText(value).toDouble()
                                                         : indexOn(report, static_cast<int>(axis), variant));
        }
        add(isTimed ? durationText(variant.timing.medianNs()) : "–", isTimed ? variant.timing.medianNs() : INFINITY);
        add(variant.text().section('\n', 0, 0), -static_cast<double>(variant.rank));
        if (!isTimed)
            setIcon(columnCount() - 1, themedIcon("error", &Theme::error));
        else if (variant.rank >= Variant::Rank::Tie)
            setIcon(columnCount() - 1, themedIcon("passed", &Theme::success));
    }

    std::size_t index() const { return m_index; }

    bool operator<(const QTreeWidgetItem& other) const override
    {
        const int column = treeWidget()->sortColumn();
        return m_keys[column] < static_cast<const VariantItem&>(other).m_keys[column];
    }

private:
    void add(const QString& text, double key)
    {
        setText(static_cast<int>(m_keys.size()), text);
        m_keys.push_back(key);
    }

    std::size_t m_index;
    std::vector<double> m_keys;
};

} // namespace

TunePane::TunePane(Workbench& workbench) : ToolPane(workbench, "tune")
{
    m_list->setObjectName("variants");
    for (const auto& [title, seconds] :
         {std::pair{"10 s", 10}, {"1 min", 60}, {"5 min", 300}, {"1 hour", 3600}, {"No limit", 0}})
        m_budget->addItem(title, seconds);
    m_budget->setCurrentIndex(std::max(0, m_budget->findData(QSettings().value("tune/budget", 300).toInt())));
    auto* splitter = new QSplitter;
    splitter->addWidget(m_list);
    splitter->addWidget(m_plot);
    splitter->setSizes({560, 440});
    compose({m_apply, m_csv, m_budget}, splitter,
            "Tune tries the values in the params' tune lists, or without any, the local sizes that fit.");
    updateButtons();

    connect(m_budget, &QComboBox::activated, this,
            [this] { QSettings().setValue("tune/budget", m_budget->currentData()); });
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &TunePane::updateButtons);
    connect(&workbench.activePad(), &ActivePad::changed, this, &TunePane::updateButtons);
    connect(m_apply, &QToolButton::clicked, this, [this, &workbench] {
        workbench.editPad([this](PadEditor& pad) { applyVariant(pad, chosen()->params, m_report->launch); });
    });
    connect(m_csv, &QToolButton::clicked, this, [this] {
        if (const QString path = askWhereToSave(this, "Save the variants", "variants.csv", {"CSV (*.csv)"});
            !path.isEmpty())
            saveCsv(path);
    });
}

void TunePane::saveCsv(const QString& path)
{
    workbench().saver().save("variants", [&] { writeFile(path, tuneToCsv(*m_report)); });
}

void TunePane::start()
{
    m_report.reset();
    m_list->clear();
    m_list->setSortingEnabled(false);
    updateButtons();
    const auto tell = [this, search = ++m_searches, bench = &workbench()](const TuneReport& report) {
        bench->post([this, search, copy = std::make_shared<const TuneReport>(report)] {
            if (search == m_searches && !copy->variants.empty())
                showReport(copy);
        });
    };
    const TuneOptions options{.budgetSeconds = m_budget->currentData().toDouble(), .onProgress = tell};
    const auto work = [options](Runner& runner, const Task& task, const JobControl& control) {
        TuneReport report;
        Outcome outcome = tune(runner, task, options, control, report);
        options.onProgress(report);
        return outcome;
    };
    begin(work, [] {});
}

void TunePane::showReport(const std::shared_ptr<const TuneReport>& report)
{
    const auto* selected = static_cast<VariantItem*>(m_list->selectedItems().value(0));
    const std::size_t selectedIndex = selected ? selected->index() : SIZE_MAX;
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    m_report = report;
    if (!m_list->isSortingEnabled()) {
        fillList(m_list, {namesOf(report->axes) + QStringList{"Median", "Result"}});
        m_list->setSortingEnabled(true);
        m_list->sortByColumn(static_cast<int>(report->axes.size()), Qt::AscendingOrder);
    }
    QList<QTreeWidgetItem*> items;
    for (std::size_t index = 0; index < report->variants.size(); ++index)
        items.append(new VariantItem(*report, index));
    m_list->addTopLevelItems(items);
    if (selectedIndex < report->variants.size())
        m_list->setCurrentItem(items[static_cast<qsizetype>(selectedIndex)]);
    fitColumns(m_list);
    m_list->verticalScrollBar()->setValue(scrolled);
    m_plot->setReport(report);
    showSummary(report->summary());
    updateButtons();
}

const Variant* TunePane::chosen() const
{
    const auto* selected = static_cast<VariantItem*>(m_list->selectedItems().value(0));
    const Variant* variant = !m_report ? nullptr : selected ? &m_report->variants[selected->index()] : m_report->best();
    return variant && variant->rank != Variant::Rank::Failed ? variant : nullptr;
}

void TunePane::updateButtons()
{
    m_apply->setEnabled(chosen() && isOfActivePad());
    m_csv->setEnabled(m_report != nullptr);
}

} // namespace kp
