#include "core/io/script/script_templates.h"

namespace oscilla {

const ScriptTemplate matlabTemplate{
    .text = R"script(function [table, columns, definitions] = @function@(varargin)
% Model: @heading@
%
% Written by Oscilla, for MATLAB and Octave. It returns the trajectory, or with no output plots it.
% Pairs of a name and a number change parameters, initial values and times: @function@('@until_key@', 5).
% The tolerances are tight, so this is the true motion, without the error of a fixed step.

@parameters@
p.dt = @dt@;  % between rows, and the solver's longest step
p.until_time = @until@;
[p, given] = with_changes(p, varargin);

@constants@
initial = @initial@;
initial(~isnan(given)) = given(~isnan(given));
jumps = @jumps@;

columns = @columns@;
defined = @definitions@;
table = solved(p, initial(:), jumps);
definitions = struct();
for n = 1:numel(defined)
    definitions.(defined{n}) = table(:, numel(columns) + n);
end
table = table(:, 1:numel(columns));

if nargout == 0
    [~, shown] = ismember(@plotted@, columns);
    plot(table(:, 1), table(:, shown));
    xlabel('t (s)');
    legend(columns(shown), 'Interpreter', 'none');
    clear table;
end
end

function result = rates(t, state, p)
@rates@
end

function result = row(t, state, p)
% The columns, and then the definitions.
@sample_for_row@
@row@
end
@sampled@

function [p, given] = with_changes(p, pairs)
states = @states@;
names = @keys@;
fields = @fields@;
if mod(numel(pairs), 2) ~= 0 || ~iscellstr(pairs(1:2:end))
    error('Give pairs of a name and a number.');
end
given = NaN(size(states));
for n = 1:2:numel(pairs)
    [name, value] = pairs{n:n + 1};
    if ~(isnumeric(value) && isscalar(value) && isreal(value)) || isnan(value)
        error('The value of %s must be one real number.', name);
    elseif ismember(name, states)
        given(strcmp(name, states)) = value;
    elseif ismember(name, names)
        field = fields{strcmp(name, names)};
        if ismember(name, @structural@) && value ~= p.(field)
            error('The equations are written out for %s = %g. Export them again.', name, p.(field));
        end
        p.(field) = double(value);
    else
        error('There is no parameter or state ''%s''.', name);
    end
end
if ~(p.dt > 0 && p.until_time > 0 && isfinite(p.dt + p.until_time))
    error('The step and the end time must be above 0.');
end
end

function table = solved(p, state, jumps)
times = [p.dt*(0:max(ceil(p.until_time/p.dt - 1e-6), 1) - 1), p.until_time];
table = repmat(row(0, state, p), numel(times), 1);
% The solver starts anew at each jump of a signal, and never looks across one.
edges = unique([0, p.until_time, jumps(jumps > 0 & jumps < p.until_time)]);
for piece = 1:numel(edges) - 1
    start = edges(piece);
    stop = edges(piece + 1);
    @sample_at_start@
    margin = 1e-14*stop;
    span = unique([start, (start + stop)/2, times(times > start + 100*margin & times < stop), stop]);
    states = repmat(state', numel(span), 1);
    if stop - start > 100*margin
        inside = @(t, x) rates(min(max(t, start + margin), stop - margin), x, p);
        if ~all(isfinite([state; inside(start, state)]))
            error('Stopped at t = %g: a state or its rate is not finite.', start);
        end
        options = odeset('RelTol', 1e-10, 'AbsTol', 1e-12, 'MaxStep', p.dt);
        @method@
        good = find(all(isfinite(states), 2), 1, 'last');
        if good < numel(span)
            error('Stopped after t = %g.', reached(good));
        end
    end
    wanted = find(times > start & times <= stop);
    [~, places] = ismember(times(wanted), span);
    for n = 1:numel(wanted)
        table(wanted(n), :) = row(times(wanted(n)), states(max(places(n), 1), :)', p);
    end
    state = states(end, :)';
end
end

function times = every(period, first, last)
times = [];
if isfinite(first) && isfinite(period) && period > 0
    times = mod(first, period):period:last;
end
end
@helpers@
)script",
    .reserved =
        " arguments break case catch classdef continue do else elseif end end_try_catch end_unwind_protect"
        " endarguments endclassdef endenumeration endevents endfor endfunction endif endmethods endparfor"
        " endproperties endspmd endswitch endwhile for function global if otherwise parfor persistent"
        " return spmd switch try until unwind_protect unwind_protect_cleanup while"
        " Inf double inv nargin nargout pi plot varargin varargout zeros"
        " dt every p rates result row sampled solved state t until_time with_changes "};

} // namespace oscilla
