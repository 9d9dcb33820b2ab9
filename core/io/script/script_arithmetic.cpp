#include "core/io/script/script_arithmetic.h"

#include "core/expr/formula_text.h"

#include <algorithm>

namespace oscilla {
namespace {

using Kind = Formula::Kind;

/// What a script calls in place of one of the model's functions.
struct Substitute {
    std::string_view function;
    std::string_view name;
    std::string_view definition; ///< Empty for a function of NumPy.
};

constexpr Substitute pythonSubstitutes[] = {{"asin", "np.arcsin"},
                                            {"acos", "np.arccos"},
                                            {"atan", "np.arctan"},
                                            {"atan2", "np.arctan2"},
                                            {"asinh", "np.arcsinh"},
                                            {"acosh", "np.arccosh"},
                                            {"atanh", "np.arctanh"},
                                            {"erf", "erf", R"(

def erf(x):
    import math
    return np.float64(math.erf(x))
)"},
                                            {"table_at", "table_at", R"(

def table_at(x, number, order):
    """A table or a recording, or a derivative of it. With slopes, its pieces are cubic."""
    xs, ys, slopes, holds = tables[number]
    if not xs[0] <= x <= xs[-1] + 1e-15*abs(xs[-1]):
        return np.float64(x if np.isnan(x) else ys[0 if x < xs[0] else -1] if holds and order == 0 else 0)
    i = min(np.searchsorted(xs, x, "right"), len(xs) - 1) - 1
    width, d = xs[i + 1] - xs[i], x - xs[i]
    chord = (ys[i + 1] - ys[i])/width
    if len(slopes) == 0:
        return chord if order else ys[i] + chord*d
    excess = (slopes[i] + slopes[i + 1] - 2*chord)/width
    return np.polyval(np.polyder([excess/width, (chord - slopes[i])/width - excess, slopes[i], ys[i]], order), d)


def corners(number, start, slope):
    return (tables[number][0] - start)/slope
)"},
                                            {"gaussian", "gaussian", R"(

def gaussian(interval, seed):
    """Box and Muller's transform of two hashes, by SplitMix64."""
    def scrambled(bits):
        bits = (bits + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30)*0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27)*0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    first = scrambled(scrambled(int(np.floor(seed + 0.5))) + int(interval))
    a, b = (((bits >> 11) + 1)*2.0**-53 for bits in (first, scrambled(first)))
    return np.sqrt(-2*np.log(a))*np.cos(2*np.pi*b)
)"},
                                            {"min", "np.minimum"},
                                            {"max", "np.maximum"},
                                            {"if", "choose", R"(

def choose(condition, a, b):
    return np.float64(a if condition else b)
)"}};

constexpr Substitute matlabSubstitutes[] = {{"if", "choose", R"(
function y = choose(condition, a, b)
if condition ~= 0, y = a; else, y = b; end
end
)"},
                                            {"table_at", "table_at", R"(
function y = table_at(x, number, order)
% A table or a recording, or a derivative of it. With slopes, its pieces are cubic.
[xs, ys, slopes, holds] = tables(number);
if ~(xs(1) <= x && x <= xs(end) + 1e-15*abs(xs(end)))
    y = 0*x;
    if holds && order == 0, y = y + ys(1 + (x > xs(1))*(end - 1)); end
    return
end
i = min(sum(xs <= x), numel(xs) - 1);
width = xs(i + 1) - xs(i);
chord = (ys(i + 1) - ys(i))/width;
piece = [chord, ys(i)];
if ~isempty(slopes)
    excess = (slopes(i) + slopes(i + 1) - 2*chord)/width;
    piece = [excess/width, (chord - slopes(i))/width - excess, slopes(i), ys(i)];
end
for n = 1:order, piece = polyder(piece); end
y = polyval(piece, x - xs(i));
end

function times = corners(number, start, slope)
times = (tables(number) - start)/slope;
end
)"},
                                            {"gaussian", "gaussian", R"(
function y = gaussian(interval, seed)
% Box and Muller's transform of two hashes, by SplitMix64. Whole numbers are rows of 64 bits, the lowest
% first, since uint64 does not wrap round.
first = scrambled(scrambled(carried(floor(seed + 0.5))) + carried(interval));
second = scrambled(first);
uniform = ([first(12:64); second(12:64)]*2.^(0:52)' + 1)*2^-53;
y = sqrt(-2*log(uniform(1)))*cos(2*pi*uniform(2));
end

function bits = scrambled(bits)
constants = fliplr(reshape(dec2bin(hex2dec(('9E3779B97F4A7C15BF58476D1CE4E5B994D049BB133111EB')'))', 64, 3)' - '0');
bits = carried(bits + constants(1, :));
bits = carried(conv(double(xor(bits, [bits(31:64), zeros(1, 30)])), constants(2, :)));
bits = carried(conv(double(xor(bits, [bits(28:64), zeros(1, 27)])), constants(3, :)));
bits = double(xor(bits, [bits(32:64), zeros(1, 31)]));
end

function bits = carried(bits)
bits(end + 1:65) = 0;
for n = 1:64
    bits(n + 1) = bits(n + 1) + floor(bits(n)/2);
end
bits = mod(bits(1:64), 2);
end
)"},
                                            {"sqrt", "real_sqrt", R"(
function y = real_sqrt(x)
if x < 0, y = NaN; else, y = sqrt(x); end
end
)"},
                                            {"log", "real_log", R"(
function y = real_log(x)
if x < 0, y = NaN; else, y = log(x); end
end
)"},
                                            {"asin", "real_asin", R"(
function y = real_asin(x)
if abs(x) > 1, y = NaN; else, y = asin(x); end
end
)"},
                                            {"acos", "real_acos", R"(
function y = real_acos(x)
if abs(x) > 1, y = NaN; else, y = acos(x); end
end
)"},
                                            {"acosh", "real_acosh", R"(
function y = real_acosh(x)
if x < 1, y = NaN; else, y = acosh(x); end
end
)"},
                                            {"atanh", "real_atanh", R"(
function y = real_atanh(x)
if abs(x) > 1, y = NaN; else, y = atanh(x); end
end
)"},
                                            {"log10", "real_log10", R"(
function y = real_log10(x)
if x < 0, y = NaN; else, y = log10(x); end
end
)"},
                                            {"^", "real_power", R"(
function y = real_power(x, exponent)
y = abs(x)^exponent;
if x < 0 && isfinite(x) && exponent ~= floor(exponent)
    y = NaN;
elseif (x < 0 || 1/x < 0) && exponent - 2*floor(exponent/2) == 1
    y = -y;
end
end
)"},
                                            {"min", "strict_min", R"(
function y = strict_min(a, b)
% min() would pass over a NaN.
if a < b || isnan(a), y = a; else, y = b; end
end
)"},
                                            {"max", "strict_max", R"(
function y = strict_max(a, b)
% max() would pass over a NaN.
if a > b || isnan(a), y = a; else, y = b; end
end
)"},
                                            {"mod", "exact_mod", R"(
function y = exact_mod(a, b)
% Long division, in which no step rounds. mod() takes 0.3 for a multiple of 0.1, and mod(a, 0) for a.
y = abs(a);
if ~isfinite(a) || isnan(b) || b == 0, y = NaN; end
multiple = abs(b);
while 2*multiple <= y, multiple = 2*multiple; end
while y >= abs(b)
    if y >= multiple, y = y - multiple; end
    multiple = multiple/2;
end
if a < 0, y = -y; end
if y ~= 0 && (y < 0) ~= (b < 0), y = y + b; end
end
)"}};

std::span<const Substitute> substitutesIn(bool python) {
    return python ? std::span<const Substitute>(pythonSubstitutes) : matlabSubstitutes;
}

bool isDigits(const Formula& formula) {
    return formula.kind == Kind::Number && formula.text.find_first_of(".e") == std::string::npos;
}

/// Such a power of a negative number is real in MATLAB too.
bool isSmallWholeExponent(const Formula& exponent) {
    const Formula& size = exponent.kind == Kind::Negation ? exponent.parts[0] : exponent;
    return isDigits(size) && size.text.size() < 10;
}

void dropBrackets(Formula& formula) {
    if (formula.kind == Kind::Brackets)
        formula = Formula(std::move(formula.parts[0]));
}

} // namespace

std::string ScriptArithmetic::code(Formula formula) {
    std::string code;
    for (const char c : textOf(translated(std::move(formula))))
        code += c == '^' && python_ ? "**" : std::string(1, c);
    return code;
}

Formula ScriptArithmetic::translated(Formula formula) {
    std::vector<Formula>& parts = formula.parts;
    if (formula.kind == Kind::Call && formula.text == "if" && parts[0].isComparison())
        dropBrackets(parts[0]);
    for (Formula& part : parts)
        part = translated(std::move(part));

    if (formula.kind == Kind::Call)
        return call(formula.text, std::move(parts));
    // Truth values add like logic, and have no sine.
    if (formula.isComparison())
        return Formula::call(python_ ? "np.float64" : "double", std::move(parts));
    if (!python_ && formula.kind == Kind::Power && !isSmallWholeExponent(parts[1])) {
        dropBrackets(parts[0]);
        return call("^", std::move(parts));
    }
    if (!python_)
        return formula;

    if (formula == Formula::symbol("pi"))
        return Formula::symbol("np.pi");
    if (formula.kind == Kind::Fraction && parts[0].kind == Kind::Number && parts[1] == Formula::number(0))
        return Formula::symbol(parts[0] == parts[1] ? "np.nan" : "np.inf");
    if (isDigits(formula) && formula.text.size() > 15) // NumPy's whole numbers end at 2^63.
        formula.text += ".0";
    return formula;
}

Formula ScriptArithmetic::call(const std::string& function, std::vector<Formula> arguments) {
    called_.insert(function);
    const auto substitutes = substitutesIn(python_);
    if (const auto found = std::ranges::find(substitutes, function, &Substitute::function);
        found != substitutes.end())
        return Formula::call(std::string(found->name), std::move(arguments));
    return Formula::call(python_ ? "np." + function : function, std::move(arguments));
}

std::string ScriptArithmetic::helpers() const {
    std::string text;
    for (const Substitute& substitute : substitutesIn(python_))
        if (called_.contains(std::string(substitute.function)))
            text += substitute.definition;
    return text;
}

bool ScriptArithmetic::isHelper(std::string_view name) const {
    const auto substitutes = substitutesIn(python_);
    return std::ranges::find(substitutes, name, &Substitute::name) != substitutes.end() || name == "tables" ||
           name == "corners";
}

} // namespace oscilla
