#include "core/model/matrices/matrices_reader.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/plural.h"
#include "core/expr/calculus.h"
#include "core/expr/simplifier.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// The entries of each row that are not zero, by column.
using SparseRows = std::vector<std::map<std::size_t, Expr>>;

/// What a plain list of entries stands for.
enum class FlatList { Diagonal, Column, Row };

bool isListOfRows(const TomlValue& matrix) {
    return matrix.type == TomlValue::Type::Array && !matrix.children.empty() &&
           matrix.children[0].type == TomlValue::Type::Array;
}

/// A lone entry is a list of one.
std::span<const TomlValue> itemsOfMatrix(const TomlValue& matrix) {
    if (matrix.type == TomlValue::Type::String && matrix.string.starts_with('['))
        matrix.fail("a matrix is a list of rows, and has no quotes round it", "Write [[1, 0], [0, \"k\"]].");
    return matrix.type == TomlValue::Type::Array ? matrix.items() : std::span(&matrix, 1);
}

struct MatrixSize {
    std::size_t rows = 0;
    std::size_t columns = 0;

    bool operator==(const MatrixSize&) const = default;
    std::string text() const { return std::to_string(rows) + "×" + std::to_string(columns); }
};

MatrixSize sizeOfMatrix(const TomlValue& matrix, FlatList flat) {
    const std::span<const TomlValue> items = itemsOfMatrix(matrix);
    if (items.empty() || (isListOfRows(matrix) && items[0].children.empty()))
        matrix.fail(matrix.key + " is empty");
    if (!isListOfRows(matrix))
        return {flat == FlatList::Row ? 1 : items.size(), flat == FlatList::Column ? 1 : items.size()};
    for (const TomlValue& row : items)
        if (row.items().size() != items[0].children.size())
            row.fail("this row of " + matrix.key + " has " +
                     countedNoun(row.children.size(), "entry", "entries") + ", but the first has " +
                     std::to_string(items[0].children.size()));
    return {items.size(), items[0].children.size()};
}

class MatricesReader {
public:
    MatricesReader(const TomlValue& table, ModelBuilder& builder)
        : table_(table), builder_(builder), model_(builder.model()), graph_(builder.graph()),
          hasMasses_(table.find("M") || table.find("K")) {
        table.allowOnly({"M", "C", "K", "A", "B", "D"});
        for (const char* key : {"A", "D"})
            if (const TomlValue* other = table.find(key); other && hasMasses_)
                throw InputError(other->keyPlace, "the matrices are M, C, K and B, or else A, B, C and D");
        if (!hasMasses_ && !table.find("A"))
            throw InputError(table.keyPlace, "[matrices] needs M and K, or else A");
        const TomlValue& leading = table.require(hasMasses_ ? "M" : "A");
        const MatrixSize size = sizeOfMatrix(leading, FlatList::Diagonal);
        if (size.rows != size.columns)
            leading.fail(leading.key + " must be square, not " + size.text());
        count_ = size.rows;
    }

    void declare() {
        for (std::size_t i = 0; i < (hasMasses_ ? 2 : 1) * count_; ++i) {
            State state;
            state.name = (i < count_ ? "x" : "v") + std::to_string(i % count_ + 1);
            state.place = state.ratePlace = table_.keyPlace;
            builder_.leaveRateToMechanism(builder_.addState(std::move(state)));
        }
        for (std::size_t i = 0; hasMasses_ && i < count_; ++i)
            builder_.setRate(i, graph_.state(count_ + i));
        const TomlValue* b = table_.find("B");
        const std::size_t columns =
            b && model_.inputs.empty() ? sizeOfMatrix(*b, FlatList::Column).columns : 0;
        for (std::size_t j = 0; j < columns; ++j) {
            Input input;
            input.name = columns == 1 ? "u" : "u" + std::to_string(j + 1);
            input.place = b->keyPlace;
            builder_.addInput(std::move(input));
        }
    }

    void read() {
        if (const TomlValue* given = table_.find("B");
            given && count_ > 1 && sizeOfMatrix(*given, FlatList::Column) == MatrixSize{1, count_})
            given->fail("B is one row, but needs a row for each " +
                            std::string(hasMasses_ ? "coordinate" : "state"),
                        "For one input write it as a plain list, without the outer brackets.");
        const SparseRows b = entries("B", {count_, model_.inputs.size()}, FlatList::Column,
                                     std::string("a row for each ") + (hasMasses_ ? "coordinate" : "state") +
                                         " and a column for each input");
        if (hasMasses_)
            readMechanism(b);
        else
            readStateSpace(b);
    }

private:
    SparseRows entries(std::string_view key, MatrixSize wanted, FlatList flat, const std::string& reason) {
        SparseRows rows(wanted.rows);
        const TomlValue* matrix = table_.find(key);
        if (!matrix)
            return rows;
        if (const MatrixSize size = sizeOfMatrix(*matrix, flat); size != wanted)
            matrix->fail(matrix->key + " is " + size.text() + ", but must be " + wanted.text() + ", with " +
                         reason);
        const auto put = [&](std::size_t row, std::size_t column, const TomlValue& entry) {
            if (const Expr value = builder_.fixedExpression(entry); value != Graph::zero)
                rows[row][column] = value;
        };
        const std::span<const TomlValue> items = itemsOfMatrix(*matrix);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!isListOfRows(*matrix))
                put(flat == FlatList::Row ? 0 : i, flat == FlatList::Column ? 0 : i, items[i]);
            for (std::size_t j = 0; j < items[i].children.size(); ++j)
                put(i, j, items[i].children[j]);
        }
        return rows;
    }

    SparseRows square(std::string_view key) {
        return entries(key, {count_, count_}, FlatList::Diagonal, "the size of M");
    }

    /// C as a matrix, or as Rayleigh's "a*M + b*K".
    SparseRows damping(const SparseRows& mass, const SparseRows& stiffness) {
        const TomlValue* given = table_.find("C");
        if (!given || given->type != TomlValue::Type::String || given->string.starts_with('[') ||
            builder_.declares("M") || builder_.declares("K"))
            return square("C");
        const std::array marks{graph_.state(0), graph_.state(1)};
        const Expr rest = builder_.fixedExpression(*given, {{"M", Graph::zero}, {"K", Graph::zero}});
        const Expr sum = builder_.expression(*given, {{"M", marks[0]}, {"K", marks[1]}});
        if (sum == rest)
            return square("C");
        SparseRows rows(count_);
        for (const std::size_t k : {0, 1}) {
            const Expr factor = derivative(graph_, sum, marks[k]);
            if (rest != Graph::zero || !graph_[factor].dependence.fixed())
                given->fail("C can be a sum of multiples of M and K, and no other expression of them",
                            "Write \"a*M + b*K\".");
            for (std::size_t i = 0; i < count_; ++i)
                for (const auto& [j, value] : (k == 0 ? mass : stiffness)[i]) {
                    Expr& entry = rows[i].try_emplace(j, Graph::zero).first->second;
                    entry = graph_.add(entry, graph_.multiply(factor, value));
                }
        }
        return rows;
    }

    /// A row times the variables of one kind.
    Expr timesVariables(const std::map<std::size_t, Expr>& row, Op kind) {
        return balancedSum(graph_, listOf(row, [&](const auto& entry) {
                               return graph_.multiply(entry.second, graph_.variable(kind, entry.first));
                           }));
    }

    /// Half of zᵀ S z for the matrix's symmetric part S, where z starts at the state `first`. `takeSkew` gets
    /// each entry above the diagonal of the part that is left.
    Expr quadraticForm(SparseRows rows, std::size_t first,
                       const std::function<void(std::size_t, std::size_t, Expr)>& takeSkew) {
        for (std::size_t i = 0; i < count_; ++i)
            for (const auto& entry : rows[i])
                rows[entry.first].try_emplace(i, Graph::zero);
        std::vector<Expr> terms;
        Simplifier simplifier(graph_);
        const Expr two = graph_.constant(2);
        for (std::size_t i = 0; i < count_; ++i)
            for (const auto& [j, value] : rows[i]) {
                if (j < i)
                    continue;
                const Expr mirrored = rows[j][i];
                const Expr skew =
                    value == mirrored
                        ? Graph::zero
                        : simplifier.cancelled(graph_.divide(graph_.subtract(value, mirrored), two));
                const Expr product = graph_.multiply(graph_.state(first + i), graph_.state(first + j));
                const Expr term = graph_.multiply(graph_.subtract(value, skew), product);
                terms.push_back(i == j ? graph_.divide(term, two) : term);
                if (skew != Graph::zero)
                    takeSkew(i, j, skew);
            }
        return balancedSum(graph_, terms);
    }

    void readMechanism(const SparseRows& b) {
        const TomlValue& m = table_.require("M");
        table_.require("K");
        Mechanism mechanism{.place = m.place};
        for (std::size_t i = 0; i < count_; ++i) {
            mechanism.coordinates.push_back({i, count_ + i});
            mechanism.applied.push_back(timesVariables(b[i], Op::Input));
        }
        const SparseRows mass = square("M");
        for (std::size_t i = 0; i < count_; ++i)
            if (!mass[i].contains(i))
                m.fail("M must be positive definite, but has 0 on its diagonal in row " +
                           std::to_string(i + 1),
                       "Give that coordinate a small mass, or eliminate it.");
        mechanism.kinetic = quadraticForm(mass, count_, [&](std::size_t i, std::size_t j, Expr skew) {
            // A matrix that another program has worked out may be symmetric only to its rounding.
            const auto size = mass[i].contains(j) ? graph_.constantValue(mass[i].at(j)) : std::nullopt;
            if (!(std::abs(graph_.constantValue(skew).value_or(NAN)) <= 1e-12 * std::abs(size.value_or(0))))
                m.fail("M must be symmetric, but differs between row " + std::to_string(i + 1) + ", column " +
                       std::to_string(j + 1) + " and its mirror image");
        });
        // Gyroscopic and circulatory terms have no potential, so they are forces.
        const auto asForces = [&](std::size_t first) {
            return [&, first](std::size_t i, std::size_t j, Expr skew) {
                std::vector<Expr>& applied = mechanism.applied;
                applied[i] = graph_.subtract(applied[i], graph_.multiply(skew, graph_.state(first + j)));
                applied[j] = graph_.add(applied[j], graph_.multiply(skew, graph_.state(first + i)));
            };
        };
        const SparseRows stiffness = square("K");
        mechanism.potential = quadraticForm(stiffness, 0, asForces(0));
        mechanism.dissipation = quadraticForm(damping(mass, stiffness), count_, asForces(count_));
        builder_.lower(std::move(mechanism));
        const std::vector<double> pivots = builder_.fileValues(exprsOf(model_.massPivots, &MassPivot::value));
        if (std::ranges::any_of(pivots, [](double pivot) { return !(pivot > 0); }))
            m.fail("M must be positive definite, so that every motion has inertia");
    }

    void readStateSpace(const SparseRows& b) {
        const auto combined = [&](const auto& ofStates, const auto& ofInputs) {
            const Expr own = timesVariables(ofStates, Op::State);
            return graph_.add(own, timesVariables(ofInputs, Op::Input));
        };
        const SparseRows a = square("A");
        for (std::size_t i = 0; i < count_; ++i)
            builder_.setRate(i, combined(a[i], b[i]));
        const TomlValue* given = table_.find("D") ? &table_.require("C") : table_.find("C");
        if (!given)
            return;
        const std::size_t outputs = sizeOfMatrix(*given, FlatList::Row).rows;
        const SparseRows c = entries("C", {outputs, count_}, FlatList::Row, "a column for each state");
        // MATLAB takes a lone 0 for a D of any size.
        const TomlValue* direct = table_.find("D");
        const SparseRows d = direct && direct->type == TomlValue::Type::Number && direct->number == 0
                                 ? SparseRows(outputs)
                                 : entries("D", {outputs, model_.inputs.size()},
                                           outputs == 1 ? FlatList::Row : FlatList::Column,
                                           "a row for each of C and a column for each input");
        for (std::size_t i = 0; i < outputs; ++i) {
            NamedExpr output;
            output.name = "y" + std::to_string(i + 1);
            output.place = given->keyPlace;
            output.value = combined(c[i], d[i]);
            builder_.addOutput(std::move(output));
        }
    }

    const TomlValue& table_;
    ModelBuilder& builder_;
    Model& model_;
    Graph& graph_;
    bool hasMasses_;
    std::size_t count_ = 0;
};

} // namespace

void declareMatrixStates(const TomlValue& table, ModelBuilder& builder) {
    MatricesReader(table, builder).declare();
}

void readMatrices(const TomlValue& table, ModelBuilder& builder) {
    MatricesReader(table, builder).read();
}

} // namespace oscilla
