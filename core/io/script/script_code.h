#pragma once

#include "core/expr/formula_text.h"
#include "core/model/model.h"

#include <set>

namespace oscilla {

/// Whether the language, or the script around the model, has a use of its own for this name.
bool isReservedInScripts(std::string_view name, Dialect dialect);

/// Writes a model's expressions as statements of Python or MATLAB, under names that are safe there. In
/// MATLAB the parameters, and all that follows from them alone, are fields of a struct p.
class ScriptCode {
public:
    ScriptCode(const Model& model, Graph& graph, Dialect dialect);

    /// The name in the script of a parameter, state or input.
    const std::string& nameOf(Expr variable) const { return names_.at(variable); }
    /// A name like `wanted` that nothing else has.
    std::string freshName(std::string wanted);

    /// The statements that compute what the roots use: definitions, and parts that are long or repeated.
    /// Those that depend on parameters alone are kept for constantStatements(). Those in `written` are left
    /// out, and the others added to it.
    std::string statementsFor(std::span<const Expr> roots, std::set<Expr>& written);
    const std::string& constantStatements() const { return constants_; }
    /// One of those roots.
    std::string code(Expr expr) const { return print(expr, false); }

    /// A line in a function's body, or else at the script's top level.
    std::string statement(const std::string& name, const std::string& value, bool inBody,
                          const std::string& remark = {}) const;
    /// Comment lines, whatever the text holds.
    std::string comment(std::string_view text) const;
    /// A row vector, or a list, broken into lines.
    std::string list(std::span<const std::string> items, std::string_view brackets = "[]") const;

private:
    std::string print(Expr expr, bool spellOut) const;
    void name(Expr expr, const std::string& wanted);

    Graph& graph_;
    Dialect dialect_;
    std::unordered_map<Expr, std::string> names_;
    std::set<std::string> taken_;
    std::set<Expr> constantsWritten_;
    std::string constants_;
    std::size_t partCount_ = 0;
};

} // namespace oscilla
