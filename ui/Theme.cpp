#include "ui/Theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace kp {
namespace {

const Theme lightTheme{false,    0x6a7280, 0xd5d9e0, 0xd12f2f, 0xa86a00, 0x1a8a4a, 0x2a6fdb,
                       0x8a3ab9, 0x0a62c2, 0x0b7f86, 0xb35900, 0x2b7d32, 0x7b8492, 0xb0336b};
const Theme darkTheme{true,     0x939bab, 0x3b414d, 0xff7070, 0xe8b34b, 0x5ed18f, 0x4f8ff0,
                      0xcf94f0, 0x78b4ff, 0x5fd0d4, 0xf0a868, 0x9bd58a, 0x818a9b, 0xf088b4};
const Theme* activeTheme = &lightTheme;

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QIcon shape, QColor Theme::*colour) : m_shape(std::move(shape)), m_colour(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(*this); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        QPixmap picture = m_shape.pixmap(size, 1.0);
        if (picture.isNull())
            return picture;
        const QColor colour = mode == QIcon::Selected ? QApplication::palette().highlightedText().color()
                              : m_colour              ? Theme::current().*m_colour
                                                      : QApplication::palette().text().color();
        QPainter painter(&picture);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), mode == QIcon::Disabled ? translucent(Theme::current().muted, 110) : colour);
        return picture;
    }

private:
    QIcon m_shape;
    QColor Theme::*m_colour;
};

class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        return QProxyStyle::sizeFromContents(type, option, size, widget) + QSize(0, type == CT_ItemViewItem ? 4 : 0);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        if (!button)
            return QProxyStyle::drawComplexControl(control, option, painter, widget);
        QStyleOptionToolButton plain = *button; // a menu's arrow is part of the text
        plain.features.setFlag(QStyleOptionToolButton::HasMenu, false);
        QProxyStyle::drawComplexControl(control, &plain, painter, widget);
    }

    /// Fusion would load its pictures again each time that it measures a dock's title.
    QIcon standardIcon(StandardPixmap name, const QStyleOption* option, const QWidget* widget) const override
    {
        if (name == SP_TitleBarCloseButton || name == SP_TitleBarNormalButton)
            return name == SP_TitleBarCloseButton ? m_cross : m_float;
        return name == SP_ToolBarHorizontalExtensionButton ? themedIcon("down")
                                                           : QProxyStyle::standardIcon(name, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return hint == SH_Menu_Scrollable ? 1 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_IndicatorTabClose)
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        m_cross.paint(painter, alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, option->rect));
    }

private:
    QIcon m_cross = themedIcon("close", &Theme::muted);
    QIcon m_float = themedIcon("float", &Theme::muted);
};

} // namespace

const Theme& Theme::current()
{
    return *activeTheme;
}

void Theme::apply(bool isDark)
{
    activeTheme = isDark ? &darkTheme : &lightTheme;
    const QColor window(isDark ? 0x272b33 : 0xf2f4f7);
    const QColor text(isDark ? 0xdfe3ea : 0x1d232e);
    QPalette palette(isDark ? QColor(0x343a45) : QColor(0xf8f9fb), window);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, translucent(activeTheme->muted, 160));
    }
    palette.setColor(QPalette::Base, isDark ? 0x1c1f26 : 0xffffff);
    palette.setColor(QPalette::AlternateBase, isDark ? 0x22262e : 0xf6f8fb);
    palette.setColor(QPalette::PlaceholderText, activeTheme->muted);
    palette.setColor(QPalette::Highlight, isDark ? QColor(0x3568b8) : activeTheme->accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, activeTheme->accent);
    if (!dynamic_cast<FlatStyle*>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(palette);
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QIcon themedIcon(const QString& name, QColor Theme::*colour)
{
    // Reading a shape takes longer than drawing it, and each run asks for some.
    static auto* shapes = new QHash<QString, QIcon>; // never freed: that would come after the application has ended
    QIcon& shape = (*shapes)[name];
    if (shape.isNull())
        shape = QIcon(":/resources/icons/" + name + ".svg");
    return QIcon(new TintedIcon(shape, colour));
}

QColor translucent(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

} // namespace kp
