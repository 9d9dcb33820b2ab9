#include "ui/panels/control/pole_map.h"

#include "core/base/number_text.h"
#include "ui/options/frequency_unit.h"

#include <QMouseEvent>

#include <algorithm>

namespace oscilla::ui {
namespace {

constexpr double gripRadius = 9;
constexpr double axisPull = 5; ///< Within so many pixels of the real axis, a pole lies on it.

/// A complex pole takes its partner along. A real one that leaves the axis takes the nearest real one, and a
/// pair that lands on the axis is a double pole.
std::vector<Complex> withPoleMoved(std::vector<Complex> poles, std::size_t moved, Complex to) {
    const Complex from = poles[moved];
    std::optional<std::size_t> partner;
    for (std::size_t i = 0; i < poles.size() && (from.imag() != 0 || to.imag() != 0); ++i)
        if (i != moved && (poles[i].imag() == 0) == (from.imag() == 0) &&
            (!partner || std::abs(poles[i] - std::conj(from)) < std::abs(poles[*partner] - std::conj(from))))
            partner = i;
    poles[moved] = partner ? to : to.real();
    if (partner)
        poles[*partner] = std::conj(to);
    return poles;
}

} // namespace

Complex roundedPole(Complex pole) {
    const auto rounded = [](double value) { return parseNumber(roundedText(value, 3)).value_or(value); };
    return {rounded(pole.real()), rounded(pole.imag())};
}

void PoleMap::showPoles(Chart chart, const LoopDesign* design) {
    poles_ = {};
    if (design) {
        const Loop& loop = design->controller.loop;
        poles_ = {design->feedbackPoles, design->observerPoles};
        sample_ = loop.sample;
        const std::array isPlaced{loop.feedback == Loop::Feedback::Placed,
                                  loop.observes() && loop.observer.kind == StateObserver::Kind::Luenberger};
        for (const std::size_t k : {0, 1}) {
            if (!isPlaced[k])
                continue;
            Series& rings = chart.series.emplace_back(
                Series{.name = k == 0 ? "placed for the controller" : "placed for the observer",
                       .ink = {k == 0 ? Ink::Role::Accent : Ink::Role::Good},
                       .style = Series::Style::Rings,
                       .inLegend = false});
            for (const Complex pole : poles_[k]) {
                rings.x.push_back(placeOf(pole).x());
                rings.y.push_back(placeOf(pole).y());
            }
        }
    }
    if (drag_)
        std::tie(chart.x, chart.y) = std::pair(drag_->x, drag_->y);
    setChart(std::move(chart));
}

QPointF PoleMap::placeOf(Complex rate) const {
    if (sample_ == 0)
        return {rate.real(), FrequencyUnit::chosen().fromOmega(rate.imag())};
    const Complex z = std::exp(rate * sample_);
    return {z.real(), z.imag()};
}

Complex PoleMap::rateAt(QPointF pixel) const {
    const Range x = *drag_->x.range;
    const Range y = *drag_->y.range;
    const QPointF low = pixelOf({x.min, y.min});
    const QPointF high = pixelOf({x.max, y.max});
    const double real = std::lerp(x.min, x.max, (pixel.x() - low.x()) / (high.x() - low.x()));
    const double imaginary = std::abs(pixel.y() - pixelOf({x.min, 0}).y()) < axisPull
                                 ? 0
                                 : std::lerp(y.min, y.max, (pixel.y() - low.y()) / (high.y() - low.y()));
    if (sample_ == 0)
        return {real, FrequencyUnit::chosen().toOmega(imaginary)};
    return std::log(Complex(imaginary == 0 ? std::max(real, 1e-3) : real, imaginary)) / sample_;
}

std::optional<PoleMap::Handle> PoleMap::handleAt(QPointF pixel) const {
    std::optional<Handle> nearest;
    double least = gripRadius;
    for (const std::size_t k : {0, 1})
        for (std::size_t i = 0; i < poles_[k].size(); ++i)
            if (const double distance = QLineF(pixel, pixelOf(placeOf(poles_[k][i]))).length();
                distance < least) {
                least = distance;
                nearest = {k == 1, i};
            }
    return nearest;
}

void PoleMap::mousePressEvent(QMouseEvent* event) {
    const auto handle =
        event->button() == Qt::LeftButton && !hasCursors() ? handleAt(event->position()) : std::nullopt;
    const Chart shown = handle ? shownChart() : Chart();
    if (drag_ || !shown.x.range || !shown.y.range)
        return ChartView::mousePressEvent(event);
    drag_ = {*handle, poles_[handle->ofObserver ? 1 : 0], shown.x, shown.y};
    std::ranges::transform(drag_->before, drag_->before.begin(), roundedPole);
    leaveEvent(nullptr); // The readout would go on naming where the pole was.
    emit dragging(true);
}

void PoleMap::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        const Complex to = roundedPole(rateAt(event->position()));
        if (std::isfinite(std::abs(to)))
            emit placed(drag_->handle.ofObserver, withPoleMoved(drag_->before, drag_->handle.index, to));
        return;
    }
    ChartView::mouseMoveEvent(event);
    if (event->buttons() == Qt::NoButton && handleAt(event->position()))
        setCursor(Qt::OpenHandCursor);
}

void PoleMap::mouseReleaseEvent(QMouseEvent* event) {
    if (!drag_ || event->button() != Qt::LeftButton)
        return ChartView::mouseReleaseEvent(event);
    drag_.reset();
    emit dragging(false);
}

} // namespace oscilla::ui
