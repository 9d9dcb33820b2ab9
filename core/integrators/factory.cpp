#include "core/integrators/catalogue.h"
#include "core/integrators/embedded_pair.h"
#include "core/integrators/explicit_runge_kutta.h"
#include "core/integrators/implicit_runge_kutta.h"
#include "core/integrators/newmark.h"
#include "core/integrators/radau.h"
#include "core/integrators/symplectic_euler.h"
#include "core/integrators/true_solution.h"

namespace oscilla {

std::unique_ptr<Integrator> makeFixedStepIntegrator(const Method& method, const MethodOptions& options) {
    if (method.tableau && method.implicit)
        return std::make_unique<ImplicitRungeKutta>(*method.tableau);
    if (method.tableau)
        return std::make_unique<ExplicitRungeKutta>(*method.tableau);
    if (method.family == Family::Exact)
        return std::make_unique<Exact>();
    if (const std::optional<NewmarkRule> rule = newmarkRuleOf(method, options))
        return std::make_unique<Newmark>(*rule);
    return std::make_unique<SymplecticEuler>();
}

std::unique_ptr<Integrator> makeIntegrator(const Method& method, const MethodOptions& options,
                                           const System&) {
    if (!method.adaptive)
        return makeFixedStepIntegrator(method, options);
    if (method.implicit)
        return std::make_unique<AdaptiveIntegrator>(std::make_unique<Radau>(*method.tableau, options),
                                                    options);
    return std::make_unique<AdaptiveIntegrator>(std::make_unique<EmbeddedPair>(*method.tableau, options),
                                                options);
}

std::unique_ptr<Integrator> makeTrueSolution(const System&) {
    return std::make_unique<TrueSolution>();
}

} // namespace oscilla
