#include "ui/panels/motion/live_plane.h"

namespace oscilla::ui {

LivePlane::LivePlane(QObject* parent, std::function<void()> arrived)
    : QObject(parent), arrived_(std::move(arrived)) {}

const Chart& LivePlane::planeFor(const PlaneRequest& request) {
    if (wanted_ == request)
        return plane_;
    if (wanted_ && (wanted_->setup.model != request.setup.model || wanted_->isSwapped != request.isSwapped ||
                    wanted_->wraps != request.wraps))
        forget();
    wanted_ = request;
    job_.follow([this] {
        job_.start([wanted = *wanted_](const Progress&) { return phasePlane(wanted); },
                   [this](Chart plane) {
                       plane_ = std::move(plane);
                       arrived_();
                   });
    });
    return plane_;
}

void LivePlane::forget() {
    job_.cancel();
    wanted_.reset();
    plane_ = {};
}

} // namespace oscilla::ui
