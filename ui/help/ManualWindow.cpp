#include "ui/help/ManualWindow.h"

#include "core/data/Files.h"
#include "core/data/Phrase.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace kp {
namespace {

const QUrl firstPage("qrc:/manual/README.md");

QString textOfPage(const QUrl& page)
{
    return QString::fromUtf8(readFile(':' + page.path(), 1 << 20));
}

class PageView : public QTextBrowser {
public:
    QVariant loadResource(int, const QUrl& name) override
    {
        QImage picture(':' + name.path());
        picture.setDevicePixelRatio(devicePixelRatio());
        const int room = qRound((viewport()->width() - 60) * devicePixelRatio());
        return picture.width() > room ? picture.scaledToWidth(room, Qt::SmoothTransformation) : picture;
    }
};

void giveRoom(QTextDocument& document)
{
    QTextCursor change(&document);
    change.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0)
            format.setTopMargin(18);
        if (format.hasProperty(QTextFormat::BlockCodeLanguage))
            format.setBackground(translucent(Theme::current().line, 70));
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(4);
            format.setBorderCollapse(true);
            format.setBorderBrush(Theme::current().line);
            table->setFormat(format);
        }
    }
    change.endEditBlock();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), m_pages(new QListWidget), m_search(searchField("manualSearch", "Search the manual")),
      m_text(new PageView)
{
    setWindowTitle("Kernelpad Manual");
    resize(QSize(1080, 680).boundedTo(parent->size()));
    m_text->setObjectName("manual");
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(20);
    m_text->setFrameShape(QFrame::NoFrame);
    m_pages->setObjectName("manualPages");
    m_pages->setFrameShape(QFrame::NoFrame);
    (new QListWidgetItem("Kernelpad", m_pages))->setData(Qt::UserRole, firstPage);
    static const QRegularExpression listed(R"(^\| \[(.+?)\]\((docs/\S+\.md)\))", QRegularExpression::MultilineOption);
    for (const auto& match : listed.globalMatch(textOfPage(firstPage)))
        (new QListWidgetItem(match.captured(1), m_pages))->setData(Qt::UserRole, firstPage.resolved(match.captured(2)));
    QWidget* side = columnOf({rowOf({m_search}, 0, 3), m_pages}, 1);
    side->setFixedWidth(190);
    fillWith(this, rowOf({side, m_text}, 1));
    nameControls(this, "Manual");
    addAction("Search", QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
    addAction("Close", QKeySequence::Close, this, &QWidget::close);

    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(m_page.resolved(link)); });
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item)
            return;
        follow(item->data(Qt::UserRole).toUrl());
        m_text->find(m_search->text());
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { m_text->find(m_search->text()) ? void() : search(); });
}

void ManualWindow::showPage(const QString& link)
{
    show();
    raise();
    activateWindow();
    follow(firstPage.resolved(link));
}

void ManualWindow::search()
{
    QListWidgetItem* first = nullptr;
    for (int row = 0; row < m_pages->count(); ++row) {
        QListWidgetItem* item = m_pages->item(row);
        item->setHidden(!textOfPage(item->data(Qt::UserRole).toUrl()).contains(m_search->text(), Qt::CaseInsensitive));
        first = first || item->isHidden() ? first : item;
    }
    if (first && (!m_pages->currentItem() || m_pages->currentItem()->isHidden()))
        m_pages->setCurrentItem(first);
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(m_search->text());
}

void ManualWindow::follow(const QUrl& link)
{
    if (!QFile::exists(':' + link.path()))
        return; // a file of the source tree
    m_page = link.adjusted(QUrl::RemoveFragment);
    m_text->document()->setBaseUrl(m_page);
    m_text->setMarkdown(link.path().endsWith(".md") ? textOfPage(m_page) : "```\n" + textOfPage(m_page) + "```");
    giveRoom(*m_text->document());
    const QSignalBlocker quiet(m_pages);
    for (int row = 0; row < m_pages->count(); ++row) {
        if (m_pages->item(row)->data(Qt::UserRole) == m_page)
            m_pages->setCurrentRow(row);
    }
    static const QRegularExpression punctuation(R"([^\w -])");
    for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == link.fragment()) {
            m_text->document()->size(); // lays all of it out
            m_text->verticalScrollBar()->setValue(
                qRound(m_text->document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace kp
