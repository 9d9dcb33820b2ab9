#pragma once

#include "core/model/model_reader.h"
#include "core/model/rig/rig_keys.h"

// Each edit takes a sketch, and gives its text after one change, made by splicing. Parts are indices into its
// Rig. A change that is not possible throws InputError.
namespace oscilla {

/// A rig as it is drawn: a model with parameters, starting states, rig and scene, but no equations. So it
/// exists for a half-built rig too. `values` stand in for those of the file's parameters.
ModelPtr sketchRig(ModelSource source, const StructuralValues& values = {});

struct PlanePoint {
    double x = 0;
    double y = 0;
};

/// Where these points are in a sketch.
std::vector<PlanePoint> placesIn(const Model& sketch, std::span<const ScenePoint> points);

/// A place that was pointed at, with what is there.
struct RigSpot {
    PlanePoint at;
    std::optional<std::size_t> joint{};
    std::optional<std::size_t> part{};
};

struct RigChange {
    std::string text;
    std::vector<std::string> added; ///< The names of the new parts.
};

/// Draws a part from one spot to another, which may be the same, with sliders for its main values. Ends that
/// meet nothing get an anchor or a mass. `unit` is the usual size of a small part.
RigChange withRigPart(const Model& sketch, RigKind kind, const RigSpot& from, const RigSpot& to, double unit);

/// Rods stretch to follow their ends, unless `keepsLengths`.
std::string withPartsMoved(const Model& sketch, std::span<const std::size_t> parts, PlanePoint by,
                           bool keepsLengths);

/// The copies share the parameters of the originals.
RigChange withPartsCopied(const Model& sketch, std::span<const std::size_t> parts, PlanePoint by);

/// Also removes what can't stand without them, and the lines and the parameters that only they needed.
std::string withoutParts(const Model& sketch, std::span<const std::size_t> parts);

/// One value of a part, or the start of one of its states, as it is typed in the editor.
struct RigField {
    RigKey key;
    std::string text;       ///< Empty where the file leaves it to its default.
    std::string fallback{}; ///< That default.
    std::string slider{};   ///< The parameter that it is, if it is one.
    bool isStart = false;
};

std::vector<RigField> fieldsOf(const Model& sketch, std::size_t part);

/// A number goes to the field's slider if it has one, and a new name makes a slider. No text gives the
/// default.
std::string withField(const Model& sketch, std::size_t part, const RigField& field, std::string_view typed);

/// Turns the field into a slider, or its slider back into a number.
std::string withSliderToggled(const Model& sketch, std::size_t part, const RigField& field);

} // namespace oscilla
