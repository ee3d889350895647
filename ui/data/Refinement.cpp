#include "ui/data/Refinement.h"

namespace kp {

Refinement::Refinement(QWidget& widget)
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(120); // longer than the pauses of a slider that is moved by keys
    QObject::connect(&m_rest, &QTimer::timeout, &widget, [this, &widget] {
        m_jobs.submit(0, JobThread::Running::Stop, std::exchange(m_make, {}), [this, &widget](const QImage& picture) {
            m_picture = picture;
            widget.update();
        });
    });
}

QImage Refinement::pictureFor(const QString& key, const Make& make)
{
    if (key != m_key) {
        drop();
        m_key = key;
        m_make = make;
        m_rest.start();
    }
    return m_picture;
}

void Refinement::drop()
{
    m_jobs.discard(0, JobThread::Running::Stop);
    m_rest.stop();
    m_key.clear();
    m_make = {};
    m_picture = {};
}

} // namespace kp
