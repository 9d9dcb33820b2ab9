#include "core/analysis/linear/linearisation.h"

#include "core/analysis/linear/poles/rounding.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

template <class Named>
void requireFiniteRows(const Matrix& matrix, const std::vector<Named>& rows, const std::string& what) {
    for (std::size_t i = 0; i < matrix.rows(); ++i)
        if (!std::isfinite(largestMagnitude(matrix.row(i))))
            throw MathError("there is no linearisation at this point: the " + what + " " + rows[i].name +
                            " has no finite value or slope there");
}

/// How large a rate may be and still count as zero, judged by the terms of its Taylor series.
double restTolerance(std::span<const double> slopes, std::span<const double> values) {
    const double largest = largestMagnitude(values);
    double tolerance = 0;
    for (std::size_t j = 0; j < values.size(); ++j)
        if (std::isfinite(slopes[j]))
            tolerance += std::abs(slopes[j]) * (1e-8 * std::abs(values[j]) + 1e-15 * largest);
    return tolerance;
}

} // namespace

std::vector<std::size_t> actuatorsOf(const Model& model) {
    std::vector<std::size_t> actuators;
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        if (!model.inputs[i].disturbance)
            actuators.push_back(i);
    return actuators;
}

std::vector<std::string> disturbanceNames(const Model& model) {
    std::vector<std::string> names;
    for (const Input& input : model.inputs)
        if (input.disturbance)
            names.push_back(input.name);
    return names;
}

Lineariser::Derivatives::Derivatives(Graph& graph, std::span<const Expr> roots, Op variableKind,
                                     std::size_t count, Engine engine)
    : Derivatives(graph, jacobian(graph, roots, variableKind), roots.size(), count, engine) {}

Lineariser::Derivatives::Derivatives(Graph& graph, std::vector<Partial> entries, std::size_t rowCount,
                                     std::size_t columnCount, Engine engine)
    : rows(rowCount), columns(columnCount), partials(std::move(entries)),
      evaluator(graph, exprsOf(partials, &Partial::value), engine) {}

Matrix Lineariser::Derivatives::at(const OperatingPoint& point) {
    std::vector<double> values(partials.size());
    evaluator.evaluate(0, point.states, point.inputs, values);
    Matrix matrix(rows, columns);
    for (std::size_t k = 0; k < partials.size(); ++k)
        matrix(partials[k].row, partials[k].column) = values[k] + 0.0; // -0 + 0 is 0.
    return matrix;
}

Lineariser::Lineariser(const Setup& setup, Engine engine) : engine_(engine) {
    update(setup);
}

void Lineariser::update(const Setup& setup) {
    if (setup.model->states.size() > maxAnalysedStates)
        throw InputError({setup.model->source.name},
                         "linear analysis takes models of up to " + std::to_string(maxAnalysedStates) +
                             " states, and this one has " + std::to_string(setup.model->states.size()),
                         "Take fewer states; runs and sweeps of runs have no such limit.");
    if (source_ != setup.model) {
        source_ = setup.model;
        smooth_.reset();
        model_ = source_->reactions.empty() ? source_ : smooth_.emplace(setup, engine_).model();
        parameters_.assign(model_->parameters.size(), 0);
        compile();
    }
    setParameters(setup.parameters);
}

void Lineariser::setParameters(std::span<const double> parameters) {
    parameters_.resize(std::max(parameters_.size(), parameters.size()));
    std::ranges::copy(parameters, parameters_.begin());
    loadParameters();
}

void Lineariser::choosePhases(const OperatingPoint& point, OpenContacts open) {
    if (smooth_ && smooth_->choosePhases(parameters_, point, open))
        loadParameters();
}

Setup Lineariser::smoothSetup(Setup setup, const OperatingPoint& point) {
    if (smooth_) {
        choosePhases(point);
        setup.model = model_;
        setup.parameters = parameters_;
    }
    return setup;
}

std::optional<Tangent> Lineariser::tangentAt(const OperatingPoint& point) {
    choosePhases(point);
    return smooth_ ? smooth_->tangentAt(parameters_, point) : std::nullopt;
}

Matrix Lineariser::tidyStateMatrix(const OperatingPoint& point) {
    const std::optional<Tangent> tangent = tangentAt(point);
    const Matrix a = withoutRounding(a_, point);
    return tangent ? tangent->restricted(a) : a;
}

void Lineariser::loadParameters() {
    for (Evaluator* evaluator : {&rates_, &outputs_, &a_.evaluator, &b_.evaluator, &c_.evaluator,
                                 &d_.evaluator, &bOfRates_.evaluator, &dOfRates_.evaluator})
        evaluator->setParameters(parameters_);
}

void Lineariser::compile() {
    Graph graph = model_->graph;
    const std::vector<Expr> rates = exprsOf(model_->states, &State::rate);
    const std::vector<Expr> outputs = exprsOf(model_->outputs, &NamedExpr::value);
    rates_ = Evaluator(graph, rates, engine_);
    outputs_ = Evaluator(graph, outputs, engine_);
    a_ = Derivatives(graph, rates, Op::State, model_->states.size(), engine_);
    b_ = Derivatives(graph, rates, Op::Input, model_->inputs.size(), engine_);
    c_ = Derivatives(graph, outputs, Op::State, model_->states.size(), engine_);
    d_ = Derivatives(graph, outputs, Op::Input, model_->inputs.size(), engine_);
    std::vector<Expr> all = rates;
    all.insert(all.end(), outputs.begin(), outputs.end());
    inputRates_ = inputRatesUnder(graph, all);
    bOfRates_ = {graph, jacobianByRates(graph, rates, inputRates_), rates.size(), inputRates_.size(),
                 Engine::Tape};
    dOfRates_ = {graph, jacobianByRates(graph, outputs, inputRates_), outputs.size(), inputRates_.size(),
                 Engine::Tape};
}

// x' = A x + B u + B₁ u' is z' = A z + (B + A B₁) u for z = x - B₁ u, and so on from the highest rate down.
void Lineariser::takeInInputRates(Linearisation& linear) {
    const std::size_t highest = std::ranges::max(inputRates_, {}, &InputRate::order).order;
    const auto byOrder = [&](Derivatives& derivatives, const Matrix& own) {
        std::vector<Matrix> matrices(highest + 1, Matrix(own.rows(), own.columns()));
        matrices[0] = own;
        const Matrix all = withoutRounding(derivatives, linear.point);
        for (const Partial& entry : derivatives.partials) {
            const InputRate& rate = inputRates_[entry.column];
            matrices[rate.order](entry.row, rate.input) = all(entry.row, entry.column);
        }
        return matrices;
    };
    const auto addTo = [](Matrix& sum, const Matrix& term) {
        std::ranges::transform(sum.values(), term.values(), sum.values().begin(), sumOrZero);
    };
    std::vector<Matrix> b = byOrder(bOfRates_, linear.b);
    std::vector<Matrix> d = byOrder(dOfRates_, linear.d);
    for (std::size_t order = highest; order > 0; --order) {
        addTo(b[order - 1], linear.a * b[order]);
        addTo(d[order - 1], linear.c * b[order]);
    }
    linear.b = b[0];
    linear.d = d[0];
    linear.shifts.assign(b.begin() + 1, b.end());
    linear.dOfRates.assign(d.begin() + 1, d.end());
}

std::vector<double> Lineariser::rates(const OperatingPoint& point, double time, OpenContacts open) {
    choosePhases(point, open);
    std::vector<double> values(point.states.size());
    rates_.evaluate(time, point.states, point.inputs, values);
    return values;
}

Matrix Lineariser::stateMatrix(const OperatingPoint& point, OpenContacts open) {
    choosePhases(point, open);
    return a_.at(point);
}

Matrix Lineariser::inputMatrix(const OperatingPoint& point) {
    choosePhases(point);
    return b_.at(point);
}

bool Lineariser::restsAt(const OperatingPoint& point) {
    return !movingState(point, 0);
}

bool Lineariser::staysAt(const OperatingPoint& point) {
    return !stateThatEverMoves(point);
}

std::optional<std::size_t> Lineariser::stateThatEverMoves(const OperatingPoint& point) {
    std::optional<std::size_t> moving = movingState(point, 0);
    const auto holdsTime = [&](const State& state) { return model_->graph[state.rate].dependence.time; };
    if (std::ranges::any_of(model_->states, holdsTime))
        for (const double time : {0.137, 1.093, 7.519, 61.37, 1009.3})
            if (!moving)
                moving = movingState(point, time);
    return moving;
}

std::optional<std::size_t> Lineariser::movingState(const OperatingPoint& point, double time) {
    const std::vector<double> values = rates(point, time);
    if (largestMagnitude(values) == 0)
        return std::nullopt;
    // Terms of parameters alone may cancel too, as a spring's preload does against a weight.
    rates_.setParameters(jittered(parameters_));
    const std::vector<double> shaken = rates(point, time);
    rates_.setParameters(parameters_);

    const Matrix a = a_.at(point);
    const Matrix b = b_.at(point);
    std::optional<std::size_t> fastest;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isfinite(values[i]))
            return i;
        const double tolerance = restTolerance(a.row(i), point.states) +
                                 restTolerance(b.row(i), point.inputs) +
                                 std::min(1e-9, 4 * std::abs(shaken[i] - values[i]));
        if (std::abs(values[i]) > tolerance && (!fastest || std::abs(values[i]) > std::abs(values[*fastest])))
            fastest = i;
    }
    return fastest;
}

// An entry is rounding if a change in the last bits of the point and the parameters alters it by its own
// size.
Matrix Lineariser::withoutRounding(Derivatives& derivatives, const OperatingPoint& point) {
    Matrix matrix = derivatives.at(point);
    derivatives.evaluator.setParameters(jittered(parameters_));
    const Matrix shaken = derivatives.at({jittered(point.states), jittered(point.inputs)});
    derivatives.evaluator.setParameters(parameters_);
    const double negligible = 1e-11 * std::max(1.0, largestMagnitude(matrix.values()));
    for (const Partial& entry : derivatives.partials) {
        double& value = matrix(entry.row, entry.column);
        const double change = std::abs(shaken(entry.row, entry.column) - value);
        if (std::abs(value) <= change && change < negligible)
            value = 0;
    }
    return matrix;
}

Linearisation Lineariser::at(const OperatingPoint& point) {
    Linearisation result{point,
                         rates(point),
                         std::vector<double>(model_->outputs.size()),
                         withoutRounding(a_, point),
                         withoutRounding(b_, point),
                         withoutRounding(c_, point),
                         withoutRounding(d_, point),
                         stateThatEverMoves(point),
                         tangentAt(point)};
    outputs_.evaluate(0, point.states, point.inputs, result.outputs);
    if (!inputRates_.empty())
        takeInInputRates(result);
    for (const Matrix& matrix : {columnMatrix(result.rates), result.a, result.b})
        requireFiniteRows(matrix, model_->states, "equation for");
    for (const Matrix& matrix : {result.c, result.d})
        requireFiniteRows(matrix, model_->outputs, "output");
    return result;
}

std::vector<std::size_t> Linearisation::freeStates() const {
    return tangent ? tangent->freeStates : indexRange(0, point.states.size());
}

Linearisation Linearisation::alongTangent() const {
    Linearisation along = *this;
    if (const auto free = std::exchange(along.tangent, std::nullopt)) {
        along.a = free->restricted(a);
        along.b = selectedRows(b, free->freeStates);
        along.c = c * free->basis;
    }
    return along;
}

std::string reactionNotice(const Model& model, const Linearisation& linearisation) {
    std::vector<std::string> sentences;
    if (const auto& tangent = linearisation.tangent) {
        const auto few = [](std::vector<std::string> names, const char* many) {
            return names.size() > 6 ? std::to_string(names.size()) + many : listInWords(std::move(names));
        };
        const auto nameOf = [&](std::size_t state) { return model.states[state].name; };
        sentences.push_back("Held by " + few(tangent->holders, " constraints and contacts") + ", only " +
                            few(listOf(tangent->freeStates, nameOf), " states") + " can change freely.");
    }
    const auto isConstraint = [](const Reaction& reaction) {
        return reaction.kind == Reaction::Kind::Constraint;
    };
    if (!model.events.empty() || !std::ranges::all_of(model.reactions, isConstraint))
        sentences.emplace_back(
            "This holds for motions too small to fire an event, or to change a contact or a friction.");
    return joined(sentences, " ");
}

std::string equilibriumNotice(const Model& model, const Linearisation& linearisation) {
    if (linearisation.isEquilibrium())
        return {};
    const std::size_t state = *linearisation.movingState;
    const double rate = linearisation.rates[state];
    return "This point is no equilibrium: " + model.states[state].name +
           (rate == 0 ? " rests at t = 0, but not later."
                      : " changes at a rate of " + roundedText(rate) + ".");
}

} // namespace oscilla
