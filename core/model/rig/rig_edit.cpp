#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/rig/rig_text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

using PartSet = std::set<std::size_t>;

std::string shiftedText(const TomlValue& coordinate, double by) {
    if (by == 0 || coordinate.type != TomlValue::Type::String)
        return by == 0 ? rig::tomlText(coordinate) : rig::neatText(coordinate.number + by);
    return tomlString(coordinate.string + (by < 0 ? " - " : " + ") + rig::neatText(std::abs(by)));
}

std::string shiftedText(const TomlValue& place, PlanePoint by) {
    return "[" + shiftedText(place.children[0], by.x) + ", " + shiftedText(place.children[1], by.y) + "]";
}

/// The part's own place in the world, if it has one.
const TomlValue* ownPlace(const rig::RigText& out, std::size_t part) {
    const TomlValue* at = out.find(part, "at");
    return at && at->type == TomlValue::Type::Array && !out.find(part, "on") ? at : nullptr;
}

/// The part that gives a point its place: itself, or the one that it is joined to.
std::size_t ownerOfPoint(const rig::RigText& out, std::size_t part) {
    while (hasPoint(out.rig.parts[part].kind) &&
           (out.find(part, "to") || out.find(part, "at")->type == TomlValue::Type::String))
        part = out.rig.parts[part].needs[0];
    return part;
}

/// The parts with all that they stand on.
PartSet withSupports(const Rig& rig, std::span<const std::size_t> parts,
                     const std::function<bool(std::size_t)>& stands) {
    PartSet all(parts.begin(), parts.end());
    for (std::vector<std::size_t> open(parts.begin(), parts.end()); !open.empty();) {
        const std::size_t part = open.back();
        open.pop_back();
        for (const std::size_t need : rig.parts[part].needs)
            if (!stands(part) && all.insert(need).second)
                open.push_back(need);
    }
    return all;
}

/// Sets the length of a rod, unless it is an expression or other parts have it too.
void stretchRod(rig::RigText& out, std::size_t rod, double length) {
    const TomlValue* given = out.find(rod, "length");
    if (given && given->type == TomlValue::Type::Number)
        return out.set(rod, "length", rig::lengthText(length));
    const auto slider = out.sliderOf(rod, "length");
    for (std::size_t part = 0; slider && part < out.rig.parts.size(); ++part)
        if (part != rod && namesUsedIn(out.entryOf(part), true).contains(out.sketch.parameters[*slider].name))
            return;
    if (slider)
        out.setQuantity("parameters", out.sketch.parameters[*slider].name, rig::lengthText(length));
}

} // namespace

std::string withPartsMoved(const Model& sketch, std::span<const std::size_t> parts, PlanePoint by,
                           bool keepsLengths) {
    rig::RigText out(sketch);
    const Rig& rig = *sketch.rig;
    const auto isOnBody = [&](std::size_t part) {
        return hasPoint(rig.parts[part].kind) && out.find(part, "on") && !out.find(part, "to");
    };
    const PartSet moved =
        withSupports(rig, parts, [&](std::size_t part) { return ownPlace(out, part) || isOnBody(part); });
    std::vector<PlanePoint> places = placesIn(sketch, listOf(rig.parts, &RigPart::at));
    for (const std::size_t part : moved)
        places[part] = {places[part].x + by.x, places[part].y + by.y};

    for (std::size_t part = 0; part < rig.parts.size(); ++part) {
        const RigPart& now = rig.parts[part];
        const TomlValue* at = ownPlace(out, part);
        const auto isNumber = [](const TomlValue& item) { return item.type == TomlValue::Type::Number; };
        // Lengths and [states] may have taken a point from where it was drawn. It is written where it is.
        if (at && hasPoint(now.kind) && now.kind != RigKind::Anchor &&
            std::ranges::all_of(at->children, isNumber)) {
            if (std::hypot(places[part].x - at->children[0].number, places[part].y - at->children[1].number) >
                1e-10)
                out.set(part, "at", rig::placeText(places[part]));
        } else if (at && moved.contains(part)) {
            out.set(part, "at", shiftedText(*at, by));
        } else if (moved.contains(part) && isOnBody(part) && !moved.contains(now.needs.back())) {
            out.set(part, "at", rig::placeText(out.placeOn(now.needs.back(), places[part])));
        }

        const bool isLink = now.kind >= RigKind::Rod && now.kind <= RigKind::Rope;
        const std::size_t first = isLink ? ownerOfPoint(out, now.needs[0]) : part;
        const std::size_t last = isLink ? ownerOfPoint(out, now.needs[1]) : part;
        const bool isStretched = moved.contains(first) != moved.contains(last);
        if (isStretched && !keepsLengths && hasPoint(rig.parts[first].kind) &&
            hasPoint(rig.parts[last].kind)) {
            const PlanePoint from = places[first], to = places[last];
            stretchRod(out, part, std::hypot(to.x - from.x, to.y - from.y));
        }
        for (const std::size_t coordinate : now.coordinates)
            if (const State& state = sketch.states[coordinate];
                state.unit == "rad" ? isStretched : moved.contains(part))
                out.setQuantity("states", state.name, {});
    }
    return out.finished();
}

RigChange withPartsCopied(const Model& sketch, std::span<const std::size_t> parts, PlanePoint by) {
    rig::RigText out(sketch);
    const Rig& rig = *sketch.rig;
    PartSet copied =
        withSupports(rig, parts, [&](std::size_t part) { return ownPlace(out, part) != nullptr; });
    for (std::size_t part = 0; part < rig.parts.size(); ++part)
        if (const RigKind kind = rig.parts[part].kind;
            (kind == RigKind::Slider || kind == RigKind::Rolling) &&
            copied.contains(rig.parts[part].needs[0]))
            copied.insert(part);
    std::map<std::string, std::string> newNames;
    NameSet taken;
    for (const std::size_t part : copied) {
        const std::string& name = rig.parts[part].name;
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        taken.insert(newNames[name] = stem + freeNumber(out.text, {stem}, 2, taken));
    }
    const auto rename = [&](TomlValue& name) {
        if (const auto found = newNames.find(plainName(name.string)); found != newNames.end())
            name.string = found->second;
    };
    RigChange change;
    for (const std::size_t part : copied) {
        TomlValue entry = out.entryOf(part);
        for (TomlValue& value : entry.children)
            if (value.key == "at" ? value.type == TomlValue::Type::String
                                  : !value.key.empty() &&
                                        keyOf(rig.parts[part].kind, value.key).type == RigKey::Type::Part) {
                rename(value);
                std::ranges::for_each(value.children, rename);
            }
        const std::string& name = change.added.emplace_back(newNames[rig.parts[part].name]);
        const bool isShort = entry.type != TomlValue::Type::Table;
        out.add(rig.parts[part].kind, name, isShort ? shiftedText(entry, by) : rig::tomlText(entry));
        if (const TomlValue* at = ownPlace(out, part); at && !isShort)
            out.text = withTomlValue(std::move(out.text), {"rig", keysOf(rig.parts[part].kind).table, name},
                                     "at", shiftedText(*at, by));
    }
    change.text = out.finished();
    return change;
}

std::string withoutParts(const Model& sketch, std::span<const std::size_t> parts) {
    rig::RigText out(sketch);
    const Rig& rig = *sketch.rig;
    PartSet gone(parts.begin(), parts.end());
    const auto isGone = [&](std::size_t part) { return gone.contains(part); };
    const auto standsAlone = [&](std::size_t part) {
        const TomlValue* at = out.find(part, "at");
        return rig.parts[part].kind == RigKind::Wall || (at && at->type == TomlValue::Type::String);
    };
    for (std::size_t before = 0; std::exchange(before, gone.size()) != gone.size();)
        for (std::size_t part = 0; part < rig.parts.size(); ++part) {
            // A pin goes with the last part that it held.
            std::size_t users = 0, usersGone = 0;
            for (std::size_t user = 0; rig.parts[part].kind == RigKind::Pin && user < rig.parts.size();
                 ++user)
                if (std::ranges::count(rig.parts[user].needs, part) > 0) {
                    ++users;
                    usersGone += isGone(user);
                }
            if ((users > 0 && users == usersGone && !out.find(part, "to")) ||
                (std::ranges::any_of(rig.parts[part].needs, isGone) && !standsAlone(part)))
                gone.insert(part);
        }
    for (std::size_t part = 0; part < rig.parts.size(); ++part) {
        std::vector<std::size_t> needs = rig.parts[part].needs;
        if (isGone(part))
            out.remove(part);
        else if (std::erase_if(needs, isGone) == 0)
            continue;
        else if (rig.parts[part].kind == RigKind::Wall)
            out.set(part, "touches",
                    "[" +
                        joined(listOf(needs,
                                      [&](std::size_t need) { return tomlString(rig.parts[need].name); })) +
                        "]");
        else
            out.set(part, "at", rig::placeText(out.placeOf(rig.parts[rig.parts[part].needs[0]].at)));
    }
    return out.finished();
}

} // namespace oscilla
