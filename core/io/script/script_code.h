#pragma once

#include "core/io/script/script_arithmetic.h"
#include "core/model/model.h"

#include <set>

namespace oscilla {

/// Whether the language, or the script around the model, has a use of its own for this name.
bool isReservedInScripts(std::string_view name, ScriptLanguage language);

/// Writes a model's expressions as statements of Python or MATLAB, under names that are safe there. In
/// MATLAB the parameters, and all that follows from them alone, are fields of a struct p.
class ScriptCode {
public:
    ScriptCode(const Model& model, Graph& graph, ScriptLanguage language);

    bool isPython() const { return python_; }

    /// What the script calls a parameter, state, input or definition, without "p.".
    const std::string& nameOf(const Quantity& quantity) const { return safeNames_.at(quantity.name); }
    /// A name like `wanted` that nothing else has.
    std::string freshName(const std::string& wanted);
    /// How a value that is constant during a run is reached by its name.
    std::string constant(const std::string& name) const { return python_ ? name : "p." + name; }

    /// The statements that compute what the roots use: definitions, and parts that are long or repeated.
    /// Those that depend on parameters alone are kept for constantStatements(). Those in `written` are left
    /// out, and the others added to it.
    std::string statementsFor(std::span<const Expr> roots, std::set<Expr>& written);
    const std::string& constantStatements() const { return constants_; }
    /// One of those roots.
    std::string code(Expr expr) { return arithmetic_.code(formula(expr, false)); }
    /// The same, to be given a name: in Python, even a plain number is then a NumPy float.
    std::string valueCode(Expr expr);
    /// The functions that the code calls.
    std::string helpers() const { return arithmetic_.helpers() + tables(); }
    /// Gives a node a name, whose statement the caller writes.
    std::string nameNode(Expr expr, const std::string& wanted);

    std::string statement(const std::string& name, const std::string& value,
                          const std::string& remark = {}) const;
    /// Comment lines, whatever the text holds.
    std::string comment(std::string_view text) const;
    /// A row vector, or a list, broken into lines.
    std::string list(std::span<const std::string> items, std::string_view brackets = "[]") const;
    std::string numbers(std::span<const double> values) const;
    /// A list of strings.
    std::string nameList(std::vector<std::string> names) const;
    /// A list as a column vector.
    std::string column(const std::string& list) const;
    /// An entry of a vector or a matrix, by indices that count from 0.
    std::string element(const std::string& name, std::initializer_list<std::size_t> indices) const;
    /// The last statement of a function.
    std::string returning(const std::string& value) const;

private:
    struct Name {
        std::string text;
        std::string remark;
        bool negated = false; ///< The name is that of minus the node.
    };

    std::string tables() const;
    void chooseSafeNames(const Model& model);
    void name(Expr expr, Name name);
    Formula formula(Expr expr, bool spellOut) const;

    const Graph& graph_;
    ScriptLanguage language_;
    bool python_;
    ScriptArithmetic arithmetic_;
    std::unordered_map<std::string, std::string> safeNames_;
    std::unordered_map<Expr, Name> names_;
    std::set<std::string> taken_;
    std::set<Expr> constantsWritten_;
    std::string constants_;
    std::size_t partCount_ = 0;
};

/// The label and the unit, for a comment.
std::string remarkOn(const Quantity& quantity);

} // namespace oscilla
