#include "ui/data/RangeBar.h"

#include "ui/Widgets.h"

#include <QLineEdit>
#include <QPainter>

namespace kp {

/// The colours of the values from one end of the range to the other.
class RangeBar::Legend : public QWidget {
public:
    QImage colours;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        const QRect bar(2, height() / 2 - 5, width() - 5, 10);
        painter.drawImage(bar, colours);
        painter.setPen(palette().mid().color());
        painter.drawRect(bar);
    }
};

RangeBar::RangeBar()
    : m_black(searchField("black", "Lowest")), m_white(searchField("white", "Highest")), m_legend(new Legend),
      m_automatic(textButton("Auto", "Follow the smallest and the largest value"))
{
    m_automatic->setCheckable(true);
    m_legend->setMinimumSize(20, 12);
    fillWith(this, rowOf({m_black, m_legend, m_white, m_automatic}, 1, 3));
    connect(m_automatic, &QToolButton::clicked, this, &RangeBar::automaticChosen);
    for (QLineEdit* field : {m_black, m_white}) {
        field->setFixedWidth(fontMetrics().horizontalAdvance("-0.000e-00") + 10);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            const std::optional<Number> number = Number::parse(field->text().trimmed());
            PixelMapping typed = m_mapping;
            (field == m_black ? typed.black : typed.white) = number ? number->toDouble() : NAN;
            const bool isUsable = field->isModified() && std::isnormal(typed.white - typed.black);
            field->setModified(false);
            if (isUsable)
                emit rangeTyped(typed.black, typed.white);
            else
                showMapping(m_mapping, m_automatic->isChecked());
        });
    }
}

void RangeBar::showMapping(const PixelMapping& mapping, bool isAutomatic)
{
    m_mapping = mapping;
    m_automatic->setChecked(isAutomatic);
    for (const auto& [field, value] : {std::pair{m_black, mapping.black}, {m_white, mapping.white}}) {
        if (!field->isModified()) {
            field->setText(QString::number(value, 'g', std::abs(value) >= 1 && std::abs(value) < 1e6 ? 6 : 4));
            field->setCursorPosition(0);
        }
    }
    constexpr int steps = 128;
    Array ramp(ElementType::of(scalars::float64), Extent(steps));
    for (int step = 0; step < steps; ++step)
        ramp.set(step, 0, std::lerp(mapping.black, mapping.white, step / (steps - 1.0)));
    PixelMapping own = mapping;
    own.onlyLeaf = 0;
    own.slice = 0;
    m_legend->colours = renderPixels({ramp}, {0, 0, steps, 1}, 1, own);
    m_legend->update();
}

} // namespace kp
