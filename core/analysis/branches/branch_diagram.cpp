#include "core/analysis/branches/branch_diagram.h"

#include "core/base/number_text.h"

#include <algorithm>

namespace oscilla {
namespace {

std::vector<std::string> sentencesOnEnds(const BranchDiagram& diagram,
                                         std::initializer_list<BranchEnd::Kind> kinds) {
    std::vector<std::string> sentences;
    for (std::size_t index = 0; index < diagram.branches.size(); ++index) {
        for (const BranchEnd& end : diagram.branches[index].ends) {
            const std::string sentence =
                "Branch " + std::to_string(index + 1) + " " + wordsFor(end, diagram.plan.name) + ".";
            if (std::ranges::count(kinds, end.kind) > 0 && std::ranges::count(sentences, sentence) == 0)
                sentences.push_back(sentence);
        }
    }
    return sentences;
}

} // namespace

std::string_view idOf(SpecialPoint::Kind kind) {
    return std::array{"fold", "branch", "hopf", "period-doubling", "torus"}[static_cast<std::size_t>(kind)];
}

std::string_view idOf(SpecialPoint::Criticality criticality) {
    return std::array{"supercritical", "subcritical", "degenerate"}[static_cast<std::size_t>(criticality)];
}

std::string_view idOf(BranchEnd::Kind kind) {
    return std::array{"range",      "closed",   "hopf",      "period-doubling",
                      "homoclinic", "vertical", "unbounded", "lost"}[static_cast<std::size_t>(kind)];
}

std::string wordsFor(const SpecialPoint& special) {
    const std::string words = std::array{"fold", "branch point", "Hopf point", "period doubling",
                                         "torus point"}[static_cast<std::size_t>(special.kind)];
    return special.kind == SpecialPoint::Kind::Hopf ? std::string(idOf(special.criticality)) + " " + words
                                                    : words;
}

std::string wordsFor(const BranchEnd& end, const std::string& name) {
    const auto at = [&](int digits) { return name + " = " + roundedText(end.value, digits); };
    switch (end.kind) {
    case BranchEnd::Kind::Range: return "reaches the end of the range at " + at(10);
    case BranchEnd::Kind::Closed: return "closes on itself";
    case BranchEnd::Kind::Hopf: return "shrinks to an equilibrium at " + at(6);
    case BranchEnd::Kind::Halving: return "joins an orbit of half its period at " + at(6);
    case BranchEnd::Kind::Homoclinic:
        return "ends near " + at(5) + ", where its period grows without bound as it meets an equilibrium";
    case BranchEnd::Kind::Vertical:
        return "stays at " + at(6) +
               ", where there is a whole family of solutions, so only its start is shown";
    case BranchEnd::Kind::Runaway: return "grows without bound near " + at(4);
    case BranchEnd::Kind::Lost: break;
    }
    return "is lost at " + at(6) + ": " + end.obstacle;
}

std::vector<std::string> warningsOf(const BranchDiagram& diagram) {
    std::vector<std::string> warnings = sentencesOnEnds(diagram, {BranchEnd::Kind::Lost});
    warnings.insert(warnings.end(), diagram.doubts.begin(), diagram.doubts.end());
    return warnings;
}

std::vector<std::string> endingsOf(const BranchDiagram& diagram) {
    return sentencesOnEnds(
        diagram, {BranchEnd::Kind::Homoclinic, BranchEnd::Kind::Vertical, BranchEnd::Kind::Runaway});
}

} // namespace oscilla
