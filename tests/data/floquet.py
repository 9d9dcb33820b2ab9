"""Writes floquet.json: SciPy's DOP853 on Φ' = A(t) Φ over one period, at a tolerance of 1e-13."""
import json
from pathlib import Path

import numpy as np
from numpy import cos, exp, pi, sin
from scipy.integrate import solve_ivp

# Linear equations in Oscilla's spelling, their least period, and any corners within it.
CASES = [
    ("x = v; v = -0.1*v - (1 + 0.4*cos(2*t) + 0.3*sin(3*t))*x", 2 * pi, []),
    ("x = v; v = -0.02*v - (0.3 + 0.2*cos(t) + 0.2*cos(1.1*t))*x", 20 * pi, []),
    ("x = v; v = -0.05*v - (0.6 + abs(sin(t)))*x", pi, []),
    ("x = v; v = -0.05*v - (1 + cos(t + 2*sin(t/2)))*x", 4 * pi, []),
    ("x = v; v = -0.05*v - (1 + t - floor(t))*x", 1, []),
    ("x = v; v = -0.05*v - (1 + 40*exp(-4000*sin((t - 1)/2)^2))*x", 2 * pi, [0.9, 1, 1.1]),
    ("x = v; v = -30*v - 1e7*(1 + 0.2*cos(6300*t))*x", 2 * pi / 6300, []),
    ("x = v; y = w1; v = -(2 + 0.5*cos(2.7*t))*x + y - 0.02*v; w1 = x - 2*y - 0.02*w1", 2 * pi / 2.7, []),
]


def multipliers(equations, period, corners):
    names, rates = zip(*(map(str.strip, equation.split("=")) for equation in equations.split(";")))
    codes = [compile(rate.replace("^", "**"), "rate", "eval") for rate in rates]
    n = len(names)

    def flow(t, flat):
        scope = dict(zip(names, flat.reshape(n, n)), t=t, sin=sin, cos=cos, exp=exp, floor=lambda _: 0)
        return np.concatenate([eval(code, scope) for code in codes])

    state = np.eye(n).ravel()
    for span in zip([0] + corners, corners + [period]):
        state = solve_ivp(flow, span, state, method="DOP853", rtol=1e-13, atol=1e-16).y[:, -1]
    return [[value.real, value.imag] for value in np.linalg.eigvals(state.reshape(n, n)).astype(complex)]


rows = [{"equations": case[0], "period": case[1], "multipliers": multipliers(*case)} for case in CASES]
Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")
