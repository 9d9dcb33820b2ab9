#include "ui/scene/motion_arrows.h"

#include "core/base/lists.h"
#include "core/model/scene/rounding_noise.h"
#include "core/model/scene/scene_layout.h"
#include "core/simulation/compile/driven_model.h"
#include "ui/charts/ticks.h"
#include "ui/scene/noise_floor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

constexpr std::size_t rowsForAScale = 600;

struct ArrowLook {
    Ink::Role ink;
    double width;
};

/// They differ in weight too, for eyes that confuse red and green.
ArrowLook lookOf(ArrowKind kind) {
    return kind == ArrowKind::Velocity ? ArrowLook{Ink::Role::Good, 2} : ArrowLook{Ink::Role::Danger, 3.4};
}

/// The length in pixels of an arrow at the full scale.
double fullArrowLength(const Viewport& view, double em) {
    if (!view.ranges.empty())
        return std::max(0.8 * view.yScale, em);
    return std::clamp(2.2 * view.blockWidth, 4 * em, 11 * em);
}

/// Velocity goes above and force below, clear of a block's name and of each other.
QPointF footOf(const BodyArrow& arrow, const PlacedScene& placed, QPointF direction) {
    using enum ShapeKind;
    const std::size_t shape = arrow.body.shape;
    const QPointF at = placed.pixel(shape, arrow.body.point);
    const double side = arrow.measure.kind == ArrowKind::Velocity ? -1 : 1;
    switch (placed.scene.shapes[shape].kind) {
    case Block:
    case Cart: {
        const QRectF box = placed.outline(shape);
        return box.center() + (std::abs(direction.y()) < 0.5 ? QPointF(0, side * 0.36 * box.height())
                                                             : QPointF(side * 0.36 * box.width(), 0));
    }
    case Bob: return at + direction * placed.outline(shape).width() / 2;
    case Gauge: return at + QPointF(side * 0.17 * placed.view.block, 0);
    case Wave: return at + QPointF(side * 3, 0);
    default: return at;
    }
}

void paintStraightArrow(StrokePainter& strokes, const PlacedScene& placed, const BodyArrow& arrow,
                        QPointF shaft) {
    const ArrowLook look = lookOf(arrow.measure.kind);
    const QPointF direction = unitAlong(shaft);
    const QPointF foot = footOf(arrow, placed, direction);
    // A short arrow is thinner too, or it would be a blot. A rim of paper sets it off from what it crosses.
    const double width = look.width * std::min(1.0, lengthOf(shaft) / strokes.lineWidth(6 * look.width));
    strokes.line({foot, foot + 0.8 * shaft}, strokes.pen(strokes.color(Ink::Role::Paper), 1.5 * width));
    strokes.arrow({foot, foot + shaft}, strokes.color(look.ink), width);
    const ShapeKind kind = placed.scene.shapes[arrow.body.shape].kind;
    if (kind != ShapeKind::Wave && lengthOf(shaft) > 0.5 * placed.view.blockWidth)
        strokes.name(arrow.measure.symbol, foot + shaft, direction, strokes.color(look.ink));
}

/// The length of the arc is the value. A disc's arcs lie inside its rim; others start from the body's arm.
void paintTurningArrow(StrokePainter& strokes, const PlacedScene& placed, const BodyArrow& arrow,
                       double length) {
    const ArrowLook look = lookOf(arrow.measure.kind);
    const QPointF centre = placed.pixel(arrow.body.shape);
    const QPointF arm = placed.pixel(arrow.body.shape, 1) - centre;
    const bool isDisc = placed.scene.shapes[arrow.body.shape].kind == ShapeKind::Disc;
    const double share = arrow.measure.kind == ArrowKind::Velocity ? 1 : 0.72;
    const double radius =
        std::max(share * lengthOf(arm) + (isDisc ? 0.14 * placed.view.block : 0), strokes.em());
    const double start = isDisc ? std::numbers::pi / 2 : std::atan2(-arm.y(), arm.x());
    strokes.arcArrow(centre, radius, start, std::clamp(length / radius, -6.0, 6.0), strokes.color(look.ink),
                     look.width);
}

} // namespace

MotionArrows::MotionArrows(const Setup& setup, const ArrowChoice& choice) : setup_(setup), choice_(choice) {
    try {
        DrivenModel driven = drive(setup);
        if (!driven.memories.empty()) { // A frame has the controller's commands, and not what it keeps.
            driven.typedRates = exprsOf(setup.model->states, &State::rate);
            for (std::size_t i = 0; i < driven.inputs.size(); ++i)
                driven.inputs[i] = driven.graph.input(i);
        }
        arrows_ = bodyArrows(*setup.model, choice, driven.graph, driven.inputs, driven.typedRates);
        graph_ = std::move(driven.graph);
    } catch (const InputError&) {
        arrows_.clear(); // The derivatives would pass the limit on a graph's size. The key says so.
    }
    for (const BodyArrow& arrow : arrows_) {
        roots_.insert(roots_.end(), {arrow.value.x, arrow.value.y});
        measureOf_.push_back(
            static_cast<std::size_t>(std::ranges::find(measures_, arrow.measure) - measures_.begin()));
        if (measureOf_.back() == measures_.size())
            measures_.push_back(arrow.measure);
    }
    states_ = statesIn(graph_, roots_);
    evaluator_ = Evaluator(graph_, roots_, Engine::Tape);
    evaluator_.setParameters(slotValues(setup));
}

bool MotionArrows::follow(const Setup& setup, const ArrowChoice& choice) {
    if (choice != choice_ || !sameShape(setup, setup_) ||
        setup.linearisation.has_value() != setup_.linearisation.has_value())
        return false;
    setup_ = setup;
    evaluator_.setParameters(slotValues(setup));
    return true;
}

std::vector<QPointF> MotionArrows::valuesIn(const LaneFrame& lane) {
    std::vector<double> numbers(roots_.size());
    evaluator_.evaluate(lane.time, lane.state, lane.inputs, numbers);
    std::vector<QPointF> values;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        values.emplace_back(numbers[i], numbers[i + 1]);
    return values;
}

std::vector<double> MotionArrows::peaksOf(const LaneFrame& lane, double seconds, std::size_t mostRows) {
    std::vector<Interval> sizes(measures_.size());
    std::vector<double> numbers(roots_.size());
    const auto look = [&](double time, std::span<const double> state, std::span<const double> inputs) {
        evaluator_.evaluate(time, state, inputs, numbers);
        for (std::size_t i = 0; i < arrows_.size(); ++i)
            sizes[measureOf_[i]].include(lengthOf({numbers[2 * i], numbers[2 * i + 1]}));
    };
    visitRows(*setup_.model, lane, seconds, states_, mostRows, look);
    look(lane.time, lane.state, lane.inputs);
    return listOf(sizes, [](const Interval& size) { return std::max(size.high, 0.0); });
}

std::vector<double> MotionArrows::noiseOf(const LaneFrame& lane) const {
    const std::vector<double> slotsNow = slotValues(setup_);
    std::vector<double> errors = noiseFloorOf(setup_, lane);
    for (const std::size_t state : states_)
        errors[state] += restingShare * largestSoFar(*setup_.model, lane, state);
    const std::vector<double> levels =
        roundingNoise(graph_, roots_, {slotsNow, lane.time, lane.state, lane.inputs}, errors);
    std::vector<double> noise(measures_.size());
    for (std::size_t i = 0; i < levels.size(); ++i)
        noise[measureOf_[i / 2]] = std::max(noise[measureOf_[i / 2]], levels[i]);
    return noise;
}

std::vector<double> MotionArrows::scalesFor(const Frame& frame, std::span<const std::size_t> lanes,
                                            double seconds) {
    std::vector<double> scales(measures_.size());
    for (const std::size_t index : lanes) {
        const LaneFrame& lane = frame.lanes[index];
        const std::vector<double> peaks = peaksOf(lane, seconds, rowsForAScale);
        const bool mayBeNoise = std::ranges::any_of(peaks, [](double peak) { return peak < loudestNoise; });
        const std::vector<double> noise = mayBeNoise ? noiseOf(lane) : std::vector<double>(peaks.size());
        for (std::size_t i = 0; i < peaks.size(); ++i)
            if (peaks[i] > std::min(noise[i], loudestNoise))
                scales[i] = std::max(scales[i], peaks[i]);
    }
    for (double& scale : scales)
        scale = scale > 1e-150 ? roundStep(scale) : 1;
    return scales;
}

void MotionArrows::paint(StrokePainter& strokes, const PlacedScene& placed, const LaneFrame& lane,
                         std::span<const double> scales) {
    const std::vector<QPointF> values = valuesIn(lane);
    const double full = fullArrowLength(placed.view, emOf(strokes.theme.font));
    // The heavier arrows go first, so that they hide nothing.
    for (std::size_t i = arrows_.size(); i-- > 0;) {
        const BodyArrow& arrow = arrows_[i];
        const QPointF shaft = QPointF(values[i].x(), -values[i].y()) * (full / scales[measureOf_[i]]);
        if (!(lengthOf(shaft) > 1.5 && lengthOf(shaft) < 1e3 * full) ||
            !placed.shows(arrow.body.shape, arrow.body.point))
            continue;
        if (arrow.body.turns)
            paintTurningArrow(strokes, placed, arrow, shaft.x());
        else
            paintStraightArrow(strokes, placed, arrow, shaft);
    }
}

std::vector<Footnote> MotionArrows::key(const Viewport& view, std::span<const double> scales,
                                        const Theme& theme) const {
    if (arrows_.empty())
        return {{TextLine("No body here has the arrows that you chose.", theme.font)}};
    std::vector<Footnote> notes;
    for (std::size_t i = measures_.size(); i-- > 0;) {
        const ArrowMeasure& measure = measures_[i];
        const ArrowLook look = lookOf(measure.kind);
        const RichText unit = measure.unit.empty() ? RichText() : " " + RichText::unit(measure.unit);
        const RichText text = RichText(measure.words + " ") + typesetNumber(scales[i] / 2) + unit;
        notes.push_back(
            {TextLine(text, theme.font), look.ink, fullArrowLength(view, emOf(theme.font)) / 2, look.width});
    }
    return notes;
}

} // namespace oscilla::ui
