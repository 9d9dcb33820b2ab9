#include "core/integrators/catalogue.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/integrators/adaptive_stepper.h"
#include "core/integrators/embedded_pair.h"
#include "core/integrators/exact.h"
#include "core/integrators/explicit_runge_kutta.h"
#include "core/integrators/implicit_runge_kutta.h"
#include "core/integrators/newmark.h"
#include "core/integrators/radau.h"
#include "core/integrators/symplectic_euler.h"
#include "core/integrators/taylor.h"

#include <algorithm>

namespace oscilla {
namespace {

enum MethodFlag : unsigned { Plain = 0, Solves = 1, Symplectic = 2, Symmetric = 4 };

struct CatalogueRow {
    const char* id;
    const char* name;
    Family family;
    int order;
    unsigned flags;
    const char* expectation;
    decltype(Method::make) make = makeRungeKutta;
    std::array<double MethodOptions::*, 3> settings{};
};

template <class Formula>
std::unique_ptr<Stepper> makePlain(const Method&, const MethodOptions&) {
    return std::make_unique<Formula>();
}

using Family::Adaptive, Family::Explicit, Family::Implicit, Family::Splitting, Family::Structural;

// clang-format off
constexpr CatalogueRow catalogueRows[] = {
    {"euler", "Euler", Explicit, 1, Plain,
     "Feeds energy into every oscillation, so undamped motion spirals outward at any step."},
    {"heun", "Heun", Explicit, 2, Plain,
     "Averages the slopes at both ends of the step; oscillations grow slowly and run a little fast."},
    {"midpoint", "Explicit midpoint", Explicit, 2, Plain,
     "Uses the slope half way; on a linear model it gains energy just as Heun does."},
    {"ralston2", "Ralston 2", Explicit, 2, Plain,
     "The two-stage method with the smallest error bound; oscillations still grow slowly."},
    {"heun3", "Heun 3", Explicit, 3, Plain,
     "Damps oscillations gently, and is stable up to ω·dt = 1.73."},
    {"kutta3", "Kutta 3", Explicit, 3, Plain,
     "Simpson's rule for differential equations; damps gently, and is stable up to ω·dt = 1.73."},
    {"ralston3", "Ralston 3", Explicit, 3, Plain,
     "The three-stage method with the smallest error bound; damps oscillations gently."},
    {"ssprk3", "SSPRK3", Explicit, 3, Plain,
     "An average of Euler steps, so it keeps the bounds that they keep; damps oscillations gently."},
    {"rk4", "RK4", Explicit, 4, Plain,
     "The usual choice: very slight damping at short steps, and a blow-up beyond ω·dt = 2.83."},
    {"rk4-38", "RK4 (3/8 rule)", Explicit, 4, Plain,
     "Kutta's other fourth-order rule; on a linear model it damps just as RK4 does."},
    {"ralston4", "Ralston 4", Explicit, 4, Plain,
     "The four-stage method with the smallest error bound; it damps as slightly as RK4."},
    {"implicit-euler", "Implicit Euler", Implicit, 1, Solves,
     "Stable at any step, but drains energy so fast that undamped motion looks damped."},
    {"implicit-midpoint", "Implicit midpoint", Implicit, 2, Solves | Symplectic | Symmetric,
     "Keeps a quadratic energy to rounding at any step; oscillations only run a little slow."},
    {"trapezoid", "Trapezoid", Implicit, 2, Solves | Symmetric,
     "Adds no damping at any step, so modes that are too fast for the step ring on."},
    {"gauss4", "Gauss 4", Implicit, 4, Solves | Symplectic | Symmetric,
     "Keeps a quadratic energy to rounding, with far less error of phase than implicit midpoint."},
    {"gauss6", "Gauss 6", Implicit, 6, Solves | Symplectic | Symmetric,
     "Keeps a quadratic energy to rounding, and stays in phase even at a few steps a period."},
    {"symplectic-euler", "Symplectic Euler", Splitting, 1, Symplectic,
     "As cheap as Euler, yet the energy only wobbles and never drifts, up to ω·dt = 2.", makePlain<SymplecticEuler>},
    {"verlet", "Verlet", Splitting, 2, Symplectic | Symmetric,
     "The energy wobbles slightly and never drifts; oscillations run fast, and blow up beyond ω·dt = 2.", makeVerlet},
    {"yoshida4", "Yoshida 4", Splitting, 4, Symplectic | Symmetric,
     "Three Verlet steps, one of them backward: a tiny wobble of energy, stable up to ω·dt = 1.57.", makeYoshida},
    {"newmark", "Newmark", Structural, 2, Solves,
     "No numerical damping at γ = 1/2; a larger γ damps every mode, and lowers the order to 1.",
     makeNewmark, {&MethodOptions::beta, &MethodOptions::gamma}},
    {"generalized-alpha", "Generalized-α", Structural, 2, Solves,
     "Damps the modes that are too fast for the step, as much as ρ∞ says, and spares the slow ones.",
     makeGeneralizedAlpha, {&MethodOptions::rhoInf}},
    {"heun-euler", "Heun–Euler", Adaptive, 2, Plain,
     "The simplest method that picks its own steps; it needs very many at a tight tolerance."},
    {"fehlberg2", "Fehlberg 2(1)", Adaptive, 2, Plain,
     "Takes far longer steps than Heun–Euler at the same tolerance, and is less accurate for it."},
    {"bogacki-shampine", "Bogacki–Shampine", Adaptive, 3, Plain,
     "Efficient at loose tolerances; the energy sinks slowly."},
    {"gottlieb-shu", "Gottlieb–Shu", Adaptive, 3, Plain,
     "SSPRK3 with steps chosen by comparing it with Heun; the energy sinks slowly."},
    {"cash-karp", "Cash–Karp", Adaptive, 5, Plain,
     "A general method of fifth order; the energy drifts in proportion to the tolerance."},
    {"dopri5", "Dormand–Prince 5", Adaptive, 5, Plain,
     "The usual adaptive choice; the energy drifts in proportion to the tolerance."},
    {"dop853", "DOP853", Adaptive, 8, Plain,
     "Long steps of eighth order: many digits on a smooth model, however large."},
    {"taylor", "Taylor", Adaptive, 0, Plain,
     "The solution's own series, of an order that follows the tolerance: the cheapest way to many digits.",
     makeTaylor},
    {"radau5", "Radau 5", Adaptive, 5, Solves,
     "For stiff models: its steps follow the slow motion, however fast the rest decays."},
    {"exact", "Exact", Family::Exact, 0, Symplectic | Symmetric,
     "The matrix exponential: no error but rounding at any step, for linear models with constant inputs.",
     makePlain<Exact>},
};
// clang-format on

Method methodFrom(const CatalogueRow& row) {
    Method method{.id = row.id,
                  .name = row.name,
                  .family = row.family,
                  .order = row.order,
                  .adaptive = row.family == Adaptive,
                  .implicit = (row.flags & Solves) != 0,
                  .symplectic = (row.flags & Symplectic) != 0,
                  .symmetric = (row.flags & Symmetric) != 0,
                  .expectation = row.expectation,
                  .tableau = findTableau(row.id),
                  .make = row.make};
    const auto read = method.adaptive
                          ? std::array{&MethodOptions::rtol, &MethodOptions::atol, &MethodOptions::maxStep}
                          : row.settings;
    for (const MethodSetting& setting : methodSettings())
        if (std::ranges::count(read, setting.member) > 0)
            method.settings.push_back(setting);
    return method;
}

} // namespace

std::unique_ptr<Stepper> makeRungeKutta(const Method& method, const MethodOptions& options) {
    const Tableau& tableau = *method.tableau;
    if (method.adaptive && method.implicit)
        return std::make_unique<AdaptiveStepper>(std::make_unique<Radau>(tableau, options), options);
    if (method.adaptive)
        return std::make_unique<AdaptiveStepper>(std::make_unique<EmbeddedPair>(tableau, options), options);
    if (method.implicit)
        return std::make_unique<ImplicitRungeKutta>(tableau);
    return std::make_unique<ExplicitRungeKutta>(tableau);
}

std::unique_ptr<Stepper> makeFixedStepper(const Method& method, const MethodOptions& options) {
    Method formula = method;
    formula.adaptive = false;
    return formula.make(formula, options);
}

int orderOf(const Method& method, const MethodOptions& options) {
    return method.sumsSeries() ? taylorOrder(options) : method.order;
}

std::span<const Method> methods() {
    static const std::vector<Method> all = [] {
        std::vector<Method> list;
        std::ranges::transform(catalogueRows, std::back_inserter(list), methodFrom);
        return list;
    }();
    return all;
}

std::string_view familyName(Family family) {
    constexpr std::string_view names[] = {
        "Explicit", "Implicit", "Symplectic splitting", "Structural dynamics", "Adaptive", "Exact"};
    return names[static_cast<std::size_t>(family)];
}

const Method& methodNamed(std::string_view id, const Place& place) {
    const auto found = std::ranges::find(methods(), id, &Method::id);
    if (found != methods().end())
        return *found;
    std::vector<std::string> ids;
    std::ranges::transform(methods(), std::back_inserter(ids), &Method::id);
    throw InputError(place, "there is no integrator " + inQuotes(id), suggestName(id, ids));
}

void validate(const MethodOptions& options, const Place& place) {
    for (const MethodSetting& setting : methodSettings()) {
        const double value = options.*setting.member;
        if (!(value >= setting.min && value <= setting.max))
            throw InputError(place, std::string(setting.name) + " must be " +
                                        (std::isinf(setting.max) ? "at least " + roundedText(setting.min)
                                                                 : "from " + roundedText(setting.min) +
                                                                       " to " + roundedText(setting.max)) +
                                        ", not " + exactText(value));
    }
}

} // namespace oscilla
