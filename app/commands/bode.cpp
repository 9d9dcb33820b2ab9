#include "app/console.h"
#include "app/linear_output.h"
#include "app/subcommands.h"
#include "core/analysis/linear/response/frequency_response.h"
#include "core/analysis/linear/response/solved_response.h"
#include "core/base/files.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace oscilla::app {
namespace {

std::vector<double> bodeFrequencies(const Arguments& arguments, const TransferFunction& response) {
    std::vector<double> omegas;
    if (!arguments.has("omega")) {
        omegas = frequencyGrid(response);
        for (const FrequencyPoint& peak : resonancesOf(response))
            if (std::isfinite(peak.gain) && !std::ranges::binary_search(omegas, peak.omega))
                omegas.insert(std::ranges::upper_bound(omegas, peak.omega), peak.omega);
        return omegas;
    }
    const Place place = Arguments::placeOf("omega");
    for (const std::string& text : arguments.items("omega"))
        if (omegas.emplace_back(parseConstant(text, place)) < 0)
            throw InputError(place, "a frequency can't be negative");
    return omegas;
}

void runBode(const Arguments& arguments) {
    const std::string path = arguments.text("output").value_or("-");
    if (const std::string extension = extensionOf(path); !extension.empty() && extension != "csv")
        throw InputError(Arguments::placeOf("output"), "bode writes .csv, not " + inQuotes("." + extension),
                         "For a figure, use plot --chart bode.");
    const LinearAnalysis analysis = analysisFrom(arguments);
    const ChannelChoice choice =
        chooseChannel(analysis.model(), arguments.text("from"), arguments.text("to"));
    const TransferFunction response(channelOf(analysis.model(), analysis.linear, choice));
    if (response.isZero())
        warn("This input does not reach this output in the linearisation: the gain is 0.");

    const std::vector<double> omegas = bodeFrequencies(arguments, response);
    std::string csv = "omega,gain,phase_deg\n";
    for (const FrequencyPoint& point : solvedResponse(response, omegas, consoleProgress()))
        csv += exactText(point.omega) + ',' + exactText(point.gain) + ',' + exactText(point.phase) + '\n';
    path == "-" ? print(csv) : writeFile(path, csv);
}

} // namespace

Subcommand bodeCommand() {
    return {"bode",
            {"MODEL"},
            "Write the frequency response of the linearisation as CSV",
            {{"from", "INPUT", "The input or disturbance (default: the first)"},
             {"to", "OUTPUT", "The output or state (default: the first)"},
             {"omega", "W,W", "Frequencies in rad/s (default: a range that holds every resonance)"},
             pointOption(),
             {"output", "FILE", "Write to this .csv file"}},
            {"oscilla bode rotor --from u1 --to x2 --omega 1,1.5,2.25"},
            runBode};
}

} // namespace oscilla::app
