#include "core/analyzer/Analyzer.h"
#include "core/protocol/Server.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return kp::serve(QCoreApplication::arguments(),
                     [](const kp::Request& request, kp::Exchange&) -> kp::Reply { return kp::analyze(request); });
}
