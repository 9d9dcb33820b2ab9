#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace oscilla {

/// Two states with position' = velocity.
struct StatePair {
    std::size_t position = 0;
    std::size_t velocity = 0;
};

struct MatrixEntry {
    std::size_t row = 0;
    std::size_t column = 0;
};

/// The shape of a system, which no value changes.
struct Structure {
    std::size_t stateCount = 0;
    std::vector<StatePair> pairs;     ///< No state is in two pairs. The other states are of first order.
    std::vector<MatrixEntry> pattern; ///< Where df/dx may be non-zero, ordered by row and then column.
    /// f may be flat for a long way and then not, as before a bump, so that a long step could pass it unseen.
    bool mayHideFeatures = false;
    bool switchesWithState = false; ///< f jumps somewhere in the states, as sign(v) does.
    bool jumpsAtSamples = false;    ///< f holds noise or a curve of time, and so may jump at every row.
    bool hasEvents = false;         ///< A run cuts steps at events, impacts, or where friction sticks.
    bool hasConstraints = false;    ///< Constraints or contacts may hold the positions on a surface.
};

/// What holds for the present parameters and signals. Verdicts on methods are read from it.
struct Traits {
    bool affine = false;                ///< f = A(t) x + b(t).
    bool autonomous = false;            ///< f, with its signals, does not depend on time.
    bool forceDependsOnVelocity = true; ///< Damping, or gyroscopic and centrifugal terms.
    bool varyingMass = false;           ///< The mass matrix depends on position or time.
    bool conservative = false;          ///< There is an energy, and its rate of work is zero.
};

/// Of the Taylor coefficients that a system gives.
struct SeriesShape {
    /// The states, the work, and then margins: the series hold for as long as all of those are at least 0.
    std::size_t width = 0;
    int cost = 1; ///< Of one expansion, in evaluations.
};

struct Tableau;

/// What an integrator sees: x' = f(t, x). It owns a workspace, so one thread uses it at a time.
class System {
public:
    virtual ~System() = default;

    virtual const Structure& structure() const = 0;
    /// The same, but perhaps without the pattern, which a system may find only when it is asked for.
    virtual const Structure& outline() const { return structure(); }
    virtual Traits traits() const = 0;

    /// Writes f(t, x) and returns the rate of work, which is 0 for a system without an energy.
    virtual double rates(double time, std::span<const double> state, std::span<double> rates) = 0;

    /// Writes the exact df/dx, one value for each entry of the pattern.
    virtual void jacobian(double time, std::span<const double> state, std::span<double> values) = 0;

    /// A fast path that a system may offer: all stages of an explicit method at once, to the same bits, with
    /// the inputs and results of step_graph.h. Returns false if it has none.
    virtual bool evaluateStages(const Tableau&, double /*time*/, std::span<const double> /*state*/,
                                std::span<const double> /*inputs*/, std::span<double> /*results*/) {
        return false;
    }

    /// A system that knows its own equations can give the Taylor coefficients of the solution through a
    /// point.
    virtual bool hasSeries() const { return false; }
    virtual SeriesShape prepareSeries(int /*order*/) { return {}; }
    /// Writes the shape's width of them for each order from 0 up. The work starts at 0.
    virtual void series(int /*order*/, double /*time*/, std::span<const double> /*state*/,
                        std::span<double> /*table*/) {}

    /// RATTLE's two halves, for a system with constraints. The first moves the positions in `state` onto them
    /// along the normals at `start`, and the velocities by that over `step`. It returns false if it can't.
    virtual bool shake(double /*time*/, std::span<const double> /*start*/, double /*step*/,
                       std::span<double> /*state*/) {
        return true;
    }
    /// The second makes the velocities tangent.
    virtual void rattle(double /*time*/, std::span<double> /*state*/) {}

    /// No step from the last one's end can be held to a finer tolerance than this, as near a position at
    /// which constraints lose rank.
    virtual double accuracyFloor() const { return 0; }

    /// The first known jump of a signal later than `time`, to within rounding, or infinity.
    virtual double nextJump(double time) const = 0;

    /// Why f is not finite here, naming the equation or the singular mass matrix. Empty when it is finite.
    virtual std::string explainNonFinite(double time, std::span<const double> state) = 0;
};

} // namespace oscilla
