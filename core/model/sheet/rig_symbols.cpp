#include "core/model/sheet/rig_symbols.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/rig/rig.h"

#include <algorithm>
#include <set>

namespace oscilla {
namespace {

constexpr std::size_t mostExplainedSymbols = 12;
constexpr std::size_t mostListedAnchors = 4;

class RigSymbols {
public:
    explicit RigSymbols(const Model& model) {
        const auto take = [&](const auto& quantities) {
            for (const Quantity& quantity : quantities)
                taken_.insert(quantity.name);
        };
        take(model.parameters);
        take(model.states);
        take(model.inputs);
        take(model.definitions);
        take(model.outputs);
        // What the user has declared keeps its name, even if that looks like one of the rig's.
        const auto partAt = [&](const Place& place) {
            const auto found = std::ranges::find_if(model.rig->parts, [&](const RigPart& part) {
                return part.place.line == place.line && part.place.column == place.column;
            });
            return found == model.rig->parts.end() ? nullptr : &*found;
        };
        for (const NamedExpr& definition : model.definitions)
            if (const RigPart* part =
                    definition.name.ends_with("_length") ? partAt(definition.place) : nullptr)
                add(definition.name, "d", part->name, "distance between the ends of " + part->name);
        for (const Reaction& reaction : model.reactions)
            if (const RigPart* part = partAt(reaction.place))
                add(reaction.forceName(), reaction.kind == Reaction::Kind::Friction ? "f" : "lambda",
                    reaction.kind == Reaction::Kind::Friction && !reaction.contact ? part->name
                                                                                   : reaction.name,
                    meaningOf(reaction, *part));
    }

    void shorten(Formula& formula) {
        for (Formula& part : formula.parts)
            shorten(part);
        if (const auto found = symbols_.find(formula.text);
            formula.kind == Formula::Kind::Symbol && found != symbols_.end()) {
            formula.text = found->second.letter;
            found->second.isUsed = true;
        }
    }

    FormulaSection explanation() const {
        FormulaSection section{"Symbols"};
        std::vector<std::string> names;
        for (const auto& [name, symbol] : symbols_) {
            if (!symbol.isUsed)
                continue;
            if (names.size() == mostExplainedSymbols) {
                section.lines.push_back(Formula::words("⋮"));
                break;
            }
            names.push_back(name);
            section.lines.push_back(
                Formula::equation(Formula::symbol(symbol.letter), Formula::words(symbol.meaning)));
        }
        if (!names.empty())
            section.note = "Charts and outputs know " + std::string(names.size() == 1 ? "this" : "these") +
                           " as " + listInWords(names) + ".";
        return section;
    }

private:
    struct Symbol {
        std::string letter, meaning;
        bool isUsed = false;
    };

    static std::string meaningOf(const Reaction& reaction, const RigPart& part) {
        if (reaction.kind == Reaction::Kind::Friction)
            return "friction of " + part.name;
        if (reaction.name == part.name && part.kind >= RigKind::Rod && part.kind <= RigKind::Rope)
            return "tension in " + part.name;
        return (reaction.kind == Reaction::Kind::Contact ? "normal force of "
                : reaction.unit == "N"                   ? "constraint force on "
                                                         : "constraint torque on ") +
               part.name;
    }

    /// The letter takes its owner's number if that is free, and else its whole name.
    void add(const std::string& name, const std::string& stem, const std::string& owner,
             std::string meaning) {
        const std::size_t digits = owner.find_last_not_of("0123456789") + 1;
        const bool isNumbered = digits < owner.size() && owner.find('_') == std::string::npos;
        const std::string numbered = stem + owner.substr(digits);
        const std::string letter = isNumbered && !taken_.contains(numbered) ? numbered : stem + "_" + owner;
        if (taken_.insert(letter).second)
            symbols_[name] = {letter, std::move(meaning)};
    }

    std::set<std::string> taken_;
    std::map<std::string, Symbol> symbols_;
};

/// The distances between anchors stand in the equations as plain numbers.
std::string sentenceOnAnchors(const Model& model) {
    std::vector<std::string> places;
    for (const RigPart& part : model.rig->parts) {
        if (part.kind != RigKind::Anchor)
            continue;
        const auto x = model.graph.constantValue(part.at.x), y = model.graph.constantValue(part.at.y);
        if (!x || !y)
            return {};
        places.push_back("(" + roundedText(*x) + ", " + roundedText(*y) + ")");
    }
    return places.size() < 2 || places.size() > mostListedAnchors
               ? ""
               : " Plain numbers are metres in the drawing, whose anchors are at " + listInWords(places) +
                     ".";
}

} // namespace

FormulaSection shortenRigSymbols(const Model& model, std::span<FormulaSection> sections) {
    RigSymbols symbols(model);
    for (FormulaSection& section : sections)
        for (Formula& line : section.lines)
            symbols.shorten(line);
    FormulaSection section = symbols.explanation();
    section.note += sentenceOnAnchors(model);
    return section;
}

} // namespace oscilla
