#include "core/integrators/catalogue.h"
#include "core/integrators/explicit_runge_kutta.h"

namespace oscilla {

Verdict verdictFor(const Method& method, const System&) {
    return {Verdict::Kind::Guaranteed,
            "it has order " + std::to_string(method.order) + " on any smooth model"};
}

std::unique_ptr<Integrator> makeIntegrator(const Method& method, const MethodOptions&, const System&) {
    return std::make_unique<ExplicitRungeKutta>(*method.tableau);
}

} // namespace oscilla
