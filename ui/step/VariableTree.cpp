#include "ui/step/VariableTree.h"

#include "core/client/trace/Inspection.h"
#include "ui/Theme.h"

#include <QHeaderView>

namespace kp {
namespace {

enum PartRole { VariableRole = Qt::UserRole, OffsetRole, SizeRole };
constexpr int mostPartRows = 1024;

void resizeTo(QTreeWidgetItem& parent, int rows)
{
    while (parent.childCount() > rows)
        delete parent.child(parent.childCount() - 1);
    while (parent.childCount() < rows)
        parent.addChild(new QTreeWidgetItem);
}

void setValueText(QTreeWidgetItem& item, const QString& text, const std::optional<QColor>& colour, bool isBold)
{
    QFont font = codeFont();
    font.setBold(isBold);
    item.setText(1, text);
    item.setFont(0, codeFont());
    item.setFont(1, font);
    item.setData(1, Qt::ForegroundRole, colour ? QVariant(*colour) : QVariant());
}

void showNote(QTreeWidgetItem& item, const QString& text)
{
    setValueText(item, text, Theme::current().muted, false);
    item.setData(0, VariableRole, {});
    item.setChildIndicatorPolicy(QTreeWidgetItem::DontShowIndicator);
    resizeTo(item, 0);
}

} // namespace

VariableTree::VariableTree(Stepper& stepper) : m_stepper(stepper)
{
    setObjectName("variables");
    listWidget({"Variable", "Value"}, this);
    setRootIsDecorated(true);
    setIndentation(14);
    setExpandsOnDoubleClick(false);
    header()->resizeSection(0, 110);
    addAction("Go Back to Where It Was Last Set", this, &VariableTree::goToLastChange);
    connect(this, &QTreeWidget::itemActivated, this, &VariableTree::goToLastChange);
    connect(this, &QTreeWidget::itemExpanded, this, &VariableTree::refresh);
    connect(&stepper, &Stepper::moved, this, &VariableTree::refresh);
}

void VariableTree::showValue(QTreeWidgetItem& item, const TracedValue& value, const std::optional<TracedValue>& before,
                             bool isNew, int variable)
{
    const std::vector<Member>& members = value.type().members;
    if (members.empty() && !value.isSet())
        setValueText(item, "not set", Theme::current().muted, false);
    else
        setValueText(item, value.text(), isNew ? std::optional(Theme::current().accent) : std::nullopt, isNew);
    item.setData(0, VariableRole, variable);
    item.setData(0, OffsetRole, static_cast<int>(value.offset()));
    item.setData(0, SizeRole, static_cast<int>(value.type().sizeBytes));
    item.setChildIndicatorPolicy(members.empty() ? QTreeWidgetItem::DontShowIndicator : QTreeWidgetItem::ShowIndicator);

    const int rows = item.isExpanded() ? static_cast<int>(std::min<std::size_t>(members.size(), mostPartRows + 1)) : 0;
    resizeTo(item, rows);
    for (int row = 0; row < rows; ++row) {
        QTreeWidgetItem& child = *item.child(row);
        child.setText(0, row < mostPartRows ? members[row].name : "…");
        if (row == mostPartRows)
            return showNote(child, phrase("%1 more", members.size() - row));
        const TracedValue part = value.part(members[row]);
        const auto earlier = before ? std::optional(before->part(members[row])) : std::nullopt;
        showValue(child, part, earlier, earlier && !part.hasBitsOf(*earlier), variable);
    }
}

void VariableTree::refresh()
{
    setEnabled(m_stepper.canStep());
    const std::vector<int> variables = m_stepper.shownVariables();
    resizeTo(*invisibleRootItem(), static_cast<int>(variables.size()));
    for (int row = 0; row < std::ssize(variables); ++row) {
        const Recording& recording = *m_stepper.recording();
        const std::size_t position = m_stepper.position();
        const int variable = variables[row];
        const TracedVariable& traced = recording.table().variables[variable];
        QTreeWidgetItem& item = *topLevelItem(row);
        if (item.text(0) != traced.name) {
            item.setExpanded(false);
            if (&item == currentItem())
                setCurrentItem(nullptr);
        }
        item.setText(0, traced.name);
        item.setToolTip(0, plainToolTip(traced.typeName));
        const std::uint32_t now = recording.timeAt(position);
        const std::optional<TracedValue> value = valueAt(recording, variable, now);
        if (!value) {
            showNote(item, traced.kind == TracedVariable::Kind::Local ? "see Local memory" : "not recorded");
            continue;
        }
        const std::uint32_t then = recording.timeAt(stepOver(recording, position, Direction::Backwards));
        const auto change = lastChange(recording, variable, 0, value->type().sizeBytes, now);
        const bool isNew = change && change->time > then;
        showValue(item, *value, isNew && item.isExpanded() ? valueAt(recording, variable, then) : std::nullopt, isNew,
                  variable);
    }
}

void VariableTree::goToLastChange()
{
    const QTreeWidgetItem* item = currentItem();
    if (!m_stepper.canStep() || !item || item->data(0, VariableRole).isNull())
        return emit m_stepper.refused("select one of the work-item's own variables in the Debug panel");
    const Recording& recording = *m_stepper.recording();
    const auto change = lastChange(recording, item->data(0, VariableRole).toInt(), item->data(0, OffsetRole).toInt(),
                                   item->data(0, SizeRole).toInt(), recording.timeAt(m_stepper.position()));
    if (change && change->step != Recording::none)
        return m_stepper.goTo(change->step);
    const bool isArgument = change && recording.recordAt(change->time).kind != Trace::Record::Forget;
    emit m_stepper.refused(
        phrase(isArgument ? "'%1' is as the launch gave it" : "nothing has set '%1' yet", item->text(0)));
}

} // namespace kp
