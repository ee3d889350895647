#pragma once

#include <QPointer>
#include <QWidget>

namespace kp {

/// Borrows a widget from its layout to fill the screen with it, until Esc. It shows and deletes itself.
class FullScreen : public QWidget {
public:
    /// The keys of those actions go on working.
    FullScreen(QWidget* canvas, const QList<QAction*>& actions);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* m_canvas;
    QPointer<QWidget> m_standIn = new QWidget;
};

} // namespace kp
