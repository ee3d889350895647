#include "core/engine/Engine.h"

#include <QCoreApplication>

#include <clocale>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv); // finds the picture plugins
    // Qt has adopted the user's locale, in which Lua and a kernel's printf could write 1,5.
    std::setlocale(LC_NUMERIC, "C");
    kp::Engine engine;
    return kp::serve(QCoreApplication::arguments(), std::bind_front(&kp::Engine::answer, &engine));
}
