#include "ui/data/FullScreen.h"

#include "ui/Widgets.h"

#include <QScreen>
#include <QTimer>

namespace kp {
namespace {

void exchangeInLayout(QWidget* present, QWidget* wanted)
{
    delete present->parentWidget()->layout()->replaceWidget(present, wanted);
}

} // namespace

FullScreen::FullScreen(QWidget* canvas, const QList<QAction*>& actions)
    : QWidget(canvas->window(), Qt::Window), m_canvas(canvas)
{
    setObjectName("fullScreen");
    setWindowTitle("Kernelpad");
    setAttribute(Qt::WA_DeleteOnClose);
    exchangeInLayout(canvas, m_standIn);
    fillWith(this, canvas);
    addActions(actions);
    addAction("Close", QKeySequence::Cancel, this, &QWidget::close);
    connect(m_standIn, &QObject::destroyed, this, &QWidget::close); // its page has gone with the result

    auto* hint = new QLabel("Esc leaves the full screen", this);
    hint->setAutoFillBackground(true);
    hint->setMargin(6);
    hint->setGeometry({{12, 12}, hint->sizeHint()});
    QTimer::singleShot(2500, hint, &QWidget::hide);
    setGeometry(parentWidget()->screen()->geometry());
    showFullScreen();
    activateWindow();
    canvas->setFocus();
}

void FullScreen::closeEvent(QCloseEvent*)
{
    if (!m_standIn)
        return;
    m_standIn->disconnect(this);
    exchangeInLayout(m_standIn, m_canvas);
    delete m_standIn;
    m_canvas->show();
    m_canvas->activateWindow();
    m_canvas->setFocus();
}

} // namespace kp
