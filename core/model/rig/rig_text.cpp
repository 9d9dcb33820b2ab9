#include "core/model/rig/rig_text.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

std::vector<PlanePoint> placesIn(const Model& sketch, std::span<const ScenePoint> points) {
    std::vector<Expr> exprs;
    for (const ScenePoint& point : points)
        exprs.insert(exprs.end(), {point.x, point.y});
    const std::vector<double> values = valuesAtStart(sketch, exprs);
    std::vector<PlanePoint> places;
    for (std::size_t i = 0; i < values.size(); i += 2)
        places.push_back({values[i], values[i + 1]});
    return places;
}

} // namespace oscilla

namespace oscilla::rig {
namespace {

/// The states that a sketch's rig brings, and all that it defines.
NameSet namesBroughtBy(const Model& sketch) {
    NameSet names;
    for (const StatePair& pair : sketch.pairs)
        names.insert({sketch.states[pair.position].name, sketch.states[pair.velocity].name});
    for (const NamedExpr& definition : sketch.definitions)
        names.insert(definition.name);
    for (const Reaction& reaction : sketch.reactions)
        names.insert(reaction.forceName());
    for (const RigPart& part : sketch.rig->parts)
        names.insert(part.name + "_force");
    return names;
}

} // namespace

std::string neatText(double value) {
    return roundedText(std::abs(value) < 1e-13 ? 0 : value, 12);
}

std::string lengthText(double length) {
    const std::string square = roundedText(length * length, 11);
    return length > 0 && neatText(length).size() > 8 && square.size() <= 8 ? "\"sqrt(" + square + ")\""
                                                                           : neatText(length);
}

std::string placeText(PlanePoint place) {
    return "[" + neatText(place.x) + ", " + neatText(place.y) + "]";
}

std::string tomlText(const TomlValue& value) {
    const auto itemText = [](const TomlValue& item) {
        return (item.key.empty() ? "" : item.key + " = ") + tomlText(item);
    };
    switch (value.type) {
    case TomlValue::Type::Table: return "{ " + joined(listOf(value.children, itemText)) + " }";
    case TomlValue::Type::Array: return "[" + joined(listOf(value.children, itemText)) + "]";
    case TomlValue::Type::String: return tomlString(value.string);
    case TomlValue::Type::Number: return exactText(value.number);
    case TomlValue::Type::Boolean: break;
    }
    return value.boolean ? "true" : "false";
}

RigText::RigText(const Model& sketch)
    : sketch(sketch), rig(*sketch.rig), root(parseToml(sketch.source.text, sketch.source.name)),
      text(sketch.source.text) {}

const TomlValue& RigText::entryOf(std::size_t part) const {
    return *std::ranges::find(root.require("rig").require(keysOf(rig.parts[part].kind).table).children,
                              rig.parts[part].name,
                              [](const TomlValue& entry) { return plainName(entry.key); });
}

const TomlValue* RigText::find(std::size_t part, std::string_view key) const {
    const TomlValue& entry = entryOf(part);
    return entry.type == TomlValue::Type::Table ? entry.find(key) : key == "at" ? &entry : nullptr;
}

std::optional<std::size_t> RigText::sliderOf(std::size_t part, std::string_view key) const {
    const TomlValue* value = find(part, key);
    return value ? indexOf(sketch.parameters, plainName(trimmed(value->string))) : std::nullopt;
}

PlanePoint RigText::placeOn(std::size_t body, PlanePoint place) const {
    const PlanePoint origin = placeOf(rig.parts[body].at), axis = placeOf(rig.parts[body].axis);
    const double x = place.x - origin.x, y = place.y - origin.y;
    return {x * axis.x + y * axis.y, y * axis.x - x * axis.y};
}

void RigText::set(std::size_t part, const std::string& key, const std::string& value) {
    const std::string& table = keysOf(rig.parts[part].kind).table;
    const std::string& name = rig.parts[part].name;
    if (const TomlValue& entry = entryOf(part); entry.type == TomlValue::Type::Table)
        text = withTomlValue(std::move(text), {"rig", table, name}, key, value);
    else
        text = withTomlValue(std::move(text), {"rig", table}, name,
                             key != "at" ? "{ at = " + tomlText(entry) + ", " + key + " = " + value + " }"
                             : value.starts_with('[') ? value
                                                      : "{ at = " + value + " }");
}

void RigText::unset(std::size_t part, const std::string& key) {
    text = withoutTomlEntry(std::move(text),
                            {"rig", keysOf(rig.parts[part].kind).table, rig.parts[part].name, key});
}

void RigText::add(RigKind kind, const std::string& name, const std::string& value) {
    text = withTomlEntry(std::move(text), {"rig", keysOf(kind).table}, name, value);
}

void RigText::remove(std::size_t part) {
    text =
        withoutTomlEntry(std::move(text), {"rig", keysOf(rig.parts[part].kind).table, rig.parts[part].name});
}

void RigText::setQuantity(const std::string& table, const std::string& name, const std::string& value) {
    const bool isDescribed = std::ranges::any_of(root.entriesUnder(table), [&](const TomlValue& entry) {
        return plainName(entry.key) == name && entry.type == TomlValue::Type::Table;
    });
    KeyPath path = isDescribed ? KeyPath{table, name, "value"} : KeyPath{table, name};
    text = value.empty() ? withoutTomlEntry(std::move(text), path)
                         : withTomlValue(std::move(text), {path.begin(), path.end() - 1}, path.back(), value);
}

std::string RigText::addParameter(const std::string& name, const RigKey& key, const std::string& value,
                                  const std::string& owner) {
    const std::string range = key.name == "restitution" ? ", min = 0, max = 1"
                              : key.isPositive          ? ", positive = true"
                              : key.isSigned            ? ""
                                                        : ", min = 0";
    text = withTomlEntry(
        std::move(text), {"parameters"}, name,
        "{ value = " + value + range + (key.unit.empty() ? "" : ", unit = " + tomlString(key.unit)) +
            ", label = " + tomlString(owner == name ? key.label : key.label + " of " + owner) + " }");
    return tomlString(name);
}

std::string RigText::finished() {
    ModelSource source = sketch.source;
    source.text = text;
    const NameSet left = namesBroughtBy(*sketchRig(std::move(source)));
    NameSet gone = namesBroughtBy(sketch);
    std::erase_if(gone, [&](const std::string& name) { return left.contains(name); });
    text = withoutLinesOn(std::move(text), gone);

    const NameSet before = namesUsedIn(root), after = namesUsedIn(parseToml(text, {}));
    for (const Input& input : sketch.inputs)
        if (before.contains(input.name) && !after.contains(input.name))
            text = withoutLinesOn(withoutTomlEntry(std::move(text), {"inputs", input.name}), {input.name});
    return withoutOrphans(sketch, std::move(text));
}

} // namespace oscilla::rig
