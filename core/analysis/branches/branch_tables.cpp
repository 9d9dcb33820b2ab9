#include "core/analysis/branches/branch_tables.h"

#include "core/base/json.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

Json statesJson(const Model& model, std::span<const double> values) {
    Json object = Json::object();
    for (std::size_t i = 0; i < model.states.size(); ++i)
        object[model.states[i].name] = values[i];
    return object;
}

void addPointJson(Json& object, const Model& model, const BranchPoint& point, bool isOrbit) {
    object["state"] = statesJson(model, point.state);
    if (point.hasPeriod())
        object["period"] = point.period;
    if (isOrbit) {
        object["min"] = statesJson(model, point.low);
        object["max"] = statesJson(model, point.high);
    }
    Json& spectrum = object[point.hasPeriod() ? "multipliers" : "poles"] = Json::array();
    for (const Complex z : point.spectrum)
        spectrum.push_back({z.real(), z.imag()});
}

Json jsonOfBranch(const BranchDiagram& diagram, std::size_t index) {
    const Branch& branch = diagram.branches[index];
    Json object{
        {"branch", index + 1}, {"kind", branch.isOrbit ? "orbit" : "equilibrium"}, {"origin", nullptr}};
    if (branch.origin) {
        const SpecialPoint& origin = diagram.special[*branch.origin];
        object["origin"] = {
            {"kind", idOf(origin.kind)}, {"value", origin.point.value}, {"branch", origin.branch + 1}};
    }
    for (const BranchEnd& end : branch.ends)
        object["ends"].push_back(
            {{"kind", idOf(end.kind)}, {"value", end.value}, {"reason", wordsFor(end, diagram.plan.name)}});
    for (const BranchPoint& point : branch.points) {
        Json entry{{"value", point.value}, {"stable", point.isStable}};
        addPointJson(entry, *diagram.setup.model, point, branch.isOrbit);
        object["points"].push_back(std::move(entry));
    }
    return object;
}

Json jsonOfSpecial(const BranchDiagram& diagram, const SpecialPoint& special) {
    Json object{{"kind", idOf(special.kind)}, {"value", special.point.value}, {"branch", special.branch + 1}};
    if (!std::isnan(special.omega))
        object["omega"] = special.omega;
    if (special.kind == SpecialPoint::Kind::Hopf)
        object["criticality"] = idOf(special.criticality);
    addPointJson(object, *diagram.setup.model, special.point, special.point.low != special.point.high);
    return object;
}

} // namespace

std::string branchCsv(const BranchDiagram& diagram) {
    const std::vector<std::string> names = namesOf(diagram.setup.model->states);
    const bool hasOrbits = std::ranges::any_of(diagram.branches, &Branch::isOrbit);
    const bool hasRests = !std::ranges::all_of(diagram.branches, &Branch::isOrbit);
    std::string text = "branch," + csvCell(diagram.plan.name) + ",stable";
    for (std::size_t i = 0; i < names.size() && hasRests; ++i)
        text += "," + csvCell(names[i]);
    text += hasOrbits ? ",period" : "";
    for (std::size_t i = 0; i < names.size() && hasOrbits; ++i)
        text += "," + csvCell("min:" + names[i]) + "," + csvCell("max:" + names[i]);
    text += '\n';

    const auto cell = [&](double value) { appendExact(text += ',', value); };
    for (std::size_t index = 0; index < diagram.branches.size(); ++index) {
        const Branch& branch = diagram.branches[index];
        for (const BranchPoint& point : branch.points) {
            text += std::to_string(index + 1);
            cell(point.value);
            text += point.isStable ? ",1" : ",0";
            for (std::size_t i = 0; i < names.size() && hasRests; ++i)
                cell(point.state[i]);
            if (hasOrbits)
                cell(branch.isOrbit ? point.period : NAN);
            for (std::size_t i = 0; i < names.size() && hasOrbits; ++i) {
                cell(point.low[i]);
                cell(point.high[i]);
            }
            text += '\n';
        }
    }
    return text;
}

std::string branchJson(const BranchDiagram& diagram) {
    Json document{{"vary", diagram.plan.name}, {"special", Json::array()}, {"branches", Json::array()}};
    for (const SpecialPoint& special : diagram.special)
        document["special"].push_back(jsonOfSpecial(diagram, special));
    for (std::size_t index = 0; index < diagram.branches.size(); ++index)
        document["branches"].push_back(jsonOfBranch(diagram, index));
    return jsonDocument(document);
}

std::string sentenceOn(const BranchDiagram& diagram, const SpecialPoint& special, int digits) {
    std::string sentence =
        wordsFor(special) + " at " + diagram.plan.name + " = " + roundedText(special.point.value, digits);
    // Mirror images have one value.
    const auto isTwin = [&](const SpecialPoint& other) {
        return other.kind == special.kind &&
               roundedText(other.point.value, 7) == roundedText(special.point.value, 7);
    };
    if (std::ranges::count_if(diagram.special, isTwin) > 1)
        sentence += " and " + std::string(special.point.hasPeriod() ? "max:" : "") +
                    diagram.setup.model->states.front().name + " = " +
                    roundedText(special.point.high.front());
    sentence[0] = static_cast<char>(std::toupper(sentence[0]));
    if (special.kind == SpecialPoint::Kind::Hopf)
        sentence += ", with a frequency of " + roundedText(special.omega, digits - 2) + " rad/s";
    else if (special.point.hasPeriod())
        sentence += ", with a period of " + roundedText(special.point.period, digits - 2) + " s";
    return sentence + ".";
}

} // namespace oscilla
