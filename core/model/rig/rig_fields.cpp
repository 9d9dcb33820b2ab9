#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/rig/rig_text.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr int shownDigits = 6;

std::string typedText(const TomlValue& value) {
    if (value.type == TomlValue::Type::Array)
        return joined(listOf(value.children, typedText));
    return value.type == TomlValue::Type::String   ? value.string
           : value.type == TomlValue::Type::Number ? roundedText(value.number, shownDigits)
                                                   : rig::tomlText(value);
}

std::string writtenText(const std::string& typed) {
    const std::optional<double> number = parseNumber(typed);
    return number ? exactText(*number) : tomlString(typed);
}

bool isConstantText(const std::string& typed) {
    try {
        parseConstant(typed, {});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

double presentValue(const Model& sketch, std::size_t part, const std::string& key) {
    const auto& values = sketch.rig->parts[part].values;
    const auto found = values.find(key);
    return found == values.end() ? 0 : valuesAtStart(sketch, {&found->second, 1})[0];
}

/// A slider with the field's present value.
std::string withNewSlider(const Model& sketch, std::size_t part, const RigField& field,
                          const std::string& name) {
    rig::RigText out(sketch);
    const std::string value = rig::lengthText(presentValue(sketch, part, field.key.name));
    out.set(part, field.key.name, out.addParameter(name, field.key, value, sketch.rig->parts[part].name));
    return out.finished();
}

} // namespace

std::vector<RigField> fieldsOf(const Model& sketch, std::size_t index) {
    const rig::RigText out(sketch);
    const RigPart& part = sketch.rig->parts[index];
    std::vector<RigField> fields;
    for (const RigKey& key : keysOf(part.kind).keys) {
        if (key.type == RigKey::Type::Part)
            continue;
        const TomlValue* value = out.find(index, key.name);
        RigField& field = fields.emplace_back(RigField{key, value ? typedText(*value) : ""});
        // A rod's length or a wall may have taken a point from where the file has it.
        if (key.name == "at" && part.kind > RigKind::Anchor && hasPoint(part.kind) &&
            !out.find(index, "on") &&
            std::ranges::count(value->children, TomlValue::Type::Number, &TomlValue::type) == 2) {
            const auto shown = [](double x) { return roundedText(std::abs(x) < 1e-13 ? 0 : x, shownDigits); };
            field.text = shown(out.placeOf(part.at).x) + ", " + shown(out.placeOf(part.at).y);
        }
        if (key.type != RigKey::Type::Value)
            continue;
        field.fallback = part.values.contains(key.name)
                             ? roundedText(presentValue(sketch, index, key.name), shownDigits)
                             : "";
        if (const auto slider = out.sliderOf(index, key.name)) {
            field.slider = sketch.parameters[*slider].name;
            field.text = roundedText(sketch.parameters[*slider].value, shownDigits);
        }
    }
    for (const std::size_t coordinate :
         part.kind == RigKind::Grid ? std::vector<std::size_t>() : part.coordinates)
        for (const std::size_t state :
             {sketch.pairs[coordinate].position, sketch.pairs[coordinate].velocity}) {
            const State& start = sketch.states[state];
            if (start.unit == "m") // That is its place.
                continue;
            fields.push_back({.key = {start.name, RigKey::Type::Value, start.name, start.unit},
                              .text = roundedText(valuesAtStart(sketch, {&start.initial, 1})[0], shownDigits),
                              .isStart = true});
        }
    return fields;
}

std::string withField(const Model& sketch, std::size_t part, const RigField& field,
                      std::string_view typedText) {
    rig::RigText out(sketch);
    const std::string typed(trimmed(typedText));
    const std::vector<std::string> items = splitList(typed);
    const bool isList =
        field.key.type == RigKey::Type::Words || (field.key.type == RigKey::Type::Pair && items.size() > 1);
    Graph graph = sketch.graph;
    if (field.isStart)
        out.setQuantity("states", field.key.name, typed.empty() ? "" : writtenText(typed));
    else if (typed.empty())
        out.unset(part, field.key.name);
    else if (isList)
        out.set(part, field.key.name, "[" + joined(listOf(items, writtenText)) + "]");
    else if (field.key.type == RigKey::Type::Flag)
        out.set(part, field.key.name, "true");
    else if (!field.slider.empty() && isConstantText(typed))
        out.setQuantity("parameters", field.slider, writtenText(typed));
    else if (!field.key.symbol.empty() && isName(typed) && !isConstantText(typed) &&
             !scopeOf(sketch, graph).find(plainName(typed)))
        return withNewSlider(sketch, part, field, plainName(typed));
    else
        out.set(part, field.key.name, writtenText(typed));
    return out.finished();
}

std::string withSliderToggled(const Model& sketch, std::size_t part, const RigField& field) {
    if (field.slider.empty()) {
        // The slider of a mass m2 is m2 again, if that is free.
        const std::string& owner = sketch.rig->parts[part].name;
        const std::string own = field.key.symbol + owner.substr(owner.find_last_not_of("0123456789") + 1);
        Graph graph = sketch.graph;
        return withNewSlider(sketch, part, field,
                             scopeOf(sketch, graph).find(own)
                                 ? field.key.symbol + freeNumber(sketch, {field.key.symbol}, 1)
                                 : own);
    }
    rig::RigText out(sketch);
    out.set(part, field.key.name, rig::lengthText(presentValue(sketch, part, field.key.name)));
    return out.finished();
}

} // namespace oscilla
