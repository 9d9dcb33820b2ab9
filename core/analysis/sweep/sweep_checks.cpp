#include "core/analysis/sweep/sweep_checks.h"

#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/base/number_text.h"
#include "core/simulation/replay.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

bool shapesModel(const Model& model, const SweepAxis& axis) {
    const auto index = indexOf(model.parameters, axis.name);
    return index && model.parameters[*index].structural;
}

/// "u.omega" and "u.frequency" are one value.
std::string storedName(const std::string& name) {
    return name.ends_with(".omega") ? name.substr(0, name.rfind('.')) + ".frequency" : name;
}

void checkAxes(const Setup& setup, const SweepPlan& plan) {
    const Place place{"‹vary›"};
    if (plan.axes.size() > 2)
        throw InputError(place, "a sweep varies one or two values, not " + std::to_string(plan.axes.size()));
    if (plan.axes.empty() && !plan.section && plan.measures.empty())
        throw InputError(place, "nothing is varied", "Give a range (‹vary› NAME=FROM:TO:COUNT).");
    if (plan.axes.size() == 2 && storedName(plan.axes[0].name) == storedName(plan.axes[1].name))
        throw InputError(place, plan.axes[1].name + " is varied twice");
    for (const SweepAxis& axis : plan.axes)
        for (std::size_t index = 0; shapesModel(*setup.model, axis) && index < axis.count; ++index)
            if (axis.at(index) != std::floor(axis.at(index)))
                throw InputError(place, axis.name + " must be whole, and this range has " +
                                            roundedText(axis.at(index)));
}

void checkDirection(const Setup& setup, const SweepPlan& plan) {
    const Place place{"‹direction›"};
    if (plan.direction == Direction::None)
        return;
    if (plan.axes.empty() || !plan.needsRuns())
        throw InputError(place, "there are no runs along a range to go on from one another");
    const SweepAxis& axis = plan.axes.back();
    if (shapesModel(*setup.model, axis) || indexOf(setup.model->states, axis.name))
        throw InputError(place,
                         "a run can't go on from its neighbour's state while " + axis.name + " is swept",
                         "Vary a parameter or an input setting last (‹vary›).");
}

void checkTimes(const Setup& setup, const SweepPlan& plan) {
    const Place place{"‹settle›"};
    const bool growsOverSpan = plan.has(Measure::Kind::Lyapunov);
    if (plan.settle < 0)
        throw InputError(place, "the time to settle can't be negative");
    if (plan.settle > setup.until - (growsOverSpan ? leadingStep(setup) : 0))
        throw InputError(place,
                         "nothing is left to observe between " + roundedText(plan.settle) +
                             " and the end at " + roundedText(setup.until),
                         "Give a later ‹until›.");
}

} // namespace

bool variesShape(const Setup& setup, const SweepPlan& plan) {
    return std::ranges::any_of(plan.axes,
                               [&](const SweepAxis& axis) { return shapesModel(*setup.model, axis); });
}

std::vector<std::string> addMissingDrives(Setup& setup, const SweepPlan& plan) {
    std::vector<std::string> notices;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        const Input& input = setup.model->inputs[i];
        Signal& signal = setup.inputs[i];
        const auto sweepsFrequency = [&](const SweepAxis& axis) {
            return storedName(axis.name) == input.name + ".frequency";
        };
        if (signal.kind > SignalKind::Pulse || std::ranges::none_of(plan.axes, sweepsFrequency))
            continue;
        signal.kind = SignalKind::Sine;
        if (signal.amplitude == 0)
            signal.amplitude = 1;
        notices.push_back("The signal of " + input.name +
                          " has no frequency, so the sweep drives it with a sine of " + "amplitude " +
                          roundedText(signal.amplitude) + ".");
    }
    return notices;
}

void checkSweep(const Setup& setup, const SweepPlan& plan) {
    checkAxes(setup, plan);
    if (plan.measures.empty() && !plan.section)
        throw InputError({"‹measure›"}, "nothing is measured",
                         "Give a measure (‹measure› max:" + setup.model->states.front().name +
                             ", for example).");
    checkDirection(setup, plan);
    if (plan.has(Measure::Kind::ClosedStability) && (!setup.controller || variesShape(setup, plan)))
        throw InputError({"‹measure›"}, "closed-stability needs a controller that suits every point",
                         "Close the loop first (‹q›, ‹poles›, ‹gain›, ‹pid› or ‹law›).");
    if (plan.has(Measure::Kind::Lyapunov) && setup.controller && setup.controller->loop.isSampled())
        throw InputError(Place{}, "the Lyapunov exponent can't follow a disturbance through a sampled loop",
                         "Measure closed-stability instead.");

    // Values are monotonic along an axis, so the two corners stand for all.
    for (const std::size_t point : {std::size_t{0}, plan.pointCount() - 1}) {
        const Setup corner = setupAt(setup, plan, point);
        if (!plan.needsRuns())
            continue;
        checkTimes(corner, plan);
        checkRunnable({corner});
        ModelSystem system(instrumented(corner, plan));
        if (plan.section && plan.section->kind == SweepSection::Kind::Strobe &&
            std::isnan(loadPoint(system, corner, plan)))
            throw InputError({"‹section›"}, "there is no period to strobe at",
                             "Drive the model with a sine, give a period, or take peaks (‹section› "
                             "strobe:PERIOD or peak:COLUMN).");
    }
    if (plan.section && plan.section->kept.empty() && variesShape(setup, plan))
        throw InputError({"‹keep›"}, "the states differ from point to point", "Name the columns to keep.");
}

} // namespace oscilla
