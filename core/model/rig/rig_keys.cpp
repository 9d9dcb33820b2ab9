#include "core/model/rig/rig_keys.h"

#include <algorithm>

namespace oscilla {

std::span<const RigKindKeys> rigKinds() {
    static const std::vector<RigKindKeys> kinds = [] {
        using enum RigKey::Type;
        using enum RigKind;
        const RigKey from{"from"}, to{"to"}, of{"of"}, on{"on"};
        const RigKey at{"at", Pair, "Place", "m"};
        const RigKey mass{"mass", Value, "Mass", "kg", "m", true};
        const RigKey inertia{"inertia", Value, "Inertia", "kg m^2", "I"};
        const RigKey length{"length", Value, "Length", "m", "l", true};
        const RigKey angle{"angle", Value, "Angle", "rad", "alpha", false, true};
        const RigKey stiffness{"stiffness", Value, "Stiffness", "N/m", "k"};
        const RigKey damping{"damping", Value, "Damping", "N s/m", "c"};
        const RigKey restLength{"length", Value, "Rest length", "m", "d"};
        const RigKey radius{"radius", Value, "Radius", "m", "r"};
        const RigKey restitution{"restitution", Value, "Restitution", "", "e"};
        const RigKey friction{"friction", Value, "Friction", "", "mu"};
        const RigKey trail{"trail", Value, "Trail", "s"};
        const RigKey motor{"motion", Value, "Driven angle", "rad"};
        const RigKey upright{"upright", Flag, "Angle from upright"};
        return std::vector<RigKindKeys>{
            {Anchor, "anchors", "anchor", {at, {"motion", Pair, "Motion", "m"}}},
            {Pin, "pins", "pin", {at, on, to, trail}},
            {Mass, "masses", "mass", {mass, radius, at, on, trail}},
            {Disc,
             "discs",
             "disc",
             {mass, {"radius", Value, "Radius", "m", "r", true}, inertia, at, motor, trail}},
            {Block, "blocks", "block", {mass, {"size", Pair, "Size", "m"}, inertia, at, motor, trail}},
            {Rod, "rods", "rod", {from, to, length, motor, upright}},
            {Bar,
             "bars",
             "bar",
             {from,
              to,
              length,
              mass,
              inertia,
              {"centre", Value, "Centre of mass", "m", "a", false, true},
              motor,
              upright}},
            {Rope, "ropes", "rope", {from, to, length, restitution}},
            {Spring, "springs", "spring", {from, to, stiffness, restLength, damping}},
            {Damper, "dampers", "damper", {from, to, damping}},
            {Torsion,
             "torsion",
             "torsion spring",
             {from,
              to,
              {"stiffness", Value, "Stiffness", "N m/rad", "kappa"},
              {"damping", Value, "Damping", "N m s/rad", "b"},
              {"angle", Value, "Rest angle", "rad", "alpha", false, true}}},
            {Slider,
             "sliders",
             "slider",
             {of, on, angle, damping, {"friction", Value, "Dry friction", "N", "Fk"}}},
            {Wall, "walls", "wall", {at, angle, restitution, friction, {"touches"}}},
            {Rolling, "rolling", "rolling", {of, on}},
            {Contact, "contacts", "contact", {{"among"}, restitution, friction}},
            {Force, "forces", "force", {on, {"value", Value, "Force", "N"}, angle}},
            {Torque, "torques", "torque", {on, {"against"}, {"value", Value, "Torque", "N m"}}},
            {Grid,
             "grids",
             "grid",
             {{"columns", Value, "Columns", "", "N", true},
              {"rows", Value, "Rows", "", "N", true},
              {"spacing", Value, "Spacing", "m", "d", true},
              mass,
              stiffness,
              restLength,
              damping,
              {"diagonals", Value, "Diagonal springs", "N/m", "k"},
              {"rigid", Flag, "Rods for springs"},
              {"held", Words, "Held sides"},
              at}},
        };
    }();
    return kinds;
}

const RigKey& keyOf(RigKind kind, std::string_view name) {
    return *std::ranges::find(keysOf(kind).keys, name, &RigKey::name);
}

} // namespace oscilla
