#pragma once

#include "core/analysis/linear/linearisation.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {

/// One input to one output: x' = A x + b u and y = c x + d u.
struct Channel {
    Matrix a;
    std::vector<double> b;
    std::vector<double> c;
    double d = 0;
    std::vector<double> dOfRates{}; ///< What y takes of u', u'' and so on. The last is not 0.
};

/// What a response can be taken to: the outputs, then the states that are not outputs.
std::vector<Quantity> responseTargets(const Model& model);

/// C, with a further row for each state among the targets.
Matrix targetMatrix(const Model& model, const Linearisation& linearisation);

/// Throws InputError for a model that has no inputs, and so no responses.
void requireInputs(const Model& model);

/// The amplitudes x of the steady motion under the input e^(iωt): (iω - A) x = b. Nothing on a pole.
std::optional<std::vector<Complex>> harmonicState(const Matrix& a, std::span<const double> b, double omega);

/// A column of B and a position in responseTargets().
struct ChannelChoice {
    std::size_t input = 0;
    std::size_t target = 0;

    bool operator==(const ChannelChoice&) const = default;
};

/// By name; the first input and output by default. Throws InputError for an unknown name or no inputs.
ChannelChoice chooseChannel(const Model& model, const std::optional<std::string>& from,
                            const std::optional<std::string>& to);

/// Balanced, and without the states that lie on no path from the input to the output.
Channel reducedChannel(const Channel& whole);
Channel channelOf(const Model& model, const Linearisation& linearisation, ChannelChoice choice);

struct FrequencyPoint {
    double omega = 0;
    double gain = 0;  ///< A plain ratio; infinite on an undamped pole.
    double phase = 0; ///< In degrees.
};

/// G(s) = k Π(s - zero) / Π(s - pole), with the poles and zeros that cancel taken out.
class TransferFunction {
public:
    explicit TransferFunction(Channel channel);

    const Channel& channel() const { return channel_; }
    const std::vector<Complex>& poles() const { return poles_; }
    const std::vector<Complex>& zeros() const { return zeros_; }
    /// Whether the input does not reach the output at all.
    bool isZero() const { return std::isinf(logFactor_); }
    /// G(0), with its sign; infinite where the output integrates the input.
    double staticGain() const;

    /// From the poles and zeros, in O(n). The phase depends on no grid: it starts at 0, or at -180 for a
    /// negative gain, less 90 for each integrator, and each root then turns it continuously. An undamped
    /// pole or zero counts as lightly damped.
    FrequencyPoint at(double omega) const;
    /// The same turn of the phase, with the digits of a direct solution of (iω - A) x = b.
    FrequencyPoint solvedAt(double omega) const;

private:
    Channel channel_;
    std::vector<Complex> poles_;
    std::vector<Complex> zeros_;
    double logFactor_ = 0; ///< log |k|: for a long chain k itself would overflow.
    bool startsNegative_ = false;
};

} // namespace oscilla
