#include "core/integrators/catalogue.h"
#include "core/integrators/exact.h"
#include "core/integrators/implicit_runge_kutta.h"
#include "core/integrators/taylor_series.h"

namespace oscilla {
namespace {

using enum Verdict::Kind;

bool isSeparable(const Structure& structure, const Traits& traits) {
    return !traits.forceDependsOnVelocity && 2 * structure.pairs.size() == structure.stateCount;
}

/// How many stages Newton's method has to find at once on this system.
std::size_t unknownStages(const Method& method, const Structure& structure, const Traits& traits) {
    if (method.implicit)
        return method.tableau ? implicitBlock(*method.tableau).rows() : 1;
    return method.family == Family::Splitting && method.symmetric && !isSeparable(structure, traits) ? 1 : 0;
}

Verdict splittingVerdict(const std::string& order, const Structure& structure, const Traits& traits) {
    const std::string loss = ", so it keeps " + order + " but is not symplectic";
    if (traits.varyingMass)
        return {NoGuarantee, "the mass matrix varies" + loss};
    if (traits.forceDependsOnVelocity)
        return {NoGuarantee, "a force depends on velocity, as damping does" + loss};
    if (!isSeparable(structure, traits))
        return {NoGuarantee, "the model has states of first order" + loss};
    return {Guaranteed,
            std::string("no force depends on velocity, so it is symplectic") +
                (structure.hasConstraints ? ", on constraints too (RATTLE)" : "") +
                (structure.hasEvents ? "; each step that an event cuts shifts its energy a little" : "")};
}

Verdict gaussVerdict(const std::string& order, const Structure& structure, const Traits& traits) {
    if (structure.hasConstraints && !traits.affine)
        return {NoGuarantee, "each step is projected onto the constraints, so it keeps " + order +
                                 " but is not symplectic"};
    if (traits.varyingMass)
        return {NoGuarantee, "the mass matrix varies, so in positions and velocities it keeps " + order +
                                 " but is not symplectic"};
    return {Guaranteed,
            "the masses are constant, so it adds no damping, and balances a quadratic energy to rounding"};
}

} // namespace

Verdict verdictFor(const Method& method, const System& system) {
    const Structure& structure = system.outline();
    const Traits traits = system.traits();
    const std::string order = "order " + std::to_string(method.order);
    if ((method.family == Family::Splitting || method.family == Family::Structural) &&
        structure.pairs.empty())
        return {Unavailable, "it needs positions and velocities, and no equation has the form x' = v"};
    try {
        if (const std::size_t stages = unknownStages(method, structure, traits);
            stages > 0 && !NewtonMatrix::affordable(system.structure(), stages))
            return {Unavailable, denseCouplingCause};
    } catch (const InputError&) { // Even the Jacobian is too large.
        return {Unavailable, denseCouplingCause};
    }
    if (method.sumsSeries() && !system.hasSeries())
        return {Unavailable, noSeriesCause};

    switch (method.family) {
    case Family::Explicit:
        if (structure.hasEvents)
            return {Guaranteed,
                    "events cut its steps, so it has " + order + " across them, if the step is short enough"};
        return {Guaranteed, "it has " + order + " on any smooth model, if the step is short enough"};
    case Family::Implicit:
        if (method.symplectic && !structure.pairs.empty())
            return gaussVerdict(order, structure, traits);
        return {Guaranteed,
                "it has " + order + " on any smooth model, and no step makes a stable linear one grow"};
    case Family::Splitting: return splittingVerdict(order, structure, traits);
    case Family::Structural:
        if (traits.affine)
            return {Guaranteed, "the model is linear, so the method's theory of stability and damping holds"};
        return {NoGuarantee, "the model is nonlinear, so it keeps its order but a long step may be unstable"};
    case Family::Adaptive: return {Guaranteed, "it holds each step's estimated error within the tolerance"};
    case Family::Exact: break;
    }
    if (std::string obstacle = obstacleToExact(system); !obstacle.empty())
        return {Unavailable, std::move(obstacle)};
    return {Guaranteed, std::string("the model is linear") + (structure.hasEvents ? " between events," : "") +
                            " and its inputs are constant"};
}

} // namespace oscilla
