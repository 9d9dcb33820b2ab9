#pragma once

#include "core/analysis/branches/equations/branch_problem.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/linalg/eigenvalues.h"
#include "core/simulation/run/run.h"

namespace oscilla {

/// A tight run of a problem's model, in rounds that are each twice as long as the last. It notes its state
/// once a period of the drive, or else at each peak of its liveliest state.
class SettlingRun final : Run::Observer {
public:
    struct Passage {
        double time = 0;
        std::vector<double> states;
    };

    SettlingRun(BranchProblem& problem, const Progress& progress);

    void runRound();
    /// Of the work that it is allowed.
    double shareSpent() const;
    /// Throws MathError: "at J = 3 the run …".
    [[noreturn]] void fail(const std::string& what) const;

    const Run& run() const { return run_; }
    const std::vector<double>& scales() const { return scales_; }
    // Of the last round.
    const std::vector<Passage>& passages() const { return passages_; }
    const std::vector<Swing>& swings() const { return swings_; }
    /// In its state's scale.
    double widestSwing() const;
    bool isAtRest();

private:
    Setup watching(std::size_t choice) const;
    std::vector<double> pointNow() const;
    std::vector<Complex> polesNow();
    double fastestRate();
    double firstRound();
    void prepareNextRound();
    std::size_t liveliestState() const;
    void atRow(Run& run) override;
    void atGuard(Run& run, std::size_t guard, bool nowAbove) override;

    const BranchProblem& problem_;
    VariedField& field_;
    double value_;
    std::vector<double> scales_;
    MethodOptions options_;
    std::int64_t mostEvaluations_;
    Run run_;
    double length_ = 0;
    std::vector<Passage> passages_;
    std::vector<Swing> swings_;
    std::int64_t stepsBefore_ = 0;
    bool isStiff_ = false;
};

} // namespace oscilla
