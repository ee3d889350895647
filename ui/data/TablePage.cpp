#include "ui/data/TablePage.h"

#include "core/data/Phrase.h"
#include "ui/Widgets.h"

#include <QActionGroup>
#include <QLineEdit>
#include <QMenu>

namespace kp {

TablePage::TablePage()
    : m_goTo(searchField("goTo", "Go to i or x, y")), m_wanted(searchField("findValue", "Find a value"))
{
    fillWith(this,
             columnOf({rowOf({m_goTo, m_wanted, menuButton("Next", searchMenu()), menuButton("Format", formatMenu())},
                             -1, 3),
                       m_table},
                      1));
    setFocusProxy(m_table);
    connect(m_table, &ArrayTable::selected, this, &ViewerPage::selected);
    connect(m_table, &ArrayTable::refused, this, &ViewerPage::probed);
    connect(m_goTo, &QLineEdit::returnPressed, this, &TablePage::goToTyped);
    connect(m_wanted, &QLineEdit::returnPressed, this, [this] { find(ValueSearch); });
}

QMenu* TablePage::formatMenu()
{
    auto* menu = new QMenu(this);
    auto* bases = new QActionGroup(menu);
    for (const auto& [title, base] : {std::pair{"Decimal", 10}, {"Hexadecimal", 16}, {"Binary", 2}}) {
        bases->addAction(addSwitch(menu, title, base == 10, [this, base = base] {
            m_style.base = base;
            restyle();
        }));
    }
    menu->addSeparator();
    m_grid = addSwitch(menu, "Grid for 2D Data", true, [this] {
        const Spot spot = m_table->current();
        restyle();
        emit selected(spot);
    });
    m_heat = addSwitch(menu, "Heat Colours", false, [this] { restyle(); });
    return menu;
}

QMenu* TablePage::searchMenu()
{
    auto* menu = new QMenu(this);
    const std::array titles{"Value", "NaN or Infinity", "Changed Element", "Mismatch", "Element Without a Value"};
    for (int search = 0; search < std::ssize(titles); ++search)
        menu->addAction(titles[search], this, [this, search] { find(static_cast<Search>(search)); });
    menu->addSeparator();
    const auto addKey = [&](const char* title, const char* key, const std::function<void()>& action) {
        addAction(menu->addAction(title, QKeySequence(key), this, action));
        actions().back()->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    };
    addKey("The Same Again", "F3", [this] { find(m_lastSearch); });
    addKey("Type a Value", "Ctrl+F", [this] { m_wanted->setFocus(Qt::ShortcutFocusReason); });
    addKey("Type an Index", "Ctrl+G", [this] { m_goTo->setFocus(Qt::ShortcutFocusReason); });
    return menu;
}

void TablePage::present(const Contents& contents, const Analysis* analysis)
{
    m_contents = contents;
    if (analysis)
        m_range = {merged(analysis->statistics).min, merged(analysis->statistics).max};
    else
        m_jobs.discard(0, JobThread::Running::Stop);
    restyle();
}

void TablePage::select(Spot spot)
{
    if (spot != m_table->current()) // a range that ends there stays selected
        m_table->goTo(spot);
}

void TablePage::setSlice(std::uint64_t slice)
{
    m_style.slice = slice;
    restyle();
}

void TablePage::showAsList()
{
    m_grid->setChecked(false);
    restyle();
}

void TablePage::restyle()
{
    m_style.isGrid = m_grid->isChecked();
    m_style.heat = m_heat->isChecked() ? m_range : Interval();
    m_table->setContents(m_contents, m_style);
}

void TablePage::goToTyped()
{
    const QStringList parts = m_goTo->text().split(QRegularExpression("[,;\\s]+"), Qt::SkipEmptyParts);
    const Extent extent = parts.size() == 1 ? Extent(m_contents.array.count()) : m_contents.array.extent();
    std::array<std::uint64_t, 3> at{0, 0, parts.size() == 2 ? m_style.slice : 0};
    for (qsizetype axis = 0; axis < parts.size(); ++axis) {
        const std::optional<Number> number = Number::parse(parts[axis]);
        const WideInteger place = number ? number->toInteger().value_or(-1) : -1;
        if (axis > 2 || place < 0 || place >= extent.axes[axis]) {
            emit probed(phrase("There is no element %1; the size is %2", m_goTo->text(), extent));
            return;
        }
        at[axis] = static_cast<std::uint64_t>(place);
    }
    m_table->setFocus();
    emit selected({(at[2] * extent.height() + at[1]) * extent.width() + at[0]});
}

void TablePage::find(Search search)
{
    m_lastSearch = search;
    const Contents& shown = m_contents;
    Finder finder;
    try {
        if (search == ValueSearch)
            finder = valueFinder(shown.array, m_wanted->text());
        else if (search == NonFiniteSearch)
            finder = nonFiniteFinder(shown.array);
        else if (search == ChangeSearch && !shown.before.isNull())
            finder = differenceFinder(shown.array, shown.before, exactly);
        else if (search == MismatchSearch && !shown.expected.isNull())
            finder = differenceFinder(shown.array, shown.expected, shown.expectedTolerance);
        else if (search == AbsenceSearch && !shown.presence.isNull())
            finder = absenceFinder(shown.presence);
        else
            throw InputError(search == MismatchSearch ? "No check says what this should hold"
                             : search == ChangeSearch
                                 ? "There is nothing earlier of this size"
                                 : "Only a watch or a map of unwritten elements has such elements");
    } catch (const InputError& error) {
        emit probed(error.message());
        return;
    }
    emit probed("Searching…");
    const auto work = [finder, start = m_table->current().index + 1, count = shown.array.count()](
                          const std::stop_token& stop) { return findFrom(finder, start, count, stop); };
    m_jobs.submit(0, JobThread::Running::Stop, work, [this](const std::optional<Spot>& found) {
        if (found)
            emit selected(*found);
        else
            emit probed("There is no such element");
    });
}

} // namespace kp
