#include "ui/scene/hand.h"

namespace oscilla::ui {

Hand::Hand(Document& document, const Grip& grip, std::size_t lane)
    : document_(&document), model_(document.setup().model), grip_(grip) {
    for (const std::size_t state : grip.states(*model_->scene))
        targets_.push_back({state, document.frame()->lanes[lane].state[state]});
    document.beginGesture(Document::Gesture::Hand);
}

Hand::~Hand() {
    if (!document_)
        return;
    if (pulling_ && document_->setup().model == model_)
        document_->apply(Pull{});
    document_->endGesture();
}

void Hand::moveTo(std::vector<StateValue> targets) {
    targets_ = std::move(targets);
    if (document_->isPlaying()) {
        pulling_ = true;
        document_->apply(Pull{targets_});
        return;
    }
    if (std::exchange(pulling_, false))
        document_->apply(Pull{});
    document_->apply(SetStates{targets_});
}

} // namespace oscilla::ui
