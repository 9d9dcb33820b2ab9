#include "core/integrators/exact.h"

#include "core/base/interruption.h"
#include "core/linalg/exponential.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

// Lobatto's four-point rule on [0, 1], and its seven-point Kronrod extension. Their uneven nodes can't all
// fall on the same phase of a fast oscillation.
constexpr std::array<double, 7> kronrodNodes{
    0, 0.091751709536136984, 0.27639320225002103, 0.5, 0.72360679774997897, 0.90824829046386302, 1};
constexpr std::array<double, 7> kronrodWeights{11.0 / 420,  36.0 / 245, 125.0 / 588, 8.0 / 35,
                                               125.0 / 588, 36.0 / 245, 11.0 / 420};
constexpr std::array<double, 7> lobattoWeights{1.0 / 12, 0, 5.0 / 12, 0, 5.0 / 12, 0, 1.0 / 12};

constexpr int mostPanels = 1 << 16;
constexpr int deepestPanel = 48;

} // namespace

std::string obstacleToExact(const System& system) {
    const Traits traits = system.traits();
    if (!traits.affine)
        return "the equations are not linear in the states";
    if (!traits.autonomous)
        return "an input or a coefficient changes with time";
    if (system.outline().stateCount > exactStateLimit)
        return "the matrix exponential is limited to " + std::to_string(exactStateLimit) +
               " states, and the model has " + std::to_string(system.outline().stateCount);
    return {};
}

std::string Exact::prepare(const System& system) {
    equationsRead_ = false;
    conservative_ = system.traits().conservative;
    largestWork_ = 0;
    rates_.resize(system.outline().stateCount);
    for (Vector* point : {&node_, &nextNode_})
        point->resize(rates_.size() + 1);
    starts_.resize(deepestPanel + 1, node_);
    return obstacleToExact(system);
}

void Exact::readEquations(Probe& probe, double time) {
    const Structure& structure = probe.system().structure();
    const std::size_t count = structure.stateCount;
    const Vector origin(count);
    Vector values(structure.pattern.size());
    probe.rates(time, origin, rates_);
    probe.jacobian(time, origin, values);

    Matrix generator(count + 1, count + 1);
    for (std::size_t i = 0; i < values.size(); ++i)
        generator(structure.pattern[i].row, structure.pattern[i].column) = values[i];
    for (std::size_t i = 0; i < count; ++i)
        generator(i, count) = rates_[i];
    if (generator != generator_ || conservative_ != gapsOmitted_)
        flows_.clear();
    generator_ = std::move(generator);
    gapsOmitted_ = conservative_;
    equationsRead_ = true;
}

const Exact::Flows& Exact::flowsOver(double length) {
    std::shared_ptr<const Flows>& known = flows_[length];
    if (!known) {
        Flows flows{exponential(length * generator_)};
        for (std::size_t i = 0; i < flows.gaps.size() && !gapsOmitted_; ++i)
            flows.gaps[i] = exponential(length * (kronrodNodes[i + 1] - kronrodNodes[i]) * generator_);
        known = std::make_shared<const Flows>(std::move(flows));
    }
    return *known;
}

bool Exact::formula(Probe& probe, const Stride& stride, std::span<const double> state,
                    std::span<double> next) {
    if (!equationsRead_)
        readEquations(probe, stride.from);
    if (flows_.size() > deepestPanel + 2)
        flows_.clear();
    std::ranges::copy(state, starts_[0].begin());
    starts_[0].back() = 1;
    multiply(flowsOver(stride.step).whole, starts_[0], next);
    panelsLeft_ = mostPanels;
    next.back() = conservative_ ? 0 : workOver(probe, {stride.from, stride.step});
    return true;
}

double Exact::workOver(Probe& probe, const Panel& panel) {
    const Vector& start = starts_[panel.depth];
    const Flows& flows = flowsOver(panel.length);
    double fine = 0;
    double coarse = 0;
    double magnitude = 0;
    node_ = start;
    for (std::size_t node = 0; node < kronrodNodes.size(); ++node) {
        if (node > 0) {
            multiply(flows.gaps[std::min(node - 1, 6 - node)], node_, nextNode_);
            node_.swap(nextNode_);
        }
        const double work = panel.length * probe.rates(panel.start + kronrodNodes[node] * panel.length,
                                                       std::span(node_).first(rates_.size()), rates_);
        fine += kronrodWeights[node] * work;
        coarse += lobattoWeights[node] * work;
        magnitude += kronrodWeights[node] * std::abs(work);
    }
    // The rules have the degrees 5 and 9, so when they agree to eight digits the finer one has all.
    const bool rough = std::abs(fine - coarse) > 1e-8 * magnitude + 1e-16 * largestWork_;
    if (!rough || panel.depth == deepestPanel || --panelsLeft_ < 0) {
        largestWork_ = std::max(largestWork_, magnitude);
        return fine;
    }
    checkInterruption();
    const double half = panel.length / 2;
    starts_[panel.depth + 1] = start;
    const double early = workOver(probe, {panel.start, half, panel.depth + 1});
    multiply(flowsOver(half).whole, start, starts_[panel.depth + 1]);
    return early + workOver(probe, {panel.start + half, half, panel.depth + 1});
}

} // namespace oscilla
