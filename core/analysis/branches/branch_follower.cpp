#include "core/analysis/branches/branch_follower.h"

#include "core/analysis/branches/backbones.h"
#include "core/analysis/branches/diagram_builder.h"
#include "core/analysis/branches/equations/state_scales.h"
#include "core/analysis/branches/families/equilibrium_family.h"
#include "core/analysis/branches/following/hopf.h"
#include "core/analysis/branches/following/tracer.h"
#include "core/analysis/branches/settling.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t mostBranches = 64;

/// A branch that is still to be followed.
struct Seed {
    SolutionFamily* family = nullptr;
    /// One for each way. With a `birth` they lie on it, and lead off by their tangents; otherwise they are
    /// solved.
    std::vector<Solution> starts;
    std::optional<BranchPoint> birth;
    bool startsAreSolved = false;
    std::optional<std::size_t> origin;
    std::size_t depth = 0;
};

/// Right after a birth one exponent is too near 0 to tell its sign.
void dropUndecidedStart(const SolutionFamily& family, std::vector<Solution>& solutions) {
    const auto isDecided = [&](const Solution& solution) {
        return std::ranges::none_of(solution.exponents,
                                    [&](Complex z) { return std::abs(z) < 3 * family.margin(); });
    };
    if (const auto first = std::ranges::find_if(solutions, isDecided); first != solutions.end())
        solutions.erase(solutions.begin(), first);
}

class BranchFollower {
public:
    BranchFollower(const Setup& setup, const BranchPlan& plan, const Progress& progress)
        : problem_(poseBranchProblem(setup, plan)), field_(problem_.field), plan_(problem_.plan),
          progress_(progress), scales_(stateScales(field_, plan_, problem_.start, problem_.start)),
          orbits_(field_, plan_) {
        seeds_.push_back(plan_.orbit ? seedOfSettledOrbit() : seedOfRest());
        builder_.emplace(problem_);
    }

    BranchDiagram follow(const std::function<void(const BranchDiagram&)>& preview) {
        BranchDiagram& diagram = builder_->diagram();
        for (double done = 0.1; !seeds_.empty(); seeds_.pop_front()) {
            const Seed seed = seeds_.front();
            if (seed.origin && !seed.startsAreSolved && builder_->isMetTwice(*seed.origin))
                continue;
            if (diagram.branches.size() == mostBranches) {
                builder_->doubt("Only the first " + std::to_string(mostBranches) +
                                " branches were followed.");
                break;
            }
            const double share = (1 - done) / static_cast<double>(seeds_.size() + 1);
            followSeed(seed, progress_.part(done, done + share));
            done += share;
            if (plan_.withBackbones && !seed.origin)
                diagram.backbones = backbonesOf(problem_, diagram.branches.front(), progress_);
            if (preview && seeds_.size() > 1)
                preview(diagram);
        }
        return diagram;
    }

private:
    EquilibriumFamily& equilibria(std::span<const double> near) {
        if (!equilibria_)
            equilibria_.emplace(field_, plan_, near, scales_, problem_.totalsOf);
        return *equilibria_;
    }

    Seed seedFrom(SolutionFamily& family, Solution start) const {
        if (start.tangent.back() * (plan_.to - plan_.from) < 0)
            start = start.reversed();
        return {&family, {std::move(start)}, std::nullopt, true};
    }

    Seed seedOfSettledOrbit() {
        return seedFrom(orbits_, settledOrbit(problem_, orbits_, progress_.part(0, 0.1)));
    }

    /// The search of analyses knows no scales, and may go astray where the states differ by many decades.
    Seed seedOfRest() {
        std::vector<double> initial = initialState(problem_.setup);
        initial.resize(field_.size());
        for (const std::vector<double>& start : {problem_.start, initial}) {
            scales_ = stateScales(field_, plan_, start, start);
            equilibria_.reset();
            if (auto seed = seedOfRestNear(start))
                return std::move(*seed);
        }
        throw MathError("Newton's method found no equilibrium at " + problem_.name + " = " +
                        roundedText(plan_.from, 6) +
                        ". Start at a value where there is one, with the initial state near it; or from a "
                        "periodic motion (‹orbit›)");
    }

    std::optional<Seed> seedOfRestNear(const std::vector<double>& start) {
        const std::vector<double> mesh = evenMesh(8);
        SolutionFamily& family =
            field_.isDriven() ? static_cast<SolutionFamily&>(orbits_) : equilibria(start);
        Solution guess =
            field_.isDriven()
                ? OrbitFamily::guessAt(
                      mesh, sampledOnMesh(mesh, start.size(), 1, plan_.from, [&](double) { return start; }),
                      scales_)
                : EquilibriumFamily::guessAt(start, plan_.from, scales_);
        if (auto found = family.corrected(guess, SolutionFamily::Keeping::Value, 60);
            found && std::abs(family.leaning(*found)) > 1e-6)
            return seedFrom(family, std::move(*found));
        // On a fold the branch runs across the value, and leads into the range both ways. At the corner of a
        // pitchfork of orbits, the straight branch goes on.
        if (field_.isDriven() && family.complete(guess) && std::isfinite(guess.point.period)) {
            family.normaliseTangent(guess);
            return seedFrom(family, std::move(guess));
        }
        if (!field_.isDriven()) {
            guess.tangent = family.sideDirection(guess);
            family.normaliseTangent(guess);
            if (auto fold = family.corrected(guess);
                fold && std::abs(fold->value() - plan_.from) < 1e-9 * family.valueScale(plan_.from)) {
                startsOnFold_ = fold;
                return Seed{&family, {*fold, fold->reversed()}, fold->point};
            }
        }
        return std::nullopt;
    }

    void followSeed(const Seed& seed, const Progress& progress) {
        SolutionFamily& family = *seed.family;
        builder_->beginBranch(family, seed.origin, seed.birth);
        if (const auto fold = std::exchange(startsOnFold_, std::nullopt))
            builder_->noteSpecial(family, {*fold, SpecialPoint{SpecialPoint::Kind::Fold, fold->point}});
        for (const Solution& start : seed.starts) {
            const auto first = seed.startsAreSolved ? start : leaveBirth(family, start);
            const bool isInside = first && std::abs(2 * first->value() - plan_.from - plan_.to) <=
                                               (1 + 1e-10) * std::abs(plan_.to - plan_.from);
            if (!isInside) {
                builder_->addWay({}, first ? BranchEnd{BranchEnd::Kind::Range, start.value()}
                                           : BranchEnd{BranchEnd::Kind::Lost, start.value(),
                                                       family.obstacle().empty()
                                                           ? "no solution was found beside its birth"
                                                           : family.obstacle()});
                continue;
            }
            Trace trace = traceFrom(family, *first, {seed.birth, progress});
            if (addTrace(seed, std::move(trace)) == BranchEnd::Kind::Closed)
                break;
        }
        builder_->endBranch();
    }

    BranchEnd::Kind addTrace(const Seed& seed, Trace trace) {
        SolutionFamily& family = *seed.family;
        std::vector<MarkedSolution> path;
        if (trace.end.kind == BranchEnd::Kind::Vertical) {
            for (Solution& solution : trace.solutions) {
                solution.unknowns.back() = trace.end.value; // Or its rounding would decide the stability.
                if (family.complete(solution))
                    path.push_back({std::move(solution)});
            }
        } else {
            if (!seed.startsAreSolved)
                dropUndecidedStart(family, trace.solutions);
            path = withSpecialPoints(family, std::move(trace.solutions));
        }
        for (const MarkedSolution& marked : path)
            if (const auto index = builder_->noteSpecial(family, marked); index && seed.depth < plan_.depth)
                sow(family, marked, *index, seed.depth + 1);
        if (trace.end.kind == BranchEnd::Kind::Hopf || trace.end.kind == BranchEnd::Kind::Halving)
            land(path, trace.end, seed.depth);
        builder_->addWay(path, trace.end);
        return trace.end.kind;
    }

    /// Queues the branch that is born at a special point.
    void sow(SolutionFamily& family, const MarkedSolution& marked, std::size_t origin, std::size_t depth) {
        const SpecialPoint::Kind kind = marked.special->kind;
        if (kind == SpecialPoint::Kind::Fold || kind == SpecialPoint::Kind::Torus)
            return;
        if (field_.equations().isLinear()) {
            builder_->notice("The equations are linear, so no branch bends away where stability changes.");
        } else if (kind == SpecialPoint::Kind::Branch) {
            Solution start = marked.solution;
            start.tangent = family.sideDirection(start);
            seeds_.push_back({&family, {start, start.reversed()}, start.point, false, origin, depth});
        } else if (field_.size() > maxOrbitStates) {
            builder_->doubt("Orbits are followed in models of up to " + std::to_string(maxOrbitStates) +
                            " states, so those that are born at a Hopf point are missing.");
        } else {
            Solution start = bornOrbit(marked);
            if (kind == SpecialPoint::Kind::PeriodDoubling)
                start.tangent = orbits_.sideDirection(start);
            seeds_.push_back({&orbits_, {start}, start.point, false, origin, depth});
        }
    }

    /// A Hopf point or a period doubling, as an orbit of the branch that is born there.
    Solution bornOrbit(const MarkedSolution& marked) {
        if (marked.special->kind == SpecialPoint::Kind::Hopf)
            return orbitOfMode(field_, marked.solution, marked.special->omega);
        Solution doubled = doubledOrbit(marked.solution);
        doubled.point.period *= 2;
        for (Complex& multiplier : doubled.point.spectrum)
            multiplier *= multiplier;
        return doubled;
    }

    /// Ends a shrinking branch of orbits on its Hopf point or period doubling, which lies on another branch.
    void land(std::vector<MarkedSolution>& path, BranchEnd& end, std::size_t depth) {
        const Solution last = path.back().solution;
        const bool isHopf = end.kind == BranchEnd::Kind::Hopf;
        std::vector<double> middle(field_.size());
        std::ranges::transform(last.point.low, last.point.high, middle.begin(),
                               [](double a, double b) { return (a + b) / 2; });
        SolutionFamily& parent = isHopf ? static_cast<SolutionFamily&>(equilibria(middle)) : orbits_;
        Solution guess =
            isHopf ? EquilibriumFamily::guessAt(middle, end.value, last.scales) : halvedOrbit(last);
        guess.unknowns.back() = end.value;
        std::ranges::fill(guess.tangent, 0.0);
        guess.tangent.back() = parent.valueScale(end.value);
        guess.tangent = parent.tangentAt(guess).value_or(guess.tangent);
        const auto landing = specialPointNear(
            parent, guess, isHopf ? SpecialPoint::Kind::Hopf : SpecialPoint::Kind::PeriodDoubling);
        if (!landing)
            return;
        const auto& [marked, sides] = *landing;
        if (const auto index = builder_->noteSpecial(parent, marked);
            index && plan_.depth > 0) // It is no child, but a parent.
            seeds_.push_back(
                {&parent, {sides[1], sides[0].reversed()}, marked.solution.point, true, index, depth});
        path.push_back({bornOrbit(marked)});
        path.back().solution.point.isStable = last.point.isStable;
        end.value = marked.special->point.value;
    }

    BranchProblem problem_;
    VariedField& field_;
    const BranchPlan& plan_;
    Progress progress_;
    std::vector<double> scales_;
    OrbitFamily orbits_;
    std::optional<EquilibriumFamily> equilibria_;
    std::optional<Solution> startsOnFold_;
    std::deque<Seed> seeds_;
    std::optional<DiagramBuilder> builder_;
};

} // namespace

BranchDiagram followFromFirstValue(const Setup& setup, const BranchPlan& plan, const Progress& progress,
                                   const std::function<void(const BranchDiagram&)>& preview) {
    return BranchFollower(setup, plan, progress).follow(preview);
}

} // namespace oscilla
