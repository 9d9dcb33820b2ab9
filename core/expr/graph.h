#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace oscilla {

/// A node of a Graph, by position. Operands come before their users, and a copy of a graph keeps positions.
enum class Expr : std::uint32_t {};

// clang-format off
enum class Op : std::uint8_t {
    Constant, Time, Parameter, State, Input,
    Negate, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp, Log, Log10, Erf,
    Sqrt, Abs, Sign,
    Rate, // The time derivative of an input, or of such a rate. It is 0 until a signal takes the input's place.
    Floor,
    Add, Subtract, Multiply, Divide, Power, Atan2, Hypot, Min, Max, Mod,
    Noise, // A Gaussian number, which its operands decide: the number of an interval, and a seed.
    Less, LessEqual,
    If,
    Lookup, // A curve at the first operand. The others are constants: its index, and the order of derivative.
};
// clang-format on

constexpr int operandCount(Op op) {
    return op <= Op::Input ? 0 : op <= Op::Floor ? 1 : op <= Op::LessEqual ? 2 : 3;
}

/// The one definition of each operation on numbers: folding and every evaluator agree with it.
double compute(Op op, double a, double b = 0, double c = 0);

class Curve;

/// A table or a recording, as a graph holds it. Expressions can call one that has a name.
struct NamedCurve {
    std::string name;
    std::shared_ptr<const Curve> curve;
};

/// The same, with the curves without which a Lookup is NaN.
double compute(std::span<const NamedCurve> curves, Op op, double a, double b, double c);

/// The kinds of variable that an expression holds.
struct Dependence {
    bool time : 1 = false;
    bool parameters : 1 = false;
    bool states : 1 = false;
    bool inputs : 1 = false;

    /// Constant during a run.
    bool fixed() const { return !time && !states && !inputs; }
};

struct Node {
    Op op = Op::Constant;
    Dependence dependence;
    std::array<Expr, 3> operands{};
    std::uint32_t index = 0; ///< Of a parameter, state or input.
    double value = 0;        ///< Of a constant.
};

/// An append-only arena of interned nodes: equal expressions are one node. Building folds constants and
/// drops zeros and ones, and throws InputError past the limit on nodes. To extend a model's graph, copy it.
/// Squares, cubes and fourth powers are built as products, so a Power node is never one of those.
class Graph {
public:
    static constexpr std::size_t maxNodes = 2'000'000;

    Graph();

    static constexpr Expr zero{0};
    static constexpr Expr one{1};

    Expr constant(double value);
    Expr time() { return variable(Op::Time, 0); }
    Expr parameter(std::size_t index) { return variable(Op::Parameter, index); }
    Expr state(std::size_t index) { return variable(Op::State, index); }
    Expr input(std::size_t index) { return variable(Op::Input, index); }
    Expr variable(Op kind, std::size_t index);

    Expr apply(Op op, Expr a, Expr b = zero, Expr c = zero);
    Expr negate(Expr a) { return apply(Op::Negate, a); }
    Expr add(Expr a, Expr b) { return apply(Op::Add, a, b); }
    Expr subtract(Expr a, Expr b) { return apply(Op::Subtract, a, b); }
    Expr multiply(Expr a, Expr b) { return apply(Op::Multiply, a, b); }
    Expr divide(Expr a, Expr b) { return apply(Op::Divide, a, b); }

    /// Returns the curve's index.
    std::size_t addCurve(NamedCurve curve);
    std::optional<std::size_t> findCurve(std::string_view name) const;
    const std::vector<NamedCurve>& curves() const { return curves_; }
    Expr lookup(std::size_t curve, Expr at, int order = 0);
    /// Of a Lookup node.
    const NamedCurve& curveOf(const Node& lookup) const;
    int orderOf(const Node& lookup) const { return static_cast<int>((*this)[lookup.operands[2]].value); }

    const Node& operator[](Expr expr) const { return nodes_[static_cast<std::size_t>(expr)]; }
    std::size_t size() const { return nodes_.size(); }
    std::optional<double> constantValue(Expr expr) const;

    /// The roots and all that they use, each once, by ascending position: operands come first.
    std::vector<Expr> reachableFrom(std::span<const Expr> roots) const;

private:
    std::optional<Expr> shortcut(Op op, Expr a, Expr b, Expr c);
    std::optional<Expr> shortcutProduct(Op op, Expr a, Expr b);
    std::optional<Expr> shortcutPower(Expr base, Expr exponent);
    Expr intern(const Node& node);
    Expr internByHash(const Node& node);
    Expr append(const Node& node);

    struct Slot {
        std::uint32_t hash = 0;
        Expr expr = none;
    };
    static constexpr Expr none{0xFFFFFFFF};

    std::vector<Node> nodes_;
    /// For each node, the first whose newest operand it is. Most nodes are found here, in memory that was
    /// just used, and so never enter the table.
    std::vector<Expr> firstUsers_;
    std::vector<Slot> slots_; ///< An open-addressed hash table of the other nodes.
    std::size_t slotsTaken_ = 0;
    std::vector<NamedCurve> curves_;
};

/// Where each node stands in a result of reachableFrom(), which must outlive this.
class Ranks {
public:
    explicit Ranks(std::span<const Expr> reachable);

    std::size_t operator()(Expr expr) const {
        return table_.empty() ? search(expr) : table_[static_cast<std::size_t>(expr)];
    }

private:
    std::size_t search(Expr expr) const;

    std::span<const Expr> reachable_;
    std::vector<std::uint32_t> table_; ///< By position; empty for a few nodes of a huge graph.
};

} // namespace oscilla
