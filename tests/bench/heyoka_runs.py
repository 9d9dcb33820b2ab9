"""Usage: heyoka_runs.py MODEL UNTIL TOLERANCE PARAMETERS... START...

Prints the CPU seconds of compiling, those of the best run, and the last state. As with a slider, the
parameters are known only at run time.
"""
import sys
import time

import heyoka as hy


def rotor(m1, m2, k1, k2, coupling, c, inertia):
    x1, x2, v1, v2, theta = hy.make_vars("x1", "x2", "v1", "v2", "theta")
    pull = coupling * (x1 - x2)
    return [(x1, v1), (x2, v2), (v1, (-k1 * x1 - pull - c * v1) / m1),
            (v2, (-k2 * x2 + pull - c * v2 + hy.sin(theta)) / m2), (theta, (-theta - x2) / inertia)]


def double_pendulum(m1, m2, l1, l2, g):
    a1, a2, w1, w2 = hy.make_vars("a1", "a2", "w1", "w2")
    sine, cosine = hy.sin(a1 - a2), hy.cos(a1 - a2)
    upper = -m2 * l2 * w2**2 * sine - (m1 + m2) * g * hy.sin(a1)
    lower = l1 * w1**2 * sine - g * hy.sin(a2)
    first = (upper - m2 * cosine * lower) / (m1 + m2 * sine**2)
    return [(a1, w1), (a2, w2), (w1, first / l1), (w2, (lower - cosine * first) / l2)]


def kepler(mu):
    x, y, vx, vy = hy.make_vars("x", "y", "vx", "vy")
    pull = -mu * (x**2 + y**2)**-1.5
    return [(x, vx), (y, vy), (vx, pull * x), (vy, pull * y)]


def main():
    model = {"rotor": rotor, "double-pendulum": double_pendulum, "kepler": kepler}[sys.argv[1]]
    until, tolerance, *numbers = map(float, sys.argv[2:])
    count = model.__code__.co_argcount
    began = time.process_time()
    solver = hy.taylor_adaptive(model(*(hy.par[i] for i in range(count))), numbers[count:], pars=numbers[:count],
                                tol=tolerance)
    compiling = time.process_time() - began
    runs = []
    for _ in range(15):
        solver.time = 0
        solver.state[:] = numbers[count:]
        began = time.process_time()
        solver.propagate_until(until)
        runs.append(time.process_time() - began)
    print(compiling, min(runs), *map(float, solver.state))


main()
