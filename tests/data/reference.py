#!/usr/bin/env python3
"""Works out the results in trajectories.json, linear.json, three-springs.json and damping.json anew, for the cases
that they list, from equations written by hand. It prints how far each file was from what it now writes."""
import json
from pathlib import Path

import numpy as np
from numpy import cos, pi, sin, tan
from scipy.integrate import solve_ivp
from scipy.linalg import solve_continuous_are


def rotor(x1, x2, v1, v2, theta, u1, u2):
    return [v1, v2, -2 * x1 - 0.5 * (x1 - x2) - 0.1 * v1 + u1,
            (-x2 - 0.5 * (x2 - x1) - 0.1 * v2 + sin(theta) + u2) / 0.5, (-theta - x2 + u2 / 2) / 0.1]


def driven_blocks(x1, x2, v1, v2, F1, F2):
    second = 60 * (x2 - x1 - 8) + 4 * (v2 - v1)
    return [v1, v2, second - 50 * (x1 - 7) - 3 * v1 - F1, (-second - F2) / 2]


def two_link_arm(q1, q2, w1, w2, tau1, tau2):
    mass = [[3 + 2 * cos(q2), 1 + cos(q2)], [1 + cos(q2), 1]]
    hand = 9.81 * sin(q1 + q2)
    forces = [tau1 - 0.1 * w1 + sin(q2) * w2 * (2 * w1 + w2) - 2 * 9.81 * sin(q1) - hand,
              tau2 - 0.1 * w2 - sin(q2) * w1**2 - hand]
    return [w1, w2, *np.linalg.solve(mass, forces)]


def cart_pole(p, theta, v, omega, F):
    mass = [[0.7, -0.06 * cos(theta)], [-0.06 * cos(theta), 0.024]]
    return [v, omega, *np.linalg.solve(mass, [F - 0.1 * v - 0.06 * sin(theta) * omega**2, 0.06 * 9.8 * sin(theta)])]


def quadrotor(px, py, pz, phi, theta, psi, vx, vy, vz, wx, wy, wz, T, tau_phi, tau_theta, tau_psi, wind):
    turning = wy * sin(phi) + wz * cos(phi)
    forward, aside = cos(phi) * sin(theta), -sin(phi)
    return [vx, vy, vz, wx + turning * tan(theta), wy * cos(phi) - wz * sin(phi), turning / cos(theta),
            T * (forward * cos(psi) - aside * sin(psi)) - 0.1 * (vx - wind),
            T * (forward * sin(psi) + aside * cos(psi)) - 0.1 * vy, T * cos(phi) * cos(theta) - 0.1 * vz - 9.81,
            100 * tau_phi - wy * wz, 100 * tau_theta + wz * wx, 50 * tau_psi]


def nonlinear_chain(x1, x2, x3, x4, x5, u):
    x = np.array([x1, x2, x3, x4, x5])
    pulls = np.concatenate([[0], 0.1 * sin(np.diff(x)), [0]])
    return -1.1 * x + np.diff(pulls) + [u, 0, 0, 0, 0]


# Each takes its states and then its inputs. Beside it stand the numbers of states and of actuators, and its outputs.
MODELS = {
    "rotor": (rotor, 5, 2, [0, 1, 4]),
    "three-springs": (lambda d1, d2, v1, v2: [v1, v2, 20 * d2 - 30 * d1, 20 * d1 - 30 * d2], 4, 0, []),
    "driven-blocks": (driven_blocks, 4, 2, [0, 1]),
    "mass-spring-damper": (lambda x, v, u: [v, u - 0.5 * v - 2 * x], 2, 1, [0]),
    "double-integrator": (lambda p, v, u: [v, u], 2, 1, [0]),
    "pendulum": (lambda theta, omega, u: [omega, u - 0.1 * omega - 9.81 * sin(theta)], 2, 1, [0]),
    "two-link-arm": (two_link_arm, 4, 2, [0, 1]),
    "cart-pole": (cart_pole, 4, 1, [0, 1]),
    "mobile-robot": (lambda px, py, theta, v, omega: [v * cos(theta), v * sin(theta), omega], 3, 2, [0, 1]),
    "quadrotor": (quadrotor, 12, 4, [0, 1, 2, 5]),
    "nonlinear-chain": (nonlinear_chain, 5, 1, [0, 2, 4]),
}


def end_of(rates, start, until):
    return solve_ivp(rates, [0, until], start, "DOP853", rtol=1e-13, atol=1e-13).y[:, -1].tolist()


def linearised(model, at):
    """A and B by complex steps, which are exact to rounding, and the rates."""
    rates, states, actuators, _ = MODELS[model]
    point = np.array([at.get(name, 0.0) for name in rates.__code__.co_varnames[:rates.__code__.co_argcount]])
    slopes = np.array([np.imag(rates(*(point + 2.0**-200 * 1j * axis))) * 2.0**200 for axis in np.eye(len(point))]).T
    return slopes[:, :states], slopes[:, states:states + actuators], np.array(rates(*point))


def trajectories(data):
    data["method"] = "SciPy's DOP853, rtol = atol = 1e-13; good to about 1e-9"
    for run in data["runs"]:
        signals = [compile(signal, "signal", "eval") for signal in run["inputs"].values()]
        inputs = lambda t: [eval(signal, {"t": t, "sin": sin, "cos": cos, "pi": pi}) for signal in signals]
        end = end_of(lambda t, x: MODELS[run["model"]][0](*x, *inputs(t)), list(run["start"].values()), run["until"])
        run["end"] = dict(zip(run["start"], end))
    # The quadrotor after 30 s of its preset's wind, under LQR with unit weights.
    a, b, _ = linearised("quadrotor", {"T": 9.81})
    gain = b.T @ solve_continuous_are(a, b, np.eye(12), np.eye(4))
    wind = lambda t: 4 * cos(0.6 * t) + 3 * sin(1.7 * t) * cos(0.4 * t)
    data["hover_in_gusts"] = end_of(lambda t, x: quadrotor(*x, *([9.81, 0, 0, 0] - gain @ x), wind(t)), np.zeros(12), 30)


def linear(data):
    data["method"] = "Jacobians by complex steps; states and inputs not under 'at' are 0"
    reach = lambda a, b: int(np.linalg.matrix_rank(np.hstack([np.linalg.matrix_power(a, k) @ b for k in range(len(a))])))
    for point in data["points"]:
        a, b, rates = linearised(point["model"], point["at"])
        c = np.eye(len(a))[MODELS[point["model"]][3]]
        poles = sorted(np.linalg.eigvals(a).astype(complex), key=lambda pole: (pole.real, pole.imag))
        point.update(equilibrium=bool(max(abs(rates)) < 1e-12), A=(a + 0).tolist(), B=(b + 0).tolist(), C=c.tolist(),
                     eigenvalues=[[pole.real, pole.imag] for pole in poles],
                     controllable_states=reach(a, b), observable_states=reach(a.T, c.T))


ORDERS = {"euler": 1, "heun": 2, "midpoint": 2, "ralston2": 2, "heun3": 3, "kutta3": 3, "ralston3": 3, "ssprk3": 3,
          "rk4": 4, "rk4-38": 4}


def growth(method, z):
    """What one step does to the mode exp(z t/dt)."""
    if method == "implicit-euler":
        return 1 / (1 - z)
    if method == "implicit-midpoint":
        return (1 + z / 2) / (1 - z / 2)
    if method == "verlet":
        return np.exp(2j * np.arcsin(z.imag / 2))
    return sum(z**k / np.prod(range(1, k + 1)) for k in range(ORDERS[method] + 1))


def three_springs(data):
    data["method"] = "closed form: each mode is multiplied by the method's growth factor, 450 times"
    omegas = np.sqrt(np.array([10, 50], np.longdouble))  # 450 steps multiply the rounding.
    for method, result in data["integrators"].items():
        modes = np.array([-1.5 * growth(method, 1j * omega / 30) ** 450 for omega in omegas])
        (slow, fast), (slow_rate, fast_rate) = modes.real, -omegas * modes.imag
        result["end"] = {"d1": slow + fast, "d2": slow - fast, "v1": slow_rate + fast_rate, "v2": slow_rate - fast_rate}
        result["energy_error"] = abs(sum(abs(omegas * modes) ** 2) / 135 - 1)


def damping(data):
    for method, modes in data["integrators"].items():
        for mode in modes:
            pole = 30 * np.log(growth(method, 1j * mode["omega"] / 30))
            mode.update(numerical_damping_ratio=-pole.real / abs(pole), frequency_error=pole.imag / mode["omega"] - 1)


def distance(old, new):
    if isinstance(old, dict):
        return max((distance(value, new[key]) for key, value in old.items()), default=0)
    if isinstance(old, list):
        return max(map(distance, old, new), default=0)
    return 0 if isinstance(old, str) else abs(old - new) / max(1, abs(old))


for work in (trajectories, linear, three_springs, damping):
    path = Path(__file__).with_name(work.__name__.replace("_", "-") + ".json")
    old, new = json.loads(path.read_text()), json.loads(path.read_text())
    work(new)
    print(f"{path.name}: {distance(old, new):.1e}")
    path.write_text(json.dumps(new, indent=1, default=float) + "\n")
