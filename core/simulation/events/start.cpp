#include "core/simulation/events/start.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/integrators/probe.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/events/contact_solver.h"

namespace oscilla {
namespace {

/// Sentences on what a slider has taken out of its range, and on what counts in its place.
std::vector<std::string> rangeNotices(const Setup& setup) {
    const Graph& graph = setup.model->graph;
    const auto valueOf = [&](Expr expr) {
        return graph[expr].dependence.fixed() ? evaluateOnce(graph, {&expr, 1}, setup.parameters)[0] : NAN;
    };
    std::vector<std::string> notices;
    for (const Reaction& reaction : setup.model->reactions) {
        const std::string name = inQuotes(reaction.name);
        if (const double value = valueOf(reaction.restitution); value < 0 || value > 1)
            notices.push_back("The restitution of " + name + " is " + roundedText(value) +
                              ", and counts as " + (value < 0 ? "0." : "1."));
        // The reader has put abs() round each level, and max() with the kinetic one round the static one.
        const auto inner = [&](Expr level) {
            const Node& size =
                graph[reaction.contact && graph[level].op == Op::Multiply ? graph[level].operands[0] : level];
            return size.op == Op::Abs ? size.operands[0] : Graph::zero;
        };
        if (valueOf(inner(reaction.kineticLevel)) < 0)
            notices.push_back("The friction of " + name + " is negative, and counts by its size.");
        else if (const Node& larger = graph[inner(reaction.staticLevel)];
                 larger.op == Op::Max && valueOf(larger.operands[0]) < valueOf(inner(reaction.kineticLevel)))
            notices.push_back("The static friction of " + name +
                              " is below the kinetic, and counts as equal to it.");
    }
    return notices;
}

} // namespace

Start startOf(ModelSystem system) {
    const Model& model = *system.setup().model;
    const std::vector<double> given = initialState(system.setup());
    Start start{given};
    std::ranges::copy(system.driven().blockStarts, std::back_inserter(start.state));
    Instant instant{system, 0, start.state};
    if (const auto jam = allFinite(given) ? ContactSolver().settle(instant, ContactSolver::Cause::Start).jam
                                          : std::nullopt) {
        const Reaction& reaction = model.reactions[jam->reaction];
        throw InputError(reaction.place, jam->cause,
                         reaction.kind == Reaction::Kind::Constraint
                             ? "Check it against the others, and start nearer to where they all hold."
                             : "Change the initial state.");
    }
    start.state.resize(given.size());
    start.modes = reactionModes(system);

    std::vector<std::string> moves;
    const double rounding = 1e-9 * largestMagnitude(given);
    for (std::size_t i = 0; i < given.size(); ++i)
        if (std::abs(start.state[i] - given[i]) > rounding)
            moves.push_back(model.states[i].name + " = " + roundedText(start.state[i], 6));
    if (constexpr std::size_t most = 6; moves.size() > most) {
        moves[most - 1] = std::to_string(moves.size() - most + 1) + " more";
        moves.resize(most);
    }
    std::vector<std::string> notices = rangeNotices(system.setup());
    if (!moves.empty())
        notices.push_back(
            "The start breaks the constraints, so it is moved onto them: " + listInWords(moves) + ".");
    start.notice = joined(notices, " ");
    return start;
}

} // namespace oscilla
