#include "core/io/script/script_templates.h"

namespace oscilla {

const ScriptTemplate pythonTemplate{
    .text = R"script(#!/usr/bin/env python3
# Model: @heading@
#
# Written by Oscilla. It prints the trajectory as CSV, and --help lists its options. In Python, call simulate().
# The tolerances are tight, so this is the true motion, without the error of a fixed step.
import argparse
import sys

import numpy as np
from scipy.integrate import solve_ivp

@parameters@
dt = @dt@  # between rows, and the solver's longest step
until = @until@

states = @states@
columns = @columns@
definitions = @definitions@


def equations@arguments@:
    """Every number is a NumPy float, so 1/0 is infinite and the root of -1 is NaN, as in the model."""
    @constants@

    def rates(t, state):
        @rates@

    def row(t, state):
        """The columns, and then the definitions."""
        @sample_for_row@
        @row@

    @sampled@
    def jumps(until):
        return @jumps@

    initial = @initial@
    return @functions@, initial


def defaults():
    return @defaults@
@helpers@


def every(period, first, last):
    if not (np.isfinite(first) and 0 < period < np.inf):
        return []
    return np.arange(first % period, last, period)


@np.errstate(all="ignore")
def model(**changes):
    """The results of equations(), with these parameters and initial values changed."""
    parameters = defaults()
    for name, value in changes.items():
        if name not in parameters and name not in states:
            raise ValueError(f"There is no parameter or state '{name}'.")
        if name in @structural@ and value != parameters[name]:
            raise ValueError(f"The equations are written out for {name} = {parameters[name]}. Export them again.")
    *functions, initial = equations(*(np.float64(changes.get(*item)) for item in parameters.items()))
    return (*functions, np.array([changes.get(*item) for item in zip(states, initial)], float))


@np.errstate(all="ignore")
def solve(**changes):
    """Each column and each definition by its name, at every multiple of dt and at the end."""
    step, end = changes.pop("@dt_key@", dt), changes.pop("@until_key@", until)
    if not (0 < step < np.inf and 0 < end < np.inf):
        raise ValueError("The step and the end time must be above 0.")
    @functions@, state = model(**changes)
    times = np.append(step * np.arange(max(np.ceil(end / step - 1e-6), 1)), end)
    # The solver starts anew at each jump of a signal, and never looks across one.
    edges = sorted({0, end, *(jump for jump in jumps(end) if 0 < jump < end)})
    rows = [row(0, state)]
    for start, stop in zip(edges, edges[1:]):
        @sample_at_start@
        margin = min(1e-14 * stop, (stop - start) / 2)
        if not np.isfinite([*state, *rates(start + margin, state)]).all():
            raise ValueError(f"Stopped at t = {start}: a state or its rate is not finite.")
        solution = solve_ivp(lambda t, x: rates(min(max(t, start + margin), stop - margin), x), (start, stop),
                             state, method="@method@", rtol=1e-11, atol=1e-13, max_step=step, dense_output=True)
        if not solution.success:
            raise ValueError(f"Stopped at t = {solution.t[-1]}: {solution.message}")
        rows += [row(t, solution.sol(t)) for t in times[len(rows):np.searchsorted(times, stop, "right")]]
        state = solution.y[:, -1]
    values = np.array(rows, float).T
    return dict([*zip(definitions, values[len(columns):]), *zip(columns, values)])


def simulate(**changes):
    """The columns as a table. The keywords are parameters, initial values, @dt_key@ and @until_key@."""
    run = solve(**changes)
    return np.column_stack([run[name] for name in columns])


def main():
    def assignment(text):
        name, value = text.split("=")
        return name.strip(), float(value)

    parser = argparse.ArgumentParser(description="Print the trajectory as CSV.")
    parser.add_argument("--set", type=assignment, action="append", default=[], metavar="NAME=NUMBER",
                        help="a parameter or an initial value: " + ", ".join([*defaults(), *states]))
    parser.add_argument("--dt", type=float, default=dt, help="the time between rows")
    parser.add_argument("--until", type=float, default=until, help="the end time")
    parser.add_argument("--plot", action="store_true", help="draw the outputs with Matplotlib instead")
    options = parser.parse_args()
    try:
        table = simulate(**{"@dt_key@": options.dt, "@until_key@": options.until, **dict(options.set)})
    except ValueError as error:
        sys.exit(error)
    if options.plot:
        import matplotlib.pyplot as plt

        for name in @plotted@:
            plt.plot(table[:, 0], table[:, columns.index(name)], label=name)
        plt.xlabel("t (s)")
        plt.legend()
        plt.show()
    else:
        np.savetxt(sys.stdout, table, fmt="%.15g", delimiter=",", header=",".join(columns), comments="")


@functions@, initial = model()

if __name__ == "__main__":
    main()
)script",
    .reserved =
        " False None True and as assert async await break class continue def del elif else except finally"
        " for from global if import in is lambda nonlocal not or pass raise return try while with yield"
        " ValueError dict float len max min sorted zip argparse np solve_ivp sys"
        " columns defaults definitions dt equations every initial jumps main model rates row sampled simulate"
        " solve state states t until pi "};

} // namespace oscilla
