#include "ui/profile/HeatMargin.h"

#include "core/jobs/measure/LineChanges.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QToolTip>

namespace kp {
namespace {

constexpr int heatMargin = 3;

} // namespace

HeatMargin::HeatMargin(Document& document, const ProfileReport& report)
    : QWidget(document.viewport()), m_document(&document), m_profiledText(report.texts.value(document.path()))
{
    setObjectName("heatMargin");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    document.setMarginType(heatMargin, QsciScintilla::TextMargin);
    document.setMarginWidth(heatMargin, fontMetrics().horizontalAdvance("100% ") + 8);
    // The text may have changed while it was being profiled.
    const std::vector<int> earlier = earlierLines(m_profiledText, document.bytes());
    for (const ProfiledLine& line : report.lines) {
        const auto now =
            m_profiledText.isEmpty() ? line.place.line : std::ranges::find(earlier, line.place.line) - earlier.begin();
        if (line.place.file != document.path() || now > document.lines())
            continue;
        Heat heat{document.markerAdd(static_cast<int>(now) - 1, CodeEditor::HeatMark), report.shareOf(line.cost),
                  line.executions > 0};
        heat.toolTip = heat.hasRun
                           ? phrase("%1 of the model's cost\n%2 executions, with %3 of the lanes active",
                                    percentText(heat.share), amountText(line.executions), percentText(line.activeShare))
                           : "No work-item that was counted got here";
        for (const Hint& hint : report.hints) {
            if (hint.place.file == line.place.file && hint.place.line == line.place.line) {
                heat.hasHint = true;
                heat.toolTip += "\n\n" + asSentence(report.textOf(hint));
            }
        }
        m_heats.push_back(heat);
    }
    m_isOld = std::ranges::any_of(lineChanges(m_profiledText, document.bytes()),
                                  [](const LineChange& change) { return !change.isAdded; });
    connect(&document, &QsciScintilla::textChanged, this, [this] {
        m_isOld = true;
        update();
    });
    document.viewport()->installEventFilter(this);
    resize(document.viewport()->size());
    show();
}

HeatMargin::~HeatMargin()
{
    // A document that is being destroyed is no editor any more by the time that its children go.
    if (auto* editor = qobject_cast<QsciScintilla*>(static_cast<QObject*>(m_document.data()))) {
        editor->markerDeleteAll(CodeEditor::HeatMark);
        editor->setMarginWidth(heatMargin, 0);
    }
}

int HeatMargin::left() const
{
    return m_document->marginsWidth() - m_document->marginWidth(heatMargin);
}

QString HeatMargin::toolTipAt(int line) const
{
    const auto heat =
        std::ranges::find(m_heats, line, [&](const Heat& each) { return m_document->markerLine(each.marker); });
    return heat == m_heats.end() ? QString()
                                 : heat->toolTip + (m_isOld ? "\n\nThis is from before your last change." : "");
}

void HeatMargin::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setOpacity(m_isOld ? 0.4 : 1);
    for (const Heat& heat : m_heats) {
        const int line = m_document->markerLine(heat.marker);
        if (line < 0 || !m_document->SendScintilla(QsciScintilla::SCI_GETLINEVISIBLE, line))
            continue;
        QRect cell = m_document->rectAt(m_document->positionFromLineIndex(line, 0));
        cell = {left(), cell.top(), m_document->marginWidth(heatMargin) - 3, cell.height()};
        painter.fillRect(cell.adjusted(0, 1, 0, -1), translucent(heat.hasHint ? theme.error : theme.warning,
                                                                 static_cast<int>(170 * std::sqrt(heat.share))));
        small.setBold(heat.hasHint);
        painter.setFont(small);
        painter.setPen(heat.share >= 0.05 ? palette().text().color() : theme.muted);
        painter.drawText(cell.adjusted(0, 0, -3, 0), Qt::AlignRight | Qt::AlignVCenter,
                         !heat.hasRun         ? "–"
                         : heat.share < 0.005 ? "·"
                                              : phrase("%1%", std::lround(100 * heat.share)));
    }
}

bool HeatMargin::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        resize(parentWidget()->size());
    const auto* help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    if (!help || help->x() < left() || help->x() >= m_document->marginsWidth())
        return false;
    const long position = m_document->SendScintilla(QsciScintilla::SCI_POSITIONFROMPOINT, help->x(), help->y());
    const QString text = toolTipAt(m_document->placeAt(position).line - 1);
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), parentWidget());
    return true;
}

} // namespace kp
