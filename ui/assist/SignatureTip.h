#pragma once

#include "ui/assist/CodeQuestions.h"

#include <QLabel>
#include <QPointer>

namespace kp {

/// Shows the signature above a call that is being typed, with the present parameter in bold.
class SignatureTip : public QLabel {
public:
    SignatureTip(EditorTabs& tabs, CodeQuestions& questions, QWidget* window);

    void showFor(Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void dismiss();

    CodeQuestions& m_questions;
    QPointer<Document> m_document; // null unless a call is being typed
    QString m_function;
    QStringList m_signatures;
};

} // namespace kp
