#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/rig/rig_keys.h"
#include "core/model/rig/rig_touching.h"

#include <algorithm>
#include <utility>

namespace oscilla::rig {
namespace {

constexpr std::size_t mostParts = 2000;
constexpr int deepestNeed = 200;

/// Parts may name each other in any order, so each is read when it is first needed.
class PartsReader {
public:
    PartsReader(const TomlValue& table, ModelBuilder& builder) : builder_(builder), graph_(builder.graph()) {
        const TomlValue* gravity = table.find("gravity");
        parts_.gravity = {&graph_, gravity ? builder.fixedExpression(*gravity) : graph_.constant(9.81)};
        for (const TomlValue& list : table.entries())
            if (&list != gravity)
                listParts(list);
    }

    Parts read() && {
        using enum RigKind;
        // Grids name their points. Walls face all points, and what rolls must know that.
        for (const auto& [first, last] : {std::pair(Grid, Grid), {Anchor, Slider}, {Wall, Torque}})
            for (std::size_t part = 0; part < slots_.size(); ++part)
                if (kindOf(part) >= first && kindOf(part) <= last)
                    readPart(part);
        return std::move(parts_);
    }

private:
    struct Slot {
        const TomlValue* source = nullptr;
        bool isBegun = false, isRead = false;
        std::size_t point = 0, body = 0, round = 0, wall = 0; ///< As far as its kind has them.
    };

    RigKind kindOf(std::size_t part) const { return parts_.rig.parts[part].kind; }

    void listParts(const TomlValue& list) {
        const auto kind = std::ranges::find(rigKinds(), list.key, &RigKindKeys::table);
        if (kind == rigKinds().end()) {
            std::vector<std::string> known = listOf(rigKinds(), &RigKindKeys::table);
            known.emplace_back("gravity");
            throw InputError(list.keyPlace, "a rig has no " + inQuotes(list.key),
                             suggestName(list.key, known));
        }
        for (const TomlValue& entry : list.entries()) {
            const std::string name = plainName(entry.key);
            if (!isName(name))
                throw InputError(entry.keyPlace, inQuotes(name) + " can't be a name",
                                 "Use letters, digits and underscores, and start with a letter.");
            if (!partNamed_.emplace(name, slots_.size()).second)
                throw InputError(entry.keyPlace, "the rig already has a part called " + inQuotes(name));
            if (slots_.size() == mostParts)
                throw InputError(entry.keyPlace,
                                 "a rig can have at most " + std::to_string(mostParts) + " parts",
                                 "A grid counts as one.");
            parts_.rig.parts.push_back({kind->kind, name, entry.keyPlace, entry.keyPlace.line});
            slots_.push_back({&entry});
        }
    }

    /// The part that `name` gives, once it is read. `wanted` says in words what `suits` it.
    std::size_t needed(const Entry& entry, const TomlValue& name, bool (*suits)(RigKind),
                       const char* wanted) {
        const auto found = partNamed_.find(plainName(name.asString()));
        if (found == partNamed_.end())
            throw InputError(name.textPlace, "the rig has no part called " + inQuotes(name.string),
                             suggestName(name.string, namesOf(parts_.rig.parts)));
        const std::size_t part = found->second;
        if (!suits(kindOf(part)))
            name.fail(inQuotes(entry.part.name) + " needs " + wanted + " here, and not the " +
                      keysOf(kindOf(part)).noun + " " + inQuotes(name.string));
        if (slots_[part].isBegun && !slots_[part].isRead)
            name.fail("the places of " + inQuotes(entry.part.name) + " and " + inQuotes(name.string) +
                      " follow from each other");
        if (++depth_ > deepestNeed)
            name.fail("too many parts are placed by one another", "List each after those that it names.");
        readPart(part);
        --depth_;
        entry.part.needs.push_back(part);
        return part;
    }

    std::size_t pointNamed(const Entry& entry, const TomlValue& name) {
        if (const auto inGrid = gridPoints_.find(plainName(name.asString())); inGrid != gridPoints_.end()) {
            entry.part.needs.push_back(parts_.points[inGrid->second].part);
            return inGrid->second;
        }
        return slots_[needed(entry, name, hasPoint, "an anchor, a pin, a mass, a disc or a block")].point;
    }

    std::size_t bodyNamed(const Entry& entry, const TomlValue& name) {
        return slots_[needed(entry, name, isRigid, "a rod, a bar, a disc or a block")].body;
    }

    std::optional<std::size_t> turningBody(const Entry& entry, const TomlValue* name) {
        const auto body = name ? std::optional(bodyNamed(entry, *name)) : std::nullopt;
        if (body)
            parts_.bodies[*body].needsAngle = true;
        return body;
    }

    void readPart(std::size_t index) {
        using enum RigKind;
        Slot& slot = slots_[index];
        if (std::exchange(slot.isBegun, true))
            return;
        const Entry entry(*slot.source, index, parts_.rig.parts[index], builder_);
        if (hasPoint(entry.part.kind))
            slot.point = readPoint(entry);
        switch (entry.part.kind) {
        case Anchor:
        case Pin: break;
        case Mass:
            addRound({entry.named(), slot.point, entry.value("radius"), entry.value("mass", 1)});
            break;
        case Disc:
        case Block: readPlate(entry, slot); break;
        case Rod:
        case Bar: readRod(entry, slot); break;
        case Rope:
        case Spring:
        case Damper: readLink(entry); break;
        case Torsion:
        case Torque: readTwist(entry); break;
        case Slider: readSlider(entry); break;
        case Wall: readWall(entry, slot); break;
        case Rolling: readRolling(entry); break;
        case Contact: readContact(entry); break;
        case Force:
            parts_.pushes.push_back({entry.named(), pointNamed(entry, entry.require("on")),
                                     plane::direction(graph_, entry.value("angle")),
                                     &entry.require("value")});
            break;
        case Grid:
            addGrid(entry, parts_);
            for (std::size_t point = gridPoints_.size(); point < parts_.points.size(); ++point)
                gridPoints_.emplace(parts_.points[point].name, point);
        }
        slot.isRead = true;
    }

    /// A new point, or the one that the entry shares with another part.
    std::size_t readPoint(const Entry& entry) {
        const TomlValue& at = entry.require("at");
        const TomlValue* on = entry.find("on");
        const bool isAnchor = entry.part.kind == RigKind::Anchor;
        const TomlValue* shared =
            at.type == TomlValue::Type::String && !on && !isAnchor ? &at : entry.find("to");
        if (shared && shared != &at && !on)
            shared->fail("'to' joins a pin that is 'on' a body to another point");
        std::size_t point = shared ? pointNamed(entry, *shared) : 0;
        const std::optional<std::size_t> host = on ? std::optional(bodyNamed(entry, *on)) : std::nullopt;
        const Vector place = shared == &at ? Vector() : entry.pair(at);
        if (!shared) {
            point = parts_.points.size();
            parts_.points.push_back({entry.named(), place});
        }
        if (host) {
            Body& body = parts_.bodies[*host];
            if (!shared)
                parts_.points[point].drawn =
                    parts_.points[body.holes[0].point].drawn + turned(place, body.drawnAxis);
            body.holes.push_back({point, place});
        }
        if (isAnchor)
            parts_.points[point].motion =
                entry.find("motion") ? entry.pair(*entry.find("motion"), true) : Vector();
        else if (const auto seconds = entry.given("trail"))
            parts_.trails.emplace_back(point, *seconds);
        return point;
    }

    void addRound(Round round) {
        slots_[round.part].round = parts_.rounds.size();
        parts_.rounds.push_back(std::move(round));
    }

    void addBody(const Entry& entry, Slot& slot, Body body) {
        body.kind = entry.part.kind;
        if (const TomlValue* motion = entry.find("motion"))
            body.motion = entry.motion(*motion);
        body.needsAngle = body.motion || !body.isLink();
        slot.body = parts_.bodies.size();
        parts_.bodies.push_back(std::move(body));
    }

    void readPlate(const Entry& entry, Slot& slot) {
        Body body{entry.named()};
        body.holes = {{slot.point, {}}};
        body.drawnAxis = plane::direction(graph_, {});
        body.mass = entry.value("mass", 1);
        if (entry.part.kind == RigKind::Disc) {
            entry.require("radius");
            body.size.x = entry.value("radius");
            addRound({entry.named(), slot.point, body.size.x, {}, parts_.bodies.size()});
        } else {
            body.size = entry.pair(entry.require("size"));
            if (!(entry.fileValue(body.size.x) > 0 && entry.fileValue(body.size.y) > 0))
                entry.require("size").fail("both sides of " + inQuotes(body.name) + " must be above 0");
        }
        body.inertia = entry.value("inertia", body.mass * dot(body.size, body.size) /
                                                  (entry.part.kind == RigKind::Disc ? 2 : 12));
        addBody(entry, slot, std::move(body));
    }

    struct Ends {
        std::size_t from, to;
        Scalar apart;
    };

    Ends readEnds(const Entry& entry) {
        const std::size_t from = pointNamed(entry, entry.require("from"));
        const std::size_t to = pointNamed(entry, entry.require("to"));
        const Scalar apart = length(parts_.points[to].drawn - parts_.points[from].drawn);
        if (from == to)
            entry.require("to").fail(inQuotes(entry.part.name) + " joins a point to itself");
        if (!(entry.fileValue(apart) > 0) && isRigid(entry.part.kind))
            entry.require("to").fail("both ends of " + inQuotes(entry.part.name) + " are drawn in one place",
                                     "Move one, to give it a direction.");
        return {from, to, apart};
    }

    void readRod(const Entry& entry, Slot& slot) {
        const auto [from, to, apart] = readEnds(entry);
        const Scalar length = entry.value("length", apart);
        Body body = linkBetween(entry.named(), parts_, from, to, length);
        body.upright = entry.flag("upright");
        if (entry.part.kind == RigKind::Bar) {
            body.mass = entry.value("mass", 1);
            body.centre.x = entry.value("centre", length / 2);
            body.inertia = entry.value("inertia", body.mass * (length * length) / 12);
        }
        addBody(entry, slot, std::move(body));
    }

    void readLink(const Entry& entry) {
        const auto [from, to, apart] = readEnds(entry);
        const RigKind kind = entry.part.kind;
        if (kind != RigKind::Rope)
            entry.require(kind == RigKind::Spring ? "stiffness" : "damping");
        parts_.links.push_back({entry.named(), kind, from, to, entry.value("length", apart),
                                entry.value("stiffness"), entry.value("damping"),
                                entry.value("restitution")});
    }

    void readTwist(const Entry& entry) {
        const bool isTorque = entry.part.kind == RigKind::Torque;
        Twist twist{entry.named(), *turningBody(entry, &entry.require(isTorque ? "on" : "from")),
                    turningBody(entry, entry.find(isTorque ? "against" : "to"))};
        if (twist.other == twist.body)
            entry.source.fail(inQuotes(twist.name) + " joins a body to itself");
        if (isTorque) {
            twist.torque = &entry.require("value");
        } else {
            twist.stiffness = entry.value("stiffness");
            twist.damping = entry.value("damping");
            if (entry.find("angle"))
                twist.restAngle = entry.value("angle");
        }
        parts_.twists.push_back(std::move(twist));
    }

    void readSlider(const Entry& entry) {
        Rail rail{entry.named(), pointNamed(entry, entry.require("of"))};
        if (const std::size_t part = entry.part.needs[0]; kindOf(part) == RigKind::Block)
            rail.rider = slots_[part].body;
        if (const TomlValue* on = entry.find("on"))
            rail.carrier = rail.rider ? turningBody(entry, on) : bodyNamed(entry, *on);
        else
            rail.origin = parts_.points[rail.point].drawn;
        rail.angle = entry.value("angle");
        rail.damping = entry.value("damping");
        rail.friction = entry.given("friction");
        parts_.rails.push_back(std::move(rail));
    }

    void readWall(const Entry& entry, Slot& slot) {
        Wall wall{entry.named(), entry.pair(entry.require("at")), entry.value("angle")};
        wall.surface = entry.surface();
        wall.normal = plane::direction(graph_, wall.angle).across();
        if (const TomlValue* list = entry.find("touches")) {
            const auto canTouch = [](RigKind kind) { return kind == RigKind::Grid || hasPoint(kind); };
            wall.touches = listOf(list->items(), [&](const TomlValue& name) {
                return needed(entry, name, canTouch, "a pin, a mass, a disc, a block or a grid");
            });
        }
        std::vector<Expr> heights;
        for (const Point& point : parts_.points)
            if (!point.motion && (!wall.touches || std::ranges::count(*wall.touches, point.part) > 0))
                heights.push_back(dot(point.drawn - wall.at, wall.normal).expr);
        const std::vector<double> values = builder_.fileValues(heights);
        if (std::ranges::count_if(values, [](double h) { return h < 0; }) >
            std::ranges::count_if(values, [](double h) { return h > 0; }))
            wall.normal = -1.0 * wall.normal;
        slot.wall = parts_.walls.size();
        parts_.walls.push_back(std::move(wall));
    }

    void readRolling(const Entry& entry) {
        const auto isDisc = [](RigKind kind) { return kind == RigKind::Disc; };
        const auto isBase = [](RigKind kind) { return kind == RigKind::Disc || kind == RigKind::Wall; };
        const std::size_t disc = slots_[needed(entry, entry.require("of"), isDisc, "a disc")].body;
        const std::size_t base = needed(entry, entry.require("on"), isBase, "a wall or a disc");
        if (kindOf(base) == RigKind::Disc)
            addMesh(entry, {entry.named(), disc, slots_[base].body}, parts_);
        else
            addRollingRail(entry, disc, parts_.walls[slots_[base].wall], parts_);
    }

    void readContact(const Entry& entry) {
        const auto rounds = listOf(entry.require("among").items(), [&](const TomlValue& name) {
            const auto isRound = [](RigKind kind) { return kind == RigKind::Mass || kind == RigKind::Disc; };
            const std::size_t round = slots_[needed(entry, name, isRound, "a mass or a disc")].round;
            if (parts_.rounds[round].radius.isZero())
                name.fail(inQuotes(name.string) + " has no size to touch with", "Give it a radius.");
            return round;
        });
        addCollisions(entry, rounds, parts_);
    }

    ModelBuilder& builder_;
    Graph& graph_;
    Parts parts_;
    std::vector<Slot> slots_;
    std::unordered_map<std::string, std::size_t> partNamed_, gridPoints_;
    int depth_ = 0;
};

} // namespace

Parts readParts(const TomlValue& table, ModelBuilder& builder) {
    return PartsReader(table, builder).read();
}

} // namespace oscilla::rig
