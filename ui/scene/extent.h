#pragma once

#include "ui/scene/scene_evaluator.h"

namespace oscilla::ui {

/// A range of one coordinate. It starts empty, and takes in only values that can be drawn.
struct Interval {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void include(double value);
    void include(const Interval& other);
    bool isEmpty() const { return low > high; }
    double span() const { return isEmpty() ? 0 : high - low; }
    double middle() const { return isEmpty() ? 0 : (low + high) / 2; }

    bool operator==(const Interval&) const = default;
};

/// How much room a scene takes, fittings included.
struct Extent {
    Interval x;
    Interval y;
    std::vector<double> peaks; ///< For each gauge and wave, by shape, the largest value it has to show.

    void include(const Extent& other);

    bool operator==(const Extent&) const = default;
};

enum class ShapeChoice { All, Fixed };

Extent extentOf(const Model& model, const Pose& pose, ShapeChoice choice = ShapeChoice::All);

/// The room that these lanes take now, with the whole trace of each gauge.
Extent extentNow(SceneEvaluator& evaluator, const Frame& frame, std::span<const std::size_t> lanes);

/// The room that they have taken in their last `seconds`.
Extent extentOfPast(SceneEvaluator& evaluator, const Frame& frame, std::span<const std::size_t> lanes,
                    double seconds);

/// Where a peak is only rounding noise, puts the largest real value of the run in its place, or else 0.
void settlePeaks(Extent& extent, const Frame& frame);

} // namespace oscilla::ui
