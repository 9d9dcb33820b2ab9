#include "app/linear_output.h"

#include "app/common_options.h"
#include "app/console.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>

namespace oscilla::app {

Option pointOption() {
    return {"at", "NAME=VALUE", "Linearise here; states and inputs not named are 0 (repeatable)"};
}

void warnOfLoopOptions(const Arguments& arguments, const std::vector<std::string>& read,
                       const std::string& why) {
    for (const Option& option : ui::controllerOptions())
        if (arguments.has(option.name) && std::ranges::count(read, option.name) == 0)
            warn("--" + option.name + " has no effect, " + why + "; see oscilla control");
}

LinearAnalysis analysisFrom(const Arguments& arguments) {
    warnOfLoopOptions(arguments, {"at"}, "as this analysis takes the open loop");
    const Setup setup = setupBeforeDesign(arguments);
    LinearAnalysis analysis = analyseAt(setup, pointChoiceFrom(arguments, setup));
    if (!analysis.linear.isEquilibrium())
        warn(equilibriumNotice(analysis.model(), analysis.linear));
    if (const std::string notice = variationNotice(analysis.verdict); !notice.empty())
        warn(notice +
             (analysis.verdict.polesDecide() ? "" : " Matrices, modes and responses are frozen at t = 0."));
    if (setup.controller)
        warn("This analysis takes the open loop, without the experiment's controller.");
    return analysis;
}

std::string alignedText(const std::vector<std::vector<std::string>>& rows, std::size_t leftColumns) {
    const auto widthOf = [](const std::string& cell) -> std::size_t {
        return std::ranges::count_if(cell, [](char byte) { return (byte & 0xc0) != 0x80; });
    };
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t j = 0; j < row.size(); ++j)
            widths[j] = std::max(widths[j], widthOf(row[j]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t j = 0; j < row.size(); ++j) {
            const std::string padding(widths[j] - widthOf(row[j]), ' ');
            text += "  " + (j < leftColumns ? row[j] + padding : padding + row[j]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string matrixReport(const LabelledMatrix& matrix) {
    constexpr std::size_t maxPrintedColumns = 16;
    const Matrix& values = matrix.values;
    if (values.values().empty())
        return {};
    if (std::max(values.rows(), values.columns()) > maxPrintedColumns)
        return "  " + matrix.name + " is " + std::to_string(values.rows()) + " by " +
               std::to_string(values.columns()) + "; --json gives it.\n\n";
    std::vector<std::vector<std::string>> rows{matrix.columns};
    rows[0].insert(rows[0].begin(), matrix.name + " =");
    for (std::size_t i = 0; i < values.rows(); ++i) {
        rows.push_back({"  " + matrix.rows[i]});
        for (const double entry : values.row(i))
            rows.back().push_back(roundedText(entry, 6));
    }
    return alignedText(rows) + '\n';
}

std::string pointReport(const Model& model, const OperatingPoint& point) {
    const std::vector<std::string> named = pointAssignments(model, point, 8);
    if (named.empty())
        return "all 0";
    return joined(named) + (named.size() < point.states.size() + point.inputs.size() ? ", the rest 0" : "");
}

Json complexListJson(std::span<const Complex> values) {
    Json list = Json::array();
    for (const Complex value : values)
        list.push_back({value.real() + 0.0, value.imag() + 0.0});
    return list;
}

Json pointJson(const Model& model, const OperatingPoint& point) {
    Json json = Json::object();
    for (std::size_t i = 0; i < model.states.size(); ++i)
        json[model.states[i].name] = point.states[i];
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        json[model.inputs[i].name] = point.inputs[i];
    return json;
}

} // namespace oscilla::app
