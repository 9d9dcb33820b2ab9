#include "ui/panels/sweep/branch_marker.h"

#include "core/analysis/branches/branch_tables.h"
#include "core/analysis/linear/poles/poles.h"
#include "core/base/number_text.h"
#include "ui/figure/sweep/branch_pictures.h"

namespace oscilla::ui {
namespace {

/// A special point wins if it is close.
const BranchPoint* clickedPoint(const BranchDiagram& diagram, QPointF clicked,
                                const std::function<QPointF(QPointF)>& pixelOf) {
    constexpr double pullOfSpecialPoints = 6;
    const auto offsetOf = [&, click = pixelOf(clicked)](const BranchPoint& point) {
        return pixelOf({point.value, point.measure}) - click;
    };
    std::pair<double, const BranchPoint*> nearest{pullOfSpecialPoints, nullptr};
    const auto offer = [&](QPointF offset, const BranchPoint& point) {
        if (const double gap = std::hypot(offset.x(), offset.y()); gap < nearest.first)
            nearest = {gap, &point};
    };
    for (const SpecialPoint& special : diagram.special)
        offer(offsetOf(special.point), special.point);
    if (nearest.second)
        return nearest.second;

    // The nearest line counts, as two branches may be closer to each other than their points are.
    nearest.first = INFINITY;
    for (const Branch& branch : diagram.branches) {
        for (std::size_t k = 1; k < branch.points.size(); ++k) {
            const QPointF from = offsetOf(branch.points[k - 1]);
            const QPointF along = offsetOf(branch.points[k]) - from;
            const double share = std::clamp(
                -QPointF::dotProduct(from, along) / (QPointF::dotProduct(along, along) + 1e-9), 0.0, 1.0);
            offer(from + share * along, branch.points[share < 0.5 ? k - 1 : k]);
        }
    }
    return nearest.second;
}

/// Of the branches that pass this value, the one nearest to `height`, or without a height a stable one.
const BranchPoint* pointBeside(const BranchDiagram& diagram, double value, std::optional<double> height) {
    std::pair<double, const BranchPoint*> nearest{INFINITY, nullptr};
    for (const Branch& branch : diagram.branches) {
        for (std::size_t k = 1; k < branch.points.size(); ++k) {
            const BranchPoint& before = branch.points[k - 1];
            const BranchPoint& after = branch.points[k];
            const BranchPoint& point =
                std::abs(before.value - value) < std::abs(after.value - value) ? before : after;
            const double gap = height ? std::abs(point.measure - *height) : before.isStable ? 0 : 1;
            if ((before.value - value) * (after.value - value) <= 0 && gap < nearest.first)
                nearest = {gap, &point};
        }
    }
    return nearest.second;
}

std::string sentencesOnPoint(const BranchDiagram& diagram, const BranchPoint& point) {
    constexpr std::size_t mostListed = 6;
    const auto special =
        std::ranges::find_if(diagram.special, [&](const SpecialPoint& one) { return &one.point == &point; });
    const bool swings = point.low != point.high;
    const std::string subject =
        special != diagram.special.end()
            ? sentenceOn(diagram, *special, 9)
            : std::string(point.isStable ? "Stable " : "Unstable ") + (swings ? "orbit" : "equilibrium") +
                  " at " + diagram.plan.name + " = " + roundedText(point.value) +
                  (swings ? ", with a period of " + roundedText(point.period) + " s." : ".");
    const std::span listed = std::span(point.spectrum).first(std::min(mostListed, point.spectrum.size()));
    return subject + (point.hasPeriod() ? " Multipliers: " : " Poles: ") + polesText(listed, 3) +
           (listed.size() < point.spectrum.size() ? " and more." : ".");
}

} // namespace

BranchMarker::BranchMarker(QWidget* parent) : ChartView(parent) {
    setObjectName("branch-spectrum");
    setAccessibleName(tr("The multipliers or poles of the marked point"));
    hide();
}

void BranchMarker::setDiagram(std::shared_ptr<const BranchDiagram> diagram) {
    if (diagram != diagram_)
        clicked_ = nullptr;
    if (!diagram)
        clickedHeight_.reset();
    diagram_ = std::move(diagram);
    setVisible(diagram_ != nullptr);
}

const BranchPoint* BranchMarker::click(QPointF clicked, const ChartView& view) {
    clicked_ = clickedPoint(*diagram_, clicked, [&](QPointF value) { return view.pixelOf(value); });
    if (clicked_)
        clickedHeight_ = clicked_->measure;
    return clicked_;
}

void BranchMarker::markAt(std::optional<double> value, Chart& chart) {
    if (!diagram_)
        return;
    const bool isAtClick =
        value && clicked_ && std::abs(clicked_->value - *value) <= 1e-12 * std::abs(*value);
    const BranchPoint* point = isAtClick ? clicked_
                               : value   ? pointBeside(*diagram_, *value, clickedHeight_)
                                         : nullptr;
    if (!point) {
        setChart({.notice = tr("Click a branch to see its multipliers or poles.")});
        return;
    }
    chart.series.push_back({.name = "Marked point",
                            .x = {point->value},
                            .y = {point->measure},
                            .ink = {Ink::Role::Text},
                            .style = Series::Style::Rings,
                            .inLegend = false,
                            .isCopy = true,
                            .inTable = false,
                            .inPicture = false});
    setChart(spectrumOfPoint(*point, diagram_->plan.name, FrequencyUnit::chosen()));
}

std::vector<std::string> BranchMarker::sentences() const {
    if (clicked_)
        return {sentencesOnPoint(*diagram_, *clicked_)};
    std::vector<std::string> all;
    if (diagram_) {
        all = diagram_->notices;
        std::ranges::copy(endingsOf(*diagram_), std::back_inserter(all));
    }
    return all;
}

} // namespace oscilla::ui
