#pragma once

#include "core/jobs/profile/ProfileReport.h"

#include <QWidget>

namespace kp {

/// Draws the lanes of one request on the left, and on the right the sectors or the banks that they go to.
class RequestPicture : public QWidget {
public:
    RequestPicture();

    void showAccess(const ProfiledAccess& access);
    /// A sentence on what is drawn.
    const QString& caption() const { return m_caption; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// What a lane touches of one row. A row's width is 1.
    struct Piece {
        int lane = 0;
        int row = 0;
        double start = 0;
        double width = 0;
        bool mustWait = false;
    };

    void layOutSectors(const ProfiledAccess& access);
    void layOutBanks(const ProfiledAccess& access);

    std::vector<bool> m_isActive; // by lane
    QStringList m_rows;           // their labels
    QString m_rowTitle;
    std::vector<Piece> m_pieces;
    QString m_caption;
};

} // namespace kp
