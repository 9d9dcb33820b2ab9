#include "core/analysis/branches/settling.h"

#include "core/analysis/branches/equations/state_scales.h"
#include "core/analysis/branches/families/orbit_mesh.h"
#include "core/analysis/branches/settling_run.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <numbers>

// After each round of the run, this looks back for a passage like the last one.
namespace oscilla {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;
constexpr std::size_t mostPassagesInOrbit = 32;

class OrbitFinder {
public:
    OrbitFinder(BranchProblem& problem, OrbitFamily& family, const Progress& progress)
        : problem_(problem), family_(family), field_(problem.field), progress_(progress),
          run_(problem, progress) {}

    Solution find() {
        for (int round = 0; round < 80 && run_.shareSpent() < 1; ++round) {
            progress_.update(run_.shareSpent());
            run_.runRound();
            if (!field_.isDriven() && run_.isAtRest())
                run_.fail("comes to rest. Follow its equilibria instead, or start where it swings");
            if (auto orbit = repeatingOrbit())
                return std::move(*orbit);
        }
        if (auto orbit = field_.isDriven() ? undampedOrbit() : std::nullopt)
            return std::move(*orbit);
        run_.fail("has not settled on a periodic motion by t = " + roundedText(run_.run().time(), 3) +
                  ", and may be chaotic or quasi-periodic. Start where it is periodic");
    }

private:
    /// How far apart two states are, in shares of the motion's swing, but for whole turns.
    double distanceBetween(std::span<const double> a, std::span<const double> b,
                           std::span<const double> turns) const {
        double distance = 0;
        for (std::size_t i = 0; i < run_.swings().size(); ++i) {
            const double swing = turns[i] != 0 ? wholeTurn : run_.swings()[i].size();
            const double least = (1e-3 * std::min(1.0, run_.widestSwing()) + 1e-7) * run_.scales()[i];
            distance = std::max(distance, std::abs(a[i] - b[i] - turns[i]) / std::max(swing, least));
        }
        return distance;
    }

    std::vector<double> turnsBetweenStates(std::span<const double> later,
                                           std::span<const double> earlier) const {
        std::vector<double> turns(field_.size());
        for (const std::size_t angle : problem_.angles)
            turns[angle] = wholeTurn * std::round((later[angle] - earlier[angle]) / wholeTurn);
        return turns;
    }

    std::optional<Solution> repeatingOrbit() {
        int tries = 0;
        for (std::size_t back = 1; back <= mostPassagesInOrbit && back < run_.passages().size() && tries < 3;
             ++back) {
            const auto& last = run_.passages().back();
            const auto& earlier = run_.passages()[run_.passages().size() - 1 - back];
            const std::vector<double> turns = turnsBetweenStates(last.states, earlier.states);
            const double distance = distanceBetween(last.states, earlier.states, turns);
            if (distance > 0.01)
                continue;
            ++tries;
            const double duration = field_.isDriven() ? static_cast<double>(back) : last.time - earlier.time;
            const Solution guess = sampledOrbit(duration, turns);
            auto orbit = family_.corrected(guess, SolutionFamily::Keeping::Value, 12);
            if (!orbit &&
                distance < 1e-6) // The mesh's error may put a very sharp front out of Newton's reach.
                orbit =
                    family_.corrected(sampledOrbit(duration, turns, 4), SolutionFamily::Keeping::Value, 12);
            // An undamped free swing may fit into several periods of the drive, beside an orbit of one.
            if (distance < 1e-6 && run_.widestSwing() > 1e-5 && (back == 1 || !field_.isDriven()))
                requireIsolated(orbit);
            // A symmetry may keep the run on an orbit that is unstable.
            if (orbit && (orbit->point.isStable || distance < 1e-8) && liesNear(*orbit, guess) &&
                goesRoundOnce(*orbit, back))
                return orbit;
        }
        return std::nullopt;
    }

    void requireIsolated(const std::optional<Solution>& orbit) const {
        if (!family_.obstacle().empty())
            run_.fail("repeats, but " + family_.obstacle());
        if (!orbit || std::ranges::any_of(orbit->exponents, [](Complex z) { return std::abs(z) < 1e-6; }))
            run_.fail("repeats, but no orbit that stands alone was found there. With no damping, or a free "
                      "coordinate, "
                      "a motion is one of a whole family, and has no branch");
    }

    bool liesNear(const Solution& orbit, const Solution& guess) const {
        std::vector<double> start = pointAtPhase(orbit, 0);
        std::ranges::transform(orbit.turns, start, start.begin(), std::plus());
        return distanceBetween(start, pointAtPhase(guess, 0), orbit.turns) < 0.05;
    }

    bool goesRoundOnce(const Solution& orbit, std::size_t passages) const {
        const std::vector<double> start = pointAtPhase(orbit, 0);
        for (std::size_t parts = 2; parts <= passages; ++parts) {
            const std::vector<double> later = pointAtPhase(orbit, 1 / static_cast<double>(parts));
            if (passages % parts == 0 &&
                distanceBetween(later, start, turnsBetweenStates(later, start)) < 1e-5)
                return false;
        }
        return true;
    }

    /// With no damping the start is never forgotten, but there may be an orbit in the midst of the motion.
    std::optional<Solution> undampedOrbit() {
        Solution guess = sampledOrbit(1, std::vector<double>(field_.size()));
        for (std::size_t k = 0; k + 2 < guess.unknowns.size(); ++k)
            guess.unknowns[k] =
                (run_.swings()[k % run_.swings().size()].low + run_.swings()[k % run_.swings().size()].high) /
                2;
        auto orbit = family_.corrected(guess, SolutionFamily::Keeping::Value, 30);
        if (!orbit ||
            std::ranges::any_of(orbit->exponents, [](Complex z) { return std::abs(z.real()) > 1e-2; }))
            return std::nullopt;
        problem_.notices.emplace_back(
            "With so little damping the run does not settle, so the branch starts from a "
            "motion that has the period of the drive.");
        return orbit;
    }

    /// The run's next `duration`, on a mesh that suits it.
    Solution sampledOrbit(double duration, const std::vector<double>& turns, double fineness = 1) {
        std::optional<std::vector<double>> mesh = evenMesh(12);
        Solution orbit;
        for (int round = 0; mesh && round < 30; ++round) {
            Run copy = run_.run();
            orbit = OrbitFamily::guessAt(
                *mesh,
                sampledOnMesh(*mesh, field_.size(), duration, problem_.plan.from,
                              [&](double phase) {
                                  copy.reach(run_.run().time() +
                                             phase * duration * field_.timeUnit(problem_.plan.from));
                                  return std::vector(copy.states().begin(), copy.states().end());
                              }),
                run_.scales());
            orbit.turns = turns;
            orbit.fineness = fineness;
            for (std::size_t i = 0; i < run_.scales().size(); ++i)
                orbit.scales[i] =
                    std::max(run_.scales()[i], turns[i] == 0 ? run_.swings()[i].size() / 2 : wholeTurn);
            try {
                mesh = betterMesh(field_, orbit);
            } catch (const MathError& error) {
                run_.fail("repeats, but " + std::string(error.what()));
            }
        }
        return orbit;
    }

    BranchProblem& problem_;
    OrbitFamily& family_;
    VariedField& field_;
    const Progress& progress_;
    SettlingRun run_;
};

} // namespace

Solution settledOrbit(BranchProblem& problem, OrbitFamily& family, const Progress& progress) {
    Solution orbit = OrbitFinder(problem, family, progress).find();
    std::vector<double> sizes;
    for (std::size_t i = 0; i < orbit.scales.size(); ++i) {
        orbit.origin[i] = (orbit.point.low[i] + orbit.point.high[i]) / 2;
        sizes.push_back(std::max(-orbit.point.low[i], orbit.point.high[i]));
    }
    orbit.scales = stateScales(problem.field, problem.plan, orbit.origin, sizes);
    return orbit;
}

} // namespace oscilla
