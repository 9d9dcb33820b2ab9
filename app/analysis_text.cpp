#include "app/analysis_report.h"
#include "app/linear_output.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

namespace oscilla::app {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

std::string equilibriaSection(const AnalysisReport& report) {
    TextRows rows;
    for (const JudgedEquilibrium& equilibrium : report.equilibria)
        rows.push_back({equilibrium.verdict.kind, pointReport(report.analysis.model(), equilibrium.point)});
    return "Equilibria\n" + (rows.empty() ? "  None found with these inputs.\n" : alignedText(rows, 2)) +
           '\n';
}

std::string linearisationSection(const AnalysisReport& report) {
    const Model& model = report.analysis.model();
    const Linearisation& linear = report.analysis.linear;
    std::string text =
        "Linearisation at " + pointReport(model, linear.point) + "\n  " +
        (linear.isEquilibrium() ? "This point is an equilibrium." : equilibriumNotice(model, linear));
    if (const std::string notice = reactionNotice(model, linear); !notice.empty())
        text += "\n  " + notice;
    if (report.held)
        text += "\n  The inputs that hold it: " +
                pointReport(model, {zeroPoint(model).states, report.held->inputs}) + ".";
    text += "\n\n";
    for (const LabelledMatrix& matrix : stateSpaceMatrices(model, linear))
        text += matrixReport(matrix);
    if (report.mechanical) {
        text += "  " + describeMechanicalForm(model, *report.mechanical) + "\n\n";
        for (const LabelledMatrix& matrix : mechanicalMatrices(model, *report.mechanical))
            text += matrixReport(matrix);
    }
    return text;
}

std::string modesSection(const AnalysisReport& report) {
    const Model& model = report.analysis.model();
    TextRows rows{{"pole", "rad/s", "damping ratio", "shape"}};
    for (const Mode& mode : report.basis.modes()) {
        std::vector<std::string> shape;
        for (const auto& [state, entry] : shapeTexts(mode, shapeStates(model)))
            shape.push_back(model.states[state].name + "=" + entry);
        rows.push_back({poleText(mode.pole, 6), roundedText(mode.naturalFrequency(), 6),
                        mode.pole == 0.0 ? "-" : roundedText(mode.dampingRatio()), joined(shape)});
    }
    const StabilityVerdict& verdict = report.analysis.verdict;
    std::string text =
        !verdict.polesDecide()
            ? "Modes, with time frozen at t = 0\n"
            : "Modes: the linearisation is " +
                  (verdict.defects.empty() ? std::string(nameOf(verdict.stability)) : verdict.kind) + "\n";
    text += alignedText(rows, 4);
    for (const Eigenspace& defect : report.basis.defects())
        if (verdict.polesDecide())
            text += "  " + defectText(defect) + '\n';
    return text + '\n';
}

std::string variationSection(const StabilityVerdict& verdict) {
    if (verdict.polesDecide())
        return {};
    std::string text =
        "Stability: the linearisation is " + verdict.kind + "\n  " + variationNotice(verdict) + '\n';
    if (const auto& floquet = verdict.floquet)
        text += alignedText({{"Floquet multipliers", multipliersText(*floquet, 7)},
                             {"Largest exponent", roundedText(floquet->growthRate(), 7) + " 1/s"}},
                            2);
    return text + '\n';
}

std::string responseSection(const ResponseReport& response, bool isFrozen) {
    const std::string heading = "\nFrom " + response.from + " to " + response.to +
                                (isFrozen ? ", with time frozen at t = 0\n" : "\n");
    if (response.transfer.isZero())
        return heading + "  This input does not reach this output in the linearisation.\n";
    const auto gainText = [](double gain) { return std::isinf(gain) ? "unbounded" : roundedText(gain, 6); };
    TextRows rows{
        {"Zeros", response.transfer.zeros().empty() ? "none" : polesText(response.transfer.zeros(), 6)},
        {"Static gain", gainText(response.transfer.staticGain())}};
    for (const FrequencyPoint& peak : response.resonances)
        rows.push_back({"Resonance", roundedText(peak.omega, 6) + " rad/s, gain " + gainText(peak.gain)});
    if (!response.step) {
        rows.push_back({"Step response", "does not settle"});
        return heading + alignedText(rows, 2);
    }
    const auto add = [&](const char* title, std::optional<double> value, const char* unit) {
        if (value)
            rows.push_back({title, roundedText(*value, 6) + unit});
    };
    add("Rise time", response.step->riseTime, " s (10 to 90 %)");
    add("Overshoot", response.step->overshoot, " %");
    add("Settling time", response.step->settlingTime, " s (2 %)");
    return heading + alignedText(rows, 2);
}

} // namespace

std::string kindText(const Classification& kind) {
    TextRows rows;
    for (const Finding& finding : kind.findings)
        rows.push_back({finding.title, finding.reason});
    return "Kind of system\n" + alignedText(rows, 2) + '\n';
}

std::string analysisText(const AnalysisReport& report) {
    const bool isFrozen = !report.analysis.verdict.polesDecide();
    return kindText(report.kind) + equilibriaSection(report) + linearisationSection(report) +
           variationSection(report.analysis.verdict) + modesSection(report) +
           "Controllability and observability\n  " + describeControllability(report.controllable, isFrozen) +
           "\n  " + describeObservability(report.observable, isFrozen) + '\n' +
           (report.response ? responseSection(*report.response, isFrozen) : "");
}

} // namespace oscilla::app
