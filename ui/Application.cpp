#include "ui/Application.h"
int kp::runWindow(int, char**)
{
    return 1;
}
