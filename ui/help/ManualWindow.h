#pragma once

#include <QTextBrowser>

class QListWidget;

namespace kp {

/// The pages of the manual, which are built into the program.
class ManualWindow : public QWidget {
public:
    explicit ManualWindow(QWidget* parent);

    /// As a link from the README: "docs/pads.md#expressions".
    void showPage(const QString& link);

private:
    void follow(const QUrl& link);
    void search();

    QListWidget* m_pages;
    QLineEdit* m_search;
    QTextBrowser* m_text;
    QUrl m_page;
};

} // namespace kp
