#include "core/analysis/fit/retuning.h"

#include "core/analysis/fit/levenberg_marquardt.h"
#include "core/integrators/probe.h"
#include "core/linalg/eigenvalues.h"
#include "core/simulation/compile/model_system.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

constexpr std::size_t mostStatesRetuned = 100;
constexpr std::size_t mostModesTried = 3;
/// The scattered starts of the search mend a frequency that is off by this factor with ease.
constexpr double nearFactor = 3;
constexpr double farFactor = 25;

bool isWithin(double ratio, double factor) {
    return ratio < factor && ratio > 1 / factor;
}

/// The poles at the initial state, as the free parameters are multiplied by exp(y).
class PoleTuner {
public:
    PoleTuner(const FitProblem& problem, std::span<const SignalShape> shapes, const Progress& progress)
        : problem_(problem), trial_(problem), system_(problem.setup), progress_(progress) {
        const std::vector<Unknown> unknowns = unknownsOf(problem, shapes);
        assignUnknowns(trial_, unknowns, informedStart(problem, shapes, unknowns));
        for (Unknown unknown : unknowns) {
            unknown.initial = unknown.initial != 0 ? unknown.initial : 50 * unknown.size;
            if (unknown.kind == Unknown::Kind::Parameter)
                parameters_.push_back(unknown);
        }
        start_ = logRates(std::vector<double>(parameters_.size()));
        // A pole at zero stays there.
        while (start_.size() > 1 && !(start_.back() > start_[1] - 20))
            start_.pop_back();
    }

    /// The sizes of the poles that are not zero, falling.
    std::vector<double> rates() const {
        std::vector<double> rates;
        for (std::size_t i = 1; i < start_.size(); ++i)
            rates.push_back(std::exp(start_[i]));
        return rates;
    }

    bool isDriven() const { return !system_.traits().autonomous; }

    /// Nothing if the free parameters can't bring that pole near `omega`.
    std::optional<FitProblem> tuned(std::size_t pole, double omega) {
        if (parameters_.empty())
            return std::nullopt;
        const double shift = std::log(omega) - start_[1 + pole];
        const auto residuals = [&](const std::vector<double>& y, std::span<double> misses) {
            const std::vector<double> now = logRates(y);
            for (std::size_t i = 0; i < misses.size() && !now.empty(); ++i)
                misses[i] =
                    std::isinf(start_[i]) ? 0 : (i == 1 + pole ? 1 : 0.05) * (now[i] - start_[i] - shift);
            return !now.empty() && allFinite(misses);
        };
        const auto derivative = [&](std::vector<double> y, std::span<const double> here, std::size_t i,
                                    std::span<double> column) {
            constexpr double step = 1e-4;
            y[i] += step;
            const bool exists = residuals(y, column);
            for (std::size_t row = 0; row < column.size(); ++row)
                column[row] = exists ? (column[row] - here[row]) / step : 0;
        };
        // Poles go nearly as powers of the parameters, so the first step may go all the way.
        const Descent found = levenbergMarquardt(
            {start_.size(), residuals, derivative}, std::vector<double>(parameters_.size()),
            {.iterations = 60, .tolerance = 1e-3, .firstStep = 100, .tether = 1e-3});
        const std::vector<double> reached = logRates(found.z);
        if (reached.empty() || !isWithin(std::exp(reached[1 + pole]) / omega, nearFactor))
            return std::nullopt;
        FitProblem result = problem_;
        for (std::size_t i = 0; i < parameters_.size(); ++i)
            if (std::abs(found.z[i]) > 1e-3)
                setValue(result.setup, parameters_[i].name, parameters_[i].initial * std::exp(found.z[i]));
        return result;
    }

private:
    /// Logarithms of the damping, which is the sum of the poles, and then of the poles' sizes, falling.
    std::vector<double> logRates(const std::vector<double>& y) {
        progress_.check();
        try {
            for (std::size_t i = 0; i < y.size(); ++i)
                setValue(trial_.setup, parameters_[i].name, parameters_[i].initial * std::exp(y[i]));
            system_.update(trial_.setup);
            const Matrix jacobian =
                system_.denseJacobian(0, system_.withBlockStates(initialState(trial_.setup)));
            if (!allFinite(jacobian.values()))
                return {};
            double trace = 0;
            for (std::size_t i = 0; i < jacobian.rows(); ++i)
                trace += jacobian(i, i);
            std::vector<double> logs{std::log(std::abs(trace))};
            for (const Complex pole : eigenvalues(jacobian))
                logs.push_back(std::log(std::abs(pole)));
            std::sort(logs.begin() + 1, logs.end(), std::greater());
            return logs;
        } catch (const InputError&) {
            return {};
        } catch (const MathError&) {
            return {};
        }
    }

    const FitProblem& problem_;
    FitProblem trial_;
    ModelSystem system_;
    const Progress& progress_;
    std::vector<Unknown> parameters_;
    std::vector<double> start_;
};

/// A free frequency of a signal shows in no pole, so it is set to the data's. False if none was far from it.
bool retuneSignals(FitProblem& problem, double omega) {
    bool changed = false;
    for (const std::string& name : problem.free) {
        const double wanted = name.ends_with(".omega") ? omega : omega / (2 * std::numbers::pi);
        if ((name.ends_with(".omega") || name.ends_with(".frequency")) &&
            !isWithin(valueOf(problem.setup, name) / wanted, nearFactor)) {
            setValue(problem.setup, name, wanted);
            changed = true;
        }
    }
    return changed;
}

} // namespace

std::vector<FitProblem> retunedProblems(const FitProblem& problem, std::span<const SignalShape> shapes,
                                        const Progress& progress) {
    const double omega = shapes.front().omega;
    if (problem.setup.model->states.size() > mostStatesRetuned || !std::isnormal(omega))
        return {problem};
    PoleTuner tuner(problem, shapes, progress);
    const std::vector<double> rates = tuner.rates();
    std::vector<FitProblem> problems;
    double lastRate = 0;
    // The slowest mode comes first, since it is mostly the one that moves most.
    for (std::size_t pole = rates.size(); pole-- > 0 && problems.size() < mostModesTried;) {
        if (rates[pole] < nearFactor * lastRate)
            continue;
        lastRate = rates[pole];
        if (auto tuned = isWithin(lastRate / omega, nearFactor) ? std::nullopt : tuner.tuned(pole, omega)) {
            retuneSignals(*tuned, omega);
            problems.push_back(std::move(*tuned));
        }
    }
    const bool near =
        std::ranges::any_of(rates, [&](double rate) { return isWithin(rate / omega, farFactor); });
    const bool tooFast = !near && !problems.empty() && rates.back() > omega && !tuner.isDriven();
    if (FitProblem driven = problem; retuneSignals(driven, omega))
        problems.insert(near ? problems.begin() : problems.end(), driven);
    if (!tooFast)
        problems.insert(near ? problems.begin() : problems.end(), problem);
    return problems;
}

} // namespace oscilla
