#pragma once

#include "core/analysis/branches/equations/branch_problem.h"
#include "core/analysis/branches/following/crossings.h"

namespace oscilla {

/// Gathers what was followed into a diagram: the two ways of a branch as one line, and each special point
/// once.
class DiagramBuilder {
public:
    explicit DiagramBuilder(BranchProblem& problem);

    BranchDiagram& diagram() { return diagram_; }

    void beginBranch(const SolutionFamily& family, std::optional<std::size_t> origin,
                     std::optional<BranchPoint> birth);
    /// The solutions lead away from the birth.
    void addWay(std::span<const MarkedSolution> path, const BranchEnd& end);
    void endBranch();

    /// Returns the index of the solution's special point, if it has one that is new.
    std::optional<std::size_t> noteSpecial(const SolutionFamily& family, const MarkedSolution& marked);
    /// Whether a second branch has come to this special point, so that nothing new is born there.
    bool isMetTwice(std::size_t special) const { return isMetTwice_[special]; }

    // Each sentence is kept once.
    void notice(std::string sentence);
    void doubt(std::string sentence);

private:
    BranchPoint shown(BranchPoint point) const;
    std::string placeOf(double value, int digits = 6) const;

    BranchProblem& problem_;
    BranchDiagram diagram_;
    std::vector<bool> isMetTwice_;
    Branch branch_;
    std::optional<BranchPoint> birth_;
};

} // namespace oscilla
