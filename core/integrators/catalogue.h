#pragma once

#include "core/base/errors.h"
#include "core/integrators/integrator.h"
#include "core/integrators/method_options.h"
#include "core/integrators/tableau.h"

#include <string_view>

namespace oscilla {

enum class Family { Explicit, Implicit, Splitting, Structural, Adaptive, Exact };

struct Method;
class Stepper;

/// The stepper of any method that is a tableau.
std::unique_ptr<Stepper> makeRungeKutta(const Method& method, const MethodOptions& options);

struct Method {
    std::string id;
    std::string name; ///< For legends and menus, so short: "Implicit midpoint", "RK4".
    Family family = Family::Explicit;
    int order = 1; ///< 0 where there is none, or it follows the tolerance.
    bool adaptive = false;
    bool implicit = false;
    bool symplectic = false;
    bool symmetric = false;
    std::string expectation;             ///< One sentence on what the user will see.
    std::vector<MethodSetting> settings; ///< The members of MethodOptions that it reads.
    const Tableau* tableau = nullptr;    ///< Null unless it is a Runge-Kutta method.
    decltype(&makeRungeKutta) make = makeRungeKutta;

    bool sumsSeries() const { return family == Family::Adaptive && !tableau; }
};

struct Verdict {
    enum class Kind { Guaranteed, NoGuarantee, Unavailable };

    Kind kind = Kind::Guaranteed;
    std::string reason;
};

/// All methods, grouped by family.
std::span<const Method> methods();
std::string_view familyName(Family family);

/// Throws InputError at `place`, with a suggestion, for an unknown id.
const Method& methodNamed(std::string_view id, const Place& place = {});

/// The order that the method has with these options.
int orderOf(const Method& method, const MethodOptions& options);

/// Throws InputError at `place` for a setting outside its range.
void validate(const MethodOptions& options, const Place& place = {});

Verdict verdictFor(const Method& method, const System& system);

/// The method must be available for the system.
std::unique_ptr<Integrator> makeIntegrator(const Method& method, const MethodOptions& options,
                                           const System& system);

/// The same, but an adaptive method's formula takes one step a stride, with no control of the error.
std::unique_ptr<Integrator> makeFixedStepIntegrator(const Method& method, const MethodOptions& options);

/// The true solution: `exact` where it applies, otherwise a tight adaptive run.
std::unique_ptr<Integrator> makeTrueSolution(const System& system);

} // namespace oscilla
