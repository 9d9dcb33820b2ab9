#include "core/io/script_export.h"

#include "core/base/files.h"
#include "core/expr/parser.h"
#include "core/io/script/script_code.h"
#include "core/io/script/script_parts.h"

#include <map>

namespace oscilla {
namespace {

constexpr std::string_view pythonScript = R"script(#!/usr/bin/env python3
# Model: @heading@
#
# Written by Oscilla. It prints the trajectory as CSV, or with --plot draws it with Matplotlib.
# The tolerances are tight, so this is the true motion, without the error of a fixed step.
import sys

import numpy as np
from scipy.integrate import solve_ivp

@constants@

def rates(t, state):
@rates@

def row(t, state):
@row@

def every(period, first):
    if not (np.isfinite(first) and 0 < period < np.inf):
        return []
    return np.arange(first % period, until, period)


def simulate():
    """One row for each multiple of dt, and a last one at `until`."""
    times = np.append(dt * np.arange(max(np.ceil(until / dt - 1e-6), 1)), until)
    # The solver starts anew at each jump of a signal, and never looks across one.
    jumps = @jumps@
    edges = sorted({0, until, *(jump for jump in jumps if 0 < jump < until)})
    state = np.array(initial, dtype=float)
    rows = [row(times[0], state)]
    for start, stop in zip(edges, edges[1:]):
        margin = min(1e-14 * stop, (stop - start) / 2)
        solution = solve_ivp(lambda t, x: rates(np.clip(t, start + margin, stop - margin), x), (start, stop),
                             state, method="@method@", rtol=1e-11, atol=1e-13, dense_output=True)
        if not solution.success:
            sys.exit(f"Stopped at t = {solution.t[-1]}: {solution.message}")
        rows += [row(t, solution.sol(t)) for t in times[len(rows):np.searchsorted(times, stop, "right")]]
        state = solution.y[:, -1]
    return np.array(rows)


if __name__ == "__main__":
    columns = @columns@
    table = simulate()
    if "--plot" in sys.argv:
        import matplotlib.pyplot as plt

        for name in @plotted@:
            plt.plot(table[:, 0], table[:, columns.index(name)], label=name)
        plt.xlabel("t (s)")
        plt.legend()
        plt.show()
    else:
        np.savetxt(sys.stdout, table, fmt="%.15g", delimiter=",", header=",".join(columns), comments="")
)script";

constexpr std::string_view matlabScript = R"script(function [table, columns] = @function@()
% Model: @heading@
%
% Written by Oscilla, for MATLAB and Octave. It returns the trajectory, or with no output plots it.
% The tolerances are tight, so this is the true motion, without the error of a fixed step.

@constants@
times = [dt*(0:max(ceil(until_time/dt - 1e-6), 1) - 1), until_time];
% The solver starts anew at each jump of a signal, and never looks across one.
jumps = @jumps@;
edges = unique([0, until_time, jumps(jumps > 0 & jumps < until_time)]);
options = odeset('RelTol', 1e-10, 'AbsTol', 1e-12);
columns = @columns@;
state = initial(:);
table = zeros(numel(times), numel(columns));
table(1, :) = row(0, state, p);
for piece = 1:numel(edges) - 1
    start = edges(piece);
    stop = edges(piece + 1);
    margin = 1e-14*stop;
    span = unique([start, (start + stop)/2, times(times > start & times < stop), stop]);
    states = repmat(state', numel(span), 1);
    if stop - start > 100*margin
        inside = @(t, x) rates(min(max(t, start + margin), stop - margin), x, p);
        [reached, states] = @method@(inside, span, state, options);
        if numel(reached) < numel(span)
            error('Stopped at t = %g.', reached(end));
        end
    end
    for n = find(times > start & times <= stop)
        table(n, :) = row(times(n), states(span == times(n), :)', p);
    end
    state = states(end, :)';
end

if nargout == 0
    [~, shown] = ismember(@plotted@, columns);
    plot(table(:, 1), table(:, shown));
    xlabel('t (s)');
    legend(columns(shown), 'Interpreter', 'none');
    clear table;
end
end

function result = rates(t, state, p)
@rates@end

function result = row(t, state, p)
@row@end

function times = every(period, first, last)
times = [];
if isfinite(first) && isfinite(period) && period > 0
    times = mod(first, period):period:last;
end
end

function value = choose(condition, a, b)
if condition
    value = a;
else
    value = b;
end
end
)script";

/// One pass, so that nothing that is put in is taken for a @field@.
std::string filledScript(std::string_view script, const std::map<std::string_view, std::string>& fields) {
    std::string text;
    for (std::size_t mark; (mark = script.find('@')) != std::string_view::npos;) {
        const std::string_view name = script.substr(mark + 1, script.find('@', mark + 1) - mark - 1);
        const auto field = fields.find(name);
        text += script.substr(0, mark);
        text += field == fields.end() ? "@" : field->second;
        script.remove_prefix(mark + (field == fields.end() ? 1 : name.size() + 2));
    }
    return text + std::string(script);
}

} // namespace

ScriptLanguage scriptLanguageOf(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension != "py" && extension != "m")
        throw InputError({path.string()},
                         "a script's name ends in .py, for SciPy, or in .m, for MATLAB and Octave");
    if (const std::string stem = path.stem().string();
        extension == "m" && (!isName(stem) || stem.starts_with('_')))
        throw InputError({path.string()},
                         "MATLAB and Octave call a script by its file's name, and can't call this one",
                         "Begin with a letter and use only letters, digits and _, as in my_model.m.");
    return extension == "py" ? ScriptLanguage::Python : ScriptLanguage::Matlab;
}

std::string scriptFor(const Setup& setup, ScriptLanguage language, const std::filesystem::path& fileName) {
    const bool python = language == ScriptLanguage::Python;
    const bool stiff = setup.lanes.front().method == "radau5";
    const std::string stem = fileName.stem().string();
    const bool namesFunction =
        isName(stem) && !stem.starts_with('_') && !isReservedInScripts(stem, Dialect::Matlab);
    ScriptParts parts = scriptParts(setup, python ? Dialect::Python : Dialect::Matlab);
    return filledScript(python ? pythonScript : matlabScript,
                        {{"function", namesFunction ? stem : "model"},
                         {"method", python ? (stiff ? "Radau" : "DOP853") : (stiff ? "ode15s" : "ode45")},
                         {"heading", std::move(parts.heading)},
                         {"constants", std::move(parts.constants)},
                         {"jumps", std::move(parts.jumps)},
                         {"rates", std::move(parts.rates)},
                         {"row", std::move(parts.row)},
                         {"columns", std::move(parts.columns)},
                         {"plotted", std::move(parts.plotted)}});
}

} // namespace oscilla
