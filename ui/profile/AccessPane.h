#pragma once

#include "ui/profile/ProfilePane.h"
#include "ui/profile/RequestPicture.h"
#include "ui/profile/TouchMap.h"

namespace kp {

/// The picture of the access that is chosen in a profile, and the elements of its object that a work-item touches.
class AccessPane : public QWidget {
public:
    explicit AccessPane(Workbench& workbench);

    /// `access` is its index, or -1 for none.
    void showAccess(const std::shared_ptr<const ShownProfile>& profile, int access);

private:
    void findElements(bool isWholeGroup);
    std::uint64_t rowLengthOf(const Touches& touches) const;

    Workbench& m_workbench;
    std::shared_ptr<const ShownProfile> m_profile;
    int m_access = -1;
    QLabel* m_title = wrappedLabel({});
    RequestPicture* m_picture = new RequestPicture;
    QLabel* m_caption = wrappedLabel({});
    QLineEdit* m_item = searchField("touchingItem", "Its global id");
    TouchMap* m_map = new TouchMap;
    QLabel* m_touched = wrappedLabel({});
    Pane* m_pane = nullptr;
};

} // namespace kp
