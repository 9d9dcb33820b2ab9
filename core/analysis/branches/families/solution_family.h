#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/analysis/branches/equations/varied_field.h"

namespace oscilla {

/// A point of a branch as the solver sees it: N equations hold among N + 1 unknowns, of which the varied
/// value is the last.
struct Solution {
    std::vector<double> unknowns;
    std::vector<double> tangent; ///< The way on, of unit length.

    /// Lengths along a branch count each state in its scale, which grows as it moves away from `origin`.
    std::vector<double> origin;
    std::vector<double> scales;

    std::vector<double> mesh;  ///< Of an orbit: the ends of its intervals, from 0 to 1.
    std::vector<double> turns; ///< What each state gains in a period: 0, or whole turns of an angle.
    double fineness = 1;       ///< How many times more intervals it has than usual.

    /// The poles, or the logarithms of the multipliers but for a free orbit's 1; largest real part first.
    std::vector<Complex> exponents;
    BranchPoint point;
    double distance = 0;       ///< Along the branch.
    bool isPastCorner = false; ///< The branch has a corner just before this.

    double value() const { return unknowns.back(); }
    /// A guess this far along the tangent.
    Solution advanced(double length) const;
    Solution reversed() const;
};

/// The equilibria or the orbits of a field: their equations, and Newton's method on them.
class SolutionFamily {
public:
    /// What Newton's method keeps as it is: the place along the tangent, or the value.
    enum class Keeping { Place, Value };

    SolutionFamily(VariedField& field, const BranchPlan& plan) : field_(field), plan_(plan) {}
    virtual ~SolutionFamily() = default;

    VariedField& field() const { return field_; }
    const BranchPlan& plan() const { return plan_; }
    /// A change of the value that counts as large.
    double valueScale(double value) const;

    /// The inner product in which lengths along a branch are taken, at a solution.
    double product(const Solution& at, std::span<const double> a, std::span<const double> b) const;
    double length(const Solution& at, std::span<const double> a) const {
        return std::sqrt(product(at, a, a));
    }
    void normaliseTangent(Solution& solution) const;
    /// The share of a step along the branch that goes into the value, from -1 to 1.
    double leaning(const Solution& at) const { return at.tangent.back() / valueScale(at.value()); }

    /// The solution near a guess, with its tangent, exponents and point. Without one, obstacle() may say why.
    std::optional<Solution> corrected(Solution guess, Keeping keeping = Keeping::Place, int mostSteps = 8);
    /// The way on from a point that need not be a solution.
    std::optional<std::vector<double>> tangentAt(Solution point);
    /// Gives it its exponents and point. Returns false if they are not finite.
    bool complete(Solution& solution);
    const std::string& obstacle() const { return obstacle_; }

    virtual bool hasOrbits() const = 0;
    /// An exponent's real part counts as above 0 beyond this.
    virtual double margin() const = 0;
    /// As Solution::advanced(), or better.
    virtual Solution guessAhead(const Solution& from, double length) const { return from.advanced(length); }
    /// The same solution and tangent, with unknowns that mean what those of `like` do.
    virtual Solution onMeshOf(const Solution& /*like*/, Solution solution) const { return solution; }
    /// At a branch point, the direction square to the tangent in which the equations also hold.
    virtual std::vector<double> sideDirection(const Solution& at) = 0;

protected:
    struct NewtonStep {
        std::vector<double> change;  ///< Square to the normal.
        std::vector<double> tangent; ///< Its product with the normal is 1.
    };

    virtual std::vector<double> weights(const Solution& at) const = 0;
    /// Nothing where the linearised equations have no solution.
    virtual std::optional<NewtonStep> newtonStep(const Solution& at, std::span<const double> normal) = 0;
    /// Returns whether the mesh had to change. Throws MathError if none will do.
    virtual bool fitMesh(Solution&) { return false; }
    /// Sets the exponents and the point.
    virtual void describe(Solution& solution) = 0;

    std::vector<double> normalOf(const Solution& at) const;

private:
    bool converge(Solution& solution, Keeping keeping, int mostSteps);

    VariedField& field_;
    const BranchPlan& plan_;
    std::string obstacle_;
};

std::vector<double> differenceOf(std::span<const double> a, std::span<const double> b);

/// A measure of a column that has these extremes, this mean and this mean square.
double measureOf(Measure::Kind kind, double low, double high, double mean, double meanSquare);

} // namespace oscilla
