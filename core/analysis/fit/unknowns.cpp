#include "core/analysis/fit/unknowns.h"

#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

Unknown modelUnknown(const FitProblem& problem, const std::string& name, double motionSize) {
    const Place place{"‹free›"};
    const Model& model = *problem.setup.model;
    Unknown unknown{name};
    unknown.initial = valueOf(problem.setup, name, place);
    const Quantity* quantity = nullptr;
    if (const auto parameter = indexOf(model.parameters, name)) {
        if (model.parameters[*parameter].structural)
            throw InputError(place, inQuotes(name) + " shapes the equations, so it can't be fitted");
        quantity = &model.parameters[*parameter];
    } else if (const auto state = indexOf(model.states, name)) {
        quantity = &model.states[*state];
        unknown.kind = Unknown::Kind::InitialState;
    }
    for (const SignalSetting& setting : allSignalSettings())
        if (name.ends_with('.' + std::string(setting.name))) {
            unknown.positive = setting.positive && unknown.initial > 0;
            unknown.unit = setting.unit == "1" ? "" : setting.unit;
        }
    double typical = unknown.initial != 0 ? std::abs(unknown.initial) : 1;
    if (quantity) {
        unknown.unit = quantity->unit;
        unknown.positive = quantity->positive;
        unknown.likelyPositive = quantity->min.value_or(-1) >= 0;
        if (unknown.initial == 0 && quantity->max.value_or(0) > 0)
            typical = *quantity->max / 10;
    }
    unknown.size = unknown.kind == Unknown::Kind::InitialState ? motionSize : typical / 50;
    return unknown;
}

} // namespace

double Unknown::valueAt(double z) const {
    return kind == Kind::Offset ? centre + size * z : positive ? std::exp(z) : size * std::sinh(z);
}

double Unknown::coordinateOf(double value) const {
    return kind == Kind::Offset ? (value - centre) / size
           : positive           ? std::log(value)
                                : std::asinh(value / size);
}

double Unknown::slopeAt(double z) const {
    return kind == Kind::Offset ? size : positive ? std::exp(z) : size * std::cosh(z);
}

std::vector<Unknown> unknownsOf(const FitProblem& problem, std::span<const SignalShape> shapes) {
    std::vector<Unknown> unknowns;
    const double motionSize = shapes.front().spread / std::abs(problem.matches.front().scale);
    for (const std::string& typed : problem.free)
        if (const std::string name = plainName(typed); !indexOf(unknowns, name))
            unknowns.push_back(modelUnknown(problem, name, motionSize));

    for (std::size_t i = 0; i < problem.matches.size(); ++i) {
        const Match& match = problem.matches[i];
        const bool repeated = std::ranges::count(problem.matches, match.expression, &Match::expression) > 1;
        const std::string of = ':' + match.expression + (repeated ? ':' + std::to_string(i + 1) : "");
        if (match.freeOffset)
            unknowns.push_back({.name = "offset" + of,
                                .unit = match.samples->unit,
                                .kind = Unknown::Kind::Offset,
                                .match = i,
                                .initial = match.offset,
                                .size = shapes[i].spread,
                                .centre = shapes[i].mean});
        if (match.freeScale)
            unknowns.push_back({.name = "scale" + of,
                                .kind = Unknown::Kind::Scale,
                                .match = i,
                                .initial = match.scale,
                                .size = std::abs(match.scale) / 10});
    }
    return unknowns;
}

Coordinates informedStart(const FitProblem& problem, std::span<const SignalShape> shapes,
                          std::span<const Unknown> unknowns) {
    Coordinates z;
    for (const Unknown& unknown : unknowns) {
        z.push_back(unknown.kind == Unknown::Kind::Offset ? 0 : unknown.coordinateOf(unknown.initial));
        for (std::size_t m = 0; m < shapes.size(); ++m) {
            const Match& match = problem.matches[m];
            const double offset = match.freeOffset ? shapes[m].mean : match.offset;
            const double value = (match.samples->values.front() - offset) / match.scale;
            if (unknown.kind == Unknown::Kind::InitialState && match.expression == unknown.name &&
                (value > 0 || !unknown.positive))
                z.back() = unknown.coordinateOf(value);
        }
    }
    return z;
}

bool assignUnknowns(FitProblem& problem, std::span<const Unknown> unknowns, const Coordinates& z) {
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        const Unknown& unknown = unknowns[i];
        const double value = unknown.valueAt(z[i]);
        if (!std::isfinite(value))
            return false;
        if (unknown.kind == Unknown::Kind::Offset) {
            problem.matches[unknown.match].offset = value;
        } else if (unknown.kind == Unknown::Kind::Scale) {
            problem.matches[unknown.match].scale = value;
        } else {
            try {
                setValue(problem.setup, unknown.name, value);
            } catch (const InputError&) {
                return false;
            }
        }
    }
    return true;
}

} // namespace oscilla
