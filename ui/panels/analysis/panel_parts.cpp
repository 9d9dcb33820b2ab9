#include "ui/panels/analysis/panel_parts.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/model/input_signals.h"

namespace oscilla::ui {

QString withMinusSigns(std::string_view text) {
    return toQString(text).replace('-', QChar(0x2212));
}

double visibleSize(const Quantity& quantity) {
    return quantity.min && quantity.max ? (*quantity.max - *quantity.min) / 8 : 0.5;
}

Setup startingNear(Setup setup, const OperatingPoint& point, std::span<const double> state) {
    Graph graph = setup.model->graph;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        // A signal such as m*g that already gives the value is kept, so that it goes on following the
        // sliders.
        const Expr signal = buildSignal(*setup.model, graph, i, setup.inputs[i]);
        if (graph[signal].dependence.time ||
            evaluateOnce(graph, std::span(&signal, 1), setup.parameters)[0] != point.inputs[i])
            setup.inputs[i] = {.amplitude = point.inputs[i]};
    }
    setup.controller.reset();
    setup.initial.assign(state.begin(), state.end());
    return setup;
}

} // namespace oscilla::ui
