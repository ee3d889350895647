#pragma once

#include "ui/NoticeBar.h"

#include <map>

namespace kp {

/// Troubles that must not be missed, such as a failed save. Each stays until it is solved or the user closes it.
class Alerts : public QWidget {
public:
    Alerts();

    /// Shows the text for that subject in place of an earlier one. An empty text says that the trouble is solved.
    void set(const QString& subject, const QString& text);

private:
    std::map<QString, NoticeBar*> m_bars;
};

} // namespace kp
