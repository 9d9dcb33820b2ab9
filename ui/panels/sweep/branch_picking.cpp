#include "ui/panels/sweep/branch_picking.h"

#include "core/analysis/branches/branch_tables.h"
#include "core/analysis/linear/poles/poles.h"
#include "core/base/number_text.h"

#include <QLineF>

namespace oscilla::ui {

const BranchPoint* clickedPoint(const BranchDiagram& diagram, QPointF clicked,
                                const std::function<QPointF(QPointF)>& pixelOf) {
    constexpr double pullOfSpecialPoints = 6;
    std::pair<double, const BranchPoint*> nearest{INFINITY, nullptr};
    const auto offer = [&](const BranchPoint& point, double pull) {
        const double gap = QLineF(pixelOf({point.value, point.measure}), pixelOf(clicked)).length();
        if (const double counted = gap < pull ? gap - pull : gap; counted < nearest.first)
            nearest = {counted, &point};
    };
    for (const SpecialPoint& special : diagram.special)
        offer(special.point, pullOfSpecialPoints);
    for (const Branch& branch : diagram.branches)
        for (const BranchPoint& point : branch.points)
            offer(point, 0);
    return nearest.second;
}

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
            ? sentenceOn(*special, diagram.plan.name, 9)
            : std::string(point.isStable ? "Stable " : "Unstable ") + (swings ? "orbit" : "equilibrium") +
                  " at " + diagram.plan.name + " = " + roundedText(point.value) +
                  (swings ? ", with a period of " + roundedText(point.period) + " s." : ".");
    const std::span listed = std::span(point.spectrum).first(std::min(mostListed, point.spectrum.size()));
    return subject + (point.hasPeriod() ? " Multipliers: " : " Poles: ") + polesText(listed, 3) +
           (listed.size() < point.spectrum.size() ? " and more." : ".");
}

} // namespace oscilla::ui
