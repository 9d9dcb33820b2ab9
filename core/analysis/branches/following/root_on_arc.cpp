#include "core/analysis/branches/following/root_on_arc.h"

#include <cmath>
#include <utility>

// At a branch point Newton's method is singular, and may slip onto the other branch. So it only brackets the
// root, by two solutions a little way off. The cubic between those is exact to rounding, and the root is
// taken on that.
namespace oscilla {
namespace {

struct ArcProbe {
    double share = 0;
    Solution solution;
};

/// Narrows a bracket to this width, by false position with halvings where that is slow. The first probe is
/// the one that is not above 0. Where it is at 0, as an undamped mode's exponent is, only halving works.
void narrowBracket(SolutionFamily& family, const Arc& arc, const BranchTest& test,
                   std::array<ArcProbe, 2>& ends, double width, bool corrects) {
    const bool hasSlope = test.of(ends[0].solution) < -test.margin;
    std::array values{test.of(ends[0].solution), test.of(ends[1].solution)};
    const auto gap = [&] { return std::abs(ends[1].share - ends[0].share); };
    double earlierGap = gap();
    for (int count = 1, lastMoved = -1; gap() > width; ++count) {
        double part = hasSlope ? values[0] / (values[0] - values[1]) : 0.5;
        if (!std::isfinite(part) || (count % 4 == 0 && gap() > std::exchange(earlierGap, gap()) / 4))
            part = 0.5;
        const double least = 0.45 * width / gap();
        const double share = std::lerp(ends[0].share, ends[1].share, std::clamp(part, least, 1 - least));
        std::optional<Solution> found = corrects ? family.corrected(arc.guessAt(share)) : std::nullopt;
        found = found ? std::move(found) : arc.interpolatedAt(share);
        if (!found)
            return;
        const double value = test.of(*found);
        const int moved = value > (hasSlope ? 0 : test.margin) ? 1 : 0;
        values[moved] = value;
        if (std::exchange(lastMoved, moved) == moved) // The Illinois rule.
            values[1 - moved] /= 2;
        ends[moved] = {share, std::move(*found)};
    }
}

std::array<ArcProbe, 2> endsOf(const Solution& a, const Solution& b, const BranchTest& test) {
    std::array<ArcProbe, 2> ends{{{0, a}, {1, b}}};
    if (test.isAbove(a))
        std::swap(ends[0], ends[1]);
    return ends;
}

/// The share of an arc on either side of a root over which a cubic is exact to rounding.
double closeReach(const Arc& arc) {
    return 1 / std::clamp(300 * arc.turn(), 32.0, 500.0);
}

/// Two solutions of this fineness near a share of the arc, between which the test changes.
std::optional<std::array<Solution, 2>> closeBracket(SolutionFamily& family, const Arc& arc, double share,
                                                    double fineness, const BranchTest& test) {
    const double reach = closeReach(arc) / std::min(fineness, 4.0);
    const auto solve = [&](Solution guess) {
        guess.fineness = fineness;
        const auto first = family.corrected(std::move(guess));
        // A tangent is that of Newton's last start, whose error a branch point nearby would magnify.
        return first ? family.corrected(*first) : first;
    };
    for (const auto& [from, to] : {std::pair(share - reach, share + reach),
                                   {std::max(0.0, share - reach), std::min(1.0, share + reach)},
                                   {share - 4 * reach, share + 4 * reach},
                                   {0.0, 1.0}}) {
        auto before = solve(arc.guessAt(from));
        auto after = before ? solve(family.onMeshOf(*before, arc.guessAt(to))) : std::nullopt;
        if (after && test.isAbove(*before) != test.isAbove(*after))
            return std::array{std::move(*before), std::move(*after)};
    }
    return std::nullopt;
}

} // namespace

double promisedAccuracy(const SolutionFamily& family, double value) {
    return 1e-8 * std::max(std::abs(value), std::min(1.0, family.valueScale(value)));
}

ArcRoot rootBetween(SolutionFamily& family, const Solution& a, const Solution& b, const BranchTest& test) {
    const Arc arc(family, a, b);
    std::array<ArcProbe, 2> ends = endsOf(a, b, test);
    narrowBracket(family, arc, test, ends, closeReach(arc) / 3, true);
    ArcRoot root{ends[1].solution, a, b, (ends[0].share + ends[1].share) / 2,
                 std::abs(ends[1].solution.value() - ends[0].solution.value())};

    for (double fineness = 1; fineness <= 8; fineness *= 2) {
        auto bracket = closeBracket(family, arc, root.share, fineness, test);
        if (!bracket) {
            root.uncertainty = std::max(root.uncertainty, std::abs(b.value() - a.value()));
            break;
        }
        auto& [before, after] = *bracket;
        ends = endsOf(before, after, test);
        const bool isCheapAndRegular =
            !family.hasOrbits() && (turnsBetween(before, after) ||
                                    ModeCount(family, before).steadily == ModeCount(family, after).steadily);
        // Corners of the equations move along the mesh, which a cubic knows nothing of.
        const Arc close(family, before, after);
        narrowBracket(family, close, test, ends, 1e-11,
                      family.field().hasSwitches() || close.turn() > 0.02 || isCheapAndRegular);
        const double moved = std::abs(ends[1].solution.value() - root.solution.value());
        root.isJump =
            !family.hasOrbits() && test.of(ends[1].solution) - test.of(ends[0].solution) >
                                       2 * test.margin + 0.05 * std::abs(test.of(after) - test.of(before));
        root.solution = std::move(ends[1].solution);
        root.before = std::move(before);
        root.after = std::move(after);
        root.uncertainty = family.hasOrbits() ? moved : 0;
        if (!family.hasOrbits() ||
            (fineness > 1 && moved < promisedAccuracy(family, root.solution.value()) / 10))
            break;
    }
    root.solution.fineness = a.fineness;
    return root;
}

} // namespace oscilla
