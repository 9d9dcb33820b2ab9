"""The benchmark's rotor in SciPy and NumPy. Prints the CPU seconds, then what the work gave.

    rk4 J DT STEPS                    the final state; SciPy has no fixed step, so this is a NumPy loop
    dopri5 J UNTIL RTOL ATOL          the final state, by solve_ivp
    sweep FROM TO COUNT DT STEPS      the mean of max x2 over a range of J, all runs in one array
"""
import math
import sys
import time

import numpy as np
from scipy.integrate import solve_ivp

M1, M2, K1, K2, K_COUPLING, C = 1.0, 0.5, 2.0, 1.0, 0.5, 0.1


def motion(x, inertia, push):
    x1, x2, v1, v2, theta = x[:5]
    return [v1, v2,
            (-K1 * x1 - K_COUPLING * (x1 - x2) - C * v1) / M1,
            (-K2 * x2 - K_COUPLING * (x2 - x1) - C * v2 + push) / M2,
            (-theta - x2) / inertia]


def motion_and_work(x, inertia):
    x = x.tolist()
    push = math.sin(x[4])
    return np.array(motion(x, inertia, push) + [x[3] * push - C * (x[2] ** 2 + x[3] ** 2)])


def rk4_step(rates, x, dt):
    k1 = rates(x)
    k2 = rates(x + dt / 2 * k1)
    k3 = rates(x + dt / 2 * k2)
    return x + dt / 6 * (k1 + 2 * (k2 + k3) + rates(x + dt * k3))


def rk4(inertia, dt, steps):
    x = np.eye(6)[0]
    for _ in range(int(steps)):
        x = rk4_step(lambda y: motion_and_work(y, inertia), x, dt)
    return x[:5]


def dopri5(inertia, until, rtol, atol):
    return solve_ivp(lambda _, y: motion_and_work(y, inertia), (0, until), np.eye(6)[0], "RK45",
                     rtol=rtol, atol=atol).y[:5, -1]


def sweep(first, last, count, dt, steps):
    inertia = np.linspace(first, last, int(count))
    x = np.zeros((5, len(inertia)))
    x[0] = 1
    largest = x[1].copy()
    for _ in range(int(steps)):
        x = rk4_step(lambda y: np.array(motion(y, inertia, np.sin(y[4]))), x, dt)
        np.maximum(largest, x[1], out=largest)
    return [largest.mean()]


start = time.process_time()
answer = {"rk4": rk4, "dopri5": dopri5, "sweep": sweep}[sys.argv[1]](*map(float, sys.argv[2:]))
print(time.process_time() - start, *answer)
