#include "core/analysis/fit/predictor.h"

#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/columns.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/observables.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace oscilla {
namespace {

class MatchedExpressions final : public Block {
public:
    explicit MatchedExpressions(std::vector<std::string> texts) : texts_(std::move(texts)) {}

    void wire(Wiring& wiring) const override {
        const Scope scope = observableScope(wiring.model, wiring.driven);
        for (const std::string& text : texts_)
            wiring.driven.probes.push_back(parseExpression(wiring.graph, text, scope, {"‹match›", 1, 1}));
    }

private:
    std::vector<std::string> texts_;
};

std::vector<std::string> expressionsOf(const FitProblem& problem) {
    std::vector<std::string> texts;
    std::ranges::transform(problem.matches, std::back_inserter(texts), &Match::expression);
    return texts;
}

Setup withBlock(Setup setup, std::shared_ptr<const Block> block) {
    setup.blocks.push_back(std::move(block));
    return setup;
}

} // namespace

std::string unitOfExpression(const Model& model, std::string_view expression) {
    const std::string text = plainName(trimmed(expression));
    if (text.starts_with("der(") && text.ends_with(')')) {
        const Columns columns(model);
        const auto inner = indexOf(columns.all, text.substr(4, text.size() - 5));
        const std::string unit = inner ? columns.all[*inner].unit : "";
        return unit.empty() ? "" : unit + (unit.ends_with("/s") ? "^2" : "/s");
    }
    const Columns columns(model);
    const auto column = indexOf(columns.all, text);
    const auto definition = indexOf(model.definitions, text);
    return column ? columns.all[*column].unit : definition ? model.definitions[*definition].unit : "";
}

Predictor::Predictor(const FitProblem& problem, Progress progress)
    : expressions_(expressionsOf(problem)), start_(problem.start), progress_{std::move(progress.stop)},
      matched_(std::make_shared<MatchedExpressions>(expressions_)),
      system_(withBlock(problem.setup, matched_)), values_(problem.matches.size()) {
    for (const Match& match : problem.matches)
        if (const double size = largestMagnitude(match.samples->values) / std::abs(match.scale); size > 0)
            smallestSize_ = std::min(smallestSize_, size);
}

std::optional<Failure> Predictor::predict(const Setup& setup, const Times& times, Effort effort) {
    double end = start_;
    for (const auto& list : times)
        end = list.empty() ? end : std::max(end, list.back());
    system_.update(withBlock(setup, matched_));
    // The grid's step is the width of the narrowest feature that the run is sure to see.
    const Method& method = methodNamed(method_);
    Run run(system_, method.make(method, {effort.tolerance, 0.01 * effort.tolerance * smallestSize_}),
            {std::clamp(setup.dt, 1e-5 * (end - start_), 1e-3 * (end - start_)), end - start_},
            {static_cast<std::int64_t>(effort.evaluations), progress_});
    const std::optional<Failure> failure = sample(run, times);
    evaluations_ = static_cast<double>(run.statistics().evaluations);
    return failure;
}

std::optional<Failure> Predictor::sample(Run& run, const Times& times) {
    for (std::vector<double>& values : values_)
        values.clear();
    const auto nextOf = [&](std::size_t match) {
        return values_[match].size() < times[match].size() ? times[match][values_[match].size()] : HUGE_VAL;
    };
    for (const auto matches = std::views::iota(std::size_t{0}, times.size());;) {
        const std::size_t match = std::ranges::min(matches, {}, nextOf);
        if (std::isinf(nextOf(match)) || !run.reach(nextOf(match) - start_))
            return run.failure();
        const double value = run.probes()[match];
        if (!std::isfinite(value))
            return Failure{Failure::Kind::NotFinite, run.time(),
                           inQuotes(expressions_[match]) + " is not finite"};
        values_[match].push_back(value);
    }
}

void Predictor::suitMethodTo(const Setup& setup, double end) {
    constexpr double easy = 2e4;
    Times times(values_.size());
    times.front() = {&end, 1};
    const auto tooLong = [&](double limit) {
        const auto failure = predict(setup, times, {1e-7, limit});
        return failure && failure->kind == Failure::Kind::TooManySteps;
    };
    if (!tooLong(easy))
        return;
    const std::string explicitMethod = std::exchange(method_, "radau5");
    if (tooLong(easy / 4))
        method_ = explicitMethod;
}

void Predictor::trySeries(const Setup& setup, double end) {
    if (method_ != "dop853")
        return;
    Times times(values_.size());
    times.front() = {&end, 1};
    if (predict(setup, times, {.evaluations = 1e5}))
        return;
    const std::string usual = std::exchange(method_, "taylor");
    if (predict(setup, times, {.evaluations = 0.8 * evaluations_}))
        method_ = usual;
}

} // namespace oscilla
