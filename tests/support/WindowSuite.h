#pragma once

#include "tests/support/Suite.h"
#include "ui/MainWindow.h"
#include "ui/data/ArrayTable.h"
#include "ui/measure/HistoryFile.h"
#include "ui/session/SessionStore.h"

#include <QtWidgets>

namespace kp::test {

inline const bool usesWidgets = [] {
    makeApplication = [](int& argc, char** argv) -> QCoreApplication* { return new QApplication(argc, argv); };
    return true;
}();

/// Drives the real window with keys and clicks.
class WindowSuite : public QObject {
protected:
    static constexpr int patienceMs = 120'000;

    void start(const QStringList& files = {})
    {
        window.reset();
        QDir(SessionStore::folder()).removeRecursively();
        QDir(HistoryFile::folder()).removeRecursively();
        QSettings().remove("window");
        restart(files);
        chooseAction("Reset the Layout"); // it was made for the offscreen platform's small screen
    }

    /// With what the last window has left.
    void restart(const QStringList& files = {})
    {
        // The offscreen platform remarks on each window function that it lacks.
        static const QtMessageHandler testLog =
            qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
                if (!text.startsWith("This plugin does not support"))
                    testLog(type, context, text);
            });
        window.reset();
        window = std::make_unique<MainWindow>(files);
        connect(&window->workbench(), &Workbench::finished, this, [this](const Outcome& ended, bool wasRun) {
            outcome = ended;
            runs += wasRun ? 1 : 0;
        });
        window->showNormal();
        window->resize(1366, 768);
        activate(window.get());
        settle();
    }

    static void activate(QWidget* top)
    {
        // Without a window manager, nothing gives the focus back after a popup.
        QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(top);)
        top->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(top));
    }

    /// Until the devices are known, no work is left and the form has followed.
    void settle()
    {
        QTest::qWait(20);
        QVERIFY(QTest::qWaitFor(
            [this] { return window->workbench().devices().report() && !window->workbench().isBusy(); }, patienceMs));
        QTest::qWait(20);
    }

    void press(int key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : window.get(),
                        static_cast<Qt::Key>(key), modifiers);
    }

    /// Opens a pad with this code, and with `body` after its [program].
    void open(const QByteArray& code, const QString& body)
    {
        const Task task = taskFor(code, body);
        start({put(task.pad.path, "format = 1\n" + task.pad.text.toUtf8())});
    }

    void run()
    {
        const int before = runs;
        press(Qt::Key_F5);
        QVERIFY2(window->workbench().isBusy() || runs > before, "F5 started nothing");
        QVERIFY(QTest::qWaitFor([&] { return runs > before; }, patienceMs));
        settle();
    }

    /// Over all of the current tab.
    void paste(const QString& text)
    {
        window->tabs().current()->setFocus();
        QApplication::clipboard()->setText(text);
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_V, Qt::ControlModifier);
    }

    template <class Widget>
    Widget* find(const QString& name) const
    {
        auto* found = dynamic_cast<Widget*>(window->findChild<QObject*>(name)); // not all have Q_OBJECT
        if (!found)
            qFatal("the window has no '%s'", qPrintable(name));
        return found;
    }

    void type(const QString& field, const QString& text)
    {
        find<QLineEdit>(field)->setFocus();
        press(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
        QTest::qWait(20);
    }

    void click(const QString& button)
    {
        auto* target = find<QAbstractButton>(button);
        QTest::mouseClick(target, Qt::LeftButton, {}, {8, target->height() / 2});
        QTest::qWait(20);
    }

    void choose(const QString& box, const QString& text)
    {
        auto* target = find<QComboBox>(box);
        QVERIFY2(target->findText(text) >= 0, qPrintable(text));
        target->showPopup();
        target->view()->setCurrentIndex(target->model()->index(target->findText(text), 0));
        QTest::keyClick(target->view(), Qt::Key_Return);
        QTest::qWait(20);
        activate(window.get());
    }

    static void clickItem(QTreeWidgetItem* item, Qt::KeyboardModifiers modifiers = {})
    {
        QTreeWidget* tree = item->treeWidget();
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, modifiers,
                          tree->visualItemRect(item).topLeft() + QPoint(30, 6));
    }

    /// From a button's menu or the menu bar's.
    void chooseAction(const QString& title)
    {
        const QList<QAction*> actions = window->findChildren<QAction*>();
        const auto found = std::ranges::find_if(
            actions, [&](const QAction* action) { return action->text().remove('&') == title && action->isEnabled(); });
        QVERIFY2(found != actions.end(), qPrintable(title));
        (*found)->trigger();
        QTest::qWait(20);
    }

    /// Chooses an action that opens a file dialog, and types a name into that. Gives the path that it proposed.
    QString chooseFile(const QString& action, const QString& name)
    {
        QString proposed;
        QTimer::singleShot(0, this, [&] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            QVERIFY(dialog);
            proposed = dialog->selectedFiles().value(0);
            auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
            dialog->findChild<QAbstractItemView*>("listView")->clearSelection(); // which would win over the field
            field->setText(name);
            QTest::keyClick(field, Qt::Key_Return);
        });
        chooseAction(action);
        activate(window.get());
        settle();
        return proposed;
    }

    static void turnWheel(QWidget* widget, const QPointF& position, int notches)
    {
        QWheelEvent event(position, widget->mapToGlobal(position), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(widget, &event);
    }

    /// For the manual, if KERNELPAD_PICTURES names a folder.
    void savePicture(const char* name, QWidget* top = nullptr) const
    {
        QTest::qWait(300);
        if (const QString folder = qEnvironmentVariable("KERNELPAD_PICTURES"); !folder.isEmpty())
            QVERIFY((top ? top : window.get())->grab().save(folder + '/' + name));
    }

    QString label(const QString& name) const { return find<QLabel>(name)->text(); }
    QString cell(int row, int column = 0) const { return table()->cellText(row, column); }
    ArrayTable* table() const { return find<ArrayTable>("table"); }
    QString status() const { return find<QLabel>("status")->text(); }
    QString padText() const { return window->workbench().activePad().document()->text(); }

    std::unique_ptr<MainWindow> window;
    Outcome outcome;
    int runs = 0;
};

} // namespace kp::test
