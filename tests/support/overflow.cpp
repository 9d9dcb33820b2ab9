#include "tests/support/overflow.h"

#include <algorithm>
#include <cmath>

namespace oscilla::test {

namespace {

constexpr double overflowStep = 0.5;
constexpr double overflowEnd = 200;
constexpr auto overflowSignal = "exp(4*t)";

/// Constraints must still be able to square it.
const char* overflowSpeed(const Model& model) {
    return std::ranges::count(model.reactions, Reaction::Kind::Constraint, &Reaction::kind) > 0 ? "1e100"
                                                                                                : "1e160";
}

/// Impacts and friction take what Euler's method adds, and bounded forces add too little. Such a model starts
/// too fast for its energy.
bool needsSpeed(const Model& model) {
    return !model.reactions.empty() || model.source.name == "coupled-pendulums" ||
           model.source.name == "kepler";
}

} // namespace

Setup overflowingSetup(const ModelPtr& model) {
    Setup setup = defaultSetup(model);
    setup.lanes = {{.method = "euler"}};
    setup.dt = overflowStep;
    setup.until = overflowEnd;
    if (!model->inputs.empty())
        setSignal(setup, model->inputs[0].name, parseSignal(overflowSignal, {}));
    if (needsSpeed(*model))
        setup.initial[model->pairs[0].velocity] = std::stod(overflowSpeed(*model));
    return setup;
}

QStringList overflowingOptions(const Model& model) {
    QStringList options{"--integrator", "euler",
                        "--dt",         QString::number(overflowStep),
                        "--until",      QString::number(overflowEnd)};
    if (!model.inputs.empty())
        options << "--input" << QString::fromStdString(model.inputs[0].name + "=" + overflowSignal);
    if (needsSpeed(model))
        options << "--set"
                << QString::fromStdString(model.states[model.pairs[0].velocity].name + "=" +
                                          overflowSpeed(model));
    return options;
}

double largestStateIn(const Frame& frame) {
    double largest = 0;
    for (const LaneFrame& lane : frame.lanes)
        for (const double value : lane.state)
            largest = std::max(largest, std::abs(value));
    return largest;
}

} // namespace oscilla::test
