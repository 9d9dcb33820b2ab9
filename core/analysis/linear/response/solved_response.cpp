#include "core/analysis/linear/response/solved_response.h"

#include "core/integrators/band_order.h"
#include "core/linalg/banded_lu.h"
#include "core/linalg/matrix_parts.h"

#include <numbers>

namespace oscilla {
namespace {

constexpr std::size_t fewestBandedStates = 40;

/// Solves (iω - A) x = b in a band, as a real system in which each real part is next to its imaginary one.
class BandedChannel {
public:
    /// A chain's states only need another order. Any other matrix is turned to Schur's form.
    explicit BandedChannel(const Channel& channel) : channel_(channel) {
        notePattern();
        order_ = bandOrder(structure_);
        if (8 * (order_.lower + order_.upper) <= size())
            return;
        const RealSchurForm schur = realSchurForm(channel.a);
        const Matrix back = transposed(schur.u);
        channel_.a = schur.t;
        channel_.b = back * channel.b;
        channel_.c = back * channel.c;
        order_ = {indexRange(0, size()), 1, size() - 1};
        isTurned_ = true;
        notePattern();
    }

    /// If so, the rounding of the largest amplitudes may swamp a small one.
    bool isTurned() const { return isTurned_; }

    std::optional<FrequencyPoint> solved(FrequencyPoint factored) {
        const auto place = [this](std::size_t state) { return 2 * order_.rank[state]; };
        factors_.reset(2 * size(), 2 * order_.lower + 1, 2 * order_.upper + 1);
        for (const auto [row, column] : structure_.pattern)
            for (const std::size_t part : {0, 1})
                factors_(place(row) + part, place(column) + part) = -channel_.a(row, column);
        std::vector<double> parts(2 * size());
        for (std::size_t i = 0; i < size(); ++i) {
            factors_(place(i), place(i) + 1) = -factored.omega;
            factors_(place(i) + 1, place(i)) = factored.omega;
            parts[place(i)] = channel_.b[i];
        }
        if (!factors_.factor())
            return std::nullopt;
        factors_.solve(parts);
        std::vector<Complex> state;
        for (std::size_t i = 0; i < size(); ++i)
            state.emplace_back(parts[place(i)], parts[place(i) + 1]);
        return pointFromState(channel_, state, factored);
    }

private:
    std::size_t size() const { return channel_.b.size(); }

    void notePattern() {
        structure_ = {size()};
        for (std::size_t row = 0; row < size(); ++row)
            for (std::size_t column = isTurned_ && row > 0 ? row - 1 : 0; column < size(); ++column)
                if (channel_.a(row, column) != 0)
                    structure_.pattern.push_back({row, column});
    }

    Channel channel_;
    Structure structure_;
    BandOrder order_;
    BandedLu factors_;
    bool isTurned_ = false;
};

} // namespace

std::optional<FrequencyPoint> pointFromState(const Channel& channel, std::span<const Complex> state,
                                             FrequencyPoint factored) {
    Complex response = channel.d;
    for (Complex power = 1; const double direct : channel.dOfRates)
        response += direct * (power *= Complex(0, factored.omega));
    for (std::size_t i = 0; i < state.size(); ++i)
        response += channel.c[i] * state[i];
    // On a root, and on a pole that has cancelled, the solution is rounding.
    if (!(std::abs(std::abs(response) / factored.gain - 1) < 0.5))
        return std::nullopt;
    const double angle = 180 / std::numbers::pi * std::arg(response);
    return FrequencyPoint{factored.omega, std::abs(response),
                          angle + 360 * std::round((factored.phase - angle) / 360) + 0.0};
}

std::vector<FrequencyPoint> solvedResponse(const TransferFunction& response, std::span<const double> omegas,
                                           const Progress& progress) {
    std::optional<BandedChannel> banded;
    if (response.channel().b.size() >= fewestBandedStates && omegas.size() > 10)
        banded.emplace(response.channel());
    std::vector<FrequencyPoint> points;
    for (const double omega : omegas) {
        progress.update(static_cast<double>(points.size()) / static_cast<double>(omegas.size()));
        const FrequencyPoint factored = response.at(omega);
        const std::optional<FrequencyPoint> point = banded ? banded->solved(factored) : std::nullopt;
        // A turned channel is believed only where the poles and zeros give its digits too.
        const bool isSettled =
            banded && (!banded->isTurned() || (point && std::abs(point->gain / factored.gain - 1) < 1e-9 &&
                                               std::abs(point->phase - factored.phase) < 1e-7));
        points.push_back(isSettled ? point.value_or(factored) : response.solvedAt(omega));
    }
    return points;
}

} // namespace oscilla
