#include "ui/figure/phase/phase_spec.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

namespace oscilla::ui {
namespace {

std::vector<std::string> defaultPhaseColumns(const Model& model, bool inSpace) {
    const auto name = [&](std::size_t state) { return model.states[state].name; };
    const std::size_t count = model.states.size();
    // Of a very large model the recording keeps a sample, which always has the first and the last.
    const bool isSampled = count > 64;
    std::vector<std::string> columns;
    if (!model.pairs.empty())
        columns = {name(model.pairs.front().position), name(model.pairs.front().velocity)};
    else if (count == 1)
        columns = {"t", name(0)};
    else
        columns = {name(0), name(isSampled ? count - 1 : 1)};
    if (!inSpace)
        return columns;
    for (std::size_t state = 0; state < count && !isSampled && columns.size() < 3; ++state)
        if (std::ranges::count(columns, name(state)) == 0)
            columns.push_back(name(state));
    columns.resize(3, "t");
    return columns;
}

Range parsePhaseRange(const std::string& text, const Place& place) {
    const std::size_t dots = text.find("..");
    if (dots == std::string::npos)
        throw InputError(place, inQuotes(text) + " is no range", "Write +x=-4..4, say.");
    const Range range{parseConstant(text.substr(0, dots), place),
                      parseConstant(text.substr(dots + 2), place)};
    if (!(range.min < range.max) || !std::isfinite(range.max - range.min))
        throw InputError(place,
                         "the range " + inQuotes(text) + " must run from a lower number to a higher one");
    return range;
}

} // namespace

PhaseSpec::PhaseSpec(const ChartSpec& spec, const Model& model)
    : title(spec.title), hasContours(spec.id == "phase-plane" && model.energy) {
    for (const std::string& argument : spec.arguments)
        argument.starts_with('+') ? readChoice(argument) : columns.push_back(argument);
    defaultColumns_ = defaultPhaseColumns(model, spec.id == "phase-3d" || isInSpace());
    if (spec.id == "phase-plane" && columns.empty())
        columns = namesOf(model.states);
    if (columns.empty())
        columns = defaultColumns_;
    if (columns.size() != defaultColumns_.size())
        throw InputError({"--chart"},
                         inQuotes(spec.id) + " takes " + (spec.id == "phase-3d" ? "three" : "two") +
                             " columns or none",
                         "Write " + spec.id + ':' + joined(defaultColumns_, ":") + ", say.");
}

void PhaseSpec::readChoice(const std::string& choice) {
    const Place place{"--chart"};
    const std::size_t equals = choice.find('=');
    const std::string name = choice.substr(0, equals);
    const std::string value = equals == std::string::npos ? "" : choice.substr(equals + 1);
    if (choice == "+wrap")
        wraps = true;
    else if (choice == "+contours")
        hasContours = true;
    else if (name == "+x" || name == "+y")
        ranges[name == "+y"] = parsePhaseRange(value, place);
    else if (name == "+turn")
        turn = std::remainder(parseConstant(value, place), 360);
    else if (name == "+tilt")
        tilt = std::clamp(parseConstant(value, place), -90.0, 90.0);
    else
        throw InputError(
            place, "a phase portrait has no choice " + inQuotes(choice),
            "It has +wrap, +contours, +x=FROM..TO, +y=FROM..TO, +turn=DEGREES and +tilt=DEGREES.");
}

std::string PhaseSpec::text() const {
    ChartSpec spec(isInSpace() ? "phase-3d" : "phase");
    spec.title = title;
    if (columns != defaultColumns_)
        spec.arguments = columns;
    if (wraps)
        spec.arguments.emplace_back("+wrap");
    if (hasContours)
        spec.arguments.emplace_back("+contours");
    for (const std::size_t axis : {0, 1})
        if (const std::optional<Range>& range = ranges[axis])
            spec.arguments.push_back((axis == 0 ? "+x=" : "+y=") + exactText(range->min) + ".." +
                                     exactText(range->max));
    if (isInSpace())
        spec.arguments.insert(spec.arguments.end(), {"+turn=" + exactText(std::round(turn) + 0.0),
                                                     "+tilt=" + exactText(std::round(tilt) + 0.0)});
    return spec.text();
}

} // namespace oscilla::ui
