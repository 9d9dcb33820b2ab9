#pragma once

#include "core/integrators/catalogue.h"
#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// As makeIntegrator(), and to the same bits, but with the whole explicit step of a small model compiled as
/// one piece. It holds the system's present values, so make another after ModelSystem::update().
std::unique_ptr<Integrator> makeFastIntegrator(const Method& method, const MethodOptions& options,
                                               ModelSystem& system);

} // namespace oscilla
