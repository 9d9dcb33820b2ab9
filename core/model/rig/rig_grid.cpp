#include "core/base/text.h"
#include "core/model/rig/rig_entry.h"

#include <algorithm>
#include <numbers>

namespace oscilla::rig {
namespace {

constexpr std::size_t mostGridMasses = 5000;

/// Left, right, top and bottom.
std::array<bool, 4> heldSides(const Entry& grid) {
    const std::vector<std::string> sides{"left", "right", "top", "bottom"};
    std::array<bool, 4> held{};
    if (const TomlValue* list = grid.find("held"))
        for (const TomlValue& side :
             list->type == TomlValue::Type::Array ? list->children : std::span(list, 1)) {
            const auto found = std::ranges::find(sides, side.asString());
            if (found == sides.end())
                side.fail("a grid has no side " + inQuotes(side.string), suggestName(side.string, sides));
            held[static_cast<std::size_t>(found - sides.begin())] = true;
        }
    return held;
}

} // namespace

// Columns count from the left and rows from the top. A held side is one more line of points, which are
// anchors.
void addGrid(const Entry& grid, Parts& parts) {
    const std::size_t columns = grid.count("columns");
    const std::size_t rows = grid.count("rows");
    if (columns * rows > mostGridMasses)
        grid.source.fail("a grid can have at most " + std::to_string(mostGridMasses) + " masses",
                         "Give it fewer columns or rows.");
    const Vector corner = grid.find("at") ? grid.pair(*grid.find("at")) : Vector();
    const Scalar spacing = grid.value("spacing", 1);
    const Scalar mass = grid.value("mass", 1);
    const Scalar stiffness = grid.value("stiffness", 100);
    const Scalar length = grid.value("length", spacing);
    const Scalar damping = grid.value("damping");
    const std::optional<Scalar> diagonals = grid.given("diagonals");
    const auto [left, right, top, bottom] = heldSides(grid);
    grid.part.at = corner.point();

    const auto named = [&](const char* role, std::size_t column, std::size_t row) {
        const std::string tag =
            std::to_string(column) + (rows > 1 || top || bottom ? "_" + std::to_string(row) : "");
        return Named{grid.named().part, grid.part.name + role + tag, tag};
    };
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> pointAt;
    const auto join = [&](const char* role, std::size_t column, std::size_t row, int across, int down) {
        const auto from = pointAt.find({column - across, row - down});
        const std::size_t to = pointAt[{column, row}];
        if (from == pointAt.end() || (parts.points[from->second].motion && parts.points[to].motion))
            return;
        const Named name = named(role, column, row);
        if (across != 0 && down != 0)
            parts.links.push_back(
                {name, RigKind::Spring, from->second, to, std::numbers::sqrt2 * length, *diagonals, damping});
        else if (grid.flag("rigid"))
            parts.bodies.push_back(linkBetween(name, parts, from->second, to, spacing));
        else
            parts.links.push_back({name, RigKind::Spring, from->second, to, length, stiffness, damping});
    };
    for (std::size_t row = top ? 0 : 1; row <= rows + bottom; ++row)
        for (std::size_t column = left ? 0 : 1; column <= columns + right; ++column) {
            const bool isBeside = column == 0 || column > columns;
            const bool isBeyond = row == 0 || row > rows;
            if (isBeside && isBeyond)
                continue;
            const Vector offset{(static_cast<double>(column) - 1) * spacing,
                                (1 - static_cast<double>(row)) * spacing};
            pointAt[{column, row}] = parts.points.size();
            parts.points.push_back({named("_", column, row), corner + offset});
            if (isBeside || isBeyond)
                parts.points.back().motion.emplace();
            else
                parts.rounds.push_back({named("_", column, row), parts.points.size() - 1, {}, mass});
            join("_h", column, row, 1, 0);
            join("_v", column, row, 0, 1);
            if (diagonals) {
                join("_d", column, row, 1, 1);
                join("_e", column, row, -1, 1);
            }
        }
}

} // namespace oscilla::rig
