#pragma once

#include "core/io/script_export.h"
#include "tests/support/core/check.h"

#include <functional>

namespace oscilla::test {

using Table = std::vector<std::vector<double>>;
using Changes = std::vector<std::pair<std::string, double>>;

/// With a row every 0.1 s.
Setup briefRun(ModelPtr model, double until = 3.05);
Setup briefRunOf(const std::string& text, double until = 3.05);
/// A model of tests/data/cases.
Setup caseSetup(const std::string& name);

/// Runs `check` as a subcase for Python, and as one for Octave.
void inBothLanguages(const std::function<void(ScriptLanguage)>& check);

/// An exported script, in a folder of its own, where it is called `exported`.
class ScriptRun {
public:
    ScriptRun(const Setup& setup, ScriptLanguage language);

    /// Runs statements that can call the script.
    ProgramResult evaluate(const std::string& code) const;
    /// Python gets the changes on its command line, and Octave as arguments. Both print CSV.
    ProgramResult run(const Changes& changes = {}) const;
    /// The numbers of a run that must succeed.
    Table table(const Changes& changes = {}) const;

private:
    bool python_;
    TemporaryFolder folder_;
};

/// The numbers that a successful program printed as CSV, below the header.
Table tableFrom(const ProgramResult& result);

/// Requires the rows of Oscilla's own run at tight tolerances, with its infinities and NaNs.
void compareWithOwnRun(const Table& table, Setup setup, double tolerance = 1e-7);
/// The same, for the script in each language.
void scriptsFollow(const Setup& setup);

} // namespace oscilla::test
