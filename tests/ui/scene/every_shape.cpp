#include "tests/ui/scene/every_shape.h"

namespace oscilla::test {

namespace {

const std::string wildStates = R"(
[parameters]
p = 1
q = 2
size = 0.5
[states]
x = 1
y = 0.5
v = 0.3
w = 0.8
[equations]
x = "v"
y = "w"
v = "-p*x"
w = "-q*y"
)";

const std::string wildTrack = wildStates + R"(
[scene]
view = { size = "size" }
floor = { shape = "ground", ruler = true }
wall = { shape = "wall", at = "-q" }
a = { shape = "block", at = "x", mass = "p" }
b = { shape = "cart", at = "y + 3", mass = "q" }
k = { shape = "spring", from = "wall", to = "a" }
c = { shape = "dashpot", from = "a", to = "b", damping = "w" }
u = { shape = "force", at = "a", value = "v" }
mark = { shape = "mark", at = "p", of = "a" }
past = { shape = "worldline", of = "a", seconds = "q" }
)";

const std::string wildPlane = wildStates + R"toml(
[scene]
view = { size = "size", follow = "bob" }
grid = { shape = "grid", at = ["v", "w"], spacing = "p" }
pivot = { shape = "pivot", at = ["p", "q"] }
bob = { shape = "bob", at = ["x", "y"], mass = "q" }
disc = { shape = "disc", at = ["v", 1], radius = "w", angle = "x" }
axes = { shape = "frame", at = ["w", "v"], angle = "y" }
plate = { shape = "polygon", frame = "axes", points = [["x", 0], [0, "p"], ["-q", "-y"]] }
ring = { shape = "circle", at = [2, "y"], radius = "v" }
rod = { shape = "rod", from = "pivot", to = "axes", color = "x", drag = ["y"], label = "l" }
link = { shape = "link", from = "disc", to = "bob" }
k = { shape = "spring", from = "pivot", to = "bob", force = "v" }
c = { shape = "dashpot", from = "pivot", to = "bob" }
u = { shape = "force", at = "bob", value = "w", direction = ["x", "v"] }
tau = { shape = "torque", at = "disc", value = "y" }
phi = { shape = "angle", at = "pivot", value = "x", zero = ["v", "w"] }
line = { shape = "line", points = ["bob", ["v", "q"]], label = "s" }
curve = { shape = "curve", at = ["x", "p*x^2"], vary = "x", from = "-q", to = "p" }
trail = { shape = "trail", of = "bob", seconds = "p" }
words = { shape = "label", at = ["w", "x"] }
)toml";

const std::string wildWave = R"(
[parameters]
k = 1
[network.chain]
count = 20
mass = 1
stiffness = "k"
initial = "1/i"
)";

const std::string wildStops = R"(
[parameters]
p = 1
[network]
walls = { left = "-2*p", right = 4 }
masses = { x = 1, y = 2 }
springs.k = { from = "left", to = "x", stiffness = 1, gap = "p/4", only = "push" }
stops.s = { from = "y", to = "right", gap = 0.5 }
friction = { f = { from = "x", to = "y", kinetic = 1 }, g = { from = "y", kinetic = 1 } }
)";

const std::string wildRig = R"(
parameters = { p = 1, r = 0.2 }
[rig]
anchors.A = [0, "p"]
masses = { m1 = { at = [1, "p"], radius = "r" }, m2 = { at = [2, 0] } }
rods.l = { from = "A", to = "m1" }
ropes.rope = { from = "m1", to = "m2", length = "2*p" }
torsion.k = { from = "l", stiffness = "p" }
sliders.s = { of = "m2", angle = "p" }
walls.w = { at = [0, "-p"], angle = "r" }
)";

} // namespace

std::map<std::string, std::string> modelsWithEveryShape() {
    return {{"track", wildTrack},
            {"plane", wildPlane},
            {"point", wildStates},
            {"gauges", "parameters.p = 1\nstates = { x = 1, v = 0 }\nequations = { x = 'v', v = '-p*x' }"},
            {"wave", wildWave},
            {"stops", wildStops},
            {"rig", wildRig}};
}

} // namespace oscilla::test
