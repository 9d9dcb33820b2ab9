#include "ui/scene/camera.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr double spareShare = 0.12;
constexpr double glideShare = 0.1;
constexpr int framesBetweenLooks = 120;

/// Gauges keep pace with their traces, however quick or slow the model is.
double memoryOf(const Frame& frame) {
    return frame.setup.model->scene->stretched ? rememberedSeconds(frame.setup) : 30;
}

void widenFor(Interval& aim, const Interval& needed) {
    const double spare = spareShare * aim.span();
    if (needed.low < aim.low)
        aim.include(needed.low - spare);
    if (needed.high > aim.high)
        aim.include(needed.high + spare);
}

void glideToward(Interval& shown, const Interval& aim) {
    const double apart = std::abs(aim.low - shown.low) + std::abs(aim.high - shown.high);
    if (!(apart > 1e-4 * aim.span()) || shown.isEmpty() || aim.isEmpty()) {
        shown = aim;
        return;
    }
    shown.low += glideShare * (aim.low - shown.low);
    shown.high += glideShare * (aim.high - shown.high);
}

} // namespace

const Extent& Camera::track(SceneEvaluator& evaluator, const Frame& frame,
                            const std::vector<std::size_t>& lanes, bool glide) {
    const Extent now = extentNow(evaluator, frame, lanes);
    const Extent fixed = extentOf(evaluator.model(), evaluator.pose(solidLane(frame)), ShapeChoice::Fixed);
    if (std::exchange(lanes_, lanes) != lanes || run_ != frame.run || fixed != fixed_) {
        glide = glide && run_ == frame.run;
        run_ = frame.run;
        fixed_ = fixed;
        refit(evaluator, frame);
    } else if (++framesSinceLookingBack_ > framesBetweenLooks && glide &&
               std::abs(frame.time - lookedBackAt_) > memoryOf(frame) / 6) {
        closeIn(evaluator, frame);
    }

    widenFor(aim_.x, now.x);
    widenFor(aim_.y, now.y);
    aim_.include(now);
    if (!glide)
        return shown_ = aim_;
    glideToward(shown_.x, aim_.x);
    glideToward(shown_.y, aim_.y);
    shown_.peaks = aim_.peaks;
    // Spare room makes the glide outrun most motion; a body that is faster still must not leave the picture.
    shown_.include(now);
    return shown_;
}

void Camera::refit(SceneEvaluator& evaluator, const Frame& frame) {
    aim_ = extentOfPast(evaluator, frame, lanes_, memoryOf(frame));
    lookedBackAt_ = frame.time;
    framesSinceLookingBack_ = 0;
}

void Camera::closeIn(SceneEvaluator& evaluator, const Frame& frame) {
    const Extent before = aim_;
    refit(evaluator, frame);
    constexpr double worthAMove = 0.7;
    if (aim_.x.span() > worthAMove * before.x.span())
        aim_.x = before.x;
    if (aim_.y.span() > worthAMove * before.y.span())
        aim_.y = before.y;
    for (std::size_t i = 0; i < aim_.peaks.size(); ++i)
        if (aim_.peaks[i] > worthAMove / 2 * before.peaks[i])
            aim_.peaks[i] = before.peaks[i];
}

} // namespace oscilla::ui
