#include "core/model/sheet/derivation_sheet.h"

#include "core/model/mechanism/motion_terms.h"
#include "core/model/sheet/formula_writer.h"
#include "core/model/sheet/rig_symbols.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr std::size_t mostLines = 24;

Formula symbolEquals(std::string name, Formula value) {
    return Formula::equation(Formula::symbol(std::move(name)), std::move(value));
}

void collectTerms(const Formula& formula, std::vector<Formula>& terms) {
    const Formula& inner = formula.kind == Formula::Kind::Brackets ? formula.parts[0] : formula;
    if (inner.kind != Formula::Kind::Sum) {
        terms.push_back(formula);
        return;
    }
    for (const Formula& term : inner.parts)
        collectTerms(term, terms);
}

/// The first terms of a long sum show its pattern.
Formula withFewTerms(Formula formula) {
    constexpr std::size_t shown = 4;
    std::vector<Formula> terms;
    collectTerms(formula, terms);
    if (terms.size() <= mostLines)
        return formula;
    terms.resize(shown);
    terms.push_back(Formula::words("…"));
    return Formula::sum(std::move(terms));
}

class SheetWriter {
public:
    SheetWriter(const Model& model, const Progress& progress)
        : model_(model), progress_(progress), graph_(model.graph), writer_(model, graph_) {}

    std::vector<FormulaSection> write() {
        std::vector<FormulaSection> sections;
        if (model_.derivation)
            for (const Expr position : terms_.emplace(model_, graph_).kinematics())
                writer_.open(position);
        // This uses the velocities' own names, so it is written before those get their dots.
        const FormulaSection firstOrder = firstOrderForm();
        if (terms_) {
            dotCoordinates();
            sections = {energies(),  isWrittenOut() ? equationsOfMotion() : FormulaSection(),
                        reactions(), massAndForces(),
                        firstOrder,  events()};
        } else {
            sections = {firstOrder, events(), ledger()};
        }
        sections.insert(sections.begin(), {"Definitions", {}, writer_.definitionsUsed(mostLines)});
        sections.push_back(outputs(sections.front().lines));
        if (model_.rig) {
            FormulaSection symbols = shortenRigSymbols(model_, sections);
            sections.insert(sections.begin(), std::move(symbols));
        }
        std::erase_if(sections, [](const FormulaSection& section) { return section.lines.empty(); });
        return sections;
    }

private:
    std::span<const StatePair> coordinates() const { return model_.derivation->coordinates; }
    bool isWrittenOut() const { return !model_.derivation->mass.empty(); }
    Formula stateSymbol(std::size_t state, int dots) const {
        return Formula::symbol(model_.states[state].name, dots);
    }

    /// Calls `add` for each of `count` items, or for the first and last few with a mark between them.
    template <class Add>
    void addAbridged(FormulaSection& section, std::size_t count, Add add) const {
        constexpr std::size_t shownFirst = 4;
        constexpr std::size_t shownLast = 2;
        for (std::size_t i = 0; i < count; ++i) {
            if (count > mostLines && i == shownFirst) {
                section.lines.push_back(Formula::words("⋮"));
                i = count - shownLast;
            }
            progress_.check();
            add(i);
        }
    }

    void dotCoordinates() {
        for (std::size_t i = 0; i < coordinates().size(); ++i) {
            writer_.rename(graph_.state(coordinates()[i].velocity),
                           stateSymbol(coordinates()[i].position, 1));
            writer_.rename(terms_->acceleration(i), stateSymbol(coordinates()[i].position, 2));
        }
    }

    FormulaSection energies() {
        FormulaSection section{"Energies", "Kinetic energy T, potential energy V"};
        const auto add = [&](const char* name, Expr value) {
            section.lines.push_back(symbolEquals(name, withFewTerms(writer_.asWritten(value))));
        };
        // Of a long chain only the first terms are shown, which is not worth simplifying all of them for.
        const Derivation& given = *model_.derivation;
        const bool inFull = coordinates().size() <= mostLines && isWrittenOut();
        add("T", inFull ? terms_->kinetic() : given.kinetic);
        add("V", inFull ? terms_->potential() : given.potential);
        if (given.dissipation != Graph::zero) {
            add("D", inFull ? terms_->dissipation() : given.dissipation);
            section.note += ", Rayleigh's dissipation function D";
        }
        section.note += " and the Lagrangian L.";
        Formula lagrangian =
            symbolEquals("L", Formula::sum({Formula::symbol("T"), Formula::negation(Formula::symbol("V"))}));
        constexpr std::size_t longestRepeated = 70;
        if (inFull && section.lines[0].length() + section.lines[1].length() <= longestRepeated)
            lagrangian.parts.push_back(writer_.asWritten(terms_->lagrangian()));
        section.lines.push_back(std::move(lagrangian));
        return section;
    }

    FormulaSection equationsOfMotion() {
        FormulaSection section{
            "Equations of motion",
            "Lagrange's equation for each coordinate, with the applied force on the right."};
        addAbridged(section, coordinates().size(), [&](std::size_t row) {
            section.lines.push_back(Formula::equation(writer_.asWritten(terms_->leftSide(row)),
                                                      writer_.asWritten(terms_->applied(row))));
        });
        return section;
    }

    /// M and F as matrices, or nothing when they would be too wide to read.
    std::vector<Formula> asMatrices() {
        constexpr std::size_t largest = 8;
        constexpr std::size_t widestRow = 36;
        const std::size_t count = coordinates().size();
        if (count > largest)
            return {};
        std::vector<Formula> positions;
        std::vector<Formula> mass(count * count, Formula::number(0));
        std::vector<Formula> forces;
        for (std::size_t row = 0; row < count; ++row) {
            std::size_t width = 0;
            for (const Partial& entry : terms_->massRow(row))
                width += (mass[row * count + entry.column] = writer_.asWritten(entry.value)).length();
            forces.push_back(writer_.asWritten(terms_->force(row)));
            positions.push_back(stateSymbol(coordinates()[row].position, 0));
            if (std::max(width, forces.back().length()) > widestRow)
                return {};
        }
        const auto named = [&](const char* name, std::size_t columns, std::vector<Formula>& entries) {
            return Formula::equation(Formula::boldSymbol(name),
                                     count == 1 ? entries[0] : Formula::matrix(columns, std::move(entries)));
        };
        return {named("q", 1, positions), named("M", count, mass), named("F", 1, forces)};
    }

    FormulaSection massAndForces() {
        FormulaSection section{
            "Mass matrix and forces", {}, isWrittenOut() ? asMatrices() : std::vector<Formula>()};
        if (!isWrittenOut()) {
            section.note =
                "M is dense, and too large to show. A run never forms it, but solves body by body.";
        } else if (section.lines.empty()) {
            section.note = "M is symmetric, and entries that are not listed are 0.";
            const auto entry = [&](const std::string& name, Expr value) {
                section.lines.push_back(
                    Formula::equation(Formula::boldSymbol(name), writer_.asWritten(value)));
            };
            addAbridged(section, coordinates().size(), [&](std::size_t row) {
                for (const Partial& mass : terms_->massRow(row))
                    if (mass.column >= row)
                        entry("M_" + std::to_string(row + 1) + "_" + std::to_string(mass.column + 1),
                              mass.value);
            });
            addAbridged(section, coordinates().size(),
                        [&](std::size_t row) { entry("F_" + std::to_string(row + 1), terms_->force(row)); });
        }
        section.lines.insert(
            section.lines.begin(),
            Formula::equation(Formula::product({Formula::boldSymbol("M"), Formula::boldSymbol("q", 2)}),
                              Formula::boldSymbol("F")));
        return section;
    }

    /// Two coupled accelerations are shown in closed form only if both are short.
    std::optional<Expr> shortSolution(std::size_t row) {
        constexpr std::size_t longest = 45;
        const std::optional<Expr> solution = isWrittenOut() ? terms_->solved(row) : std::nullopt;
        if (const std::vector<Partial> coupled = solution ? terms_->massRow(row) : std::vector<Partial>();
            coupled.size() > 1)
            for (const Partial& entry : coupled)
                if (writer_.asWritten(terms_->solved(entry.column).value_or(*solution)).length() > longest)
                    return std::nullopt;
        return solution;
    }

    FormulaSection firstOrderForm() {
        FormulaSection section{terms_ ? "First-order form" : "Equations of motion"};
        std::unordered_map<std::size_t, std::size_t> rowOfVelocity;
        for (std::size_t row = 0; terms_ && row < coordinates().size(); ++row)
            rowOfVelocity[coordinates()[row].velocity] = row;
        addAbridged(section, model_.states.size(), [&](std::size_t state) {
            const auto row = rowOfVelocity.find(state);
            const auto rate =
                row == rowOfVelocity.end() ? model_.states[state].rate : shortSolution(row->second);
            Formula right = rate ? writer_.asWritten(*rate) : Formula();
            if (!rate) {
                section.note =
                    "The accelerations come from solving M with F, numerically at each evaluation.";
                const Formula inverse = Formula::power(Formula::boldSymbol("M"), Formula::number(-1));
                right = {Formula::Kind::Element,
                         std::to_string(row->second + 1),
                         {Formula::product({inverse, Formula::boldSymbol("F")})}};
            }
            section.lines.push_back(Formula::equation(stateSymbol(state, 1), std::move(right)));
        });
        return section;
    }

    /// Without what keeps a slider from making it negative, or the static level the lower one.
    Expr typedLevel(Expr level) {
        const Node node = graph_[level];
        if (node.op == Op::Multiply && graph_[node.operands[1]].op == Op::Input)
            return graph_.multiply(typedLevel(node.operands[0]), node.operands[1]);
        const bool isGuarded = node.op == Op::Abs && graph_[level].dependence.fixed();
        const Expr inner = isGuarded ? node.operands[0] : level;
        return isGuarded && graph_[inner].op == Op::Max ? graph_[inner].operands[0] : inner;
    }

    FormulaSection reactions() {
        FormulaSection section{"Constraints, contacts and friction"};
        const auto note = [&](const std::string& sentence) {
            if (section.note.find(sentence) == std::string::npos)
                section.note += (section.note.empty() ? "" : " ") + sentence;
        };
        const auto relation = [](const char* sign, Formula left, Formula right) {
            return Formula{Formula::Kind::Relation, sign, {std::move(left), std::move(right)}};
        };
        addAbridged(section, model_.reactions.size(), [&](std::size_t i) {
            const Reaction& reaction = model_.reactions[i];
            const auto named = [&](const char* letter) {
                return Formula::symbol(letter + ("_" + reaction.name));
            };
            const Formula measure = writer_.asWritten(reaction.measure);
            const Formula force = Formula::symbol(reaction.forceName());
            const Formula zero = Formula::number(0);
            if (reaction.kind == Reaction::Kind::Constraint) {
                note("A constraint's force is whatever keeps c at 0.");
                section.lines.push_back({Formula::Kind::Relation, "=", {named("c"), measure, zero}});
            } else if (reaction.kind == Reaction::Kind::Contact) {
                note("A contact's force acts only while its gap g is 0, and an impact turns the gap's rate "
                     "to -e times itself.");
                section.lines.insert(
                    section.lines.end(),
                    {Formula::equation(named("g"), measure), relation("<=", zero, named("g")),
                     relation("<=", zero, force),
                     Formula::equation(named("e"), writer_.asWritten(reaction.restitution))});
            } else {
                note("Friction keeps its slip s at 0 within the bound, and otherwise has the value given.");
                const Formula drag =
                    Formula::product({writer_.asWritten(typedLevel(reaction.kineticLevel)).asFactor(),
                                      Formula::call("sign", {named("s")})});
                section.lines.insert(
                    section.lines.end(),
                    {Formula::equation(named("s"), measure),
                     relation(
                         "<=", writer_.asWritten(graph_.apply(Op::Abs, graph_.input(forceIndex(model_, i)))),
                         writer_.asWritten(typedLevel(reaction.staticLevel))),
                     Formula::equation(force, Formula::negation(drag))});
            }
        });
        return section;
    }

    FormulaSection events() {
        FormulaSection section{
            "Events", "Each fires as its condition turns true, and gives states the values under it."};
        addAbridged(section, model_.events.size(), [&](std::size_t i) {
            const Event& event = model_.events[i];
            section.lines.push_back(
                Formula::words(event.name + (event.stops ? " ends the run when" : " fires when")));
            section.lines.push_back(writer_.asWritten(event.when));
            for (const auto& [state, value] : event.sets)
                section.lines.push_back(Formula::equation(
                    Formula::power(stateSymbol(state, 0), Formula::words("+")), writer_.asWritten(value)));
        });
        return section;
    }

    FormulaSection ledger() {
        if (!model_.energy)
            return {};
        const Energy& energy = *model_.energy;
        return {"Energy",
                "Kinetic energy T, potential energy V, and the rate at which their sum E changes.",
                {symbolEquals("T", withFewTerms(writer_.asWritten(energy.kinetic))),
                 symbolEquals("V", withFewTerms(writer_.asWritten(energy.potential))),
                 Formula::equation(Formula::symbol("E", 1), withFewTerms(writer_.simplified(energy.power)))}};
    }

    /// With the definitions that they need, other than those `listed` already.
    FormulaSection outputs(std::span<const Formula> listed) {
        FormulaWriter writer(model_, graph_);
        std::vector<const NamedExpr*> derived;
        for (const NamedExpr& output : model_.outputs) {
            const Node& node = graph_[output.value];
            if (node.op != Op::State || model_.states[node.index].name != output.name)
                derived.push_back(&output);
        }
        FormulaSection section{"Outputs"};
        addAbridged(section, derived.size(), [&](std::size_t i) {
            // An output that shows a definition under the same name is listed among the definitions.
            if (Formula value = writer.asWritten(derived[i]->value);
                value != Formula::symbol(derived[i]->name))
                section.lines.push_back(symbolEquals(derived[i]->name, withFewTerms(std::move(value))));
        });
        for (Formula& line : writer.definitionsUsed(mostLines)) {
            if (line.parts.empty()) {
                section.lines.push_back(std::move(line));
                continue;
            }
            const auto definesSame = [&](const Formula& other) {
                return !other.parts.empty() && other.parts[0] == line.parts[0];
            };
            if (std::ranges::none_of(listed, definesSame))
                section.lines.push_back(
                    Formula::equation(line.parts[0], withFewTerms(std::move(line.parts[1]))));
        }
        return section;
    }

    const Model& model_;
    const Progress& progress_;
    Graph graph_;
    FormulaWriter writer_;
    std::optional<MotionTerms> terms_;
};

} // namespace

std::vector<FormulaSection> derivationSheet(const Model& model, const Progress& progress) {
    return SheetWriter(model, progress).write();
}

} // namespace oscilla
