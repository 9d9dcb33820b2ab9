#include "core/analysis/branches/diagram_builder.h"

#include "core/analysis/branches/families/orbit_mesh.h"
#include "core/analysis/branches/following/root_on_arc.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

bool isSamePlace(const SolutionFamily& family, const SpecialPoint& known, const MarkedSolution& marked) {
    const BranchPoint& a = known.point;
    const BranchPoint& b = marked.special->point;
    const Solution& solution = marked.solution;
    for (std::size_t i = 0; i < solution.scales.size(); ++i)
        if ((solution.turns.empty() || solution.turns[i] == 0) &&
            std::abs(a.low[i] - b.low[i]) + std::abs(a.high[i] - b.high[i]) > 1e-5 * solution.scales[i])
            return false;
    return known.kind == marked.special->kind && a.hasPeriod() == b.hasPeriod() &&
           !(std::abs(a.period - b.period) > 1e-5 * a.period) &&
           std::abs(a.value - b.value) <=
               5 * promisedAccuracy(family, a.value) + 3 * (known.uncertainty + marked.special->uncertainty);
}

void addOnce(std::vector<std::string>& sentences, std::string sentence) {
    if (std::ranges::count(sentences, sentence) == 0)
        sentences.push_back(std::move(sentence));
}

} // namespace

DiagramBuilder::DiagramBuilder(BranchProblem& problem)
    : problem_(problem), diagram_{problem.setup, problem.plan, problem.plan.name} {
    diagram_.plan.name = problem.name;
    diagram_.notices = problem.notices;
}

void DiagramBuilder::notice(std::string sentence) {
    addOnce(diagram_.notices, std::move(sentence));
}

void DiagramBuilder::doubt(std::string sentence) {
    addOnce(diagram_.doubts, std::move(sentence));
}

std::string DiagramBuilder::placeOf(double value, int digits) const {
    return diagram_.plan.name + " = " + roundedText(value, digits);
}

/// Without the poles that only pull a state back onto its constraints.
BranchPoint DiagramBuilder::shown(BranchPoint point) const {
    for (const double rate : problem_.pullRates) {
        const Complex pull = point.hasPeriod() ? std::exp(-rate * point.period) : -rate;
        point.spectrum.erase(
            std::ranges::min_element(point.spectrum, {}, [&](Complex z) { return std::abs(z - pull); }));
    }
    return point;
}

void DiagramBuilder::beginBranch(const SolutionFamily& family, std::optional<std::size_t> origin,
                                 std::optional<BranchPoint> birth) {
    branch_ = {family.hasOrbits(), {}, origin};
    birth_ = std::move(birth);
}

// A special point tells of the stability of the stretch after it, and so does a birth.
void DiagramBuilder::addWay(std::span<const MarkedSolution> path, const BranchEnd& end) {
    std::vector<BranchPoint>& points = branch_.points;
    const bool leadsBack = !branch_.ends.empty();
    branch_.ends.insert(branch_.ends.begin(), end);
    if (path.empty())
        return;
    if (birth_ && points.empty()) {
        points.push_back(shown(*birth_));
        points.back().isStable = path.front().solution.point.isStable;
    }
    std::vector<BranchPoint> way;
    for (std::size_t k = 0; k < path.size(); ++k) {
        way.push_back(shown(path[k].solution.point));
        if (leadsBack && k > 0 && (path[k].special || path[k].isCorner))
            way.back().isStable = path[k - 1].solution.point.isStable;
    }
    if (leadsBack)
        points.insert(points.begin(), way.rbegin(), way.rend());
    else
        points.insert(points.end(), way.begin(), way.end());

    const auto isTooStiff = [&](const MarkedSolution& marked) {
        return !marked.solution.mesh.empty() && hasUnresolvedDecay(problem_.field, marked.solution);
    };
    if (isTooStiff(path.front()) || isTooStiff(path[path.size() / 2]) || isTooStiff(path.back()))
        notice("The equations are so stiff that the least multipliers of an orbit come out too large.");
}

void DiagramBuilder::endBranch() {
    if (branch_.points.empty() && !branch_.origin) // It starts on a fold that opens away from the range.
        branch_.points.push_back(shown(*birth_));
    branch_.isOrbit = branch_.isOrbit && std::ranges::any_of(branch_.points, [](const BranchPoint& point) {
                          return point.low != point.high;
                      });
    const BranchEnd& end = branch_.ends.front();
    if (!branch_.points.empty())
        diagram_.branches.push_back(std::move(branch_));
    else if (end.kind == BranchEnd::Kind::Lost)
        doubt("The branch that is born at " + placeOf(end.value) + " can't be followed: " + end.obstacle +
              ".");
}

std::optional<std::size_t> DiagramBuilder::noteSpecial(const SolutionFamily& family,
                                                       const MarkedSolution& marked) {
    if (marked.isCorner)
        notice("Stability changes at " + placeOf(marked.solution.value(), 9) +
               ", at a corner of the equations. What is born there is not followed.");
    if (!marked.special)
        return std::nullopt;
    for (std::size_t index = 0; index < diagram_.special.size(); ++index) {
        if (isSamePlace(family, diagram_.special[index], marked)) {
            isMetTwice_[index] = true;
            return std::nullopt;
        }
    }
    SpecialPoint& special = diagram_.special.emplace_back(*marked.special);
    special.point = shown(special.point);
    special.branch = diagram_.branches.size();
    isMetTwice_.push_back(false);

    const std::string subject = "the " + wordsFor(special) + " at " + placeOf(special.point.value, 9);
    if (special.uncertainty > promisedAccuracy(family, special.point.value))
        doubt("Finer meshes still move " + subject + " by " + roundedText(special.uncertainty, 1) +
              ". Sharp corners or very fast modes in the equations cause that.");
    if (marked.isMultiple)
        doubt("Several modes cross at once at " + subject +
              ", as with a symmetry, so more branches may be born "
              "there than are shown.");
    return diagram_.special.size() - 1;
}

} // namespace oscilla
