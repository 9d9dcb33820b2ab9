#include "core/model/rig/rig_entry.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/rig/rig_keys.h"

#include <algorithm>
#include <cmath>

namespace oscilla::rig {

Entry::Entry(const TomlValue& source, std::size_t index, RigPart& part, ModelBuilder& builder)
    : source(source), part(part), index_(index), builder_(builder) {
    const RigKindKeys& kind = keysOf(part.kind);
    const std::vector<std::string> keys = namesOf(kind.keys);
    if (source.type == TomlValue::Type::Array && part.kind <= RigKind::Pin)
        return;
    if (source.type != TomlValue::Type::Table)
        source.fail(inQuotes(part.name) + " needs a table of its own",
                    "Write " + part.name + " = { ... }, with some of " + listInWords(keys) + ".");
    for (const TomlValue& entry : source.children) {
        if (std::ranges::count(keys, entry.key) == 0)
            throw InputError(entry.keyPlace, "a " + kind.noun + " has no key " + inQuotes(entry.key),
                             suggestName(entry.key, keys));
        part.lastLine = std::max(part.lastLine, entry.place.line);
    }
}

/// "m1" gives its coordinates the names x1 and y1, and "bob" gives x_bob and y_bob.
Named Entry::named() const {
    const std::size_t digits = part.name.find_first_of("0123456789_");
    const bool isNumbered =
        digits != std::string::npos && part.name.find_first_not_of("0123456789", digits) == std::string::npos;
    return {index_, part.name, isNumbered ? part.name.substr(digits) : "_" + part.name};
}

const TomlValue* Entry::find(std::string_view key) const {
    return source.type == TomlValue::Type::Table ? source.find(key) : key == "at" ? &source : nullptr;
}

const TomlValue& Entry::require(std::string_view key) const {
    return find(key) ? *find(key) : source.require(key);
}

double Entry::fileValue(Scalar scalar) const {
    const std::optional<double> constant = builder_.graph().constantValue(scalar.expr);
    return constant ? *constant : builder_.fileValues({&scalar.expr, 1})[0];
}

Scalar Entry::value(const std::string& key, Scalar fallback) const {
    const TomlValue* text = find(key);
    const Scalar result{&builder_.graph(), text ? builder_.fixedExpression(*text) : fallback.expr};
    part.values[key] = result.expr;
    if (!text)
        return result;
    const RigKey& rule = keyOf(part.kind, key);
    const double number = fileValue(result);
    const char* needed = !std::isfinite(number)               ? "a finite number"
                         : rule.isPositive && number <= 0     ? "above 0"
                         : !rule.isSigned && number < 0       ? "0 or more"
                         : key == "restitution" && number > 1 ? "between 0 and 1"
                                                              : nullptr;
    if (needed)
        text->fail("the " + key + " of " + inQuotes(part.name) + " must be " + needed + ", not " +
                   roundedText(number));
    return result;
}

Scalar Entry::value(const std::string& key, double fallback) const {
    return value(key, plane::number(builder_.graph(), fallback));
}

std::optional<Scalar> Entry::given(const std::string& key) const {
    const Scalar result = value(key);
    return result.isZero() ? std::nullopt : std::optional(result);
}

std::size_t Entry::count(const std::string& key) const {
    value(key, 1);
    const double number = find(key) ? builder_.structuralValue(*find(key)) : 1;
    if (number != std::floor(number))
        find(key)->fail("the " + key + " must be a whole number, not " + roundedText(number));
    return static_cast<std::size_t>(std::min(number, 1e6));
}

Scalar Entry::motion(const TomlValue& value) const {
    const Scalar result{&builder_.graph(), builder_.expression(value)};
    if (result.moves())
        value.fail("a motion may depend on time, parameters and inputs only");
    return result;
}

Vector Entry::pair(const TomlValue& list, bool mayMove) const {
    if (list.type != TomlValue::Type::Array || list.children.size() != 2)
        list.fail("this is written as [x, y]");
    const auto read = [&](const TomlValue& item) {
        if (mayMove)
            return motion(item);
        const Scalar result{&builder_.graph(), builder_.fixedExpression(item)};
        if (!std::isfinite(fileValue(result)))
            item.fail("this is not a finite number");
        return result;
    };
    return {read(list.children[0]), read(list.children[1])};
}

Surface Entry::surface() const {
    return {value("restitution"), given("friction")};
}

Body linkBetween(Named named, const Parts& parts, std::size_t from, std::size_t to, Scalar length) {
    const Vector span = parts.points[to].drawn - parts.points[from].drawn;
    Body body{std::move(named)};
    body.holes = {{from, {}}, {to, {length, {}}}};
    body.drawnAxis = span / plane::length(span);
    body.size.x = length;
    return body;
}

} // namespace oscilla::rig
