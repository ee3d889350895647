#pragma once

#include "core/jobs/profile/ProfileReport.h"
#include "ui/editor/Document.h"

namespace kp {

/// Shows beside each line of a document its share of a profile's cost. The figures move with their lines, and fade
/// once the text has changed.
class HeatMargin : public QWidget {
public:
    HeatMargin(Document& document, const ProfileReport& report);
    ~HeatMargin() override;

    /// For the line that has that number now, counted from 0; empty if the profile has nothing for it.
    QString toolTipAt(int line) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Heat {
        int marker = 0;
        double share = 0;
        bool hasRun = false;
        bool hasHint = false;
        QString toolTip;
    };

    int left() const;

    QPointer<Document> m_document;
    QByteArray m_profiledText;
    std::vector<Heat> m_heats;
    bool m_isOld = false;
};

} // namespace kp
