#include "ui/gallery/Gallery.h"

#include "core/data/Files.h"
#include "core/data/Phrase.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPainter>

namespace kp {
namespace {

/// From the simplest on.
constexpr std::array exampleNames{"vector_add",
                                  "reduction",
                                  "prefix_sum",
                                  "histogram",
                                  "bitonic_sort",
                                  "transpose",
                                  "three_transposes",
                                  "matmul_naive",
                                  "matmul",
                                  "breadth_first_search",
                                  "grey_scale",
                                  "blur",
                                  "sobel",
                                  "resize",
                                  "mandelbrot",
                                  "life",
                                  "reaction_diffusion",
                                  "n_body",
                                  "ray_marcher",
                                  "volume",
                                  "bugs/highlight",
                                  "bugs/overrun",
                                  "bugs/race",
                                  "bugs/barrier",
                                  "bugs/uninitialised",
                                  "bugs/unwritten",
                                  "bugs/weights"};

/// A source starts with its title and a sentence. One with a planted bug has only sentences.
QListWidgetItem* itemFor(const QString& name)
{
    QStringList lines = QString::fromUtf8(readFile(phrase(":/kernels/%1.cl", name), 1 << 20)).split('\n');
    lines.erase(std::ranges::find_if(lines, [](const QString& line) { return !line.startsWith("// "); }), lines.end());
    lines.replaceInStrings("// ", "");
    const bool isBug = name.startsWith("bugs/");
    QIcon icon;
    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected}) {
        if (isBug) {
            QPixmap tile(168, 112);
            tile.fill(translucent(Theme::current().warning, 45));
            QPainter(&tile).drawPixmap(QRect(60, 32, 48, 48), themedIcon("sanitize", &Theme::warning).pixmap(48));
            icon.addPixmap(tile, mode);
        } else {
            icon.addFile(phrase(":/resources/thumbnails/%1.jpg", name), {}, mode);
        }
    }
    auto* item = new QListWidgetItem(icon, isBug ? "Bug: " + name.section('/', 1) : lines.takeFirst());
    item->setData(Qt::UserRole, name);
    item->setToolTip(plainToolTip(lines.join(' ')));
    item->setWhatsThis(lines.join(' '));
    return item;
}

} // namespace

Gallery::Gallery(QWidget* parent) : QDialog(parent)
{
    setWindowTitle("Examples");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* list = new QListWidget;
    list->setObjectName("examples");
    list->setAccessibleName("Examples");
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize({168, 112});
    list->setGridSize({188, 124 + fontMetrics().height()});
    list->setFrameShape(QFrame::NoFrame);
    for (const char* name : exampleNames)
        list->addItem(itemFor(name));
    auto* sentence = new LineLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    fillWith(this, columnOf({list, rowOf({sentence, buttons}, 0, 6)}, 0));
    resize(980, 640);

    connect(list, &QListWidget::currentItemChanged, sentence,
            [sentence](const QListWidgetItem* item) { sentence->setLine(item ? item->whatsThis() : QString()); });
    connect(list, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this,
            [this, list] { emit chosen(list->currentItem()->data(Qt::UserRole).toString()); });
    list->setCurrentRow(0);
    list->setFocus();
}

} // namespace kp
