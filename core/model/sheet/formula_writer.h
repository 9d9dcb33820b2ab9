#pragma once

#include "core/expr/formula.h"
#include "core/expr/simplifier.h"
#include "core/model/model.h"

#include <set>

namespace oscilla {

/// A simplifier for a copy of the model's graph that orders factors as textbooks do: masses first, as in m g
/// l.
Simplifier textbookSimplifier(const Model& model, Graph& graph);

/// Writes a model's expressions as formulas, with its own names, its definitions among them.
class FormulaWriter {
public:
    /// `graph` is a copy of the model's graph; both must outlive the writer.
    FormulaWriter(const Model& model, Graph& graph);

    /// Writes this node with another symbol from now on, such as a velocity with a dot.
    void rename(Expr expr, Formula symbol) { symbols_[expr] = std::move(symbol); }

    /// Writes this node out from now on, although it is a definition.
    void open(Expr expr) { definitionOf_.erase(expr); }

    /// As it stands in the graph, which for the user's own expressions is as they were typed.
    Formula asWritten(Expr expr, bool spellOut = false);
    /// With terms collected: for derivatives and other derived expressions.
    Formula simplified(Expr expr) { return asWritten(simplifier_.readable(expr)); }

    /// "name = …" for each definition that the formulas so far have named, at most `limit`, in the file's
    /// order.
    std::vector<Formula> definitionsUsed(std::size_t limit = 24);

private:
    Expr tidied(const NamedExpr& definition);

    const Model& model_;
    Graph& graph_;
    Simplifier simplifier_;
    std::unordered_map<Expr, Formula> symbols_;
    std::unordered_map<Expr, std::size_t> definitionOf_;
    std::set<std::size_t> used_;
};

} // namespace oscilla
