#include "ui/panels/model/model_templates.h"

namespace oscilla::ui {
namespace {

constexpr const char* equationsTemplate = R"toml(name = "My oscillator"
description = "A mass on a spring. Change any line."

# Each parameter gets a slider.
[parameters]
m = { value = 1, positive = true, unit = "kg" }
k = { value = 4, min = 0, max = 20, unit = "N/m" }
c = 0.1

[inputs]
u = { signal = "0", unit = "N" }

# Initial values.
[states]
x = { value = 1, unit = "m" }
v = { value = 0, unit = "m/s" }

# The rate of change of each state.
[equations]
x = "v"
v = "(u - c*v - k*x) / m"

# Optional. It shows the integrator's error.
[energy]
kinetic = "m*v^2/2"
potential = "k*x^2/2"
)toml";

constexpr const char* lagrangianTemplate = R"toml(name = "My pendulum"
description = "A bob on a spring that swings. Change any line."

[parameters]
m = { value = 1, positive = true, unit = "kg" }
k = { value = 40, positive = true, unit = "N/m" }
l = { value = 1, positive = true, unit = "m" }
g = { value = 9.81, unit = "m/s^2" }
b = 0.02

[inputs]
tau = { signal = "0", unit = "N m" }

# Initial values.
[states]
r = { value = 1.4, unit = "m" }
theta = { value = 0.6, unit = "rad" }
v = { value = 0, unit = "m/s" }
omega = { value = 0, unit = "rad/s" }

# Where the bob is. der(x) is the rate of x.
[definitions]
x = "r*sin(theta)"
y = "-r*cos(theta)"

# Each coordinate names its velocity.
[lagrangian]
coordinates = { r = "v", theta = "omega" }
kinetic = "m*(der(x)^2 + der(y)^2)/2"
potential = "m*g*y + k*(r - l)^2/2"
dissipation = "b*omega^2/2"
forces = { theta = "tau" }

[scene]
view = { size = 0.3 }
pin = { shape = "pivot", at = [0, 0] }
m = { shape = "bob", at = ["x", "y"], mass = "m" }
k = { shape = "spring", from = "pin", to = "m" }
)toml";

constexpr const char* networkTemplate = R"toml(name = "My network"
description = "Masses, springs and dampers. Add more with the mouse, in the Model tab."

[parameters]
m1 = { value = 1, positive = true, unit = "kg" }
m2 = { value = 2, positive = true, unit = "kg" }
k1 = { value = 4, min = 0, max = 20, unit = "N/m" }
k2 = { value = 2, min = 0, max = 20, unit = "N/m" }
c1 = { value = 0.1, min = 0, max = 2, unit = "N s/m" }

[inputs]
u = { signal = "0", unit = "N" }

# Where the walls stand.
[network.walls]
left = 0
right = 12

# Each name is a state: the distance from rest.
[network.masses]
x1 = { mass = "m1", at = 3, initial = 0.8 }
x2 = { mass = "m2", at = 6 }

[network.springs]
k1 = { from = "left", to = "x1", stiffness = "k1" }
k2 = { from = "x1", to = "x2", stiffness = "k2" }

[network.dampers]
c1 = { from = "left", to = "x1", damping = "c1" }

[network.forces]
x1 = "u"
)toml";

constexpr const char* rigTemplate = R"toml(name = "My rig"
description = "A machine in the plane. Draw on it in the Model tab."

[parameters]
g = { value = 9.81, min = 0, max = 25, unit = "m/s^2", label = "Gravity" }
m1 = { value = 1, positive = true, unit = "kg", label = "Mass" }
l1 = { value = 1, positive = true, unit = "m", label = "Length" }

# Places are [x, y] in metres, with y up. Parts that name the same point are pinned there.
[rig]
gravity = "g"

[rig.anchors]
A1 = [0, 0]

[rig.masses]
m1 = { at = [0, -1], mass = "m1" }

[rig.rods]
l1 = { from = "A1", to = "m1", length = "l1" }

# Parts start as they are drawn, and at rest unless a line here says otherwise.
[states]
omega1 = 1.5
)toml";

constexpr const char* matricesTemplate = R"toml(name = "My matrices"
description = "M x'' + C x' + K x = B u. Matrices pasted from MATLAB or NumPy are rewritten in this form."

[parameters]
k = { value = 4, min = 0, max = 20, unit = "N/m" }
c = { value = 0.1, min = 0, max = 2, unit = "N s/m" }

# One for each column of B.
[inputs]
u = { signal = "0", unit = "N" }

# The states are x1, x2, v1 and v2. Those not listed start at 0.
[states]
x1 = 0.5

# Or else A, B, C and D, for x' = A x + B u and y = C x + D u.
[matrices]
M = [[1, 0],
     [0, 2]]
C = [["c", 0],
     [0, 0]]
K = [["2*k", "-k"],
     ["-k", "k"]]
B = [[1],
     [0]]
)toml";

} // namespace

ModelSource modelTemplate(ModelForm form) {
    switch (form) {
    case ModelForm::Equations: return {"New equations", equationsTemplate};
    case ModelForm::Lagrangian: return {"New Lagrangian", lagrangianTemplate};
    case ModelForm::Rig: return {"New rig", rigTemplate};
    case ModelForm::Matrices: return {"New matrices", matricesTemplate};
    case ModelForm::Network: break;
    }
    return {"New network", networkTemplate};
}

} // namespace oscilla::ui
