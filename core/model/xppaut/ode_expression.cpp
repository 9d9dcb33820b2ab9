#include "core/model/xppaut/ode_expression.h"

#include "core/base/ascii.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"
#include "core/expr/parser.h"
#include "core/expr/spelling.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

/// Text in Oscilla's language, and how tightly its outermost operation binds there.
struct Phrase {
    enum Binding { Or, And, Not, Comparison, Sum, Product, Sign, Power, Whole };

    std::string text;
    Binding binding = Whole;

    std::string atLeast(int needed) && { return binding < needed ? "(" + text + ")" : std::move(text); }
};

struct OdeOperator {
    std::string_view typed;
    int level; ///< In XPPAUT, where all group to the left.
    std::string_view written;
    Phrase::Binding binding;
};

// clang-format off
/// A spelling comes before those that begin it.
constexpr OdeOperator odeOperators[] = {
    {"**", 2, "^", Phrase::Power}, {"^", 2, "^", Phrase::Power}, {"<=", 2, " <= ", Phrase::Comparison},
    {">=", 2, " >= ", Phrase::Comparison}, {"==", 2, " == ", Phrase::Comparison},
    {"!=", 2, " != ", Phrase::Comparison}, {"<", 2, " < ", Phrase::Comparison}, {">", 2, " > ", Phrase::Comparison},
    {"*", 1, "*", Phrase::Product}, {"/", 1, "/", Phrase::Product}, {"&", 1, " and ", Phrase::And},
    {"+", 0, " + ", Phrase::Sum}, {"-", 0, " - ", Phrase::Sum}, {"|", 0, " or ", Phrase::Or}};

constexpr std::string_view sharedOdeFunctions =
    " sin cos tan asin acos atan atan2 sinh cosh tanh exp log log10 sqrt abs sign min max mod erf ceil ";
// clang-format on

class OdeTranslator {
public:
    OdeTranslator(std::string_view text, OdeContext& context) : rest_(text), context_(context) {}

    std::string whole() {
        Phrase phrase = operation(0);
        if (!rest_.empty())
            fail(inQuotes(rest_) + " can't follow here");
        return std::move(phrase.text);
    }

private:
    [[noreturn]] void fail(const std::string& cause, const std::string& advice = {}) const {
        throw InputError(context_.place, cause, advice);
    }

    bool takeIf(std::string_view word) {
        const bool found = equalButForCase(rest_.substr(0, word.size()), word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    void require(std::string_view word) {
        if (!takeIf(word))
            fail(inQuotes(word) + " is missing " +
                 (rest_.empty() ? "at the end" : "before " + inQuotes(rest_)));
    }

    Phrase operation(int level) {
        Phrase left = level == 0 ? operation(1) : operand(level);
        for (;;) {
            const auto* found = std::ranges::find_if(
                odeOperators, [&](const OdeOperator& each) { return rest_.starts_with(each.typed); });
            if (found == std::end(odeOperators) || found->level != level)
                return left;
            rest_.remove_prefix(found->typed.size());
            Phrase right = level == 0 ? operation(1) : operand(level);
            const bool chains = found->binding != Phrase::Power && found->binding != Phrase::Comparison;
            std::string text = std::move(left).atLeast(found->binding + (chains ? 0 : 1));
            text.append(found->written).append(std::move(right).atLeast(found->binding + 1));
            left = {std::move(text), found->binding};
            if (++operations_ > 100'000)
                fail("the expression is too long");
        }
    }

    /// A sign and `not` bind like a product, so they take in a whole power or comparison.
    Phrase operand(int level) {
        if (++depth_ > 2 * maxNesting)
            fail("the expression is nested more than " + std::to_string(maxNesting) + " deep");
        Phrase result;
        if (takeIf("-"))
            result = {"-" + operand(level).atLeast(Phrase::Power), Phrase::Sign};
        else if (takeIf("+"))
            result = operand(level);
        else if (equalButForCase(rest_.substr(0, 4), "not(") && takeIf("not"))
            result = {"not " + operand(level).atLeast(Phrase::Comparison), Phrase::Not};
        else
            result = level == 1 ? operation(2) : value();
        --depth_;
        return result;
    }

    Phrase bracketed() {
        require("(");
        Phrase inner = operation(0);
        require(")");
        return inner;
    }

    std::string takeName() {
        std::size_t length = 0;
        while (length < rest_.size() && !spellingInName(rest_.substr(length, 1)).empty())
            ++length;
        return std::string(std::exchange(rest_, rest_.substr(length)).substr(0, length));
    }

    Phrase value() {
        if (rest_.starts_with('('))
            return bracketed();
        if (rest_.starts_with('['))
            return index();
        if (rest_.find_first_of("0123456789.") == 0) {
            double number = 0;
            const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
            if (error != std::errc())
                fail(inQuotes(rest_) + " starts with no number that can be held");
            rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
            return {exactText(number)};
        }
        if (sums_ > 0 && takeIf("i'"))
            return {counter()};
        const std::string name = takeName();
        if (name.empty())
            fail("a value is missing " + (rest_.empty() ? "at the end" : "before " + inQuotes(rest_)));
        if (rest_.starts_with('('))
            return call(name);
        if (!rest_.starts_with('['))
            return named(name);
        const std::string inside = index().text;
        return parseNumber(inside) ? named(name + inside)
                                   : Phrase{context_.names.stem(name) + "[" + inside + "]"};
    }

    Phrase named(const std::string& name) {
        const std::string lower = inLowerCase(name);
        if (const auto local = context_.locals.find(lower); local != context_.locals.end()) {
            countExpansion(expanded_, 1, local->second.size(), context_.place);
            return {local->second,
                    isName(local->second) || parseNumber(local->second) >= 0.0 ? Phrase::Whole : Phrase::Or};
        }
        if (lower == "t" && !context_.startTime.empty())
            return {"t + " + context_.startTime, Phrase::Sum};
        if (lower == "t" || lower == "pi")
            return {lower};
        const OdeNames::Declared* declared = context_.names.find(name);
        if (!declared)
            fail("unknown name " + inQuotes(name));
        context_.used.push_back(declared);
        return {declared->spelling};
    }

    /// [3], [j], [j+1], [j-1] or [j*2].
    Phrase index() {
        const std::size_t end = rest_.find(']');
        if (end == std::string_view::npos)
            fail("this '[' is never closed");
        const std::string inside =
            inLowerCase(std::string(std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1)));
        const auto isWhole = [](const std::string& text) {
            return !text.empty() && text.size() < 10 &&
                   text.find_first_not_of("0123456789") == std::string::npos;
        };
        if (isWhole(inside))
            return {std::to_string(std::stol(inside))};
        const std::string change =
            inside == "j" ? "+0" : inside.substr(inside.starts_with('j') ? 1 : inside.size());
        if (change.find_first_of("+-*") != 0 || !isWhole(change.substr(1)))
            fail(inQuotes("[" + inside + "]") + " is no index", "XPPAUT knows [j], [j+1], [j-1] and [j*2].");
        const long amount = std::stol(change.substr(1));
        if (const auto j = context_.member) {
            const long result = change[0] == '*' ? *j * amount : change[0] == '+' ? *j + amount : *j - amount;
            return {std::to_string(result), result < 0 ? Phrase::Sign : Phrase::Whole};
        }
        if (context_.index.empty())
            fail("j has no range in this line");
        if (inside == "j")
            return {context_.index};
        return change[0] == '*'
                   ? Phrase{context_.index + "*" + std::to_string(amount), Phrase::Product}
                   : Phrase{context_.index + " " + change[0] + " " + std::to_string(amount), Phrase::Sum};
    }

    std::string counter() const {
        std::string name = context_.names.unused("i");
        while (context_.locals.contains(name))
            name = context_.names.unused(name + "_");
        return name;
    }

    /// sum(first, last)of(term). XPPAUT drops the fractions of its bounds.
    Phrase sum() {
        const auto bound = [&] {
            const std::string text = operation(0).text;
            const auto number = parseNumber(text);
            return number ? exactText(std::trunc(*number)) : text;
        };
        require("(");
        const std::string first = bound();
        require(",");
        const std::string last = bound();
        require(")of");
        ++sums_;
        const std::string term = bracketed().text;
        --sums_;
        return {"sum(" + counter() + " = " + first + ".." + last + ", " + term + ")"};
    }

    /// shift(x0, n) is the variable that is declared n places after x0.
    Phrase shift() {
        require("(");
        std::string name = takeName();
        std::string first;
        if (rest_.starts_with('['))
            first = index().text;
        const bool known = first.empty() || parseNumber(first);
        const auto parts = known ? context_.names.split(name + first) : std::nullopt;
        if (known && !context_.names.countsOn(name + first))
            fail("shift is followed only along names that are declared one after another, as x0, x1 and x2 "
                 "are");
        if (parts)
            std::tie(name, first) = std::pair(parts->first, std::to_string(parts->second));
        require(",");
        Phrase offset = operation(0);
        require(")");
        return {context_.names.stem(name) + "[" +
                (first == "0" ? offset.text : first + " + " + std::move(offset).atLeast(Phrase::Product)) +
                "]"};
    }

    Phrase call(const std::string& name) {
        const std::string lower = inLowerCase(name);
        const std::optional<std::string> own = context_.names.function(name);
        if (!own)
            if (auto special = callOfOwnForm(lower))
                return std::move(*special);
        std::string written = own.value_or(lower == "ln" ? "log" : lower == "flr" ? "floor" : lower);
        if (!own && written == lower && sharedOdeFunctions.find(" " + lower + " ") == std::string_view::npos)
            fail("the function " + inQuotes(name) + " is neither the file's nor one that Oscilla has");
        require("(");
        std::vector<std::string> arguments;
        do
            arguments.push_back(operation(0).text);
        while (takeIf(","));
        require(")");
        return {written + "(" + joined(arguments) + ")"};
    }

    std::optional<Phrase> callOfOwnForm(const std::string& name) {
        if (name == "delay" || name == "del_shft")
            refuseAsNoOde("a delay (" + name + ")", context_.place);
        if (name == "ran" || name == "normal" || name == "poisson")
            refuseAsNoOde("random numbers (" + name + ")", context_.place);
        if (name == "sum")
            return sum();
        if (name == "shift")
            return shift();
        if (name == "heav")
            return Phrase{bracketed().atLeast(Phrase::Sum) + " >= 0", Phrase::Comparison};
        if (name == "erfc")
            return Phrase{"1 - erf(" + bracketed().text + ")", Phrase::Sum};
        if (name != "if")
            return std::nullopt;
        std::string text = "if(" + bracketed().text;
        for (const char* word : {"then", "else"}) {
            require(word);
            text += ", " + bracketed().text;
        }
        return Phrase{text + ")"};
    }

    std::string_view rest_;
    OdeContext& context_;
    std::size_t expanded_ = 0;
    int depth_ = 0;
    int sums_ = 0;
    int operations_ = 0;
};

} // namespace

std::string translateOdeExpression(std::string_view text, OdeContext& context) {
    return OdeTranslator(text, context).whole();
}

std::string odeValueText(const std::string& text) {
    const bool bare = parseNumber(text) && text.size() < 16;
    return bare ? text : tomlString(text);
}

} // namespace oscilla
