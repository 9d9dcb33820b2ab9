#include "core/model/rig/rig_touching.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oscilla::rig {

void addRollingRail(const Entry& entry, std::size_t disc, Wall& wall, Parts& parts) {
    const Scalar radius = parts.bodies[disc].size.x;
    Rail rail{entry.named(), parts.bodies[disc].holes[0].point};
    const Vector drawn = parts.points[rail.point].drawn;
    const Vector along = plane::direction(entry.graph(), wall.angle);
    if (entry.fileValue(dot(drawn - wall.at, wall.normal)) < 0)
        wall.normal = -1.0 * wall.normal;
    rail.angle = wall.angle;
    rail.rider = disc;
    rail.rollingRadius = entry.fileValue(dot(wall.normal, along.across())) > 0 ? radius : -radius;
    rail.origin =
        dot(drawn, along) * along + (dot(wall.at, along.across()) + rail.rollingRadius) * along.across();
    parts.rails.push_back(std::move(rail));
}

void addMesh(const Entry& entry, Mesh mesh, Parts& parts) {
    const std::size_t from = parts.bodies[mesh.second].holes[0].point;
    const std::size_t to = parts.bodies[mesh.first].holes[0].point;
    const Scalar a = parts.bodies[mesh.first].size.x, b = parts.bodies[mesh.second].size.x;
    const double apart = entry.fileValue(length(parts.points[to].drawn - parts.points[from].drawn));
    mesh.isInside = apart < std::max(entry.fileValue(a), entry.fileValue(b));
    const Scalar touching = mesh.isInside ? apply(Op::Abs, a - b) : a + b;
    if (!(apart > 0 && entry.fileValue(touching) > 0))
        entry.source.fail("discs with one centre can't roll on each other");
    const auto arm = std::ranges::find_if(parts.bodies, [&](const Body& body) {
        return std::ranges::count(body.holes, from, &Body::Hole::point) *
                   std::ranges::count(body.holes, to, &Body::Hole::point) >
               0;
    });
    if (arm != parts.bodies.end() || !parts.points[from].motion || !parts.points[to].motion)
        mesh.arm = static_cast<std::size_t>(arm - parts.bodies.begin());
    if (mesh.arm == parts.bodies.size())
        parts.bodies.push_back(linkBetween(entry.named(), parts, from, to, touching));
    else if (std::abs(apart / entry.fileValue(touching) - 1) > 0.02)
        entry.source.fail("the discs of " + inQuotes(mesh.name) + " don't touch: their centres are " +
                          roundedText(apart) + " m apart, and not " + roundedText(entry.fileValue(touching)));
    if (mesh.arm)
        parts.bodies[*mesh.arm].needsAngle = true;
    parts.meshes.push_back(std::move(mesh));
}

void addCollisions(const Entry& entry, std::span<const std::size_t> rounds, Parts& parts) {
    const TomlValue& list = entry.require("among");
    if (rounds.size() < 2 || rounds.size() > 30)
        list.fail("a contact is among 2 to 30 round parts");
    for (std::size_t i = 0; i < rounds.size(); ++i)
        for (std::size_t j = i + 1; j < rounds.size(); ++j) {
            const Round &a = parts.rounds[rounds[i]], &b = parts.rounds[rounds[j]];
            if (a.point == b.point)
                list.fail(inQuotes(a.name) + " can't strike " +
                          (&a == &b ? "itself" : inQuotes(b.name) + ", which has the same centre"));
            parts.collisions.push_back({entry.named(), rounds[i], rounds[j], entry.surface()});
            if (rounds.size() > 2)
                parts.collisions.back().name += "_" + a.name + "_" + b.name;
        }
}

} // namespace oscilla::rig
