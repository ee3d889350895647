#pragma once

#include <QDialog>

namespace kp {

/// The examples, with their pictures.
class Gallery : public QDialog {
    Q_OBJECT

public:
    explicit Gallery(QWidget* parent);

signals:
    /// Its path in kernels/, without an ending.
    void chosen(const QString& name);
};

} // namespace kp
