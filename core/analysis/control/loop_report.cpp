#include "core/analysis/control/loop_report.h"

#include "core/analysis/control/lqr.h"
#include "core/base/number_text.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

std::string_view nameOf(Loop::Feedback feedback) {
    return std::array{"LQR", "Pole placement", "Typed gain", "PID",
                      "Typed law"}[static_cast<std::size_t>(feedback)];
}

std::string stabilityText(const LinearLoop& loop) {
    const Stability stability = loop.doubt().empty() ? loop.stability() : Stability::Undecided;
    std::string text(nameOf(stability));
    if (stability == Stability::Unstable)
        text += ", doubling every " + roundedText(std::numbers::ln2 / loop.growthRate(), 2) + " s";
    return text;
}

std::string gainMarginText(const Margins& margins, int digits) {
    if (!margins.gain)
        return "none, as the phase never crosses -180°";
    const double decibels = 20 * std::log10(margins.gain->value);
    return roundedText(margins.gain->value, digits) + " (" +
           roundedText(std::abs(decibels) < 1e-9 ? 0 : decibels, std::min(digits, 4)) + " dB) at " +
           roundedText(margins.gain->omega, digits) + " rad/s";
}

std::string phaseMarginText(const Margins& margins, int digits) {
    if (!margins.phase)
        return "none, as the gain never crosses 1";
    return roundedText(margins.phase->value, digits) + "° at " + roundedText(margins.phase->omega, digits) +
           " rad/s";
}

std::string delayMarginText(const Margins& margins, const LinearLoop& loop, int digits) {
    if (margins.delay)
        return roundedText(*margins.delay, digits) + " s";
    return loop.growthRate() > 0 ? "none, as the loop is unstable" : "none, as no delay unsettles it";
}

std::vector<std::string> loopCaveats(const Setup& setup, const LinearLoop& loop) {
    if (const std::string doubt = loop.doubt(); !doubt.empty())
        return {doubt};
    const Model& model = *setup.model;
    const Controller& controller = *setup.controller;
    if (variesWithoutActuators(setup, controller.actuators, loop.point()))
        return {"A signal varies the linearisation in time, so poles and margins don't decide the loop's "
                "stability. Run it to see."};
    std::vector<std::string> caveats;
    Graph graph = model.graph;
    const auto moves = [&](const ByName<Signal>& reference) {
        return graph[referenceExpr(model, graph, reference.value)].dependence.time;
    };
    if (!loop.isLinear() && std::ranges::any_of(controller.loop.references, moves))
        caveats.emplace_back("Poles and margins are those with the references at rest at the set point.");
    if (!model.events.empty() || !model.reactions.empty())
        if (const std::string notice =
                reactionNotice(model, Lineariser(setup, Engine::Tape).at(loop.point()));
            !notice.empty())
            caveats.push_back(notice);
    if (Controller resting = controller; limitNotices(controller, model).empty()) {
        resting.setPoint = loop.point(); // A reference or a changed parameter has moved it.
        std::ranges::copy(limitNotices(resting, model), std::back_inserter(caveats));
    }
    return caveats;
}

} // namespace oscilla
