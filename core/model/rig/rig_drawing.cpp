#include "core/base/number_text.h"
#include "core/model/rig/rig_text.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla::rig {
namespace {

/// A link that rises this steeply from its hinge has its angle measured from straight up.
bool standsUp(PlanePoint hinge, PlanePoint end) {
    return end.y - hinge.y > std::abs(end.x - hinge.x);
}

/// Writes the entries for one stroke of a tool. Points share one count and rods another, so that their
/// coordinates are x1, x2, … and theta1, theta2, ….
class StrokeWriter {
public:
    StrokeWriter(const Model& sketch, const RigSpot& from, const RigSpot& to, double unit)
        : out_(sketch), rig_(*sketch.rig), from_(from), to_(to), unit_(unit),
          span_{to.at.x - from.at.x, to.at.y - from.at.y}, length_(std::hypot(span_.x, span_.y)) {}

    RigChange draw(RigKind kind) && {
        using enum RigKind;
        switch (kind) {
        case Anchor: drawAnchor(); break;
        case Pin: drawPin(); break;
        case Mass: addMass(from_); break;
        case Disc: addDisc(length_); break;
        case Block: addBlock(length_ > 0); break;
        case Rod:
        case Bar:
        case Rope:
        case Spring:
        case Damper: drawLink(kind); break;
        case Torsion: drawTorsion(); break;
        case Slider: drawSlider(); break;
        case Wall: addWall(from_.at, angleEntry(true)); break;
        case Rolling: drawRolling(); break;
        case Contact: drawContact(); break;
        case Force:
        case Torque: drawLoad(kind); break;
        case Grid: drawGrid();
        }
        return {out_.finished(), std::move(added_)};
    }

private:
    std::string number(std::initializer_list<std::string> stems) const {
        return freeNumber(out_.text, stems);
    }
    std::string pointNumber() const { return number({"m", "disc", "block", "r"}); }
    bool is(const RigSpot& spot, bool (*suits)(RigKind)) const {
        return spot.part && suits(rig_.parts[*spot.part].kind);
    }
    bool is(const RigSpot& spot, RigKind kind) const {
        return spot.part && rig_.parts[*spot.part].kind == kind;
    }
    bool isEmpty(const RigSpot& spot) const { return !spot.joint && !is(spot, isRigid); }
    std::string nameOf(std::size_t part) const { return tomlString(rig_.parts[part].name); }

    /// Returns the name in quotes.
    std::string add(RigKind kind, const std::string& name, const std::string& keys) {
        out_.add(kind, name, keys.starts_with('[') ? keys : "{ " + keys + " }");
        added_.push_back(name);
        return tomlString(name);
    }

    std::string slider(RigKind kind, const std::string& key, const std::string& name,
                       const std::string& value, const std::string& owner) {
        return ", " + key + " = " + out_.addParameter(name, keyOf(kind, key), value, owner);
    }

    /// To the nearest 15°. A line has no sense.
    std::string angleEntry(bool isLine) const {
        long steps = std::lround(std::atan2(span_.y, span_.x) * 12 / std::numbers::pi);
        if (isLine)
            steps = (steps + 17) % 12 - 5;
        if (steps == 0)
            return "";
        const long common = std::gcd(steps, 12L);
        const long above = steps / common, below = 12 / common;
        return ", angle = \"" +
               (above == 1    ? ""
                : above == -1 ? "-"
                              : std::to_string(above) + "*") +
               "pi" + (below == 1 ? "" : "/" + std::to_string(below)) + "\"";
    }

    std::string onBody(const RigSpot& spot) const {
        PlanePoint local = out_.placeOn(*spot.part, spot.at);
        return "on = " + nameOf(*spot.part) + ", at = " + placeText(local);
    }

    std::string addAnchor(PlanePoint at) { return add(RigKind::Anchor, "A" + number({"A"}), placeText(at)); }

    std::string addPin(const RigSpot& spot) {
        return add(RigKind::Pin, "P" + number({"P"}), is(spot, isRigid) ? onBody(spot) : placeText(spot.at));
    }

    /// The name of the joint at a spot that is not empty.
    std::string jointAt(const RigSpot& spot) {
        return spot.joint ? tomlString(rig_.joints[*spot.joint].name) : addPin(spot);
    }

    std::string centreAt(const RigSpot& spot) {
        return "at = " + (isEmpty(spot) ? placeText(spot.at) : jointAt(spot));
    }

    std::string addMass(const RigSpot& spot) {
        if (is(spot, RigKind::Mass) || is(spot, RigKind::Anchor))
            throw InputError("There is " + std::string(is(spot, RigKind::Mass) ? "a mass" : "an anchor") +
                             " there already.");
        const std::string name = "m" + pointNumber();
        const bool canTouch = std::ranges::count(rig_.parts, RigKind::Wall, &RigPart::kind) > 0;
        const std::string place = !spot.joint && is(spot, isRigid) ? onBody(spot) : centreAt(spot);
        return add(RigKind::Mass, name,
                   place + slider(RigKind::Mass, "mass", name, "1", name) +
                       (canTouch ? ", radius = " + neatText(unit_) : ""));
    }

    std::string addDisc(double radius) {
        const std::string n = pointNumber();
        std::string keys = centreAt(from_);
        keys += slider(RigKind::Disc, "mass", "m" + n, "1", "disc" + n);
        keys += slider(RigKind::Disc, "radius", "r" + n,
                       radius > 0 ? lengthText(radius) : neatText(3 * unit_), "disc" + n);
        return add(RigKind::Disc, "disc" + n, keys);
    }

    /// A drag goes from its centre to a corner.
    std::string addBlock(bool isDragged) {
        const std::string n = pointNumber();
        const PlanePoint size = isDragged ? PlanePoint{2 * std::max(std::abs(span_.x), unit_),
                                                       2 * std::max(std::abs(span_.y), unit_)}
                                          : PlanePoint{6 * unit_, 3 * unit_};
        const std::string place = centreAt(from_);
        return add(RigKind::Block, "block" + n,
                   place + slider(RigKind::Block, "mass", "m" + n, "1", "block" + n) +
                       ", size = " + placeText(size));
    }

    void giveRadius(std::size_t part) {
        if (rig_.parts[part].kind == RigKind::Mass && !out_.find(part, "radius"))
            out_.set(part, "radius", neatText(unit_));
    }

    std::string addWall(PlanePoint at, const std::string& angle) {
        for (std::size_t part = 0; part < rig_.parts.size(); ++part)
            giveRadius(part);
        return add(RigKind::Wall, "wall" + number({"wall"}),
                   "at = " + placeText(at) + angle + ", restitution = 0.7");
    }

    /// Links may now hang from their other ends, which gives their angles another meaning. So the pose is
    /// written as places alone, and the links at the new anchor are measured from there.
    void rehangLinksAt(std::size_t point) {
        out_.text = withPartsMoved(out_.sketch, {}, {}, true);
        for (std::size_t part = 0; part < rig_.parts.size(); ++part) {
            const RigPart& link = rig_.parts[part];
            if (link.kind != RigKind::Rod && link.kind != RigKind::Bar)
                continue;
            for (const std::size_t coordinate : link.coordinates)
                out_.setQuantity("states", out_.sketch.states[coordinate].name, {});
            if (link.needs[0] != point && link.needs[1] != point)
                continue;
            const PlanePoint axis = out_.placeOf(link.axis);
            const double outward = link.needs[0] == point ? 1 : -1;
            if (standsUp({}, {outward * axis.x, outward * axis.y}))
                out_.set(part, "upright", "true");
            else if (out_.find(part, "upright"))
                out_.unset(part, "upright");
        }
    }

    void anchorJoint(std::size_t owner) {
        const RigPart& point = rig_.parts[owner];
        if (point.kind == RigKind::Anchor)
            throw InputError("There is an anchor there already.");
        if (point.kind == RigKind::Grid)
            throw InputError("A grid is held by its sides. Click it with Move, and fill in Held sides.");
        rehangLinksAt(owner);
        const TomlValue* host = out_.find(owner, "on");
        if (point.kind == RigKind::Pin && !host) {
            // It keeps its name, by which the other parts know it.
            out_.remove(owner);
            add(RigKind::Anchor, point.name, placeText(from_.at));
            return;
        }
        const std::string anchor = addAnchor(from_.at);
        if (host && point.kind == RigKind::Mass)
            add(RigKind::Pin, "P" + number({"P"}),
                "on = " + tomlText(*host) + ", at = " + tomlText(*out_.find(owner, "at")) +
                    ", to = " + anchor);
        else
            out_.set(owner, host ? "to" : "at", anchor);
    }

    void drawAnchor() {
        if (from_.joint)
            return anchorJoint(rig_.joints[*from_.joint].part);
        if (is(from_, RigKind::Anchor))
            return anchorJoint(*from_.part);
        const std::string anchor = addAnchor(from_.at);
        if (is(from_, isRigid))
            add(RigKind::Pin, "P" + number({"P"}), onBody(from_) + ", to = " + anchor);
    }

    void drawPin() {
        if (from_.joint)
            throw InputError(std::string("There is a joint there already.") +
                             (is(from_, RigKind::Anchor) ? "" : " Anchor fixes it to the ground."));
        addPin(from_);
    }

    void drawLink(RigKind kind) {
        if (length_ == 0)
            throw InputError("A " + keysOf(kind).noun + " needs two ends apart.");
        if (isRigid(kind) && is(from_, RigKind::Anchor) && is(to_, RigKind::Anchor))
            throw InputError("The ground joins these anchors already, so they need no " + keysOf(kind).noun +
                             ".");
        const auto freeEnd = [&](const RigSpot& spot) {
            return kind == RigKind::Bar ? addPin(spot) : addMass(spot);
        };
        const std::string from = !isEmpty(from_)            ? jointAt(from_)
                                 : is(to_, RigKind::Anchor) ? freeEnd(from_)
                                                            : addAnchor(from_.at);
        const std::string to = !isEmpty(to_) ? jointAt(to_) : freeEnd(to_);
        std::string keys = "from = " + from + ", to = " + to;
        const std::string n = kind == RigKind::Spring   ? number({"k", "d"})
                              : kind == RigKind::Damper ? number({"c"})
                                                        : number({"l", "bar", "M", "rope"});
        const std::string name = (kind == RigKind::Rod      ? "l"
                                  : kind == RigKind::Spring ? "k"
                                  : kind == RigKind::Damper ? "c"
                                                            : keysOf(kind).noun) +
                                 n;
        if (kind == RigKind::Spring) // One that carries a new mass must bear its weight.
            keys += slider(kind, "stiffness", name, isEmpty(from_) || isEmpty(to_) ? "20" : "2", name);
        if (kind == RigKind::Damper)
            keys += slider(kind, "damping", name, "0.5", name);
        else
            keys +=
                slider(kind, "length", (kind == RigKind::Spring ? "d" : "l") + n, lengthText(length_), name);
        if (kind == RigKind::Bar)
            keys += slider(kind, "mass", "M" + n, "1", name);
        if (isRigid(kind) &&
            (is(to_, RigKind::Anchor) ? standsUp(to_.at, from_.at)
                                      : (isEmpty(to_) || isEmpty(from_) || is(from_, RigKind::Anchor)) &&
                                            standsUp(from_.at, to_.at)))
            keys += ", upright = true";
        add(kind, name, keys);
    }

    /// The rigid parts at a spot.
    std::vector<std::size_t> bodiesAt(const RigSpot& spot) const {
        std::vector<std::size_t> bodies;
        for (std::size_t part = 0; part < rig_.parts.size() && spot.part; ++part) {
            const auto names = [&](std::size_t a, std::size_t b) {
                return std::ranges::count(rig_.parts[a].needs, b) > 0;
            };
            if (isRigid(rig_.parts[part].kind) &&
                (part == spot.part || (spot.joint && (names(part, *spot.part) || names(*spot.part, part)))))
                bodies.push_back(part);
        }
        if (bodies.empty())
            throw InputError("Point at a rod, a bar, a disc or a block, or at its joint.");
        return bodies;
    }

    void drawTorsion() {
        std::vector<std::size_t> bodies = bodiesAt(from_);
        if (is(to_, isRigid) && to_.part != bodies[0])
            bodies = {bodies[0], *to_.part};
        else if (is(from_, RigKind::Anchor))
            bodies.resize(1);
        const std::string name = "kappa" + number({"kappa"});
        add(RigKind::Torsion, name,
            "from = " + nameOf(bodies.back()) + (bodies.size() > 1 ? ", to = " + nameOf(bodies[0]) : "") +
                slider(RigKind::Torsion, "stiffness", name, "10", name));
    }

    void drawSlider() {
        if (is(from_, RigKind::Anchor))
            throw InputError("An anchor can't slide. Point at a mass, a block or a pin.");
        const bool isBead = !to_.joint && (is(to_, RigKind::Rod) || is(to_, RigKind::Bar)) &&
                            to_.part != from_.part &&
                            std::ranges::count(rig_.parts[*to_.part].needs, from_.part) == 0;
        const std::string rider = isEmpty(from_)                        ? addBlock(false)
                                  : is(from_, hasPoint) && !from_.joint ? nameOf(*from_.part)
                                                                        : jointAt(from_);
        add(RigKind::Slider, "slider" + number({"slider"}),
            "of = " + rider + (isBead ? ", on = " + nameOf(*to_.part) : angleEntry(true)));
    }

    /// With nothing to roll on it gets a floor, and with no disc a wheel.
    void drawRolling() {
        const bool hasDisc = is(from_, RigKind::Disc);
        const std::string disc = hasDisc ? nameOf(*from_.part) : addDisc(0);
        const PlanePoint centre = hasDisc ? out_.placeOf(rig_.parts[*from_.part].at) : from_.at;
        const double radius =
            hasDisc ? out_.placeOf({rig_.parts[*from_.part].values.at("radius")}).x : 3 * unit_;
        const bool hasBase = to_.part != from_.part && (is(to_, RigKind::Wall) || is(to_, RigKind::Disc));
        if (!hasBase && to_.part != from_.part)
            throw InputError("Let go on the wall or the disc that it is to roll on.");
        const std::string base = hasBase ? nameOf(*to_.part) : addWall({centre.x, centre.y - radius}, "");
        add(RigKind::Rolling, "roll" + number({"roll"}), "of = " + disc + ", on = " + base);
    }

    void drawContact() {
        for (const RigSpot* spot : {&from_, &to_}) {
            if ((!is(*spot, RigKind::Mass) && !is(*spot, RigKind::Disc)) || from_.part == to_.part)
                throw InputError("A contact goes from one mass or disc to another.");
            giveRadius(*spot->part);
        }
        add(RigKind::Contact, "hit" + number({"hit"}),
            "among = [" + nameOf(*from_.part) + ", " + nameOf(*to_.part) + "], restitution = 1");
    }

    void drawLoad(RigKind kind) {
        const bool isForce = kind == RigKind::Force;
        if (isForce && (isEmpty(from_) || is(from_, RigKind::Anchor)))
            throw InputError("Drag a force from the part that it pushes.");
        const std::string target = !isForce              ? nameOf(bodiesAt(from_).back())
                                   : is(from_, hasPoint) ? nameOf(*from_.part)
                                                         : jointAt(from_);
        const std::string stem = isForce ? "F" : "tau";
        const std::string name = stem + number({stem});
        out_.text =
            withTomlEntry(std::move(out_.text), {"inputs"}, name,
                          std::string(R"({ signal = "0", unit = ")") + (isForce ? "N" : "N m") + "\" }");
        add(kind, name,
            "on = " + target + ", value = " + tomlString(name) + (isForce ? angleEntry(false) : ""));
    }

    void drawGrid() {
        const double spacing = 4 * unit_;
        const auto count = [&](double side) {
            return std::to_string(length_ > 0 ? std::lround(std::abs(side) / spacing) + 1 : 3);
        };
        add(RigKind::Grid, "net" + number({"net"}),
            "at = " + placeText({std::min(from_.at.x, to_.at.x), std::max(from_.at.y, to_.at.y)}) +
                ", columns = " + count(span_.x) + ", rows = " + count(span_.y) + ", spacing = " +
                neatText(spacing) + ", mass = 0.1, stiffness = 100, diagonals = 30, held = [\"left\"]");
    }

    RigText out_;
    const Rig& rig_;
    RigSpot from_, to_;
    double unit_;
    PlanePoint span_;
    double length_;
    std::vector<std::string> added_;
};

} // namespace
} // namespace oscilla::rig

namespace oscilla {

RigChange withRigPart(const Model& sketch, RigKind kind, const RigSpot& from, const RigSpot& to,
                      double unit) {
    return rig::StrokeWriter(sketch, from, to, unit).draw(kind);
}

} // namespace oscilla
