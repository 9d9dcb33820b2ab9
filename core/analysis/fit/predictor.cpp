#include "core/analysis/fit/predictor.h"

#include "core/base/text.h"
#include "core/integrators/catalogue.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/model_reader.h"
#include "core/simulation/columns.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

struct OutOfEffort {
    double time;
};

/// Counts evaluations, so that a run can be stopped in the middle of one long stride.
class MeteredSystem final : public System {
public:
    MeteredSystem(System& system, double limit, const Progress& progress)
        : system_(system), limit_(limit), progress_(progress) {}

    double count() const { return static_cast<double>(count_); }

    const Structure& structure() const override { return system_.structure(); }
    Traits traits() const override { return system_.traits(); }
    double rates(double time, std::span<const double> state, std::span<double> rates) override {
        if (count_++ % 256 == 0) {
            progress_.check();
            if (count() > limit_)
                throw OutOfEffort{time};
        }
        return system_.rates(time, state, rates);
    }
    void jacobian(double time, std::span<const double> state, std::span<double> values) override {
        system_.jacobian(time, state, values);
    }
    double nextJump(double time) const override { return system_.nextJump(time); }
    std::string explainNonFinite(double time, std::span<const double> state) override {
        return system_.explainNonFinite(time, state);
    }

private:
    System& system_;
    double limit_;
    const Progress& progress_;
    std::int64_t count_ = 0;
};

/// The model's names and the ledger's columns. The work done comes in as one more input.
Scope scopeWithLedger(const Model& model, Graph& graph) {
    Scope scope = scopeOf(model, graph);
    scope.find = [&, own = scope.find](const std::string& name) -> std::optional<Expr> {
        if (const auto found = own(name); found || !model.energy)
            return found;
        if (name == "work")
            return graph.input(model.inputs.size());
        if (name == "energy")
            return model.energy->total;
        if (name == "kinetic" || name == "potential")
            return name == "kinetic" ? model.energy->kinetic : model.energy->potential;
        return std::nullopt;
    };
    return scope;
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
    return column ? columns.all[*column].unit : "";
}

Predictor::Predictor(const FitProblem& problem, Progress progress)
    : start_(problem.start), progress_(std::move(progress)), system_(problem.setup),
      inputs_(problem.setup.model->inputs.size() + 1), values_(problem.matches.size()) {
    DrivenModel driven = drive(problem.setup);
    const Scope scope = scopeWithLedger(*problem.setup.model, driven.graph);
    std::vector<Expr> roots;
    for (const Match& match : problem.matches) {
        expressions_.push_back(match.expression);
        roots.push_back(parseExpression(driven.graph, match.expression, scope, {"‹match›", 1, 1}));
        if (const double size = largestMagnitude(match.samples->values) / std::abs(match.scale); size > 0)
            smallestSize_ = std::min(smallestSize_, size);
    }
    roots = driven.withInputs(roots);
    observer_ = Evaluator(driven.graph, roots);
}

std::optional<Failure> Predictor::predict(const Setup& setup, const Times& times, Effort effort) {
    for (std::vector<double>& values : values_)
        values.clear();
    system_.update(setup);
    observer_.setParameters(slotValues(setup));
    MeteredSystem metered(system_, effort.evaluations, progress_);
    const MethodOptions options{effort.tolerance, 0.01 * effort.tolerance * smallestSize_};
    std::optional<Failure> failure;
    try {
        const auto integrator = makeIntegrator(methodNamed(method_), options, metered);
        failure = follow(metered, *integrator, initialState(setup), times);
    } catch (const OutOfEffort& stop) {
        failure = {Failure::Kind::TooManySteps, stop.time, "the motion is too fast to follow for so long"};
    }
    evaluations_ = metered.count();
    return failure;
}

std::optional<Failure> Predictor::follow(System& system, Integrator& integrator, std::vector<double> state,
                                         const Times& times) {
    double end = start_;
    for (const auto& list : times)
        end = list.empty() ? end : std::max(end, list.back());
    std::vector<double> results(times.size());
    double& work = inputs_.back() = 0;
    for (double now = 0;;) {
        double next = INFINITY;
        for (std::size_t match = 0; match < times.size(); ++match)
            if (values_[match].size() < times[match].size())
                next = std::min(next, times[match][values_[match].size()]);
        if (std::isinf(next))
            return std::nullopt;
        if (const double to = next - start_; to > now) {
            if (auto failure = integrator.advance(system, {now, to, to - now, end - start_}, state, work))
                return failure;
            now = to;
        }
        observer_.evaluate(now, state, inputs_, results);
        for (std::size_t match = 0; match < times.size(); ++match) {
            if (values_[match].size() == times[match].size() || times[match][values_[match].size()] != next)
                continue;
            if (!std::isfinite(results[match]))
                return Failure{Failure::Kind::NotFinite, now,
                               inQuotes(expressions_[match]) + " is not finite"};
            values_[match].push_back(results[match]);
        }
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

} // namespace oscilla
