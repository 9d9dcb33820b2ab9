#include "ui/panels/sweep/point_picking.h"

#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_equations.h"
#include "ui/figure/sweep/sweep_pictures.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oscilla::ui {
namespace {

bool showsSectionPlane(const SweepResult& result) {
    return result.plan.section && !isBifurcationDiagram(result);
}

std::size_t nearestIndexOn(const SweepAxis& axis, double value) {
    const double fraction = axis.logarithmic ? std::log(value / axis.from) / std::log(axis.to / axis.from)
                                             : (value - axis.from) / (axis.to - axis.from);
    return std::isnan(fraction)
               ? 0
               : std::lround(std::clamp(fraction, 0.0, 1.0) * static_cast<double>(axis.count - 1));
}

/// How far above or below the click a point of a curve or a bifurcation diagram lies.
double heightGap(const PointResult& point, double height) {
    double gap = INFINITY;
    for (const double value : point.measures)
        gap = std::fmin(gap, std::abs(value - height));
    for (std::size_t at = 1; at < point.samples.size(); at += 2)
        gap = std::fmin(gap, std::abs(point.samples[at] - height));
    return gap;
}

/// The point whose orbit passes nearest to a click in the plane of a section. Each column counts in shares
/// of its swing, since their units differ.
std::size_t nearestOrbit(const SweepResult& result, QPointF clicked) {
    std::array<Swing, 2> shown;
    const auto forEachSample = [&](auto visit) {
        for (const auto& pass : result.passes)
            for (std::size_t point = 0; point < pass.size(); ++point)
                for (std::size_t at = 0; at < pass[point].samples.size(); at += pass[point].swings.size() + 1)
                    visit(point, pass[point].samples[at + 1], pass[point].samples[at + 2]);
    };
    forEachSample([&](std::size_t, double across, double up) {
        shown[0].cover(across);
        shown[1].cover(up);
    });
    const auto share = [](double gap, const Swing& swing) {
        return swing.size() > 1e-6 * std::abs(gap) ? gap / swing.size() : 0; // A constant tells nothing.
    };
    std::pair<double, std::size_t> nearest{INFINITY, 0};
    forEachSample([&](std::size_t point, double across, double up) {
        const double gap =
            std::hypot(share(across - clicked.x(), shown[0]), share(up - clicked.y(), shown[1]));
        if (gap < nearest.first)
            nearest = {gap, point};
    });
    return nearest.second;
}

Setup startedOnSection(Setup setup, const SweepSection& section, QPointF clicked) {
    const auto start = [&](const std::string& column, double value) {
        if (indexOf(setup.model->states, column))
            setValue(setup, column, value);
    };
    const std::vector<std::string> kept = keptColumns(section, *setup.model);
    start(kept.front(), clicked.x());
    start(kept[std::min<std::size_t>(1, kept.size() - 1)], clicked.y());
    if (section.kind == SweepSection::Kind::Crossing)
        start(section.column, section.level);
    return setup;
}

} // namespace

Setup pickedSetup(Setup present, const SweepResult& result, QPointF clicked) {
    const SweepPlan& plan = result.plan;
    addMissingDrives(present, plan);
    if (showsSectionPlane(result)) {
        const std::size_t orbit = plan.axes.empty() ? 0 : nearestOrbit(result, clicked);
        return startedOnSection(setupAt(std::move(present), plan, orbit), *plan.section, clicked);
    }

    std::size_t point = nearestIndexOn(plan.axes[0], clicked.x());
    if (plan.axes.size() == 2)
        point = point * plan.axes[1].count + nearestIndexOn(plan.axes[1], clicked.y());
    Setup setup = setupAt(std::move(present), plan, point);

    const auto gapOf = [&](const auto& pass) {
        return plan.axes.size() == 1 ? heightGap(pass[point], clicked.y()) : 0;
    };
    const std::vector<double>& start = (*std::ranges::min_element(result.passes, {}, gapOf))[point].start;
    if (start.size() == setup.initial.size())
        setup.initial.assign(start.begin(), start.end());
    return setup;
}

std::optional<Mark> presentMark(const Setup& present, const SweepResult& result) {
    const std::vector<std::string> names = valueNames(present);
    const auto& axes = result.plan.axes;
    const auto isSet = [&](const SweepAxis& axis) { return std::ranges::count(names, axis.name) > 0; };
    if (showsSectionPlane(result) || !std::ranges::all_of(axes, isSet))
        return std::nullopt;
    Mark mark{
        .x = valueOf(present, axes[0].name), .label = "now", .ink = {Ink::Role::Text}, .inPicture = false};
    if (axes.size() == 2)
        mark.y = valueOf(present, axes[1].name);
    return mark;
}

} // namespace oscilla::ui
