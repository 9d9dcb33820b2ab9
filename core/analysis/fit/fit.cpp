#include "core/analysis/fit/fit.h"

#include "core/analysis/fit/basin_search.h"
#include "core/analysis/fit/retuning.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/simulation/compile/block.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace oscilla {
namespace {

constexpr std::size_t mostUnknowns = 40;
constexpr double finalTolerance = 1e-11;
/// More samples than this change the curvature of the misfit, and so the errors, by less than a per cent.
constexpr std::size_t samplesForCurvature = 40'000;
constexpr DescentOptions finalDescent{
    .iterations = 200, .tolerance = 1e-10, .firstStep = 0.3, .tether = 1e-7};

struct ResidualSummary {
    std::vector<double> rms;         ///< One a match, in the units of its data.
    std::vector<double> correlation; ///< Of each residual with the next.
};

/// What to try after a bad fit. `otherwise` starts in lower case.
std::string adviceOn(const FitProblem& problem, std::string otherwise) {
    const auto input = suspectInput(problem);
    if (!input) {
        otherwise[0] = static_cast<char>(std::toupper(otherwise[0]));
        return otherwise;
    }
    const std::string& name = problem.setup.model->inputs[*input].name;
    return "The input " + name + " = " + signalText(problem.setup.inputs[*input]) +
           " drives the model; set it to 0 (‹input› " + name +
           "=0) if nothing drove the recorded motion. If something did, " + otherwise;
}

[[noreturn]] void failToFit(const Misfit& misfit) {
    const auto& failure = misfit.failure();
    throw MathError("the fit failed, since the model does not reach the end of the data" +
                    (failure ? ": at t = " + roundedText(failure->time) + ", " + failure->cause : "") + ". " +
                    adviceOn(misfit.problem(), "start from other values, or crop the data."));
}

ResidualSummary summariseResiduals(Misfit& misfit, const Coordinates& z) {
    std::vector<double> all(misfit.residualCount());
    if (!misfit.residuals(z, all))
        failToFit(misfit);
    ResidualSummary summary;
    auto first = all.begin();
    for (const Selection& selection : misfit.selections()) {
        const auto end = first + std::ssize(selection.times);
        const double squares = std::inner_product(first, end, first, 0.0);
        summary.rms.push_back(selection.scatter * std::sqrt(squares * static_cast<double>(all.size()) /
                                                            static_cast<double>(selection.times.size())));
        summary.correlation.push_back(std::inner_product(first + 1, end, first, 0.0) / squares);
        first = end;
    }
    return summary;
}

/// Weights each match by the inverse of its own scatter, and keeps the sum's scale, which the tether is for.
std::vector<Selection> weighted(std::vector<Selection> selections, const Misfit& misfit,
                                const std::vector<double>& rms) {
    const auto share = [&](std::size_t i) { return std::max(rms[i] / misfit.shapes()[i].spread, 1e-6); };
    double largest = 0;
    for (std::size_t i = 0; i < rms.size(); ++i)
        largest = std::max(largest, share(i));
    for (std::size_t i = 0; i < rms.size(); ++i)
        selections[i].scatter = misfit.shapes()[i].spread * share(i) / largest;
    return selections;
}

bool fitsAsWell(double sum, const Descent& best) {
    return sum <= best.sum * (1 + 1e-6) + 1e-16;
}

double givenValue(const Unknown& unknown, const Setup& given) {
    return unknown.kind == Unknown::Kind::Parameter ? valueOf(given, unknown.name) : unknown.initial;
}

/// Where many points fit alike, the search ends at any. This takes the one at which the first of the values
/// involved is as the user had it, if scaling them gets there.
Descent nearestEquivalent(Misfit& misfit, const Descent& best, const Coordinates& direction,
                          const Setup& given) {
    const std::vector<Unknown>& unknowns = misfit.unknowns();
    const auto growth = [&](std::size_t i) {
        return direction[i] * unknowns[i].slopeAt(best.z[i]) / unknowns[i].valueAt(best.z[i]);
    };
    const std::size_t kept =
        std::ranges::find_if(direction, [](double part) { return part != 0; }) - direction.begin();
    const double wanted = givenValue(unknowns[kept], given);
    const double way = std::log(wanted / unknowns[kept].valueAt(best.z[kept])) / growth(kept);
    Coordinates z = best.z;
    for (std::size_t i = 0; i < z.size(); ++i)
        if (direction[i] != 0)
            z[i] = unknowns[i].coordinateOf(unknowns[i].valueAt(z[i]) * std::exp(way * growth(i)));
    const Descent moved = misfit.descend(z, finalDescent, kept);
    return moved.converged && fitsAsWell(moved.sum, best) ? moved : best;
}

/// The search may leave a value without effect anywhere. This puts it back where the user had it.
void restoreIdleValues(Misfit& misfit, Descent& best, const Uncertainty& uncertainty, const Setup& given) {
    for (std::size_t i = 0; i < best.z.size(); ++i) {
        Coordinates z = best.z;
        z[i] = misfit.unknowns()[i].coordinateOf(givenValue(misfit.unknowns()[i], given));
        if (std::isinf(uncertainty.variances[i]) && fitsAsWell(misfit.sum(z), best))
            best.z = z;
    }
}

void warnOfResiduals(const Misfit& misfit, const ResidualSummary& summary, FitResult& result) {
    for (std::size_t i = 0; i < summary.rms.size(); ++i) {
        const Samples& samples = *misfit.problem().matches[i].samples;
        const double left = std::pow(summary.rms[i] / misfit.shapes()[i].spread, 2);
        const double chance = 3 / std::sqrt(static_cast<double>(samples.times.size()));
        const bool patterned = summary.correlation[i] > std::max(0.5, chance) && left > 1e-10;
        const bool isPoor = left > (patterned ? 0.05 : 0.5);
        result.isPoor = result.isPoor || isPoor;
        if (isPoor)
            result.warnings.push_back(
                "The model does not describe " + inQuotes(samples.name) + ": it explains " +
                std::to_string(std::lround(100 * std::max(0.0, 1 - left))) + " % of the variance. " +
                adviceOn(result.fitted, "a crop, a free initial state or a free offset may help."));
        else if (patterned)
            result.warnings.push_back("The residuals of " + inQuotes(samples.name) +
                                      " follow a pattern that the model lacks, so the errors are too small.");
    }
}

/// Data in a unit that could not be converted gives the motion in that unit, and not in the model's.
std::string fittedUnit(const Unknown& unknown, const FitProblem& problem) {
    for (const Match& match : problem.matches) {
        if (!match.unconverted || unknown.kind != Unknown::Kind::InitialState)
            continue;
        const std::string own = unitOfExpression(*problem.setup.model, match.expression);
        const std::size_t length = own.size();
        return unknown.unit.starts_with(own) && length > 0 ? match.samples->unit + unknown.unit.substr(length)
                                                           : "";
    }
    return unknown.unit;
}

void checkPosed(std::size_t count, std::size_t sampleCount) {
    if (count == 0)
        throw InputError({"‹free›"}, "nothing is free to be fitted",
                         "Name parameters or states, as in k,c,x.");
    if (count > mostUnknowns)
        throw InputError({"‹free›"},
                         "at most " + std::to_string(mostUnknowns) + " values can be fitted at once");
    if (sampleCount <= count)
        throw InputError({"‹free›"}, std::to_string(sampleCount) + " samples are too few to fit " +
                                         std::to_string(count) + " values");
}

struct Basin {
    std::unique_ptr<Misfit> misfit;
    std::optional<Descent> best;
};

/// Searches from one tuning of the model after another, until little but the noise is left.
Basin bestBasin(const FitProblem& problem, const std::vector<SignalShape>& shapes, const Progress& progress) {
    double noise = 0;
    for (const SignalShape& shape : shapes)
        noise = std::max(noise, std::min(0.3, 1.2 * std::pow(shape.noise / shape.spread, 2)));
    const std::vector<FitProblem> tunings = retunedProblems(problem, shapes, progress);
    const auto count = static_cast<double>(tunings.size());
    Basin basin;
    for (double done = 0; const FitProblem& tuning : tunings) {
        auto misfit = std::make_unique<Misfit>(tuning, shapes, progress);
        const auto found = findBasin(*misfit, progress.part(done / count, (done + 1) / count));
        if (!basin.best || (found && found->sum < 0.999 * basin.best->sum))
            basin = {std::move(misfit), found};
        if (basin.best && basin.best->sum < 1e-3 + noise)
            break;
        ++done;
    }
    return basin;
}

std::vector<FittedValue> fittedValues(const FitProblem& problem, const std::vector<Unknown>& unknowns,
                                      const Descent& best, const Uncertainty& uncertainty,
                                      std::size_t sampleCount) {
    // The covariance is s² (JᵀJ)⁻¹. Both the sum and JᵀJ are means here, so the count of samples enters once.
    const double scatter = best.sum / static_cast<double>(sampleCount - unknowns.size());
    std::vector<FittedValue> values;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        const Unknown& unknown = unknowns[i];
        const double variance = uncertainty.variances[i];
        values.push_back(
            {unknown.name, fittedUnit(unknown, problem), unknown.valueAt(best.z[i]),
             std::isinf(variance) ? variance : unknown.slopeAt(best.z[i]) * std::sqrt(scatter * variance),
             unknown.kind == Unknown::Kind::Parameter || unknown.kind == Unknown::Kind::InitialState});
    }
    return values;
}

double pooledRms(const Misfit& misfit, const ResidualSummary& summary, std::size_t sampleCount) {
    double squares = 0;
    for (std::size_t i = 0; i < summary.rms.size(); ++i)
        squares += summary.rms[i] * summary.rms[i] * static_cast<double>(misfit.selections()[i].times.size());
    return std::sqrt(squares / static_cast<double>(sampleCount));
}

} // namespace

std::optional<std::size_t> suspectInput(const FitProblem& problem) {
    const Setup& setup = problem.setup;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        const auto isItsSetting = [&](const std::string& name) {
            return name.starts_with(setup.model->inputs[i].name + '.');
        };
        if (setup.inputs[i].kind != SignalKind::Recording && signalText(setup.inputs[i]) != "0" &&
            !feedbackRow(setup, i) && std::ranges::none_of(problem.free, isItsSetting))
            return i;
    }
    return std::nullopt;
}

FitResult fitModel(const FitProblem& problem, const Progress& progress) {
    FitResult result{problem};
    for (const Match& match : problem.matches)
        result.sampleCount += match.samples->times.size();
    const std::vector<SignalShape> shapes = shapesOf(problem);
    checkPosed(unknownsOf(problem, shapes).size(), result.sampleCount);
    const Basin basin = bestBasin(problem, shapes, progress.part(0, 0.7));
    Misfit& misfit = *basin.misfit;
    const std::vector<Unknown>& unknowns = misfit.unknowns();
    if (!basin.best)
        failToFit(misfit);
    misfit.select(misfit.evenSelections(samplesForCurvature), finalTolerance);
    Descent best = misfit.descend(basin.best->z, finalDescent);
    progress.update(0.8);
    const std::vector<double> scatters = summariseResiduals(misfit, best.z).rms;
    if (problem.matches.size() > 1) {
        misfit.select(weighted(misfit.selections(), misfit, scatters), finalTolerance);
        best = misfit.descend(best.z, finalDescent);
    }
    constexpr double negligible = 1e-7;
    Uncertainty uncertainty = uncertaintyOf(misfit.jacobian(best.z), negligible, unknowns, best.z);
    if (uncertainty.flatDirections.size() == 1) {
        best = nearestEquivalent(misfit, best, uncertainty.flatDirections.front(), problem.setup);
        uncertainty = uncertaintyOf(misfit.jacobian(best.z), negligible, unknowns, best.z);
    }
    progress.update(0.85);
    if (misfit.residualCount() < result.sampleCount) {
        misfit.select(weighted(misfit.evenSelections(result.sampleCount), misfit, scatters), finalTolerance);
        DescentOptions lastSteps = finalDescent;
        lastSteps.tolerance =
            1 / static_cast<double>(result.sampleCount); // A step within one standard error.
        best = misfit.descend(best.z, lastSteps);
    }
    restoreIdleValues(misfit, best, uncertainty, problem.setup);
    const ResidualSummary summary = summariseResiduals(misfit, best.z);
    if (!best.converged)
        throw MathError("the fit did not settle in " + std::to_string(finalDescent.iterations) + " steps. " +
                        adviceOn(problem, "free fewer values, or start closer."));

    assignUnknowns(result.fitted, unknowns, best.z);
    result.values = fittedValues(problem, unknowns, best, uncertainty, result.sampleCount);
    result.matchRms = summary.rms;
    result.rms = pooledRms(misfit, summary, result.sampleCount);
    warnOfResiduals(misfit, summary, result);
    result.warnings.insert(result.warnings.end(), uncertainty.warnings.begin(), uncertainty.warnings.end());
    return result;
}

std::pair<std::string, std::string> valueAndErrorText(const FittedValue& fitted) {
    if (std::isinf(fitted.error))
        return {roundedText(fitted.value), "unknown"};
    const auto decade = [](double value) { return std::floor(std::log10(std::abs(value) + 1e-300)); };
    if (const double decimals = 1 - decade(fitted.error);
        decimals >= 0 && decimals <= 7 && decade(fitted.value) < 9) {
        const auto fixed = [decimals](double value) {
            std::array<char, 32> text;
            return std::string(text.data(),
                               std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed,
                                             static_cast<int>(decimals))
                                   .ptr);
        };
        return {fixed(fitted.value), fixed(fitted.error)};
    }
    const double digits = std::clamp(decade(fitted.value) - decade(fitted.error) + 2, 1.0, 10.0);
    return {roundedText(fitted.value, static_cast<int>(digits)), roundedText(fitted.error, 2)};
}

} // namespace oscilla
