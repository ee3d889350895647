// The floor of PeerBench's start: a window with one line of text.

#include <QApplication>
#include <QLabel>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QLabel window("One line of text");
    window.resize(1366, 768);
    window.show();
    return QApplication::exec();
}
