#!/usr/bin/env python3
"""Writes loops.json: gains, poles and margins of seeded random plants, by python-control with Slycot."""
import json
import warnings

import control as ct
import numpy as np
from scipy.optimize import brentq

warnings.simplefilter("ignore")
random = np.random.default_rng(17)


def rounded(*shape):
    return np.round(random.normal(size=shape), 3)


def margins(loop, sample):
    """Of all crossings, the gain margin nearest to 1 and the smallest phase margin."""
    # For sampled loops its method by polynomials loses crossings at low frequency.
    source = ct.frd(loop, np.geomspace(1e-4, 0.9999 * np.pi / sample, 5000), smooth=True) if sample else ct.tf(loop)
    *_, gain_omegas, phase_omegas, _ = ct.stability_margins(source, returnall=True)

    def at(omega):
        return loop(np.exp(1j * omega * sample) if sample else 1j * omega)

    def polished(miss, omegas):
        """Its crossings may be off in the third digit, or spurious."""
        return [brentq(miss, 0.99 * omega, 1.01 * omega, xtol=1e-14) for omega in omegas
                if 1e-4 < omega < 1e4 and miss(0.99 * omega) * miss(1.01 * omega) < 0]

    gain_omegas = polished(lambda omega: at(omega).imag, gain_omegas)
    phase_omegas = polished(lambda omega: abs(at(omega)) - 1, phase_omegas)
    phases = [np.angle(-at(omega), deg=True) for omega in phase_omegas]
    found = [(-1 / at(omega).real, omega) for omega in gain_omegas]
    # At either end of the axis the loop gain is real, so that counts as a crossing too.
    for omega, point in [(0, 1), (np.pi / sample, -1)] if sample else [(0, 0)]:
        if (value := np.real(loop(point, warn_infinite=False))) < 0:
            found.append((-1 / value, omega))
    found = [each for each in found if 1e-9 < each[0] < 1e9]
    return {"gain": min(found, key=lambda each: abs(np.log(each[0])), default=None),
            "phase": min(zip(phases, phase_omegas), key=lambda each: abs(each[0]), default=None)}


def cut_at_first(whole):
    """The loop gain at the first input, with the other loops closed."""
    others = np.eye(whole.ninputs)
    others[0, 0] = 0
    return ct.feedback(whole, others)[0, 0]


def text(numbers):
    return ",".join(str(number).strip("()").replace("j", "i") for number in numbers)


def case(index):
    kind = ["lqr", "place", "lqg", "pid", "luenberger"][index % 5]
    sample = [0, 0.2][index // 5 % 2]
    n = int(random.integers(2, 5 if sample else 6))
    m = int(random.integers(1, 3)) if kind in ("lqr", "lqg") else 1
    p = int(random.integers(1, 3)) if kind == "lqg" else 1
    a, b, c = rounded(n, n) - (kind == "pid") * 2 * np.eye(n), rounded(n, m), rounded(p, n)
    plant = ct.ss(a, b, c, 0)
    held = ct.c2d(plant, sample) if sample else plant
    words, result = {"sample": str(sample)} if sample else {}, {}

    def poles(word):
        wanted = list(-np.round(random.uniform(1, 4, n), 2))
        wanted[:2] = complex(wanted[0], 1.5), complex(wanted[0], -1.5)
        words[word] = text(wanted)
        return np.exp(sample * np.array(wanted)) if sample else wanted

    def weights(word, count):
        diagonal = np.round(10 ** random.uniform(-1, 1, count), 2)
        words[word] = text(diagonal)
        return np.diag(diagonal)

    if kind == "pid":
        kp, ki, kd, lag = np.round(random.uniform(0.2, 4, 3), 2).tolist() + [0.05]
        words.update(pid=text([kp, ki, kd, lag]), sensors="y0")
        z = ct.tf([1, 0], 1, sample)
        pid = kp + ki * sample / (z - 1) + kd * (z - 1) / ((lag + sample) * z - lag) if sample else \
            kp + ki / z + kd * z / (lag * z + 1)
        whole = ct.ss(pid) * held
    else:
        k = ct.place(held.A, held.B, poles("poles")) if kind == "place" else \
            (ct.dlqr if sample else ct.lqr)(held.A, held.B, weights("q", n), weights("r", m))[0]
        result["K"] = k
        whole = ct.ss(held.A, held.B, k, 0, sample)
    if kind in ("lqg", "luenberger"):
        words["sensors"] = ",".join(f"y{i}" for i in range(p))
        gain = ct.place(held.A.T, c.T, poles("observer-poles")).T if kind == "luenberger" else \
            (ct.dlqe if sample else ct.lqe)(held.A, np.eye(n), c, weights("process-noise", n),
                                            weights("sensor-noise", p))[0]
        if sample:  # That is the predictor's gain, which is A times the gain on the present sample.
            gain = np.linalg.solve(held.A, gain)
            closed, left = held.A - held.B @ k, np.eye(n) - gain @ c
            whole = ct.ss(closed @ left, closed @ gain, k @ left, k @ gain, sample) * held
        else:
            whole = ct.ss(a - b @ k - gain @ c, gain, k, 0) * held
        result["L"] = gain
    if sample and kind in ("lqr", "pid") and m == 1:
        words["delay"] = str(sample)
        whole = whole * ct.ss(0, 1, 1, 0, sample)
    loop = cut_at_first(whole)
    result["largest"] = (max(abs(ct.feedback(loop).poles())) if sample else max(ct.feedback(loop).poles().real))
    return {"A": a, "B": b, "C": c, "words": words, **result, **margins(loop, sample)}


lines = [json.dumps(case(index), default=lambda array: array.tolist()) for index in range(80)]
with open("loops.json", "w") as file:
    file.write(f'{{"method": "python-control {ct.__version__}; see loops.py", "cases": [\n' + ",\n".join(lines) + "\n]}\n")
