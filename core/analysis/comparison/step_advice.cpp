#include "core/analysis/comparison/step_advice.h"

#include "core/analysis/comparison/mode_response.h"
#include "core/analysis/comparison/step_departure.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/base/number_text.h"
#include "core/simulation/events/start.h"

#include <numbers>

namespace oscilla {
namespace {

constexpr std::size_t adviceDenseLimit = 48;
constexpr double amplitudeAllowance = 0.1;
constexpr double frequencyAllowance = 0.05;

/// What a step does wrong to a mode, and how many times the allowance that is.
struct StepFault {
    enum class Kind { Frequency, Amplitude, Growth };

    Kind kind = Kind::Frequency;
    double excess = 0;
    ModeDistortion mode;
};

std::optional<StepFault> faultIn(const ModeDistortion& mode, double until) {
    const double trueGrowth = mode.pole.real();
    const double growth = mode.apparent.real();
    if (trueGrowth <= 0 && growth * until > amplitudeAllowance)
        return StepFault{StepFault::Kind::Growth, growth, mode};
    if (mode.pole.imag() == 0 || std::abs(mode.dampingRatio()) > 0.7)
        return std::nullopt;
    const double life = std::min(until, 1 / std::abs(trueGrowth));
    if (const double excess = std::abs(growth - trueGrowth) * life / amplitudeAllowance; excess > 1)
        return StepFault{StepFault::Kind::Amplitude, excess, mode};
    // A mode that dies within a swing shows little of its frequency.
    const double weight = std::min(1.0, std::abs(mode.pole.imag()) * life / 2);
    if (const double excess = weight * std::abs(mode.frequencyError()) / frequencyAllowance; excess > 1)
        return StepFault{StepFault::Kind::Frequency, excess, mode};
    return std::nullopt;
}

std::string modeName(Complex pole) {
    if (pole.imag() == 0)
        return "the mode with a time constant of " + roundedText(1 / std::abs(pole), 3) + " s";
    return "the mode at " + roundedText(std::abs(pole), 3) + " rad/s";
}

std::string doublingTime(double rate) {
    return roundedText(std::numbers::ln2 / std::abs(rate), 2) + " s";
}

std::string describeFault(const StepFault& fault) {
    const ModeDistortion& mode = fault.mode;
    const double added = mode.apparent.real() - mode.pole.real();
    const std::string name = modeName(mode.pole);
    if (fault.kind == StepFault::Kind::Frequency)
        return name + " runs " + roundedText(100 * std::abs(mode.frequencyError()), 2) + " % too " +
               (mode.frequencyError() > 0 ? "fast" : "slow");
    if (fault.kind == StepFault::Kind::Growth)
        return name +
               (std::isfinite(added) ? " doubles every " + doublingTime(mode.apparent.real()) : " blows up") +
               ", which is numerical growth and not physics";
    return added < 0 ? "numerical damping alone halves " + name + " every " + doublingTime(added)
                     : "numerical growth alone doubles " + name + " every " + doublingTime(added);
}

class StepJudge {
public:
    explicit StepJudge(const Setup& setup)
        : system_(setup), until_(setup.until), affordable_(affordableSteps(system_)) {
        resting_ = modesOf(setup, system_, adviceDenseLimit);
        // Impacts, friction and resets remake a motion, so a mode's own decay tells nothing of it.
        if (system_.outline().hasEvents)
            std::erase_if(resting_.poles, [&](Complex pole) { return std::abs(pole) * setup.dt < 0.5; });
        if (resting_.atEquilibrium && !system_.traits().affine && setup.model->reactions.empty())
            starting_ = modesAt(system_, initialState(setup), adviceDenseLimit);
    }

    const ModelSystem& system() const { return system_; }

    bool harmsAMode(const LaneSpec& lane, double step) const {
        const Method& method = methodNamed(lane.method);
        return !method.adaptive && verdictFor(method, system_).kind != Verdict::Kind::Unavailable &&
               worstFault(ModeResponse(method, lane.options), step);
    }

    std::optional<std::string> advise(const LaneSpec& lane, const std::string& label, double step) const {
        const Method& method = methodNamed(lane.method);
        if (method.adaptive)
            return method.implicit ? std::nullopt : stiffnessAdvice(label);
        if (method.family == Family::Exact || verdictFor(method, system_).kind == Verdict::Kind::Unavailable)
            return std::nullopt;
        const ModeResponse response(method, lane.options);
        const std::optional<StepFault> fault = worstFault(response, step);
        const StepDeparture departure =
            fault ? StepDeparture()
                  : findStepDeparture(system_, lane, step, std::min(until_, affordable_ * step));
        if (!fault && !departure.isFault())
            return std::nullopt;
        const std::optional<double> enough = departure.kind == StepDeparture::Kind::Chatters
                                                 ? std::nullopt
                                                 : stepThatWouldDo(lane, response, step, departure.time);
        return "The step dt = " + roundedText(step, 3) + " is too long for " + label + ": " +
               (fault ? describeFault(*fault) : departure.cause) + ". " +
               (enough ? "A step of " + roundedText(*enough) + " would do." : remedyFor(departure));
    }

private:
    std::optional<StepFault> worstFault(const ModeResponse& response, double step) const {
        std::optional<StepFault> worst;
        const auto consider = [&](const std::optional<StepFault>& fault) {
            if (fault &&
                (!worst || std::pair(fault->kind, fault->excess) > std::pair(worst->kind, worst->excess)))
                worst = fault;
        };
        for (const ModeDistortion& mode : response.of(resting_, step))
            consider(faultIn(mode, until_));
        // A nonlinear model may be far stiffer where it starts. It does not stay there, so only a step
        // beyond the method's stability counts.
        for (const ModeDistortion& mode : response.of(starting_, step))
            if (mode.omega() * step > 1 && mode.pole.real() <= 0 && mode.apparent.real() * step > 0.01)
                consider(StepFault{StepFault::Kind::Growth, mode.apparent.real(), mode});
        return worst;
    }

    /// The longest that is 1, 2 or 5 times a power of ten. Nothing if it can't be tried past `troubleTime`.
    std::optional<double> stepThatWouldDo(const LaneSpec& lane, const ModeResponse& response, double tooLong,
                                          double troubleTime) const {
        const double longest =
            std::min(tooLong, 10 / std::max(resting_.fastestRate(), starting_.fastestRate()));
        const double first = std::floor(std::log10(longest));
        for (int decade = 0; decade < 10; ++decade) {
            for (const double digit : {5.0, 2.0, 1.0}) {
                const double step = digit * std::pow(10.0, first - decade);
                const double tried = std::min(until_, affordable_ * step);
                if (tried < troubleTime)
                    return std::nullopt;
                if (step >= tooLong || worstFault(response, step))
                    continue;
                const StepDeparture departure = findStepDeparture(system_, lane, step, tried);
                if (!departure.isFault())
                    return step;
                troubleTime = std::max(troubleTime, departure.time);
            }
        }
        return std::nullopt;
    }

    std::optional<std::string> stiffnessAdvice(const std::string& label) const {
        if (resting_.poles.empty() || -resting_.poles.back().real() * until_ < 1e7)
            return std::nullopt;
        return "The model is stiff: " + modeName(resting_.poles.back()) + " forces millions of steps on " +
               label + ". Radau 5 (radau5) would need few.";
    }

    ModelSystem system_;
    double until_;
    double affordable_;
    ModelModes resting_;
    ModelModes starting_;
};

} // namespace

std::vector<std::string> stepAdvice(const Setup& setup) {
    std::vector<std::string> messages;
    try {
        const StepJudge judge(setup);
        if (!setup.model->reactions.empty())
            if (std::string notice = startOf(judge.system()).notice; !notice.empty())
                messages.push_back(std::move(notice));
        // A mode that grows or dies is a graver fault than a drift, and the window shows only the first.
        std::vector<LaneSpec> lanes = setup.lanes;
        std::ranges::stable_partition(
            lanes, [&](const LaneSpec& lane) { return judge.harmsAMode(lane, lane.dt.value_or(setup.dt)); });
        for (const LaneSpec& lane : lanes)
            if (auto message = judge.advise(lane, laneLabel(lane, setup.lanes), lane.dt.value_or(setup.dt)))
                messages.push_back(std::move(*message));
    } catch (const MathError&) {
        // Without eigenvalues there is no advice. The run itself says what is wrong with such a model.
    }
    return messages;
}

std::optional<std::string> physicalGrowthNote(const Setup& setup) {
    // Between its samples a loop is open, and the modes of that say nothing of its growth.
    if (setup.model->states.size() > adviceDenseLimit || !setup.model->reactions.empty() ||
        !setup.model->events.empty() || (setup.controller && setup.controller->loop.isSampled()))
        return std::nullopt;
    try {
        ModelSystem system(setup);
        if (!system.traits().autonomous &&
            StabilityAnalyser(setup).variesAt({initialState(setup), zeroPoint(*setup.model).inputs})) {
            const StabilityVerdict verdict = analyseAt(setup).verdict;
            if (verdict.floquet && verdict.growthRate > 0 && !setup.controller)
                return "This growth is physics and not the integrator: near the equilibrium the periodic "
                       "coefficients double a motion every " +
                       doublingTime(verdict.growthRate) + ".";
            if (!verdict.polesDecide())
                return std::nullopt;
        }
        ModelModes modes = modesOf(setup, system, adviceDenseLimit);
        // A nonlinear model that merely topples from one equilibrium to another gains nothing.
        if (!system.traits().affine)
            std::erase_if(modes.poles, [](Complex pole) { return pole.imag() == 0; });
        const auto leading =
            std::ranges::max_element(modes.poles, {}, [](Complex pole) { return pole.real(); });
        if (!modes.atEquilibrium || leading == modes.poles.end() ||
            leading->real() <= 1e-9 * modes.fastestRate())
            return std::nullopt;
        return "This growth is physics and not the integrator: near the equilibrium " + modeName(*leading) +
               " doubles by itself every " + doublingTime(leading->real()) + ".";
    } catch (const MathError&) {
        return std::nullopt;
    }
}

} // namespace oscilla
