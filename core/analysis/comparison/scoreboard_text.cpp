#include "core/analysis/comparison/scoreboard.h"

#include "core/base/json.h"
#include "core/base/number_text.h"

namespace oscilla {
namespace {

using TextRow = std::vector<std::string>;

/// The first column is set flush left, and the numbers flush right. All cells are ASCII.
std::string alignedScores(const std::vector<TextRow>& rows) {
    std::vector<std::size_t> widths(rows[0].size());
    for (const TextRow& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    std::string text;
    for (const TextRow& row : rows) {
        text += row[0] + std::string(widths[0] - row[0].size(), ' ');
        for (std::size_t i = 1; i < row.size(); ++i)
            text += std::string(2 + widths[i] - row[i].size(), ' ') + row[i];
        text += '\n';
    }
    return text;
}

/// A cell of the scoreboard: three digits, or a dash for NaN.
std::string scoreText(double value) {
    return std::isnan(value) ? "-" : roundedText(value, 3);
}

/// The same for a fraction, in per cent and with its sign.
std::string signedPercentText(double fraction) {
    if (std::isnan(fraction))
        return "-";
    return (fraction > 0 ? "+" : "") + scoreText(100 * fraction) + " %";
}

} // namespace

std::string scoreboardJson(const Scoreboard& scoreboard) {
    Json json{{"until", scoreboard.until}};
    for (const LaneScore& lane : scoreboard.lanes) {
        const Statistics& statistics = lane.outcome.statistics;
        Json score{{"id", lane.spec.method},
                   {"lane", lane.id},
                   {"step", lane.step},
                   {"energy_error", lane.energyError},
                   {"state_error", lane.stateError},
                   {"evaluations", statistics.evaluations},
                   {"jacobians", statistics.jacobians},
                   {"steps", statistics.steps},
                   {"rejected_steps", statistics.rejectedSteps},
                   {"seconds", lane.seconds}};
        if (scoreboard.countsCuts)
            score["cuts"] = statistics.cuts;
        if (const auto& failure = lane.outcome.failure)
            score[failure->isFault() ? "failure" : "stop"] = {{"time", failure->time},
                                                              {"cause", failure->cause}};
        score["modes"] = Json::array();
        for (const ModeDistortion& mode : lane.modes)
            score["modes"].push_back({{"omega", mode.omega()},
                                      {"damping_ratio", mode.dampingRatio()},
                                      {"numerical_damping_ratio", mode.numericalDampingRatio()},
                                      {"frequency_error", mode.frequencyError()}});
        json["integrators"].push_back(std::move(score));
    }
    return jsonDocument(json);
}

std::string scoreboardTable(const Scoreboard& scoreboard) {
    std::vector<TextRow> scores{
        {"integrator", "step", "energy error", "state error", "evaluations", "steps", "rejected", "seconds"}};
    if (scoreboard.countsCuts)
        scores.front().emplace_back("cuts");
    std::vector<TextRow> modes{
        {"integrator", "omega", "physical damping", "numerical damping", "frequency error"}};
    for (const LaneScore& lane : scoreboard.lanes) {
        const Statistics& statistics = lane.outcome.statistics;
        scores.push_back({lane.id + (lane.outcome.failure ? " (stopped)" : ""), scoreText(lane.step),
                          scoreText(lane.energyError), scoreText(lane.stateError),
                          std::to_string(statistics.evaluations), std::to_string(statistics.steps),
                          std::to_string(statistics.rejectedSteps), roundedText(lane.seconds, 2)});
        if (scoreboard.countsCuts)
            scores.back().push_back(std::to_string(statistics.cuts));
        for (const ModeDistortion& mode : lane.modes)
            modes.push_back({lane.id, roundedText(mode.omega()), scoreText(100 * mode.dampingRatio()) + " %",
                             signedPercentText(mode.numericalDampingRatio()),
                             signedPercentText(mode.frequencyError())});
    }
    std::string text = "Largest errors up to t = " + roundedText(scoreboard.until) +
                       ": each is the worst of the whole run, not the last\n" + alignedScores(scores);
    if (modes.size() > 1)
        text += "\nModes, with damping as a share of critical\n" + alignedScores(modes);
    return scoreboard.notice.empty() ? text : text + "\n" + scoreboard.notice + "\n";
}

} // namespace oscilla
