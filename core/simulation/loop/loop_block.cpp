#include "core/simulation/loop/loop_block.h"

#include "core/base/text.h"
#include "core/simulation/loop/loop_equations.h"

#include <cmath>

namespace oscilla {
namespace {

class LoopBlock final : public Block {
public:
    explicit LoopBlock(const Controller& controller) : controller_(controller), loop_(controller.loop) {}

    Numbers numbers() const override {
        const Storage& storage = this->storage();
        const LoopNumbers& derived = storage.numbers;
        Numbers numbers{controller_.gain.values(), controller_.limits, controller_.setPoint.states,
                        controller_.setPoint.inputs, storage.cells};
        const StateObserver& observer = loop_.observer;
        for (const Matrix* matrix :
             {&loop_.steering, &observer.gain, &observer.a, &observer.b, &observer.c, &observer.d,
              &derived.observed.a, &derived.observed.early, &derived.observed.late, &derived.unwinding})
            numbers.push_back(matrix->values());
        for (const double* number : {&loop_.pid.kp, &loop_.pid.ki, &loop_.pid.kd, &loop_.pid.lag,
                                     &loop_.sample, &derived.delay.rest, &derived.firstRandom})
            numbers.emplace_back(number, 1);
        for (const auto& reference : loop_.references)
            numbers.emplace_back(&reference.value.amplitude, 1);
        for (const auto& range : loop_.ranges)
            numbers.insert(numbers.end(), {{&range.value.low, 1}, {&range.value.high, 1}});
        for (const auto& noise : loop_.noise)
            numbers.emplace_back(&noise.value, 1);
        return numbers;
    }

    std::string shape() const override {
        std::vector<std::string> parts{joined(loop_.integrals), joined(loop_.wrapped), joined(loop_.sensors),
                                       joined(namesOf(loop_.noise))};
        const SampledDelay delay = delayInSamples(loop_.delay, loop_.sample);
        for (const std::size_t count : std::initializer_list<std::size_t>{
                 loop_.feedsBackStates(), loop_.feedback == Loop::Feedback::Pid, loop_.pid.ki != 0,
                 loop_.pid.kd != 0, loop_.pid.lag > 0, loop_.isSampled(), delay.whole, delay.rest > 0,
                 loop_.seed, loop_.steering.values().size(), loop_.observer.gain.rows()})
            parts.push_back(std::to_string(count));
        for (std::size_t row = 0; row < controller_.actuators.size(); ++row)
            parts.push_back(std::to_string(controller_.actuators[row]) +
                            (std::isinf(controller_.limits[row]) ? "" : "±"));
        for (const auto& [name, range] : loop_.ranges)
            parts.push_back(name + (std::isinf(range.low) ? "" : ">") + (std::isinf(range.high) ? "" : "<"));
        for (const auto& [name, signal] : loop_.references)
            parts.push_back(name + "~" + (signal.kind == SignalKind::Constant ? "" : signalText(signal)));
        for (const auto& [name, law] : loop_.laws)
            parts.push_back(name + "=" + law);
        return joined(parts, "\n");
    }

    void wire(Wiring& wiring) const override {
        DrivenModel& driven = wiring.driven;
        auto cell = storage().cells.begin();
        const auto variable = [&](const std::string&) {
            return loop_.isSampled() ? wiring.held(*cell++) : wiring.graph.state(wiring.addState(0));
        };
        LoopEquations equations =
            loopEquations(wiring.model, wiring.graph, storage().numbers,
                          {[&](const double& number) { return wiring.slot(number); }, variable});
        driven.estimate = equations.estimate;
        const std::vector<Expr> acting =
            loop_.isSampled() ? wireSampled(wiring, equations, variable) : wireContinuous(driven, equations);
        for (std::size_t row = 0; row < acting.size(); ++row)
            driven.inputs[controller_.actuators[row]] = acting[row];
        for (const LoopVariable& kept : equations.memory)
            driven.memories.push_back({kept.name, kept.now, kept.start});
    }

private:
    struct Storage {
        LoopNumbers numbers;
        std::vector<double> cells; ///< Enough addresses for the held values.
    };

    /// Made late, as many blocks are only asked for their shape.
    const Storage& storage() const {
        if (!storage_) {
            LoopNumbers numbers(controller_);
            const std::size_t cells =
                2 * controller_.gain.columns() + (numbers.delay.whole + 2) * controller_.actuators.size() + 4;
            storage_.emplace(Storage{std::move(numbers), std::vector<double>(loop_.isSampled() ? cells : 0)});
        }
        return *storage_;
    }

    static std::vector<Expr> wireContinuous(DrivenModel& driven, const LoopEquations& equations) {
        for (const LoopVariable& kept : equations.memory)
            driven.rates[driven.graph[kept.now].index] = kept.next;
        return driven.withInputs(equations.commands[0]);
    }

    /// Adds the held inputs to the memory, and returns them.
    std::vector<Expr> wireSampled(Wiring& wiring, LoopEquations& equations,
                                  const std::function<Expr(const std::string&)>& variable) const {
        Graph& graph = wiring.graph;
        const SampledDelay& delay = storage().numbers.delay;
        const bool actsBetween = delay.rest > 0;
        // A second clock lets a command through between two samples. Its period is the time at which that is
        // due, so that its first strike is then, and the next sample sets it again.
        BlockClock alarm{actsBetween ? variable({}) : Graph::zero};
        if (actsBetween)
            equations.memory.push_back(
                {"due", alarm.period, Graph::zero, graph.add(graph.time(), wiring.slot(delay.rest))});
        std::vector<Expr> acting;
        for (std::size_t row = 0; row < controller_.actuators.size(); ++row) {
            const std::size_t input = controller_.actuators[row];
            const Expr held = acting.emplace_back(variable({}));
            equations.memory.push_back({wiring.model.inputs[input].name + "_held", held,
                                        wiring.slot(controller_.setPoint.inputs[input]),
                                        equations.commands[delay.whole + (actsBetween ? 1 : 0)][row]});
            alarm.updates.emplace_back(held, equations.commands.back()[row]);
        }
        BlockClock sampler{wiring.slot(loop_.sample)};
        for (const LoopVariable& kept : equations.memory)
            sampler.updates.emplace_back(kept.now, kept.next);
        if (actsBetween)
            wiring.driven.clocks.push_back(alarm);
        wiring.driven.clocks.push_back(sampler);
        return acting;
    }

    const Controller& controller_;
    const Loop& loop_;
    mutable std::optional<Storage> storage_;
};

} // namespace

std::shared_ptr<const Block> loopBlock(const Controller& controller) {
    return std::make_shared<LoopBlock>(controller);
}

} // namespace oscilla
