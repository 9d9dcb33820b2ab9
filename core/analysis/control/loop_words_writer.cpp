#include "core/analysis/control/loop_words.h"

#include "core/analysis/control/number_lists.h"
#include "core/analysis/control/pole_words.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/simulation/loop/loop_equations.h"

#include <cmath>

namespace oscilla {
namespace {

class LoopWordWriter {
public:
    LoopWordWriter(const Controller& controller, const Model& model)
        : controller_(controller), loop_(controller.loop), model_(model) {}

    std::vector<LoopWord> write() {
        addFeedback();
        addTargets();
        addActuators();
        addObserver();
        addComputer();
        return std::move(words_);
    }

private:
    void add(const char* name, const std::string& text) {
        if (!text.empty())
            words_.push_back({name, text});
    }

    void addFeedback() {
        if (loop_.feedback == Loop::Feedback::Lqr &&
            controller_.stateWeights.rows() == controller_.gain.columns()) {
            add("q", weightsText(controller_.stateWeights));
            add("r", weightsText(controller_.inputWeights));
        } else if (loop_.feedback == Loop::Feedback::Placed) {
            add("poles", exactPolesText(loop_.poles));
        } else if (loop_.feedsBackStates()) {
            add("gain", exactRowsText(controller_.gain));
        } else if (const auto [kp, ki, kd, lag] = loop_.pid; loop_.feedback == Loop::Feedback::Pid) {
            add("pid", exactRowsText({{kp, ki, kd, lag}}));
        }
        for (const auto& [name, law] : loop_.laws)
            add("law", name + "=" + law);
        add("integral", joined(loop_.integrals, ","));
    }

    void addTargets() {
        for (const auto& [name, signal] : loop_.references)
            add("reference", name + "=" + signalText(signal));
        if (!controller_.setPoint.states.empty()) {
            const std::vector<std::string> point = pointAssignments(model_, controller_.setPoint);
            add("at", point.empty() ? model_.states.front().name + "=0" : joined(point, ","));
        }
        add("wrap", loop_.wrapped.empty() ? "none" : joined(loop_.wrapped, ","));
    }

    void addActuators() {
        const std::vector<std::string> inputs = namesAt(model_.inputs, controller_.actuators);
        if (controller_.actuators != actuatorsOf(model_))
            add("actuators", joined(inputs, ","));
        std::vector<std::string> limits;
        for (std::size_t row = 0; row < inputs.size(); ++row) {
            const auto [low, high] = rangeOf(controller_, model_, row);
            const auto end = [](double value) { return std::isinf(value) ? "" : exactText(value); };
            if (std::isfinite(low) || std::isfinite(high))
                limits.push_back(inputs[row] + "=" + (low == -high ? "" : end(low) + ":") + end(high));
        }
        add("limit", joined(limits, ","));
    }

    void addObserver() {
        add("sensors", joined(loop_.sensors, ","));
        if (loop_.observes() && loop_.observer.kind == StateObserver::Kind::Luenberger) {
            add("observer-poles", exactPolesText(loop_.observer.poles));
        } else if (loop_.observes()) {
            add("process-noise", weightsText(loop_.observer.processNoise));
            add("sensor-noise", weightsText(loop_.observer.sensorNoise));
        }
    }

    void addComputer() {
        add("sample", loop_.isSampled() ? exactText(loop_.sample) : "");
        add("delay", loop_.delay > 0 ? exactText(loop_.delay) : "");
        add("noise",
            joined(listOf(loop_.noise,
                          [](const auto& noise) { return noise.name + "=" + exactText(noise.value); }),
                   ","));
        add("seed", loop_.seed != Loop().seed ? std::to_string(loop_.seed) : "");
    }

    const Controller& controller_;
    const Loop& loop_;
    const Model& model_;
    std::vector<LoopWord> words_;
};

} // namespace

std::vector<LoopWord> wordsFor(const Controller& controller, const Model& model) {
    return LoopWordWriter(controller, model).write();
}

} // namespace oscilla
