#pragma once

#include "core/base/toml_tree.h"
#include "core/expr/parser.h"
#include "core/expr/vocabulary.h"
#include "core/model/mechanism/mechanism.h"

namespace oscilla {

/// A model while its file is read: the names known so far, and the reading of values that are expressions.
/// Definitions and rates are parsed when they are first needed, so they may come in any order.
class ModelBuilder {
public:
    static constexpr std::size_t maxStates = 100'000;
    static constexpr std::size_t maxReactions = 500;

    ModelBuilder() { model_.vocabulary = vocabulary_; }

    Vocabulary& vocabulary() { return *vocabulary_; }
    /// What countExpansion() has counted of this model.
    std::size_t& expanded() { return expanded_; }
    Model& model() { return model_; }
    Graph& graph() { return model_.graph; }

    /// A number, or a string that holds an expression of any of the model's names.
    Expr expression(const TomlValue& value, const Locals& indices = {});
    /// The same, of parameters alone.
    Expr fixedExpression(const TomlValue& value, const Locals& indices = {});
    /// The value of such an expression at the file's parameters. Its parameters become structural.
    double structuralValue(const TomlValue& value);
    /// The value of an expression of parameters, at the file's parameters.
    std::vector<double> fileValues(std::span<const Expr> exprs) const;

    /// Each of these throws when the name is taken, or is no name.
    void addParameter(Parameter parameter);
    void addInput(Input input);
    /// Adds a state, whose rate may be set later, and returns its index.
    std::size_t addState(State state);
    /// Adds a named expression that later expressions may use.
    void define(NamedExpr definition);
    /// An output may share the name of the state or definition that it shows.
    void addOutput(NamedExpr output);

    /// `source` must outlive the builder.
    void defineLater(NamedExpr definition, const TomlValue& source, Locals indices = {});
    void setRateLater(std::size_t state, const TomlValue& source, Locals indices = {});
    void setRate(std::size_t state, Expr rate);
    /// The rate is not known, not even to der(), until the mechanism is lowered.
    void leaveRateToMechanism(std::size_t state) { rateFormulas_[state] = {Formula::Status::Derived}; }
    /// Makes the name of its force known. Unless `measure` is null, lower() reads the measure from it.
    void addReaction(Reaction reaction, const TomlValue* measure);
    void lower(Mechanism mechanism);
    bool hasRate(std::size_t state) const { return rateFormulas_[state].status != Formula::Status::Absent; }
    /// Parses all that was left for later.
    void resolveAll();
    /// Finds the faults of functions that nothing calls, once all is known.
    void checkFunctions();

    /// A name that expression() finds before the model's own, such as a chain's index.
    void setLocal(std::string name, Expr value) { locals_[std::move(name)] = value; }
    void clearLocals() { locals_.clear(); }

    bool declares(const std::string& name) const { return meanings_.contains(name); }
    std::optional<std::size_t> findState(const std::string& name) const;
    /// The state that a key or a string names. Throws at `place`, with a suggestion.
    std::size_t stateNamed(const std::string& name, const Place& place) const;

private:
    enum class Kind { Parameter, Input, State, Definition, Output };
    struct Meaning {
        Kind kind;
        std::size_t index;
    };
    /// A definition or a state's rate.
    struct Formula {
        enum class Status { Absent, Waiting, Parsing, Known, Derived };
        Status status = Status::Absent;
        const TomlValue* source = nullptr;
        Locals indices{};
    };

    void claim(const Quantity& quantity, Meaning meaning);
    Formula& formulaOf(Meaning meaning);
    std::optional<Expr> find(const std::string& name);
    Scope scopeWith(const Locals& locals);
    void makeStructural(Expr expr);
    Expr valueOrNeed(Meaning meaning);
    Expr rateOf(Expr variable);
    std::optional<Expr> tryParse(const TomlValue& value, const Locals& locals);
    void resolveNeeds();

    Model model_;
    std::shared_ptr<Vocabulary> vocabulary_ = std::make_shared<Vocabulary>();
    std::size_t expanded_ = 0;
    std::unordered_map<std::string, Meaning> meanings_;
    std::unordered_map<std::string, Expr> locals_;
    std::vector<Formula> definitionFormulas_;
    std::vector<Formula> rateFormulas_;
    std::vector<const TomlValue*> measureSources_;
    std::vector<Meaning> needs_; ///< Formulas that the last attempt to parse met before they were known.
    bool parsing_ = false;
};

/// The force of a constraint, contact or friction. Any name that the model declares goes before these.
std::optional<Expr> forceNamed(const Model& model, Graph& graph, std::string_view name);

/// How fast a variable of `graph`, the model's or a copy, changes along the equations.
Expr rateAlong(const Model& model, Graph& graph, Expr variable);

/// The value of an expression of structural parameters alone; otherwise nothing.
std::optional<double> structuralValueOf(const Model& model, const Graph& graph, Expr expr);

} // namespace oscilla
