#include "core/expr/graph.h"

#include "core/base/elementary/elementary.h"
#include "core/base/errors.h"
#include "core/expr/curve.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <queue>
#include <utility>

namespace oscilla {
namespace {

double flooredRemainder(double dividend, double divisor) {
    const double remainder = std::fmod(dividend, divisor);
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

/// The output function of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/// Box and Muller's transform of two uniform numbers, which are hashes of the operands.
double gaussianOf(double interval, double seed) {
    if (!(std::abs(interval) < 0x1p63 && std::abs(seed) < 0x1p63))
        return std::numeric_limits<double>::quiet_NaN();
    const auto whole = [](double value) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(value + 0.5)));
    };
    const auto uniform = [](std::uint64_t bits) { return static_cast<double>((bits >> 11) + 1) * 0x1p-53; };
    const std::uint64_t first = scrambled(scrambled(whole(seed)) + whole(interval));
    return std::sqrt(-2 * elementary::log(uniform(first))) *
           elementary::cos(2 * std::numbers::pi * uniform(scrambled(first)));
}

/// Everything that tells nodes apart. The operands of + and * are sorted, since swapping them changes no bit.
std::array<std::uint64_t, 3> identityOf(const Node& node) {
    auto [a, b, c] = node.operands;
    if ((node.op == Op::Add || node.op == Op::Multiply) && b < a)
        std::swap(a, b);
    const auto packed = [](auto high, auto low) {
        return static_cast<std::uint64_t>(high) << 32 | static_cast<std::uint64_t>(low);
    };
    return {node.op == Op::Constant ? std::bit_cast<std::uint64_t>(node.value) : node.index, packed(a, b),
            packed(node.op, c)};
}

std::uint32_t hashOfIdentity(const std::array<std::uint64_t, 3>& identity) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : identity) {
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return static_cast<std::uint32_t>(hash);
}

/// One pass over the whole graph, which is the quickest way for many roots.
std::vector<Expr> reachableByMarks(std::span<const Node> nodes, std::span<const Expr> roots) {
    std::vector<char> marked(nodes.size());
    for (const Expr root : roots)
        marked[static_cast<std::size_t>(root)] = 1;
    std::vector<Expr> found;
    for (std::size_t i = nodes.size(); i-- > 0;) {
        if (!marked[i])
            continue;
        found.push_back(static_cast<Expr>(i));
        for (int k = 0; k < operandCount(nodes[i].op); ++k)
            marked[static_cast<std::size_t>(nodes[i].operands[k])] = 1;
    }
    std::ranges::reverse(found);
    return found;
}

} // namespace

double compute(Op op, double a, double b, double c) {
    switch (op) {
    case Op::Constant:
    case Op::Time:
    case Op::Parameter:
    case Op::State:
    case Op::Input: break;
    case Op::Negate: return -a;
    case Op::Sin: return elementary::sin(a);
    case Op::Cos: return elementary::cos(a);
    case Op::Tan: return elementary::tan(a);
    case Op::Asin: return elementary::asin(a);
    case Op::Acos: return elementary::acos(a);
    case Op::Atan: return elementary::atan(a);
    case Op::Sinh: return elementary::sinh(a);
    case Op::Cosh: return elementary::cosh(a);
    case Op::Tanh: return elementary::tanh(a);
    case Op::Asinh: return elementary::asinh(a);
    case Op::Acosh: return elementary::acosh(a);
    case Op::Atanh: return elementary::atanh(a);
    case Op::Exp: return elementary::exp(a);
    case Op::Log: return elementary::log(a);
    case Op::Log10: return elementary::log10(a);
    case Op::Erf: return elementary::erf(a);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Abs: return std::abs(a);
    case Op::Sign: return a > 0 ? 1 : a < 0 ? -1 : a;
    case Op::Floor: return std::floor(a);
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Power: return elementary::pow(a, b);
    case Op::Atan2: return elementary::atan2(a, b);
    case Op::Hypot: return elementary::hypot(a, b);
    case Op::Min: return a < b || std::isnan(a) ? a : b;
    case Op::Max: return a > b || std::isnan(a) ? a : b;
    case Op::Mod: return flooredRemainder(a, b);
    case Op::Less: return a < b ? 1 : 0;
    case Op::LessEqual: return a <= b ? 1 : 0;
    case Op::If: return a != 0 ? b : c;
    case Op::Rate: return 0;
    case Op::Noise: return gaussianOf(a, b);
    case Op::Lookup: return std::numeric_limits<double>::quiet_NaN();
    }
    return a;
}

double compute(std::span<const NamedCurve> curves, Op op, double a, double b, double c) {
    return op == Op::Lookup ? curves[static_cast<std::size_t>(b)].curve->at(a, static_cast<int>(c))
                            : compute(op, a, b, c);
}

Graph::Graph() : slots_(64) {
    constant(0);
    constant(1);
}

Expr Graph::constant(double value) {
    // There is one zero and one NaN.
    return intern({.value = std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value + 0.0});
}

Expr Graph::variable(Op kind, std::size_t index) {
    return intern(
        {.op = kind,
         .dependence = {kind == Op::Time, kind == Op::Parameter, kind == Op::State, kind == Op::Input},
         .index = static_cast<std::uint32_t>(index)});
}

Expr Graph::apply(Op op, Expr a, Expr b, Expr c) {
    // Sparse sums are mostly zeros, so these come first.
    if ((op == Op::Add || op == Op::Subtract) && b == zero)
        return a;
    if (op == Op::Add && a == zero)
        return b;
    Node node{.op = op, .operands = {a, operandCount(op) > 1 ? b : zero, operandCount(op) > 2 ? c : zero}};
    bool allConstant = true;
    for (const Expr operand : node.operands) {
        const Node& used = (*this)[operand];
        allConstant = allConstant && used.op == Op::Constant;
        node.dependence.time |= used.dependence.time;
        node.dependence.parameters |= used.dependence.parameters;
        node.dependence.states |= used.dependence.states;
        node.dependence.inputs |= used.dependence.inputs;
    }
    if (allConstant)
        return constant(compute(curves_, op, (*this)[a].value, (*this)[b].value, (*this)[c].value));
    if (const auto simpler = shortcut(op, a, b, c))
        return *simpler;
    return intern(node);
}

std::optional<Expr> Graph::shortcut(Op op, Expr a, Expr b, Expr c) {
    const Node left = (*this)[a];
    const Node right = (*this)[b];
    switch (op) {
    case Op::Negate:
        if (left.op == Op::Negate)
            return left.operands[0];
        break;
    case Op::Add:
        if (right.op == Op::Negate)
            return subtract(a, right.operands[0]);
        if (left.op == Op::Negate && left.operands[0] == b)
            return zero;
        break;
    case Op::Subtract:
        if (a == b)
            return zero;
        if (a == zero)
            return negate(b);
        if (right.op == Op::Negate)
            return add(a, right.operands[0]);
        break;
    case Op::Multiply:
    case Op::Divide: return shortcutProduct(op, a, b);
    case Op::Power: return shortcutPower(a, b);
    case Op::Rate:
        if (left.dependence.fixed())
            return zero;
        break;
    case Op::If:
        if (left.op == Op::Constant || b == c)
            return a == zero ? c : b;
        break;
    default: break;
    }
    return std::nullopt;
}

/// Signs move outward, where sums absorb them.
std::optional<Expr> Graph::shortcutProduct(Op op, Expr a, Expr b) {
    if (a == zero || b == one)
        return a;
    if (constantValue(b) == -1.0)
        return negate(a);
    if (op == Op::Multiply && (b == zero || a == one))
        return b;
    if (op == Op::Multiply && constantValue(a) == -1.0)
        return negate(b);
    if ((*this)[a].op == Op::Negate)
        return negate(apply(op, (*this)[a].operands[0], b));
    if ((*this)[b].op == Op::Negate)
        return negate(apply(op, a, (*this)[b].operands[0]));
    return std::nullopt;
}

std::optional<Expr> Graph::shortcutPower(Expr base, Expr exponent) {
    const std::optional<double> power = constantValue(exponent);
    if (power == 0.0)
        return one;
    if (power == 0.5)
        return apply(Op::Sqrt, base);
    if (power == 1.0)
        return base;
    if (power == -1.0 || power == -2.0)
        return divide(one, apply(Op::Power, base, constant(-*power)));
    if (power != 2.0 && power != 3.0 && power != 4.0)
        return std::nullopt;
    const Expr square = multiply(base, base);
    return power == 2.0 ? square : multiply(square, power == 3.0 ? base : square);
}

Expr Graph::intern(const Node& node) {
    if (operandCount(node.op) == 0)
        return internByHash(node);
    const auto newest = static_cast<std::size_t>(std::ranges::max(node.operands));
    const Expr first = firstUsers_[newest];
    if (first != none)
        return identityOf((*this)[first]) == identityOf(node) ? first : internByHash(node);
    const Expr added = append(node);
    firstUsers_[newest] = added;
    return added;
}

Expr Graph::internByHash(const Node& node) {
    const auto identity = identityOf(node);
    const std::uint32_t hash = hashOfIdentity(identity);
    const auto nextAfter = [this](std::size_t place) { return (place + 1) & (slots_.size() - 1); };
    std::size_t place = nextAfter(hash);
    for (; slots_[place].expr != none; place = nextAfter(place))
        if (slots_[place].hash == hash && identityOf((*this)[slots_[place].expr]) == identity)
            return slots_[place].expr;
    const Expr added = append(node);
    slots_[place] = {hash, added};
    if (2 * ++slotsTaken_ > slots_.size())
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.expr == none)
                continue;
            for (place = nextAfter(slot.hash); slots_[place].expr != none;)
                place = nextAfter(place);
            slots_[place] = slot;
        }
    return added;
}

Expr Graph::append(const Node& node) {
    if (nodes_.size() == maxNodes)
        throw InputError({},
                         "the model is too large: its equations and their derivatives need more than " +
                             std::to_string(maxNodes) + " operations",
                         "Take fewer states, or fewer terms in each equation.");
    nodes_.push_back(node);
    firstUsers_.push_back(none);
    return static_cast<Expr>(nodes_.size() - 1);
}

std::size_t Graph::addCurve(NamedCurve curve) {
    curves_.push_back(std::move(curve));
    return curves_.size() - 1;
}

std::optional<std::size_t> Graph::findCurve(std::string_view name) const {
    const auto found = std::ranges::find(curves_, name, &NamedCurve::name);
    return found == curves_.end() ? std::nullopt : std::optional<std::size_t>(found - curves_.begin());
}

Expr Graph::lookup(std::size_t curve, Expr at, int order) {
    if (order > curves_.at(curve).curve->degree())
        return zero;
    const Expr index = constant(static_cast<double>(curve));
    return apply(Op::Lookup, at, index, constant(order));
}

const NamedCurve& Graph::curveOf(const Node& lookup) const {
    return curves_[static_cast<std::size_t>((*this)[lookup.operands[1]].value)];
}

std::optional<double> Graph::constantValue(Expr expr) const {
    const Node& node = (*this)[expr];
    return node.op == Op::Constant ? std::optional(node.value) : std::nullopt;
}

std::vector<Expr> Graph::reachableFrom(std::span<const Expr> roots) const {
    if (roots.size() * 256 >= size())
        return reachableByMarks(nodes_, roots);
    // Taken from the highest position down, repeats are neighbours. So no marks are needed, and the cost
    // follows the size of the expressions instead of the graph's.
    std::priority_queue<Expr> waiting(roots.begin(), roots.end());
    std::vector<Expr> found;
    while (!waiting.empty()) {
        const Expr expr = waiting.top();
        waiting.pop();
        if (!found.empty() && found.back() == expr)
            continue;
        // One root, such as a long chain's energy, may still hold much of the graph.
        if (found.size() * 64 >= size())
            return reachableByMarks(nodes_, roots);
        found.push_back(expr);
        const Node& node = (*this)[expr];
        for (int i = 0; i < operandCount(node.op); ++i)
            waiting.push(node.operands[i]);
    }
    std::ranges::reverse(found);
    return found;
}

Ranks::Ranks(std::span<const Expr> reachable) : reachable_(reachable) {
    if (reachable.empty() || 32 * reachable.size() <= static_cast<std::size_t>(reachable.back()))
        return;
    table_.resize(static_cast<std::size_t>(reachable.back()) + 1);
    for (std::uint32_t rank = 0; rank < reachable.size(); ++rank)
        table_[static_cast<std::size_t>(reachable[rank])] = rank;
}

std::size_t Ranks::search(Expr expr) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(reachable_, expr) - reachable_.begin());
}

} // namespace oscilla
