#pragma once

#include "ui/document/document.h"
#include "ui/scene/grip.h"

#include <QPointer>

namespace oscilla::ui {

/// One drag, from taking hold to letting go, as one entry to undo. Paused, it sets the states; running, it
/// pulls.
class Hand {
public:
    /// `lane` is the one whose body is held. All lanes follow.
    Hand(Document& document, const Grip& grip, std::size_t lane);
    ~Hand();
    Hand(const Hand&) = delete;
    Hand& operator=(const Hand&) = delete;

    const Grip& grip() const { return grip_; }
    /// The states as the hand wants them.
    const std::vector<StateValue>& targets() const { return targets_; }
    bool isPulling() const { return pulling_; }

    void moveTo(std::vector<StateValue> targets);

private:
    QPointer<Document> document_;
    ModelPtr model_;
    Grip grip_;
    std::vector<StateValue> targets_;
    bool pulling_ = false;
};

} // namespace oscilla::ui
