#include "core/analysis/linear/response/frequency_response.h"

#include "core/base/bisection.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

/// d(log gain)/dω.
double gainSlope(const TransferFunction& response, double omega) {
    const auto sumOver = [&](std::span<const Complex> roots) {
        double sum = 0;
        for (const Complex root : roots)
            sum += (omega - root.imag()) / std::norm(Complex(0, omega) - root);
        return sum;
    };
    return sumOver(response.zeros()) - sumOver(response.poles());
}

} // namespace

std::vector<double> frequencyGrid(const TransferFunction& response) {
    constexpr int evenCount = 300;
    std::vector<Complex> roots = response.poles();
    roots.insert(roots.end(), response.zeros().begin(), response.zeros().end());
    std::erase_if(roots, [](Complex root) { return root == 0.0 || root.imag() < 0; });
    double low = -1;
    double high = 1;
    if (!roots.empty()) {
        const auto [slowest, fastest] =
            std::ranges::minmax(roots, {}, [](Complex root) { return std::abs(root); });
        low = std::round(std::log10(std::abs(slowest)) - 1);
        high = std::round(std::log10(std::abs(fastest)) + 1);
    }

    std::vector<double> grid;
    for (int i = 0; i <= evenCount; ++i)
        grid.push_back(std::pow(10.0, low + (high - low) * i / evenCount));
    for (const Complex root : roots) {
        const double width = std::max(std::abs(root.real()), 1e-3 * root.imag());
        for (double offset = width / 8; offset < 0.05 * root.imag(); offset *= 1.6)
            grid.insert(grid.end(), {root.imag() - offset, root.imag() + offset});
        if (root.real() != 0 && width < 0.4 * root.imag())
            grid.push_back(root.imag());
    }
    std::ranges::sort(grid);
    grid.erase(std::unique(grid.begin(), grid.end()), grid.end());
    return grid;
}

std::vector<FrequencyPoint> resonancesOf(const TransferFunction& response) {
    // Real poles can make a broad hump, but nothing resonates there.
    if (std::ranges::none_of(response.poles(), [](Complex pole) { return pole.imag() != 0; }))
        return {};
    std::vector<FrequencyPoint> peaks;
    for (const Complex pole : response.poles())
        if (pole.real() == 0 && pole.imag() > 0 && (peaks.empty() || peaks.back().omega != pole.imag()))
            peaks.push_back(response.at(pole.imag()));
    const std::vector<FrequencyPoint> undamped = peaks;

    const std::vector<double> grid = frequencyGrid(response);
    const auto rises = [&](double omega) { return gainSlope(response, omega) * omega > 1e-12; };
    bool rose = false;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (!std::exchange(rose, rises(grid[i])) || rose)
            continue;
        const double below = grid[i - 1];
        const double above = grid[i];
        if (std::ranges::any_of(undamped,
                                [&](const auto& peak) { return peak.omega >= below && peak.omega <= above; }))
            continue;
        const auto isPastPeak = [&](double omega) { return !(gainSlope(response, omega) > 0); };
        peaks.push_back(response.at(bisected({below, above}, 52, isPastPeak).before));
    }
    std::ranges::sort(peaks, {}, &FrequencyPoint::omega);
    return peaks;
}

} // namespace oscilla
