#pragma once

#include "core/client/JobThread.h"

#include <QImage>
#include <QTimer>
#include <QWidget>

namespace kp {

/// A picture that takes too long to make while its widget is painted. It is made once the widget has rested a moment.
class Refinement {
public:
    using Make = std::function<QImage(const std::stop_token&)>;

    explicit Refinement(QWidget& widget);

    /// The picture, if it is ready for that key. Else null, and the widget is updated when it is.
    QImage pictureFor(const QString& key, const Make& make);
    /// For when the data changes. It also lets go of the data.
    void drop();

private:
    QString m_key;
    Make m_make;
    QImage m_picture;
    QTimer m_rest;
    JobThread m_jobs;
};

} // namespace kp
