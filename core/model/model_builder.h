#pragma once

#include "core/base/toml_tree.h"
#include "core/model/model.h"

namespace oscilla {

/// A model while its file is read: the names known so far, and the reading of values that are expressions.
class ModelBuilder {
public:
    Model& model() { return model_; }
    Graph& graph() { return model_.graph; }

    /// A number, or a string that holds an expression of any of the model's names.
    Expr expression(const TomlValue& value);
    /// The same, of parameters alone.
    Expr fixedExpression(const TomlValue& value);
    /// The value of such an expression at the file's parameters. Its parameters become structural.
    double structuralValue(const TomlValue& value);

    /// Adds a state, whose rate is set later, and returns its index. Throws when the name is taken.
    std::size_t addState(State state);
    /// Adds a named expression that later expressions may use. Throws when the name is taken.
    void define(NamedExpr definition);

private:
    Model model_;
};

} // namespace oscilla
