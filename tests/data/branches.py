"""Special points of several models, by AUTO-07p.

    python3 tests/data/branches.py > tests/data/branches.json
    python3 tests/data/branches.py --time hardening      # for the benchmark: CPU seconds, then the values

It needs Debian's auto-07p and gfortran. Each model's equations are written once, in a form that both Fortran and
Oscilla read. A drive cos(w t) becomes, for AUTO, the limit cycle (c, s) of two more states. AUTO starts an orbit from
one period of a SciPy run.
"""
import glob
import json
import os
import re
import resource
import subprocess
import sys
import tempfile

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import fsolve

# `stages` are AUTO's runs in turn: the first from the start, and each later one from a special point of the last.
CASES = {
    "hardening": dict(
        parameters={"w": 0.5}, to=2.5, drive="w", states={"x": 0, "v": 0},
        rates=["v", "0.5*drive - 0.2*v - x - x^3"], stages=["orbit"]),
    "duffing-doublings": dict(
        parameters={"F": 0.2, "w": 1.2}, to=0.295, drive="w", states={"x": 1, "v": 0},
        rates=["v", "F*drive - 0.3*v + x - x^3"], stages=["orbit", "PD1", "PD1"]),
    "forced-van-der-pol": dict(
        parameters={"w": 1}, to=1.5, drive="w", states={"x": 1, "v": 0},
        rates=["v", "0.2*(1 - x^2)*v - x + 0.5*drive"], stages=["orbit"]),
    "rossler": dict(
        parameters={"c": 2.5}, to=4.2, states={"x": 1, "y": 1, "z": 0},
        rates=["-y - z", "x + 0.2*y", "0.2 + z*(x - c)"], stages=["orbit", "PD1", "PD1"]),
    "lorenz": dict(
        parameters={"rho": 250}, to=220, states={"x": 5, "y": 5, "z": 10},
        rates=["10*(y - x)", "x*(rho - z) - y", "x*y - 8*z/3"], stages=["orbit"]),
    "reactor": dict(
        parameters={"D": 0}, to=0.2, states={"a": 0, "h": 0},
        rates=["-a + D*(1 - a)*exp(h)", "-3*h + 14*D*(1 - a)*exp(h)"], stages=["rest"]),
    "predator-prey": dict(
        parameters={"q": 0.65}, to=1, states={"a": 1, "b": 0},
        rates=["3*a*(1 - a) - a*b - q*(1 - exp(-5*a))", "-b + 3*a*b"], stages=["rest"]),
    "morris-lecar": dict(
        parameters={"I": 0}, to=300, states={"V": -60.8554, "w": 0.014915},
        rates=["(I - 2.2*(1 + tanh((V + 1.2)/18))*(V - 120) - 8*w*(V + 84) - 2*(V + 60))/20",
               "0.04*cosh((V - 2)/60)*((1 + tanh((V - 2)/30))/2 - w)"], stages=["rest", "HB1"]),
    "hodgkin-huxley": dict(
        parameters={"I": 0}, to=200, states={"V": -65, "m": 0.0529, "h": 0.596, "n": 0.3177},
        rates=["I - 120*m^3*h*(V - 50) - 36*n^4*(V + 77) - 0.3*(V + 54.4)",
               "0.1*(V + 40)/(1 - exp(-(V + 40)/10))*(1 - m) - 4*exp(-(V + 65)/18)*m",
               "0.07*exp(-(V + 65)/20)*(1 - h) - h/(1 + exp(-(V + 35)/10))",
               "0.01*(V + 55)/(1 - exp(-(V + 55)/10))*(1 - n) - 0.125*exp(-(V + 65)/80)*n"],
        stages=["rest", "HB1"], step=0.01),
}
KINDS = {1: "BP", 2: "LP", 3: "HB", 5: "LP", 6: "BP", 7: "PD", 8: "TR"}
IDS = {"BP": "branch", "LP": "fold", "HB": "hopf", "PD": "period-doubling", "TR": "torus"}
EXACT = dict(NTST=80, NCOL=5, EPSL=1e-11, EPSU=1e-11, EPSS=1e-10)
# For timing: coarse settings that still give the folds of `hardening` to 1e-8. That is 72 orbits; Oscilla gives more.
QUICK = dict(NTST=15, NCOL=4, EPSL=1e-8, EPSU=1e-8, EPSS=1e-6, DSMAX=0.12, IID=0)
FUNC = """subroutine func(n, u, icp, par, ijac, f, dfdu, dfdp)
double precision u(n), par(*), f(n), dfdu(n, n), dfdp(n, *)
complex(8) z({n} + {m}), g({n})
z = [u, par(1:{m})]
call rates(z, z({n} + 1), g)
f = real(g)
do j = 1, merge(0, n + ijac - 1, ijac == 0)
  z(j) = z(j) + (0d0, 1d-30)
  call rates(z, z({n} + 1), g)
  z(j) = real(z(j))
  if (j <= n) dfdu(:, j) = 1d30*aimag(g)
  if (j > n) dfdp(:, 1) = 1d30*aimag(g)
end do
end"""


def model_text(case):
    drive = "cos(%s*t)" % case.get("drive")
    pairs = lambda items: ", ".join("%s = %s" % item for item in items)
    rates = ['"%s"' % rate.replace("drive", drive) for rate in case["rates"]]
    return "parameters = { %s }\nstates = { %s }\nequations = { %s }\n" % (
        pairs(case["parameters"].items()), pairs(case["states"].items()), pairs(zip(case["states"], rates)))


def autonomous(case):
    """The states with their starts, and their rates."""
    states, rates = dict(case["states"]), list(case["rates"])
    if "drive" in case:
        states.update(drive=1, sine=0)
        pull = "(1 - drive^2 - sine^2)"
        rates += ["drive*%s - %s*sine" % (pull, case["drive"]), "sine*%s + %s*drive" % (pull, case["drive"])]
    return states, [rate.replace("^", "**") for rate in rates]


def settled(case, until=400):
    """The rates as a function, and where a run ends."""
    states, rates = autonomous(case)
    code = compile("[%s]" % ", ".join(rates), "rates", "eval")
    names = dict(case["parameters"], exp=np.exp, tanh=np.tanh, cosh=np.cosh)
    f = lambda t, x: eval(code, dict(names, **dict(zip(states, x))))
    until = 20 if "rho" in names else until
    return f, solve_ivp(f, (0, until), list(states.values()), "DOP853", rtol=1e-11, atol=1e-12).y[:, -1]


def one_period(case):
    f, start = settled(case)
    normal = np.array(f(0, start))
    returns = lambda t, x: normal @ (x - start)
    returns.direction = 1
    run = solve_ivp(f, (0, 30), start, "DOP853", rtol=1e-11, atol=1e-12, events=returns, dense_output=True)
    period = next(t for t, x in zip(run.t_events[0], run.y_events[0])
                  if t > 1e-6 and np.abs(x - start).max() < 1e-3 * np.abs(start).max())
    times = np.linspace(0, period, 801)
    return np.column_stack([times, run.sol(times).T])


def fortran(case):
    states, rates = autonomous(case)
    def translated(rate):
        rate = re.sub(r"(?<![\w.*])(\d+\.?\d*)|(?<=[^*]\*)(\d+\.?\d*)", lambda m: m.group(0) + "d0", rate)
        places = {name: "u(%d)" % (i + 1) for i, name in enumerate(states)}
        places.update({name: "par(%d)" % (i + 1) for i, name in enumerate(case["parameters"])})
        return re.sub(r"\b[A-Za-z]+\b", lambda m: places.get(m.group(0), m.group(0)), rate)
    start = settled(case)[1] if case["stages"][0] == "rest" else []
    # A complex step gives AUTO derivatives that are exact to rounding; its own differences cost a Hopf point digits.
    lines = ["subroutine rates(u, par, f)", "complex(8) u(*), par(*), f(*)"]
    lines += ["f(%d) = %s" % (i + 1, translated(rate)) for i, rate in enumerate(rates)]
    lines += ["end", FUNC.format(n=len(rates), m=len(case["parameters"]))]
    lines += ["subroutine stpnt(n, u, par, t)", "double precision u(*), par(*), t"]
    lines += ["par(%d) = %sd0" % (i + 1, value) for i, value in enumerate(case["parameters"].values())]
    lines += ["u(%d) = %s" % (i + 1, ("%.16e" % value).replace("e", "d")) for i, value in enumerate(start)]
    lines += ["end"] + ["subroutine %s\nend" % name for name in ("bcnd", "icnd", "fopt", "pvls")]
    return "\n".join(lines) + "\n"


def constants(case, stage, label, is_orbit, settings):
    first = next(iter(case["parameters"].values()))
    width = case["to"] - first
    step = case.get("step", 0.02) * max(1, abs(width) / 20)
    values = dict(
        NDIM=len(autonomous(case)[0]), IPS=2 if is_orbit else 1, IRS=label, ILP=1, ISP=2, JAC=1,
        ISW=-1 if stage[:2] in ("PD", "BP") else 1, ICP=[1, 11] if is_orbit else [1], IAD=3, IADS=1, MXBF=0,
        NMX=3000, NPR=10000, ITMX=30, ITNW=7, NWTN=3, IID=0, DS=np.sign(width) * step / 10, DSMIN=1e-7, DSMAX=step,
        UZSTOP={1: [first - width * 1e-3, case["to"]]})
    if stage == "orbit":
        values["dat"] = "'start'"
    if stage == "HB1":
        values["STOP"] = "['BP1']"  # AUTO takes the orbit's return to a Hopf point for a branch point.
    return "".join("%s = %s\n" % item for item in dict(values, **settings).items())


def special_points(folder):
    """The kind, label, value and period of each special solution in AUTO's file of solutions."""
    points = []
    lines = open(os.path.join(folder, "fort.8")).read().splitlines()
    while lines:
        header = [int(word) for word in lines[0].split()]
        numbers = [float(word) for line in lines[1:header[8] + 1] for word in line.split()]
        parameters = numbers[-header[11]:]
        if abs(header[2]) % 10 in KINDS:
            points.append((KINDS[abs(header[2]) % 10], header[3], parameters[0], parameters[10]))
        lines = lines[header[8] + 1:]
    return points


def follow(case, settings, repeats=1):
    """The special points of all stages, and the least CPU time that the last one took."""
    with tempfile.TemporaryDirectory() as folder:
        path = lambda name: os.path.join(folder, name)
        open(path("model.f90"), "w").write(fortran(case))
        subprocess.run(["gfortran", "-O2", "-fopenmp", "-ffree-line-length-none", "model.f90", "-o", "model"] +
                       glob.glob("/usr/lib/auto-07p/lib/*.o"), cwd=folder, check=True)
        found, points, is_orbit = [], [], False
        for stage in case["stages"]:
            is_orbit = is_orbit or stage == "orbit" or stage == "HB1"
            label = 0
            if stage == "orbit":
                np.savetxt(path("start.dat"), one_period(case))
            elif stage != "rest":
                label = next(point[1] for point in points if point[0] == stage[:2])
                os.replace(path("fort.8"), path("fort.3"))
            open(path("fort.2"), "w").write(constants(case, stage, label, is_orbit, settings))
            times = []
            for _ in range(repeats):
                before = resource.getrusage(resource.RUSAGE_CHILDREN)
                subprocess.run(["./model"], cwd=folder, check=True, capture_output=True, env={"OMP_NUM_THREADS": "1"})
                after = resource.getrusage(resource.RUSAGE_CHILDREN)
                times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
            points = special_points(folder)
            found += [dict(kind=IDS[kind], value=value, **({"period": period} if is_orbit or kind == "HB" else {}))
                      for kind, _, value, period in points if (stage, kind) != ("HB1", "BP")]
        return found, min(times)


def lorenz_symmetry_breaking():
    """AUTO finds this branch point to 1e-5 only. So by shooting: half the symmetric orbit, mirrored, is a fixed
    point, and symmetry breaks where that half map has the multiplier -1."""
    mirror = np.diag([-1, -1, 1])
    def misses(unknowns):
        x, y, half, rho = unknowns
        def rates(t, u):
            slopes = np.array([[-10, 10, 0], [rho - u[2], -1, -u[0]], [u[1], u[0], -8 / 3]])
            own = [10 * (u[1] - u[0]), u[0] * (rho - u[2]) - u[1], u[0] * u[1] - 8 * u[2] / 3]
            return np.r_[own, (slopes @ u[3:].reshape(3, 3)).ravel()]
        end = solve_ivp(rates, (0, half), np.r_[x, y, rho, np.eye(3).ravel()], "DOP853", rtol=3e-14, atol=1e-13).y[:, -1]
        return np.r_[mirror @ end[:3] - [x, y, rho], np.linalg.det(mirror @ end[3:].reshape(3, 3) + np.eye(3))]
    case = dict(CASES["lorenz"], parameters={"rho": 330})
    samples = one_period(case)
    _, x, y, _ = samples[np.argmin(np.abs(samples[:, 3] - 330))]
    _, _, half, rho = fsolve(misses, [x, y, samples[-1, 0] / 2, 330], xtol=1e-12)
    return {"model": model_text(case), "vary": "rho", "from": 350, "to": 300, "orbit": True, "depth": 1,
            "special": [{"kind": "branch", "value": rho, "period": 2 * half}]}


if __name__ == "__main__":
    if sys.argv[1:2] == ["--time"]:
        found, seconds = follow(CASES[sys.argv[2]], QUICK, repeats=10)
        print(seconds, *[point["value"] for point in found])
    else:
        cases = {}
        for name in CASES:
            case = CASES[name]
            vary, first = next(iter(case["parameters"].items()))
            cases[name] = {"model": model_text(case), "vary": vary, "from": first, "to": case["to"],
                           "orbit": case["stages"][0] == "orbit", "depth": len(case["stages"]) - 1,
                           "special": list({(p["kind"], round(p["value"], 6)): p for p in follow(case, EXACT)[0]}.values())}
        cases["lorenz-symmetry"] = lorenz_symmetry_breaking()
        method = "AUTO-07p 0.9.2 with %s; lorenz-symmetry by shooting with SciPy. Made by branches.py." % EXACT
        print(json.dumps({"method": method, "cases": cases}, indent=1))
