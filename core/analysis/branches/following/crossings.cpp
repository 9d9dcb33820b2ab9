#include "core/analysis/branches/following/crossings.h"

#include "core/analysis/branches/following/hopf.h"
#include "core/analysis/branches/following/near_misses.h"
#include "core/analysis/branches/following/root_on_arc.h"

#include <numbers>
#include <utility>

// Where the number of growing motions goes from k to k + 1, the real part of the (k + 1)th exponent passes 0.
// That finds every kind of crossing, double ones too, and takes no saddle with poles ±a for a Hopf point.
namespace oscilla {
namespace {

using SpecialKind = SpecialPoint::Kind;

constexpr int mostHalvings = 6;

double leastExponent(const Solution& solution) {
    double least = HUGE_VAL;
    for (const Complex exponent : solution.exponents)
        least = std::min(least, std::abs(exponent));
    return least;
}

class CrossingSearch {
public:
    CrossingSearch(SolutionFamily& family, bool findsPitchforks)
        : family_(family), findsPitchforks_(findsPitchforks) {}

    std::vector<MarkedSolution> markedPath(std::span<const Solution> solutions) {
        for (std::size_t k = 0; k < solutions.size(); ++k) {
            if (k > 0 && solutions[k].isPastCorner)
                markCorner(solutions[k - 1], solutions[k]);
            else if (k > 0)
                search(solutions[k - 1], solutions[k], 0);
            path_.push_back({solutions[k]});
        }
        return std::move(path_);
    }

private:
    void markCorner(const Solution& a, const Solution& b) {
        MarkedSolution& corner = path_.back();
        corner.solution.point.isStable = b.point.isStable;
        if (turnsBetween(a, b))
            corner.special = {SpecialKind::Fold, corner.solution.point};
        else
            corner.isCorner = ModeCount(family_, a).growing != ModeCount(family_, b).growing;
    }

    /// Halves a stretch until one thing happens in each part.
    void search(const Solution& a, const Solution& b, int halvings) {
        const ModeCount first(family_, a);
        const ModeCount second(family_, b);
        const int change = second.growing - first.growing;
        const int steadily = second.steadily - first.steadily;
        const int alternating = second.alternating - first.alternating;
        const bool turns = turnsBetween(a, b) && !isUpright(a, b);
        const bool hides = change == 0 && (steadily % 2 != 0 || alternating % 2 != 0);
        if (change == 0 && !hides && (!turns || addPitchfork(a, b, halvings < mostHalvings)))
            return;
        const bool isSingle = std::abs(change) == 1
                                  ? (steadily == change && alternating == 0) ||
                                        (alternating == change && steadily == 0 && !turns)
                                  : std::abs(change) == 2 && steadily == 0 && alternating == 0 && !turns;
        if (!isSingle && halvings < (hides ? 24 : mostHalvings)) {
            if (const auto middle = family_.corrected(Arc(family_, a, b).guessAt(0.487))) {
                search(a, *middle, halvings + 1);
                path_.push_back({*middle});
                search(*middle, b, halvings + 1);
                return;
            }
        }
        if (change != 0)
            locateCrossings(a, b, first.growing, second.growing);
    }

    /// Whether the value stays put to rounding, as in a canard, so that no one can tell which way it goes.
    bool isUpright(const Solution& a, const Solution& b) const {
        return std::max(std::abs(family_.leaning(a)), std::abs(family_.leaning(b))) < 1e-7;
    }

    void locateCrossings(const Solution& a, const Solution& b, int from, int to) {
        double lastShare = -1;
        for (int count = from, way = to > from ? 1 : -1; (to - count) * way > 0; count += way) {
            const auto index = static_cast<std::size_t>(std::min(count, count + way));
            const BranchTest test{[index](const Solution& s) { return s.exponents[index].real(); },
                                  family_.margin()};
            const ArcRoot root = rootBetween(family_, a, b, test);
            const Complex exponent = root.solution.exponents[index];
            const SpecialKind kind = kindOf(exponent, root, isUpright(a, b));
            if (kind == SpecialKind::Hopf || kind == SpecialKind::Torus)
                count += way;
            if (std::abs(std::exchange(lastShare, root.share) - root.share) < 0.02 &&
                std::abs(root.solution.value() - path_.back().solution.value()) <
                    promisedAccuracy(family_, root.solution.value())) {
                path_.back().isMultiple = true;
                continue;
            }
            add(kind, root, std::abs(exponent.imag()));
        }
        MarkedSolution& last = path_.back();
        last.solution.point.isStable = b.point.isStable;
        if (last.special)
            last.special->point.isStable = b.point.isStable;
    }

    SpecialKind kindOf(Complex exponent, const ArcRoot& root, bool isUpright) const {
        const bool turns = turnsBetween(root.before, root.after);
        // Rounding can give a double real exponent an imaginary part.
        const double size =
            family_.hasOrbits() ? 1e3 : std::abs(root.solution.exponents.back()) + std::abs(exponent);
        if (std::abs(exponent.imag()) <= 1e-9 * size || (root.isJump && turns))
            return turns || isUpright ? SpecialKind::Fold : SpecialKind::Branch;
        if (!family_.hasOrbits())
            return SpecialKind::Hopf;
        return std::numbers::pi - std::abs(exponent.imag()) < 1e-6 ? SpecialKind::PeriodDoubling
                                                                   : SpecialKind::Torus;
    }

    /// The bent branch of a pitchfork turns where it meets the straight one, and no exponent changes sign. On
    /// the straight one an exponent does, so the point is located there. Returns whether there is one.
    bool addPitchfork(const Solution& a, const Solution& b, bool mustBeAlone) {
        const Arc arc(family_, a, b);
        std::array shares{0.0, 1.0};
        for (int halving = 0; halving < 20; ++halving) {
            const double middle = (shares[0] + shares[1]) / 2;
            shares[turnsBetween(a, arc.guessAt(middle)) ? 1 : 0] = middle;
        }
        const auto turn = findsPitchforks_ ? arc.interpolatedAt(shares[0]) : std::nullopt;
        if (!turn || leastExponent(*turn) > 0.3 * std::max(leastExponent(a), leastExponent(b)))
            return false;
        // Another exponent may cross on the way there, and cross back on the mirror image.
        const ModeCount outside(family_, a);
        const ModeCount inside(family_, *turn);
        if (mustBeAlone && inside.growing - inside.steadily != outside.growing - outside.steadily)
            return false;
        Solution across = *turn;
        across.tangent = family_.sideDirection(across);
        family_.normaliseTangent(across);
        auto found = specialPointNear(family_, across, SpecialKind::Branch);
        if (!found)
            return false;
        MarkedSolution& marked = path_.emplace_back(std::move(found->marked));
        marked.solution.tangent = family_.onMeshOf(marked.solution, *turn).tangent;
        marked.solution.point.isStable = marked.special->point.isStable = b.point.isStable;
        return true;
    }

    void add(SpecialKind kind, const ArcRoot& root, double frequency) {
        MarkedSolution& marked = path_.emplace_back(MarkedSolution{root.solution});
        BranchPoint& point = marked.solution.point;
        point.isStable = false;
        if (std::abs(point.value) < 1e-11 * family_.valueScale(point.value)) // Rounding.
            point.value = 0;
        marked.isCorner = root.isJump && kind != SpecialKind::Fold;
        if (marked.isCorner)
            return;
        SpecialPoint& special = marked.special.emplace(SpecialPoint{kind, point, root.uncertainty});
        if (kind == SpecialKind::Torus)
            special.omega = frequency / point.period;
        if (kind == SpecialKind::Hopf) {
            special.omega = frequency;
            special.criticality = criticalityAt(family_.field(), marked.solution, frequency);
        }
    }

    SolutionFamily& family_;
    bool findsPitchforks_;
    std::vector<MarkedSolution> path_;
};

} // namespace

std::vector<MarkedSolution> withSpecialPoints(SolutionFamily& family, std::vector<Solution> solutions) {
    insertNearMisses(family, solutions);
    return CrossingSearch(family, true).markedPath(solutions);
}

std::optional<NearbySpecial> specialPointNear(SolutionFamily& family, const Solution& guess,
                                              SpecialPoint::Kind kind) {
    // Newton's method must keep away from a branch point. Other points may have close neighbours.
    for (const double reach : kind == SpecialKind::Branch ? std::array{1e-3, 1e-4, 1e-2, 1e-5}
                                                          : std::array{1e-5, 1e-4, 1e-3, 1e-2}) {
        std::vector<Solution> sides;
        for (const double step : {-reach, 1.1 * reach})
            if (auto side = family.corrected(guess.advanced(step)))
                sides.push_back(std::move(*side));
        for (MarkedSolution& marked : sides.size() == 2 ? CrossingSearch(family, false).markedPath(sides)
                                                        : std::vector<MarkedSolution>())
            if (marked.special && marked.special->kind == kind)
                return NearbySpecial{std::move(marked), std::move(sides)};
    }
    return std::nullopt;
}

} // namespace oscilla
