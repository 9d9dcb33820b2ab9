#pragma once

#include "core/expr/graph.h"

#include <optional>
#include <string>
#include <vector>

namespace oscilla {

/// A wall or a mass, on the one axis along which a network moves.
struct NetworkNode {
    std::string name;
    Expr position{};    ///< Where it is now. A wall's may depend on time.
    Expr origin{};      ///< Where it rests under the springs alone; of parameters.
    Expr equilibrium{}; ///< Where it rests under the springs and the constant forces; of parameters.
    Expr velocity{};
    Expr mass{};                      ///< Of parameters; zero for a wall.
    std::optional<std::size_t> state; ///< Its displacement, position - origin; a wall has none.

    bool isWall() const { return !state; }
};

/// What joins two nodes, which are indices of Network::nodes. At rest, `from` is on the left, except in the
/// link that closes a ring. Friction on the ground has the same node twice.
struct NetworkLink {
    enum class Kind { Spring, Damper, Stop, Friction };

    Kind kind = Kind::Spring;
    std::string name; ///< Empty inside a chain.
    std::size_t from = 0;
    std::size_t to = 0;
    Expr damping{};   ///< A damper's, of parameters; zero for a spring.
    Expr extension{}; ///< A spring's length less its rest length; zero for a damper.
    /// Closes a periodic chain: it reaches from the last mass to the first one's image, Network::period on.
    bool wraps = false;
    std::optional<Expr>
        clearance{}; ///< How far its ends are now from touching: of a stop, or a spring that only pushes.
};

struct NetworkForce {
    std::string name;
    std::size_t node = 0;
    Expr value{}; ///< Positive to the right.
};

/// The parts of a [network] table, for drawing and editing. Expressions are nodes of the model's graph.
struct Network {
    std::vector<NetworkNode> nodes; ///< Masses are in the order of Model::configuration.
    std::vector<NetworkLink> links;
    std::vector<NetworkForce> forces;
    /// The first this many masses are a chain's, evenly spaced and from left to right.
    std::size_t chainLength = 0;
    bool prestressed = false;   ///< Some spring has a rest length of its own.
    std::optional<Expr> period; ///< The length of a periodic chain's ring.
};

} // namespace oscilla
