#pragma once

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

#include <functional>

namespace kp::test {

/// Does the step again and again, while a 1 ms timer sees how late it is served.
inline void measure(const char* what, int steps, const std::function<void(int)>& step, int pauseMs = 8)
{
    QElapsedTimer sinceTick;
    qint64 longestNs = 0;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticks, &QTimer::timeout, [&] {
        longestNs = std::max(longestNs, sinceTick.nsecsElapsed());
        sinceTick.start();
    });
    sinceTick.start();
    ticks.start(1);
    for (int index = 0; index < steps; ++index) {
        step(index);
        QEventLoop loop;
        QTimer::singleShot(pauseMs, &loop, &QEventLoop::quit);
        loop.exec();
    }
    qInfo("%-32s %5.1f ms", what, static_cast<double>(longestNs) / 1e6);
}

} // namespace kp::test
