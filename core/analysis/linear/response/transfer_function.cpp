#include "core/analysis/linear/response/transfer_function.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/response/solved_response.h"
#include "core/analysis/linear/response/zeros.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/linalg/balancing.h"
#include "core/linalg/complex_matrix.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>

namespace oscilla {
namespace {

constexpr double degreesPerRadian = 180 / std::numbers::pi;

std::vector<std::size_t> nonZeroIndices(std::span<const double> values) {
    std::vector<std::size_t> indices = indexRange(0, values.size());
    std::erase_if(indices, [&](std::size_t i) { return values[i] == 0; });
    return indices;
}

/// The angle of the factor 1 - iω/root, which never wraps; of iω itself for a root at 0.
double factorAngle(Complex root, double omega) {
    if (root == 0.0)
        return 90;
    const double size = std::abs(root);
    return degreesPerRadian *
           std::atan2(0.0 - omega * (root.real() / size), size - omega * (root.imag() / size));
}

/// A zero cancels a pole that is much nearer to it than the imaginary axis is, so that no response can tell.
void cancelCommonRoots(std::vector<Complex>& zeros, std::vector<Complex>& poles) {
    std::vector<Complex> kept;
    for (const Complex zero : zeros) {
        const auto pole = std::ranges::min_element(poles, {}, [&](Complex p) { return std::norm(p - zero); });
        if (pole != poles.end() &&
            std::abs(*pole - zero) <= 1e-9 * std::abs(zero.real()) + 1e-12 * std::abs(zero))
            poles.erase(pole);
        else
            kept.push_back(zero);
    }
    zeros = std::move(kept);
}

} // namespace

std::vector<Quantity> responseTargets(const Model& model) {
    std::vector<Quantity> targets(model.outputs.begin(), model.outputs.end());
    for (const State& state : model.states)
        if (!indexOf(model.outputs, state.name))
            targets.push_back(state);
    return targets;
}

Matrix targetMatrix(const Model& model, const Linearisation& linearisation) {
    const std::vector<Quantity> targets = responseTargets(model);
    Matrix c(targets.size(), model.states.size());
    placeBlock(c, 0, 0, linearisation.c);
    for (std::size_t row = model.outputs.size(); row < targets.size(); ++row)
        c(row, *indexOf(model.states, targets[row].name)) = 1;
    return c;
}

void requireInputs(const Model& model) {
    if (model.inputs.empty())
        throw InputError("this model has no inputs, so it has no response to one");
}

std::optional<std::vector<Complex>> harmonicState(const Matrix& a, std::span<const double> b, double omega) {
    ComplexMatrix system = toComplex(-1.0 * a);
    for (std::size_t i = 0; i < system.size(); ++i)
        system[i][i] += Complex(0, omega);
    const auto solution = solveComplex(std::move(system), toComplex(columnMatrix(b)));
    if (!solution)
        return std::nullopt;
    return listOf(*solution, [](const std::vector<Complex>& row) { return row.front(); });
}

ChannelChoice chooseChannel(const Model& model, const std::optional<std::string>& from,
                            const std::optional<std::string>& to) {
    requireInputs(model);
    const auto find = [](const auto& items, const std::optional<std::string>& name, const std::string& field,
                         const std::string& kind) -> std::size_t {
        if (!name)
            return 0;
        if (const auto index = indexOf(items, *name))
            return *index;
        throw InputError({field}, "there is no " + kind + " " + inQuotes(*name),
                         suggestName(*name, namesOf(items)));
    };
    return {find(model.inputs, from, "‹from›", "input"),
            find(responseTargets(model), to, "‹to›", "output or state")};
}

Channel reducedChannel(const Channel& whole) {
    const std::vector<bool> driven = reachableIndices(whole.a, nonZeroIndices(whole.b));
    const std::vector<bool> seen = reachableIndices(transposed(whole.a), nonZeroIndices(whole.c));
    std::vector<std::size_t> states = indexRange(0, whole.b.size());
    std::erase_if(states, [&](std::size_t i) { return !driven[i] || !seen[i]; });
    const Matrix a = submatrix(whole.a, states, states);
    const std::vector<double> scales = balancingScales(a);
    Channel channel{.a = rescaled(a, scales), .d = whole.d, .dOfRates = whole.dOfRates};
    for (std::size_t i = 0; i < states.size(); ++i) {
        channel.b.push_back(whole.b[states[i]] / scales[i]);
        channel.c.push_back(whole.c[states[i]] * scales[i]);
    }
    return channel;
}

Channel channelOf(const Model& model, const Linearisation& linearisation, ChannelChoice choice) {
    Channel whole{.a = linearisation.a};
    whole.b = columnOf(linearisation.b, choice.input);
    whole.c = rowsOf(targetMatrix(model, linearisation))[choice.target];
    std::vector<double>& direct = whole.dOfRates;
    if (choice.target < model.outputs.size()) {
        whole.d = linearisation.d(choice.target, choice.input);
        direct =
            listOf(linearisation.dOfRates, [&](const Matrix& d) { return d(choice.target, choice.input); });
    } else if (!linearisation.shifts.empty()) {
        const std::size_t state = nonZeroIndices(whole.c).front();
        direct =
            listOf(linearisation.shifts, [&](const Matrix& shift) { return shift(state, choice.input); });
        whole.d = direct.front();
        direct.erase(direct.begin());
    }
    while (!direct.empty() && direct.back() == 0)
        direct.pop_back();
    return reducedChannel(whole);
}

TransferFunction::TransferFunction(Channel channel) : channel_(std::move(channel)) {
    Numerator numerator = numeratorOf(channel_);
    logFactor_ = numerator.logFactor;
    if (isZero())
        return;
    zeros_ = std::move(numerator.zeros);
    poles_ = polesOf(channel_.a);
    // At low frequency each real root to the right of 0 gives its factor a negative sign.
    const auto positive = [](Complex root) { return root.imag() == 0 && root.real() > 0; };
    const auto signChanges =
        std::ranges::count_if(zeros_, positive) + std::ranges::count_if(poles_, positive);
    startsNegative_ = numerator.negative != (signChanges % 2 == 1);
    cancelCommonRoots(zeros_, poles_);
}

double TransferFunction::staticGain() const {
    return startsNegative_ ? 0.0 - solvedAt(0).gain : solvedAt(0).gain;
}

FrequencyPoint TransferFunction::at(double omega) const {
    double logGain = logFactor_;
    double phase = startsNegative_ ? -180 : 0;
    for (const Complex zero : zeros_) {
        logGain += std::log(std::abs(Complex(0, omega) - zero));
        phase += factorAngle(zero, omega);
    }
    for (const Complex pole : poles_) {
        logGain -= std::log(std::abs(Complex(0, omega) - pole));
        phase -= factorAngle(pole, omega);
    }
    return {omega, std::exp(logGain), phase};
}

FrequencyPoint TransferFunction::solvedAt(double omega) const {
    const FrequencyPoint factored = at(omega);
    const auto state = harmonicState(channel_.a, channel_.b, omega);
    return state ? pointFromState(channel_, *state, factored).value_or(factored) : factored;
}

} // namespace oscilla
