#include "core/analysis/linear/equilibrium/path_following.h"

#include "core/analysis/linear/equilibrium/newton_search.h"
#include "core/base/interruption.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

// Steps along the tangent, corrected by Newton's method. A step counts if the tangents at both its ends point
// along it: after a jump to another branch they don't.
namespace oscilla {
namespace {

constexpr double shortestPathStep = 1e-9;
constexpr int maxPathSteps = 2000;
constexpr NewtonEffort correctorEffort{.steps = 10, .trialsPerStep = 1};

class PathFollower {
public:
    PathFollower(Lineariser& lineariser, const Foothold& start)
        : lineariser_(lineariser), from_(start.parameters),
          to_(lineariser.parameters().begin(), lineariser.parameters().end()),
          free_{indexRange(0, start.point.states.size()), {}}, path_{.foothold = start},
          reach_(start.point.states.size()) {
        widenReach(start.point);
    }

    ~PathFollower() { lineariser_.setParameters(to_); }
    PathFollower(const PathFollower&) = delete;
    PathFollower& operator=(const PathFollower&) = delete;

    FollowedPath follow() {
        const OperatingPoint& here = path_.foothold.point;
        if (restsAt(0.382, here) && restsAt(1, here))
            return {here, {to_, here}, 1};
        tangent_ = tangentAt(0, here);
        double step = 1;
        for (int count = 0; count < maxPathSteps && !path_.end && step >= shortestPathStep; ++count) {
            checkInterruption();
            const double next = std::min(1.0, path_.fraction + step);
            const double length = next - path_.fraction;
            step = length * (stepTo(next) ? 2 : 0.3);
        }
        // The end may be the very tip of a fold, which steps only creep up to.
        if (!path_.end && path_.fraction > 1 - 1e-6) {
            lineariser_.setParameters(to_);
            const auto tip = searchForRest(lineariser_, here, free_);
            if (tip && liesAlong(*tip, 1 - path_.fraction, tangent_, 0.9))
                path_.end = tip;
        }
        return path_;
    }

private:
    std::vector<double> parametersAt(double fraction) const {
        std::vector<double> values;
        for (std::size_t i = 0; i < from_.size(); ++i)
            values.push_back(std::lerp(from_[i], to_[i], fraction));
        return values;
    }

    bool restsAt(double fraction, const OperatingPoint& point) {
        lineariser_.setParameters(parametersAt(fraction));
        return lineariser_.restsAt(point);
    }

    /// dx/ds from A dx + df = 0, where df is a difference that stays between the two ends.
    std::vector<double> tangentAt(double fraction, const OperatingPoint& point) {
        const double nudge = fraction < 0.5 ? 1e-6 : -1e-6;
        lineariser_.setParameters(parametersAt(fraction + nudge));
        std::vector<double> change = lineariser_.rates(point);
        lineariser_.setParameters(parametersAt(fraction));
        const std::vector<double> rates = lineariser_.rates(point);
        Matrix a = lineariser_.stateMatrix(point);
        for (std::size_t i = 0; i < change.size(); ++i) {
            // Rows of one size, so that a slow equation counts as much as a fast one.
            const double size = largestMagnitude(a.row(i));
            const double weight = std::isnormal(size) ? 1 / size : 1;
            change[i] = weight * (rates[i] - change[i]) / nudge;
            for (std::size_t j = 0; j < change.size(); ++j)
                a(i, j) *= weight;
        }
        if (!std::isfinite(largestMagnitude(a.values()) + largestMagnitude(change)))
            return std::vector<double>(change.size());
        return minimumNormSolution(a, change);
    }

    OperatingPoint advanced(double length, std::span<const double> slope) const {
        OperatingPoint point = path_.foothold.point;
        for (std::size_t i = 0; i < slope.size(); ++i)
            point.states[i] += length * slope[i];
        return point;
    }

    /// Whether each state's move from the foothold is length × slope, to within this share of it. Moves in
    /// the seventh digit always are, which lets a path round a corner.
    bool liesAlong(const OperatingPoint& point, double length, std::span<const double> slope,
                   double share) const {
        const std::vector<double>& here = path_.foothold.point.states;
        const double noise = 1e-13 + 1e-10 * largestMagnitude(here);
        for (std::size_t i = 0; i < here.size(); ++i) {
            const double move = point.states[i] - here[i];
            if (!(std::abs(move - length * slope[i]) <= share * std::abs(move) + 1e-7 * reach_[i] + noise))
                return false;
        }
        return true;
    }

    void widenReach(const OperatingPoint& point) {
        for (std::size_t i = 0; i < reach_.size(); ++i)
            reach_[i] = std::max(reach_[i], std::abs(point.states[i]));
    }

    std::optional<OperatingPoint> corrected(double fraction, OperatingPoint guess) {
        lineariser_.setParameters(parametersAt(fraction));
        return searchForRest(lineariser_, std::move(guess), free_, correctorEffort);
    }

    bool stepTo(double next) {
        const double length = next - path_.fraction;
        const auto point = corrected(next, advanced(length, tangent_));
        if (!point || !liesAlong(*point, length, tangent_, 0.25))
            return false;
        std::vector<double> tangent = tangentAt(next, *point);
        if (liesAlong(*point, length, tangent, 0.25)) {
            widenReach(*point);
            path_ = {next == 1 ? point : std::nullopt, {parametersAt(next), *point}, next};
            tangent_ = std::move(tangent);
            return true;
        }
        // Where branches cross there is no one tangent. The path may end there if it is straight halfway too.
        if (next == 1 && liesAlong(*point, length, tangent_, 0.01)) {
            const auto halfway = corrected(next - length / 2, advanced(length / 2, tangent_));
            if (halfway && liesAlong(*halfway, length / 2, tangent_, 0.01))
                path_.end = point;
        }
        return false;
    }

    Lineariser& lineariser_;
    std::vector<double> from_;
    std::vector<double> to_;
    FreeCoordinates free_;
    FollowedPath path_;
    std::vector<double> tangent_; ///< At the foothold.
    std::vector<double> reach_;   ///< The largest size of each state so far.
};

} // namespace

FollowedPath followEquilibrium(Lineariser& lineariser, const Foothold& start) {
    return PathFollower(lineariser, start).follow();
}

} // namespace oscilla
