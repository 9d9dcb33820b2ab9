#include "core/simulation/loop/loop_equations.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/model_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>

namespace oscilla {
namespace {

// Park and Miller's generator, whose products a double holds exactly.
constexpr double randomModulus = 2147483647;
constexpr double randomMultiplier = 48271;

using Exprs = std::vector<Expr>;

class LoopWriter {
public:
    LoopWriter(const Model& model, Graph& graph, const LoopNumbers& numbers, LoopTerms terms)
        : model_(model), graph_(graph), numbers_(numbers), controller_(numbers.controller),
          loop_(controller_.loop), terms_(std::move(terms)) {
        if (!terms_.number)
            terms_.number = [&graph](const double& value) { return graph.constant(value); };
        for (const double& value : controller_.setPoint.states)
            restingStates_.push_back(number(value));
        for (const std::size_t input : controller_.actuators)
            restingInputs_.push_back(number(controller_.setPoint.inputs[input]));
    }

    LoopEquations write() {
        addReferences();
        addNoise();
        addEarlierCommands();
        estimateStates();
        const Exprs wanted = withLaws(loop_.feedsBackStates()                 ? stateFeedback()
                                      : loop_.feedback == Loop::Feedback::Pid ? Exprs{pidFeedback()}
                                                                              : restingInputs_);
        const Exprs& commands = result_.commands[0] = limited(wanted);
        if (!loop_.isSampled())
            refuseAlgebraicLoop(commands);
        advanceIntegrals(differences(wanted, commands));
        for (std::size_t age = 1; age < result_.commands.size(); ++age)
            setNext(result_.commands[age], result_.commands[age - 1]);
        if (loop_.observes())
            advanceObserver();
        return std::move(result_);
    }

private:
    Expr number(const double& value) const { return terms_.number(value); }

    Expr keep(const std::string& name, Expr start) {
        const Expr now = terms_.variable(name);
        result_.memory.push_back({name, now, start, now});
        return now;
    }

    void setNext(const Exprs& variables, const Exprs& values) {
        for (std::size_t i = 0; i < variables.size(); ++i)
            std::ranges::find(result_.memory, variables[i], &LoopVariable::now)->next = values[i];
    }

    /// A sampled loop follows a rate by Euler's rule.
    void setRate(Expr variable, Expr rate) {
        setNext(
            {variable},
            {loop_.isSampled() ? graph_.add(variable, graph_.multiply(number(loop_.sample), rate)) : rate});
    }

    Exprs differences(Exprs a, const Exprs& b) {
        for (std::size_t i = 0; i < a.size(); ++i)
            a[i] = graph_.subtract(a[i], b[i]);
        return a;
    }

    /// sums ± matrix × x, where the matrix's rows are taken from `firstRow` on.
    Exprs accumulated(Exprs sums, Op sign, const Matrix& matrix, const Exprs& x, std::size_t firstRow = 0) {
        for (std::size_t row = 0; row < sums.size(); ++row)
            for (std::size_t i = 0; i < x.size(); ++i)
                sums[row] = graph_.apply(sign, sums[row],
                                         graph_.multiply(number(matrix.row(firstRow + row)[i]), x[i]));
        return sums;
    }

    /// The expression at these states, or the true ones, and with the inputs of the set point.
    Expr withRestingInputs(Expr expr, const Exprs& states = {}) {
        std::vector<std::pair<Expr, Expr>> replacements;
        for (std::size_t i = 0; i < states.size(); ++i)
            replacements.emplace_back(graph_.state(i), states[i]);
        for (std::size_t i = 0; i < model_.inputs.size(); ++i)
            replacements.emplace_back(graph_.input(i), number(controller_.setPoint.inputs[i]));
        for (std::size_t i = 0; i < model_.reactions.size(); ++i)
            replacements.emplace_back(graph_.input(forceIndex(model_, i)), Graph::zero);
        return substitute(graph_, {&expr, 1}, replacements)[0];
    }

    Expr restingValue(const std::string& name) {
        return withRestingInputs(measurableExpr(model_, graph_, name), restingStates_);
    }

    Expr referenceOf(const std::string& name) {
        const auto index = indexOf(loop_.references, name);
        return index ? references_[*index] : restingValue(name);
    }

    Expr reading(const std::string& name) {
        const auto noise = noises_.find(name);
        return graph_.add(measurableExpr(model_, graph_, name),
                          noise == noises_.end() ? Graph::zero : noise->second);
    }

    /// The difference, the short way round for an angle. Half a turn either way is left as it is.
    Expr gap(const std::string& name, Expr value, Expr from) {
        const Expr difference = graph_.subtract(value, from);
        if (std::ranges::count(loop_.wrapped, name) == 0)
            return difference;
        constexpr double turn = 2 * std::numbers::pi;
        const Expr turns = graph_.divide(difference, graph_.constant(turn * (1 + 1e-15)));
        const Expr whole = graph_.apply(Op::Floor, graph_.add(turns, graph_.constant(0.5)));
        const Expr wrapped = graph_.subtract(difference, graph_.multiply(graph_.constant(turn), whole));
        result_.wrapped.emplace(wrapped, difference);
        return wrapped;
    }

    void addReferences() {
        for (const auto& [name, signal] : loop_.references)
            references_.push_back(terms_.reference ? terms_.reference(references_.size())
                                  : signal.kind == SignalKind::Constant
                                      ? number(signal.amplitude)
                                      : referenceExpr(model_, graph_, signal));
    }

    /// Box and Muller's transform of two draws a sensor.
    void addNoise() {
        if (terms_.isIdeal || loop_.noise.empty())
            return;
        const Expr generator = keep("random" + std::to_string(loop_.seed), number(numbers_.firstRandom));
        Expr last = generator;
        const auto draw = [&] {
            const Expr modulus = graph_.constant(randomModulus);
            last = graph_.apply(Op::Mod, graph_.multiply(graph_.constant(randomMultiplier), last), modulus);
            return graph_.divide(last, modulus);
        };
        for (const auto& noise : loop_.noise) {
            const Expr radius =
                graph_.apply(Op::Sqrt, graph_.multiply(graph_.constant(-2), graph_.apply(Op::Log, draw())));
            const Expr angle = graph_.multiply(graph_.constant(2 * std::numbers::pi), draw());
            noises_[noise.name] =
                graph_.multiply(number(noise.value), graph_.multiply(radius, graph_.apply(Op::Cos, angle)));
        }
        setNext({generator}, {last});
    }

    void addEarlierCommands() {
        result_.commands.resize(loop_.isSampled() ? numbers_.delay.whole + 2 : 1);
        for (std::size_t age = 1; age < result_.commands.size(); ++age)
            for (std::size_t row = 0; row < restingInputs_.size(); ++row)
                result_.commands[age].push_back(
                    keep(model_.inputs[controller_.actuators[row]].name + "_back" + std::to_string(age),
                         restingInputs_[row]));
    }

    /// What the sensors read, less what the observer expects of them with these inputs.
    Exprs innovations(const Exprs& inputs) {
        const StateObserver& observer = loop_.observer;
        Exprs expected = listOf(loop_.sensors, [&](const std::string& name) { return restingValue(name); });
        expected = accumulated(expected, Op::Add, observer.c, differences(predicted_, restingStates_));
        expected = accumulated(expected, Op::Add, observer.d, differences(inputs, restingInputs_));
        for (std::size_t k = 0; k < expected.size(); ++k)
            expected[k] = gap(loop_.sensors[k], reading(loop_.sensors[k]), expected[k]);
        return expected;
    }

    void estimateStates() {
        for (std::size_t i = 0; i < model_.states.size(); ++i) {
            const std::string& name = model_.states[i].name;
            if (loop_.observes())
                predicted_.push_back(keep(name + "_predicted", restingStates_[i]));
            else
                known_.push_back(reading(name));
        }
        if (!loop_.observes())
            return;
        known_ = result_.estimate = predicted_;
        if (!loop_.isSampled())
            return;
        known_ = accumulated(predicted_, Op::Add, loop_.observer.gain, innovations(result_.commands.back()));
        for (std::size_t i = 0; i < known_.size(); ++i)
            result_.estimate[i] = keep(model_.states[i].name + "_corrected", restingStates_[i]);
        setNext(result_.estimate, known_);
    }

    void advanceObserver() {
        const auto moved = [&](std::size_t age) {
            return differences(result_.commands[age], restingInputs_);
        };
        const Exprs deviation = differences(known_, restingStates_);
        Exprs next;
        if (const HeldModel& held = numbers_.observed; loop_.isSampled()) {
            next = accumulated(restingStates_, Op::Add, held.a, deviation);
            next = accumulated(next, Op::Add, held.late, moved(numbers_.delay.whole));
            if (numbers_.delay.rest > 0)
                next = accumulated(next, Op::Add, held.early, moved(numbers_.delay.whole + 1));
        } else {
            next = accumulated(Exprs(known_.size()), Op::Add, loop_.observer.a, deviation);
            next = accumulated(next, Op::Add, loop_.observer.b, moved(0));
            next = accumulated(next, Op::Add, loop_.observer.gain, innovations(result_.commands[0]));
        }
        setNext(predicted_, next);
    }

    Exprs stateFeedback() {
        const Exprs moves = listOf(loop_.references, [&](const auto& reference) {
            return graph_.subtract(referenceOf(reference.name), restingValue(reference.name));
        });
        Exprs errors = accumulated(restingStates_, Op::Add, loop_.steering, moves);
        for (std::size_t i = 0; i < errors.size(); ++i)
            errors[i] = gap(model_.states[i].name, known_[i], errors[i]);
        for (const std::string& name : loop_.integrals)
            errors.push_back(integrals_.emplace_back(keep(name + "_integral", Graph::zero)));
        return accumulated(accumulated(restingInputs_, Op::Add, loop_.steering, moves, known_.size()),
                           Op::Subtract, controller_.gain, errors);
    }

    Expr pidFeedback() {
        const Pid& pid = loop_.pid;
        const std::string& sensor = loop_.sensors[0];
        Expr sum = graph_.add(restingInputs_[0], graph_.multiply(number(pid.kp), pidError()));
        // It holds the whole term, so that a change of KI gives no jolt.
        if (pid.ki != 0)
            sum = graph_.add(sum, integrals_.emplace_back(keep(sensor + "_integral_term", Graph::zero)));
        return pid.kd == 0 ? sum : graph_.subtract(sum, graph_.multiply(number(pid.kd), sensorRate()));
    }

    Expr pidError() {
        return gap(loop_.sensors[0], referenceOf(loop_.sensors[0]), reading(loop_.sensors[0]));
    }

    /// Through the lag; sampled, by a backward difference. The filter starts at the sensor, with no kick.
    Expr sensorRate() {
        const std::string& sensor = loop_.sensors[0];
        const Expr value = measurableExpr(model_, graph_, sensor);
        if (loop_.pid.lag == 0 && !loop_.isSampled()) {
            const Expr rate = graph_[value].dependence.inputs ? graph_.input(controller_.actuators[0])
                                                              : scopeOf(model_, graph_).timeDerivative(value);
            if (actuatorIn({rate}))
                throw InputError({"‹pid›"},
                                 "the rate of " + sensor +
                                     " answers the actuator at once, so the derivative " + "needs a lag",
                                 "Give TF, as in KP,KI,KD,0.01.");
            return rate;
        }
        const Expr lagged = keep(sensor + "_lagged", withRestingInputs(value));
        const Expr rate = graph_.divide(graph_.subtract(reading(sensor), lagged),
                                        graph_.add(number(loop_.pid.lag), number(loop_.sample)));
        setRate(lagged, rate);
        return rate;
    }

    /// What a limit takes off an actuator draws the integrals back, which keeps them from winding up.
    void advanceIntegrals(const Exprs& excess) {
        Exprs rates;
        if (loop_.feedback == Loop::Feedback::Pid && !integrals_.empty())
            rates.push_back(graph_.multiply(number(loop_.pid.ki), pidError()));
        for (const std::string& name : loop_.integrals) {
            const bool isMeasured = !loop_.observes() || std::ranges::count(loop_.sensors, name) > 0;
            const Expr value =
                isMeasured ? reading(name) : withRestingInputs(measurableExpr(model_, graph_, name), known_);
            rates.push_back(gap(name, value, referenceOf(name)));
        }
        rates = accumulated(rates, Op::Add, numbers_.unwinding, excess);
        for (std::size_t k = 0; k < rates.size(); ++k)
            setRate(integrals_[k], rates[k]);
    }

    std::optional<Expr> lawName(const Scope& own, const std::string& name, Expr feedback) {
        if (noises_.contains(name))
            return reading(name);
        if (const auto found = own.find(name))
            return found;
        if (name == "feedback" && loop_.feedback != Loop::Feedback::None)
            return feedback;
        const std::string stem = name.substr(0, name.rfind('_'));
        if (const auto state = indexOf(model_.states, stem);
            state && name == stem + "_hat" && loop_.observes())
            return known_[*state];
        if (name == stem + "_ref" && std::ranges::count(measurableNames(model_), stem) > 0)
            return referenceOf(stem);
        return std::nullopt;
    }

    Exprs withLaws(Exprs values) {
        for (std::size_t row = 0; row < values.size(); ++row) {
            const auto law = indexOf(loop_.laws, model_.inputs[controller_.actuators[row]].name);
            if (!law)
                continue;
            const Scope own = scopeOf(model_, graph_);
            Scope scope = own;
            scope.find = [&](const std::string& name) { return lawName(own, name, values[row]); };
            scope.timeDerivative = [&](Expr expr) {
                for (const Expr used : graph_.reachableFrom({&expr, 1}))
                    if (std::ranges::count(result_.memory, used, &LoopVariable::now) > 0)
                        throw InputError({"‹law›"},
                                         "der() can't be taken of what the controller keeps, or of noise");
                return own.timeDerivative(expr);
            };
            values[row] = parseExpression(graph_, loop_.laws[*law].value, scope, {"‹law›", 1, 1});
        }
        return values;
    }

    Exprs limited(Exprs values) {
        for (std::size_t row = 0; row < values.size() && !terms_.isIdeal; ++row) {
            Expr& value = values[row];
            if (const double& limit = controller_.limits[row]; std::isfinite(limit))
                value = graph_.apply(Op::Max, graph_.apply(Op::Min, value, number(limit)),
                                     graph_.negate(number(limit)));
            if (const auto index = indexOf(loop_.ranges, model_.inputs[controller_.actuators[row]].name)) {
                const ActuatorRange& range = loop_.ranges[*index].value;
                if (std::isfinite(range.high))
                    value = graph_.apply(Op::Min, value, number(range.high));
                if (std::isfinite(range.low))
                    value = graph_.apply(Op::Max, value, number(range.low));
            }
        }
        return values;
    }

    /// The name of an actuator that they hold, or of a reaction's force, which answers one at once.
    std::optional<std::string> actuatorIn(const Exprs& exprs) const {
        for (const Expr expr : graph_.reachableFrom(exprs)) {
            const Node& node = graph_[expr];
            if (node.op == Op::Input && node.index >= model_.inputs.size())
                return model_.reactions[node.index - model_.inputs.size()].forceName();
            if (node.op == Op::Input && std::ranges::count(controller_.actuators, node.index) > 0)
                return model_.inputs[node.index].name;
        }
        return std::nullopt;
    }

    void refuseAlgebraicLoop(const Exprs& commands) const {
        if (const auto input = actuatorIn(commands))
            throw InputError({loop_.laws.empty() ? "‹sensors›" : "‹law›"},
                             "the controller reads " + *input + " at the same instant at which it changes it",
                             "Read what does not hold that, or give a ‹sample›.");
    }

    const Model& model_;
    Graph& graph_;
    const LoopNumbers& numbers_;
    const Controller& controller_;
    const Loop& loop_;
    LoopTerms terms_;
    Exprs restingStates_, restingInputs_, references_, predicted_, integrals_;
    Exprs known_; ///< The states as the controller knows them.
    std::map<std::string, Expr> noises_;
    LoopEquations result_;
};

/// A PID's integral is drawn back in its own time KP/KI, and promptly where there is little KP.
Matrix unwindingOf(const Controller& controller) {
    const Loop& loop = controller.loop;
    const double fastest = loop.isSampled() ? 1 / loop.sample : HUGE_VAL;
    if (const double ki = std::abs(loop.pid.ki); loop.feedback == Loop::Feedback::Pid && ki > 0)
        return {{-std::min(fastest, ki / std::max(std::abs(loop.pid.kp), 0.1 * std::sqrt(ki)))}};
    const std::size_t count = loop.integrals.size();
    const std::size_t m = controller.actuators.size();
    Matrix unwinding(count, m);
    const std::size_t columns = controller.gain.columns();
    for (std::size_t row = 0; count > 0 && row < m; ++row) {
        const Matrix gain = selectedColumns(controller.gain, indexRange(columns - count, columns));
        const Matrix inverse = columnMatrix(minimumNormSolution(gain, Matrix::identity(m).row(row), 1e-6));
        placeBlock(unwinding, 0, row, std::min(fastest, loop.unwinding) * inverse);
    }
    return unwinding;
}

} // namespace

std::vector<std::string> measurableNames(const Model& model) {
    std::vector<std::string> names = namesOf(model.outputs);
    for (const State& state : model.states)
        if (!indexOf(model.outputs, state.name))
            names.push_back(state.name);
    return names;
}

Expr measurableExpr(const Model& model, Graph& graph, const std::string& name) {
    const auto state = indexOf(model.states, name);
    return state ? graph.state(*state) : model.outputs[indexOf(model.outputs, name).value()].value;
}

Expr referenceExpr(const Model& model, Graph& graph, const Signal& signal) {
    return parseSignalExpression(model, graph, signalExpression(signal), {"‹reference›"});
}

ActuatorRange rangeOf(const Controller& controller, const Model& model, std::size_t row) {
    const double limit = controller.limits[row];
    const auto index = indexOf(controller.loop.ranges, model.inputs[controller.actuators[row]].name);
    const ActuatorRange range = index ? controller.loop.ranges[*index].value : ActuatorRange{-limit, limit};
    return {std::max(range.low, -limit), std::min(range.high, limit)};
}

LoopNumbers::LoopNumbers(const Controller& controller)
    : controller(controller), delay(delayInSamples(controller.loop.delay, controller.loop.sample)),
      unwinding(unwindingOf(controller)) {
    const Loop& loop = controller.loop;
    if (loop.observes() && loop.isSampled())
        observed = zeroOrderHold(loop.observer.a, loop.observer.b, loop.sample, delay.rest);
    // Scrambled, since the draws from seeds 1 and 2 would be in proportion.
    if (!loop.noise.empty())
        firstRandom = 1 + std::fmod(static_cast<double>(std::mt19937(loop.seed)()), randomModulus - 1);
}

LoopEquations loopEquations(const Model& model, Graph& graph, const LoopNumbers& numbers, LoopTerms terms) {
    return LoopWriter(model, graph, numbers, std::move(terms)).write();
}

} // namespace oscilla
