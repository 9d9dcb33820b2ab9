#include "core/simulation/events/start.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/integrators/probe.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/events/contact_solver.h"

namespace oscilla {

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
    if (!moves.empty())
        start.notice =
            "The start breaks the constraints, so it is moved onto them: " + listInWords(moves) + ".";
    return start;
}

} // namespace oscilla
