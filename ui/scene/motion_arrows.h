#pragma once

#include "core/model/scene/body_arrows.h"
#include "ui/scene/footnotes.h"
#include "ui/scene/placed_scene.h"

namespace oscilla::ui {

/// The velocity and force arrows of one setup's bodies. Lengths are in proportion to the values.
class MotionArrows {
public:
    MotionArrows(const Setup& setup, const ArrowChoice& choice);

    /// Takes the setup's values. False if it has other equations, or the choice is another.
    bool follow(const Setup& setup, const ArrowChoice& choice);

    const std::vector<BodyArrow>& arrows() const { return arrows_; }
    /// One an arrow, in the picture's axes.
    std::vector<QPointF> valuesIn(const LaneFrame& lane);
    /// For each measure, the value of the longest arrow: a round number that holds these lanes' last
    /// `seconds`, and so changes seldom.
    std::vector<double> scalesFor(const Frame& frame, std::span<const std::size_t> lanes, double seconds);

    void paint(StrokePainter& strokes, const PlacedScene& placed, const LaneFrame& lane,
               std::span<const double> scales);
    std::vector<Footnote> key(const Viewport& view, std::span<const double> scales, const Theme& theme) const;

private:
    std::vector<double> peaksOf(const LaneFrame& lane, double seconds, std::size_t mostRows);
    std::vector<double> noiseOf(const LaneFrame& lane) const;

    Setup setup_;
    ArrowChoice choice_;
    Graph graph_;
    std::vector<BodyArrow> arrows_;
    std::vector<ArrowMeasure> measures_;
    std::vector<std::size_t> measureOf_; ///< By arrow.
    std::vector<Expr> roots_;            ///< The x and y of each arrow.
    std::vector<std::size_t> states_;    ///< Those in the roots.
    Evaluator evaluator_;
};

} // namespace oscilla::ui
