#pragma once

#include "core/model/rig/rig_parts.h"

namespace oscilla::rig {

/// Reads the values of one part, checks them, and notes them for the editor.
class Entry {
public:
    /// Throws at a key that this kind does not take.
    Entry(const TomlValue& source, std::size_t index, RigPart& part, ModelBuilder& builder);

    const TomlValue& source;
    RigPart& part;

    Named named() const;
    /// An anchor or a pin may be written as its place alone.
    const TomlValue* find(std::string_view key) const;
    const TomlValue& require(std::string_view key) const;

    /// Of parameters alone.
    Scalar value(const std::string& key, Scalar fallback = {}) const;
    Scalar value(const std::string& key, double fallback) const;
    std::optional<Scalar> given(const std::string& key) const;
    /// A whole number that shapes the rig.
    std::size_t count(const std::string& key) const;
    Vector pair(const TomlValue& list, bool mayMove = false) const;
    /// Of time, inputs and parameters.
    Scalar motion(const TomlValue& value) const;
    bool flag(std::string_view key) const { return find(key) && find(key)->asBoolean(); }
    Surface surface() const;

    double fileValue(Scalar scalar) const;
    Graph& graph() const { return builder_.graph(); }

private:
    std::size_t index_;
    ModelBuilder& builder_;
};

/// Adds a grid's masses, anchors and links.
void addGrid(const Entry& grid, Parts& parts);

/// A rod or a bar between two points, with no mass as yet.
Body linkBetween(Named named, const Parts& parts, std::size_t from, std::size_t to, Scalar length);

} // namespace oscilla::rig
