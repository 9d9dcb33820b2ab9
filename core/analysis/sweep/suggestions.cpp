#include "core/analysis/sweep/suggestions.h"

#include "core/analysis/sweep/drive_period.h"
#include "core/analysis/sweep/model_survey.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/base/number_text.h"
#include "core/simulation/loop/loop_values.h"
#include "core/simulation/occurrence.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

double toTwoDigits(double value) {
    return parseNumber(roundedText(value, 2)).value_or(value);
}

bool lacksFrequency(const Signal& signal) {
    return signal.kind <= SignalKind::Pulse;
}

SweepAxis sliderAxis(const Setup& setup, const std::string& name) {
    const Model& model = *setup.model;
    const double value = valueOf(setup, name);
    Quantity quantity;
    if (const auto parameter = indexOf(model.parameters, name))
        quantity = model.parameters[*parameter];
    else if (const auto state = indexOf(model.states, name))
        quantity = model.states[*state];
    const double reach = value == 0 ? 1 : toTwoDigits(2 * std::abs(value));
    const bool positive =
        quantity.positive || name.ends_with(".width") || name.ends_with(".duration") || name == "loop.sample";
    double from = quantity.min.value_or(value > 0 ? 0 : -reach);
    double to = quantity.max.value_or(value < 0 ? 0 : reach);
    if (from == 0 && value > 0 &&
        to > 10 * value) // Most of so long a slider lies far from the model as it is.
        to = toTwoDigits(4 * value);
    if (positive && from <= 0)
        from = to / 20;
    return {name, from, to, 1, from > 0 && to >= 100 * from};
}

SweepAxis axisFor(const Setup& setup, const ModelSurvey& survey, const std::string& name, std::size_t count) {
    const double low = survey.slowestOmega / 4;
    const double high = survey.fastestOmega * (survey.affine ? 2 : 2.5);
    if (!isLoopValue(*setup.model, name) && (name.ends_with(".omega") || name.ends_with(".frequency"))) {
        const double unit = name.ends_with(".omega") ? 1 : fullTurn;
        return {name, toTwoDigits(low / unit), toTwoDigits(high / unit), count};
    }
    SweepAxis axis = sliderAxis(setup, name);
    axis.count = count;
    if (name == survey.frequencyName && axis.from <= 0)
        axis.from = axis.to / 20;
    if (variesShape(setup, {{axis}})) {
        axis.count = std::min<std::size_t>(count, 20);
        axis = {name, std::ceil(axis.from), std::ceil(axis.from) + static_cast<double>(axis.count - 1),
                axis.count};
    }
    return axis;
}

/// The part of a range of drive frequencies that is within an octave of the modes, if that holds the present
/// one.
SweepAxis nearResonance(const Setup& setup, const ModelSurvey& survey, SweepAxis axis) {
    const double value = valueOf(setup, axis.name);
    const double perOmega = value * drivePeriod(setup) / fullTurn;
    const double low = toTwoDigits(perOmega * survey.slowestOmega / 2);
    const double high = toTwoDigits(perOmega * survey.fastestOmega * 2);
    if (const double from = std::max(low, axis.from), to = std::min(high, axis.to);
        from < value && value < to)
        return {axis.name, from, to, axis.count};
    return axis;
}

std::string resonanceName(const Setup& setup, const ModelSurvey& survey) {
    if (survey.isDriven())
        return survey.frequencyName;
    const auto signal = std::ranges::find_if(setup.inputs, lacksFrequency);
    return signal == setup.inputs.end() ? ""
                                        : setup.model->inputs[signal - setup.inputs.begin()].name + ".omega";
}

/// A driven model is strobed. In another, the first coordinate passes its rest while the last is shown.
SweepSection poincareSection(const Setup& setup, const ModelSurvey& survey, bool periodic) {
    const Model& model = *setup.model;
    const std::size_t last = model.states.size() - 1;
    const bool paired = !model.pairs.empty();
    const StatePair shown = !paired    ? StatePair{last - std::min<std::size_t>(last, 1), last}
                            : periodic ? model.pairs.front()
                                       : model.pairs.back();
    const std::vector kept{model.states[shown.position].name, model.states[shown.velocity].name};
    if (periodic)
        return {.kept = kept};
    const std::size_t watched = paired ? model.pairs.front().position : 0;
    const double rest = std::round(survey.restingState[watched] * 1e4) / 1e4 + 0.0;
    return {SweepSection::Kind::Crossing, model.states[watched].name, rest, "", kept};
}

/// Fewer points for a large model.
std::size_t affordableCount(const Setup& setup, double wanted, double exponent) {
    const double share = std::min(1.0, 8.0 / static_cast<double>(setup.initial.size()));
    return static_cast<std::size_t>(std::max(9.0, wanted * std::pow(share, exponent)));
}

} // namespace

SweepPicture suggestPicture(const Setup& setup) {
    const ModelSurvey survey(setup);
    if (const auto events = possibleOccurrences(*setup.model);
        survey.isDriven() && !events.empty() && events[0].kind == Occurrence::Kind::Impact)
        return SweepPicture::Bifurcation;
    const bool rings = survey.isDriven() || (survey.decayRate > 0 && !setup.model->pairs.empty());
    return rings && !resonanceName(setup, survey).empty() ? SweepPicture::Resonance : SweepPicture::Curve;
}

std::vector<std::string> sweepableNames(const Setup& setup) {
    std::vector<std::string> names = valueNames(setup);
    for (std::size_t i = 0; i < setup.inputs.size(); ++i)
        if (lacksFrequency(setup.inputs[i]))
            for (const char* setting : {".frequency", ".omega"})
                names.push_back(setup.model->inputs[i].name + setting);
    return names;
}

SweepAxis suggestAxis(const Setup& setup, const std::string& name, std::size_t count) {
    return axisFor(setup, ModelSurvey(setup), name, count);
}

SweepPlan suggestPlan(const Setup& setup, SweepPicture picture) {
    using Kind = Measure::Kind;
    const Model& model = *setup.model;
    const ModelSurvey survey(setup);
    const bool periodic = !std::isnan(drivePeriod(setup));
    const std::string column = model.outputs.empty() ? model.states.front().name : model.outputs.front().name;
    const std::string& first = survey.featured.front();
    const std::string& second = survey.featured[std::min<std::size_t>(1, survey.featured.size() - 1)];
    const std::string& route = survey.amplitudeName.empty() ? first : survey.amplitudeName;
    const auto line = [&](const std::string& name, double count) {
        return std::vector{axisFor(setup, survey, name, affordableCount(setup, count, 1))};
    };
    const auto plane = [&](const std::string& across, const std::string& up, double count) {
        const std::size_t side = affordableCount(setup, count, 0.7);
        return std::vector{axisFor(setup, survey, across, side), axisFor(setup, survey, up, side)};
    };

    switch (picture) {
    case SweepPicture::Resonance: {
        const std::string name = resonanceName(setup, survey);
        return {.axes = name.empty() ? std::vector<SweepAxis>() : line(name, survey.affine ? 241 : 161),
                .measures = {{Kind::Amplitude, column}},
                .direction = survey.affine ? Direction::None : Direction::Both};
    }
    case SweepPicture::Bifurcation:
        // What a driven body does is seen best in the speed with which it leaves each impact.
        if (const auto events = possibleOccurrences(model);
            !events.empty() && events[0].kind == Occurrence::Kind::Impact)
            return {.axes = line(route, 301),
                    .section = SweepSection{SweepSection::Kind::Event,
                                            occurrenceName(model, events[0]),
                                            0,
                                            "",
                                            {model.states[model.pairs[0].velocity].name}}};
        return {.axes = line(route, 501),
                .section = periodic ? SweepSection{.kept = {column}}
                                    : SweepSection{SweepSection::Kind::Peak, column, 0, "", {column}}};
    case SweepPicture::Poincare: return {.section = poincareSection(setup, survey, periodic)};
    case SweepPicture::Lyapunov: return {line(route, 241), {{Kind::Lyapunov}}};
    case SweepPicture::Curve: return {line(first, 161), {{Kind::Amplitude, column}}};
    case SweepPicture::Map:
        return {survey.isDriven() && route != survey.frequencyName ? plane(survey.frequencyName, route, 65)
                                                                   : plane(first, second, 65),
                {{Kind::Amplitude, column}}};
    case SweepPicture::Branches:
        if (survey.isDriven())
            return {.axes = {nearResonance(setup, survey, line(survey.frequencyName, 161).front())},
                    .measures = {{Kind::Amplitude, column}},
                    .direction = survey.affine ? Direction::None : Direction::Both};
        // No branch depends on a state, which is featured where the model has no parameter.
        for (const std::string& name : indexOf(model.states, first) ? valueNames(setup) : std::vector{first})
            if (!indexOf(model.states, name))
                return {line(name, 61), {{Kind::Max, column}}};
        return {line(first, 61), {{Kind::Max, column}}};
    case SweepPicture::StabilityMap: break;
    }
    return {plane(first, second, 129), {{Kind::Stability}}};
}

SweepTimes suggestTimes(const Setup& setup, const SweepPlan& plan, bool isUnderBranches) {
    const ModelSurvey survey(setup);
    Setup driven = setup;
    addMissingDrives(driven, plan);
    const double naturalPeriod = fullTurn / survey.slowestOmega;
    double longestPeriod = naturalPeriod;
    if (!variesShape(setup, plan))
        for (const std::size_t corner : {std::size_t{0}, plan.pointCount() - 1})
            longestPeriod = std::fmax(longestPeriod, drivePeriod(setupAt(driven, plan, corner)));

    const bool lone = plan.axes.empty();
    const bool strobed = plan.section && plan.section->kind == SweepSection::Kind::Strobe;
    const double forgetting = survey.decayRate > 0 ? 7 / survey.decayRate : 0;
    double settle =
        std::clamp(forgetting, 30 * naturalPeriod, (plan.axes.size() == 2 ? 40 : 150) * naturalPeriod);
    if (isUnderBranches && plan.direction == Direction::None) // Near a bifurcation a run settles slowly.
        settle *= 10;
    if (lone && !strobed)
        settle = 0;
    const bool averages = plan.section || plan.has(Measure::Kind::Lyapunov);
    const double observed = longestPeriod * (lone ? 6000 : averages ? 100 : 4);

    const double runs = static_cast<double>(plan.pointCount() * plan.passes().size() * setup.initial.size());
    const double mostSteps = std::max(2000.0, (lone ? 1e7 : plan.axes.size() == 1 ? 2e8 : 5e8) / runs);
    const double scale = std::min(1.0, mostSteps * leadingStep(setup) / (settle + observed));
    settle = toTwoDigits(scale * settle);
    return {settle, *parseNumber(roundedText(settle + toTwoDigits(scale * observed), 6))};
}

} // namespace oscilla
