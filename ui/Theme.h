#pragma once

#include <QFont>
#include <QIcon>

namespace kp {

/// The colours that QPalette has no role for.
struct Theme {
    bool isDark = false;
    QColor muted, line, error, warning, success, accent;
    QColor keyword, type, function, number, string, comment, preprocessor;

    static const Theme& current();
    /// Sets the application's style and palette. Widgets follow through their PaletteChange event.
    static void apply(bool isDark);
};

QFont codeFont();
/// An icon from resources/icons that follows the theme: in one of its colours, or else in that of text.
QIcon themedIcon(const QString& name, QColor Theme::*colour = nullptr);
QColor translucent(QColor colour, int alpha);

} // namespace kp
