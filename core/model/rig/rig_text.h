#pragma once

#include "core/model/reading/model_edits.h"
#include "core/model/rig/rig_edit.h"

namespace oscilla::rig {

/// A number without the noise of its last digits.
std::string neatText(double value);
/// A length between two points of a grid is the root of a short number, and is written so.
std::string lengthText(double length);
std::string placeText(PlanePoint place);
/// The value as TOML, on one line.
std::string tomlText(const TomlValue& value);

/// A sketch's text while it is changed. What it tells of entries is of the text before any change.
class RigText {
public:
    explicit RigText(const Model& sketch);

    const Model& sketch;
    const Rig& rig;
    const TomlValue root;
    std::string text;

    const TomlValue& entryOf(std::size_t part) const;
    const TomlValue* find(std::size_t part, std::string_view key) const;
    /// The parameter that is all of this value.
    std::optional<std::size_t> sliderOf(std::size_t part, std::string_view key) const;
    PlanePoint placeOf(ScenePoint point) const { return placesIn(sketch, {&point, 1})[0]; }
    /// A place in the axes of a rigid part.
    PlanePoint placeOn(std::size_t body, PlanePoint place) const;

    /// Values are TOML text.
    void set(std::size_t part, const std::string& key, const std::string& value);
    void unset(std::size_t part, const std::string& key);
    void add(RigKind kind, const std::string& name, const std::string& value);
    void remove(std::size_t part);
    /// Sets the entry of [parameters] or [states] with this name. No value takes it away.
    void setQuantity(const std::string& table, const std::string& name, const std::string& value);
    /// Returns the name in quotes.
    std::string addParameter(const std::string& name, const RigKey& key, const std::string& value,
                             const std::string& owner);

    /// The text without lines on states that are gone, and without parameters and inputs that nothing uses
    /// now.
    std::string finished();
};

} // namespace oscilla::rig
