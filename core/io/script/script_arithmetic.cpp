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
    return std::ranges::find(substitutes, name, &Substitute::name) != substitutes.end();
}

} // namespace oscilla
