#include "ui/session/ActivePad.h"

#include "core/client/host/HostPrograms.h"
#include "core/data/Files.h"
#include "core/jobs/pads/OpenPad.h"

namespace kp {

ActivePad::ActivePad(EditorTabs& tabs) : m_tabs(tabs)
{
    // Later, since opening or closing files passes through states that mean nothing.
    m_update.setSingleShot(true);
    connect(&m_update, &QTimer::timeout, this, &ActivePad::settled);
    connect(&tabs, &QTabWidget::currentChanged, &m_update, qOverload<>(&QTimer::start));
}

Document* ActivePad::settled()
{
    m_update.stop();
    Document* pad = padForCurrentTab();
    if (pad != m_pad || m_hadPad != (pad != nullptr)) {
        m_pad = pad;
        m_hadPad = pad != nullptr;
        m_files.clear();
        emit changed();
    }
    return m_pad;
}

bool ActivePad::uses(const Document* document) const
{
    const auto isIt = [&](const QString& path) { return m_tabs.find(path) == document; };
    return m_pad &&
           (document == m_pad || std::ranges::any_of(m_files, isIt) || std::ranges::any_of(sourcesOf(m_pad), isIt));
}

Document* ActivePad::padOf(const Document* source) const
{
    if (m_pad && sourcesOf(m_pad).contains(source->path()))
        return m_pad;
    for (Document* document : m_tabs.documents()) {
        if (document->isPad() && sourcesOf(document).contains(source->path()))
            return document;
    }
    return nullptr;
}

Document* ActivePad::padForCurrentTab()
{
    Document* current = m_tabs.current();
    if (!current || current->isPad())
        return current;
    const bool isHeader = QStringList{"h", "hpp", "clh", "inc"}.contains(QFileInfo(current->path()).suffix().toLower());
    if (uses(current) || current->isScript() || (isHeader && hostProgramsIn(current->bytes(), current->path()).empty()))
        return m_pad;
    if (Document* pad = padOf(current))
        return pad;
    const QString path = padPathFor(current->path());
    try {
        if (m_tabs.find(path) || QFileInfo::exists(path))
            return m_tabs.open(path);
    } catch (const InputError& error) {
        emit failed(error.message());
        return nullptr;
    }
    const QString text = programOnlyPad(current->path(), path).text;
    Document* guess = Document::draft(path, text.toUtf8());
    guess->setGuess(text);
    return m_tabs.add(guess);
}

} // namespace kp
