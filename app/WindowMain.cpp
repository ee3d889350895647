#include "ui/Application.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName("kernelpad");
    QCoreApplication::setApplicationName("kernelpad");
    QCoreApplication::setApplicationVersion(KERNELPAD_VERSION);
    return kp::runWindow(argc, argv);
}
