#pragma once

#include "core/analysis/branches/branch_plan.h"
#include "core/linalg/eigenvalues.h"
#include "core/simulation/setup.h"

#include <cmath>

namespace oscilla {

/// An equilibrium or a periodic orbit at one value. Its states are the model's, then any of a controller.
struct BranchPoint {
    double value = 0;
    bool isStable = false;     ///< No small motion grows. At a special point, this tells of what follows it.
    std::vector<double> state; ///< Of an orbit, at t = 0.
    std::vector<double> low;   ///< Each state's extremes.
    std::vector<double> high;
    double period = NAN;           ///< Also of an equilibrium whose linearisation is periodic.
    double measure = NAN;          ///< The plan's.
    std::vector<Complex> spectrum; ///< With a period the Floquet multipliers, and otherwise the poles.

    bool hasPeriod() const { return !std::isnan(period); }
};

/// Where stability changes, or branches meet.
struct SpecialPoint {
    enum class Kind { Fold, Branch, Hopf, PeriodDoubling, Torus };
    enum class Criticality { Supercritical, Subcritical, Degenerate };

    Kind kind = Kind::Fold;
    BranchPoint point;
    double uncertainty = 0; ///< Of the value: how far it moved when it was last found more finely.
    double omega = NAN;     ///< Of a Hopf point; of a torus point, the new frequency less whole turns.
    Criticality criticality = Criticality::Degenerate;
    std::size_t branch = 0; ///< The index of the one on which it was found.
};

/// Why a branch goes no further.
struct BranchEnd {
    enum class Kind {
        Range,      ///< It reaches an end of the range.
        Closed,     ///< It is back where it began.
        Hopf,       ///< The orbit shrinks to an equilibrium.
        Halving,    ///< The orbit becomes two turns of one with half its period.
        Homoclinic, ///< The period grows without bound.
        Vertical,   ///< The value never changes.
        Runaway,    ///< The states grow without bound.
        Lost,
    };

    Kind kind = Kind::Range;
    double value = 0;
    std::string obstacle; ///< What lost it.
};

struct Branch {
    bool isOrbit = false;
    std::vector<BranchPoint> points;   ///< In order along it, with its special points among them.
    std::optional<std::size_t> origin; ///< The index of the special point from which it was followed.
    std::vector<BranchEnd> ends;       ///< Two if it was followed both ways.
};

struct BranchDiagram {
    /// With the inputs as the branches have them, so a sweep of it settles on the stable ones.
    Setup setup;
    BranchPlan plan;       ///< As it was carried out: it starts from an orbit where there is no rest.
    std::string valueName; ///< The plan's name, as setValue() knows it.
    std::vector<Branch> branches;
    std::vector<SpecialPoint> special;
    /// The free oscillations without damping, each at the value that gives the drive its period.
    std::vector<std::vector<BranchPoint>> backbones;
    std::vector<std::string> notices; ///< How the model was taken.
    std::vector<std::string> doubts;  ///< What may be wrong or missing, other than at a branch's end.
};

/// "fold", "branch", "hopf", "period-doubling" or "torus".
std::string_view idOf(SpecialPoint::Kind kind);
std::string_view idOf(SpecialPoint::Criticality criticality);
std::string_view idOf(BranchEnd::Kind kind);
/// "fold", "subcritical Hopf point" and so on.
std::string wordsFor(const SpecialPoint& special);

/// A clause such as "closes on itself".
std::string wordsFor(const BranchEnd& end, const std::string& name);
/// The doubts, and a sentence for each branch that was lost.
std::vector<std::string> warningsOf(const BranchDiagram& diagram);
/// A sentence for each branch that ends inside the range, for a reason of its own.
std::vector<std::string> endingsOf(const BranchDiagram& diagram);

} // namespace oscilla
