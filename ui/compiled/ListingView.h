#pragma once

#include "core/jobs/compiled/Listing.h"
#include "ui/editor/EditorTabs.h"

namespace kp {

/// Compiled code, with the source's line beside each instruction. The caret on either side lights up what belongs to
/// it on the other.
class ListingView : public CodeEditor {
public:
    explicit ListingView(EditorTabs& tabs);

    void showListing(Listing listing);
    /// Selects the next match from the selection on, or with `skips` after it. Gives the number of all matches.
    qsizetype search(const QString& wanted, bool skips);
    void goToKernel(const QString& name);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void follow(Document* document);
    /// Gives the first line of the listing that comes from there; -1 if none does.
    int lightUp(const Place& place);

    EditorTabs& m_tabs;
    Listing m_listing;
    QPointer<Document> m_lit;
    bool m_isLeading = false; // it is moving the source's caret
};

} // namespace kp
