#include "core/model/reading/model_builder.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/model/model_reader.h"

#include <utility>

namespace oscilla {

void ModelBuilder::claim(const Quantity& quantity, Meaning meaning) {
    const std::string& name = quantity.name;
    if (!isName(name))
        throw InputError(quantity.place, inQuotes(name) + " can't be a name",
                         "Use Latin or Greek letters, digits and underscores, and start with a letter.");
    if (name == "t" || name == "pi")
        throw InputError(quantity.place, inQuotes(name) + " is built in, and can't be declared",
                         "Choose another name.");
    constexpr const char* kinds[] = {"a parameter", "an input", "a state", "a definition", "an output"};
    if (const auto [taken, added] = meanings_.emplace(name, meaning); !added)
        throw InputError(quantity.place, inQuotes(name) + " is already the name of " +
                                             kinds[static_cast<int>(taken->second.kind)]);
}

void ModelBuilder::addParameter(Parameter parameter) {
    claim(parameter, {Kind::Parameter, model_.parameters.size()});
    model_.parameters.push_back(std::move(parameter));
}

void ModelBuilder::addInput(Input input) {
    claim(input, {Kind::Input, model_.inputs.size()});
    model_.inputs.push_back(std::move(input));
}

std::size_t ModelBuilder::addState(State state) {
    if (model_.states.size() == maxStates)
        throw InputError(state.place, "a model can have at most " + std::to_string(maxStates) + " states");
    claim(state, {Kind::State, model_.states.size()});
    model_.states.push_back(std::move(state));
    rateFormulas_.emplace_back();
    return model_.states.size() - 1;
}

void ModelBuilder::define(NamedExpr definition) {
    claim(definition, {Kind::Definition, model_.definitions.size()});
    model_.definitions.push_back(std::move(definition));
    definitionFormulas_.push_back({Formula::Status::Known});
}

void ModelBuilder::addOutput(NamedExpr output) {
    const auto namesake = meanings_.find(output.name);
    const bool showsNamesake =
        namesake != meanings_.end() &&
        (namesake->second.kind == Kind::State || namesake->second.kind == Kind::Definition) &&
        find(output.name) == output.value;
    if (!showsNamesake)
        claim(output, {Kind::Output, model_.outputs.size()});
    model_.outputs.push_back(std::move(output));
}

void ModelBuilder::defineLater(NamedExpr definition, const TomlValue& source, Locals indices) {
    define(std::move(definition));
    definitionFormulas_.back() = {Formula::Status::Waiting, &source, std::move(indices)};
}

void ModelBuilder::setRateLater(std::size_t state, const TomlValue& source, Locals indices) {
    rateFormulas_[state] = {Formula::Status::Waiting, &source, std::move(indices)};
    model_.states[state].ratePlace = source.place;
}

void ModelBuilder::setRate(std::size_t state, Expr rate) {
    rateFormulas_[state] = {Formula::Status::Known};
    model_.states[state].rate = rate;
}

std::optional<std::size_t> ModelBuilder::findState(const std::string& name) const {
    const auto found = meanings_.find(plainName(name));
    if (found == meanings_.end() || found->second.kind != Kind::State)
        return std::nullopt;
    return found->second.index;
}

std::size_t ModelBuilder::stateNamed(const std::string& name, const Place& place) const {
    if (const auto state = findState(name))
        return *state;
    throw InputError(place, inQuotes(name) + " is not among the [states]",
                     suggestName(plainName(name), namesOf(model_.states)));
}

ModelBuilder::Formula& ModelBuilder::formulaOf(Meaning meaning) {
    return (meaning.kind == Kind::State ? rateFormulas_ : definitionFormulas_)[meaning.index];
}

/// A formula that is not parsed yet is noted as a need, and a stand-in lets the parser go on to find the
/// rest.
Expr ModelBuilder::valueOrNeed(Meaning meaning) {
    const Formula::Status status = formulaOf(meaning).status;
    if (status == Formula::Status::Waiting || status == Formula::Status::Parsing) {
        needs_.push_back(meaning);
        if (parsing_)
            return graph().parameter(0);
        resolveNeeds();
    }
    return meaning.kind == Kind::State ? model_.states[meaning.index].rate
                                       : model_.definitions[meaning.index].value;
}

std::optional<Expr> ModelBuilder::find(const std::string& name) {
    const auto found = meanings_.find(name);
    if (found == meanings_.end())
        return forceNamed(model_, graph(), name);
    const auto [kind, index] = found->second;
    switch (kind) {
    case Kind::Parameter: return graph().parameter(index);
    case Kind::Input: return graph().input(index);
    case Kind::State: return graph().state(index);
    case Kind::Output: return model_.outputs[index].value;
    case Kind::Definition: break;
    }
    return valueOrNeed(found->second);
}

Expr ModelBuilder::rateOf(Expr variable) {
    const Node node = graph()[variable];
    if (node.op != Op::State)
        return rateAlong(model_, graph(), variable);
    if (rateFormulas_[node.index].status == Formula::Status::Derived && !model_.derivation)
        throw InputError(
            {}, "the time derivative of " + inQuotes(model_.states[node.index].name) + " is not known here",
            "Energies and forces can't hold accelerations.");
    return valueOrNeed({Kind::State, node.index});
}

void ModelBuilder::addReaction(Reaction reaction, const TomlValue* measure) {
    if (!reaction.contact && indexOf(model_.reactions, reaction.name))
        throw InputError(reaction.place, "there is already a constraint, contact or friction called " +
                                             inQuotes(reaction.name));
    if (!reaction.contact && model_.reactions.size() >= maxReactions)
        throw InputError(reaction.place, "a model can have at most " + std::to_string(maxReactions) +
                                             " constraints, contacts and frictions");
    model_.reactions.push_back(std::move(reaction));
    measureSources_.push_back(measure);
}

void ModelBuilder::lower(Mechanism mechanism) {
    for (std::size_t i = 0; i < measureSources_.size(); ++i)
        if (const TomlValue* source = measureSources_[i]) {
            model_.reactions[i].measure = expression(*source);
            model_.reactions[i].place = source->place;
        }
    lowerMechanism(std::move(mechanism), model_, [&](Expr variable) { return rateOf(variable); });
}

void ModelBuilder::makeStructural(Expr expr) {
    for (const Expr used : graph().reachableFrom({&expr, 1}))
        if (graph()[used].op == Op::Parameter)
            model_.parameters[graph()[used].index].structural = true;
}

Scope ModelBuilder::scopeWith(const Locals& locals) {
    const auto timeDerivative = [this](Expr expr) {
        return derivativesAlong(graph(), {&expr, 1}, [&](Expr variable) { return rateOf(variable); })[0];
    };
    const auto structuralValue = [this](Expr expr, bool needed) -> std::optional<double> {
        // The expression may hold a stand-in. The parser then fails, and is started again.
        if (!needs_.empty())
            return std::nullopt;
        if (needed)
            makeStructural(expr);
        return structuralValueOf(model_, graph(), expr);
    };
    return {.find = [this](const std::string& name) { return find(name); },
            .names = [this] { return scopeOf(model_, graph()).names(); },
            .timeDerivative = timeDerivative,
            .vocabulary = vocabulary_.get(),
            .locals = locals,
            .structuralValue = structuralValue,
            .expanded = &expanded_};
}

void ModelBuilder::checkFunctions() {
    for (const auto& function : vocabulary_->functions)
        checkFunction(graph(), function.first, scopeWith({}));
}

/// Nothing when the text uses formulas that are not parsed yet; needs_ then lists them.
std::optional<Expr> ModelBuilder::tryParse(const TomlValue& value, const Locals& locals) {
    if (value.type == TomlValue::Type::Number)
        return graph().constant(value.asNumber());
    if (value.type != TomlValue::Type::String)
        value.fail("a number or an expression in quotes is needed here");
    const Scope scope = scopeWith(locals);
    std::optional<Expr> parsed;
    parsing_ = true;
    try {
        parsed = parseExpression(graph(), value.string, scope, value.textPlace);
    } catch (const InputError&) {
        // With stand-ins the error may be theirs. If it is not, the next attempt meets it again.
        parsing_ = false;
        if (needs_.empty())
            throw;
    }
    parsing_ = false;
    return needs_.empty() ? parsed : std::nullopt;
}

/// Depth first with a stack of its own, since a chain of definitions may be of any length.
void ModelBuilder::resolveNeeds() {
    std::vector<Meaning> stack = std::exchange(needs_, {});
    while (!stack.empty()) {
        const Meaning top = stack.back();
        Formula& formula = formulaOf(top);
        if (formula.status == Formula::Status::Known) {
            stack.pop_back();
            continue;
        }
        formula.status = Formula::Status::Parsing;
        if (const auto parsed = tryParse(*formula.source, formula.indices)) {
            (top.kind == Kind::State ? model_.states[top.index].rate : model_.definitions[top.index].value) =
                *parsed;
            formula.status = Formula::Status::Known;
        }
        const auto describe = [&](Meaning meaning) {
            return inQuotes(meaning.kind == Kind::State ? "der(" + model_.states[meaning.index].name + ")"
                                                        : model_.definitions[meaning.index].name);
        };
        for (const Meaning need : std::exchange(needs_, {})) {
            if (formulaOf(need).status == Formula::Status::Parsing)
                formula.source->fail(describe(top) + " depends on itself" +
                                     (&formulaOf(need) == &formula ? "" : ", through " + describe(need)));
            stack.push_back(need);
        }
    }
}

void ModelBuilder::resolveAll() {
    for (std::size_t i = 0; i < definitionFormulas_.size(); ++i)
        valueOrNeed({Kind::Definition, i});
    for (std::size_t i = 0; i < rateFormulas_.size(); ++i)
        valueOrNeed({Kind::State, i});
}

Expr ModelBuilder::expression(const TomlValue& value, const Locals& indices) {
    Locals locals = indices;
    locals.insert(locals.begin(), locals_.begin(), locals_.end());
    // Each round makes at least one more formula known.
    std::optional<Expr> parsed;
    while (!(parsed = tryParse(value, locals)))
        resolveNeeds();
    return *parsed;
}

Expr ModelBuilder::fixedExpression(const TomlValue& value, const Locals& indices) {
    const Expr expr = expression(value, indices);
    const Dependence on = graph()[expr].dependence;
    if (!on.fixed())
        value.fail("this may depend on parameters alone, but it depends on " +
                   std::string(on.states   ? "a state"
                               : on.inputs ? "an input"
                                           : "time"));
    return expr;
}

std::vector<double> ModelBuilder::fileValues(std::span<const Expr> exprs) const {
    return evaluateOnce(model_.graph, exprs, listOf(model_.parameters, &Parameter::value));
}

double ModelBuilder::structuralValue(const TomlValue& value) {
    const Expr expr = fixedExpression(value);
    makeStructural(expr);
    return fileValues({&expr, 1})[0];
}

} // namespace oscilla
