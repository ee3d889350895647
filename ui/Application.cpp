#include "ui/Application.h"

#include "ui/MainWindow.h"

#include <QApplication>

#include <clocale>

namespace kp {

int runWindow(int argc, char** argv)
{
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // Lua would take the user's decimal comma
    MainWindow window(QApplication::arguments().mid(1));
    window.show();
    return QApplication::exec();
}

} // namespace kp
