#include "tests/core/io/script/script_run.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/model_reader.h"
#include "core/simulation/columns.h"
#include "core/simulation/replay.h"

namespace oscilla::test {

Setup briefRun(ModelPtr model, double until) {
    Setup setup = defaultSetup(std::move(model));
    setup.until = until;
    setup.dt = 0.1;
    return setup;
}

Setup briefRunOf(const std::string& text, double until) {
    return briefRun(readModel({"m.toml", text}), until);
}

Setup caseSetup(const std::string& name) {
    return defaultSetup(loadModel(sourcePath("tests/data/cases/" + name)));
}

void inBothLanguages(const std::function<void(ScriptLanguage)>& check) {
    SUBCASE("Python") {
        check(ScriptLanguage::Python);
    }
    SUBCASE("Octave") {
        check(ScriptLanguage::Matlab);
    }
}

ScriptRun::ScriptRun(const Setup& setup, ScriptLanguage language)
    : python_(language == ScriptLanguage::Python) {
    const std::string path = folder_.filePath(python_ ? "exported.py" : "exported.m");
    writeTo(path, scriptFor(setup, language, path));
}

ProgramResult ScriptRun::evaluate(const std::string& code) const {
    if (python_)
        return runPython(
            {"-c", "import sys\nsys.path.insert(0, sys.argv[1])\nimport exported\n" + code, folder_.path()});
    return runProgram("octave-cli",
                      {"--norc", "--no-history", "--quiet", "--path", folder_.path(), "--eval", code});
}

ProgramResult ScriptRun::run(const Changes& changes) const {
    std::vector<std::string> words{folder_.filePath("exported.py")};
    std::vector<std::string> pairs;
    for (const auto& [name, value] : changes) {
        words.insert(words.end(), {"--set", name + '=' + exactText(value)});
        pairs.push_back('\'' + name + "', " + exactText(value));
    }
    if (python_)
        return runPython(words);
    return evaluate("[table, columns] = exported(" + joined(pairs) + R"();
        assert(isreal(table));
        disp(strjoin(columns, ','));
        printf([repmat('%.17g,', 1, numel(columns) - 1), '%.17g\n'], table');)");
}

Table ScriptRun::table(const Changes& changes) const {
    return tableFrom(run(changes));
}

Table tableFrom(const ProgramResult& result) {
    REQUIRE_MESSAGE(result.status == 0, result.error);
    REQUIRE_EQ(result.error, "");
    const std::vector<std::string> lines = split(trimmed(result.out), "\n");
    Table table;
    for (const std::string& line : std::span(lines).subspan(1)) {
        table.emplace_back();
        for (const std::string& cell : split(line, ","))
            table.back().push_back(std::strtod(cell.c_str(), nullptr));
    }
    return table;
}

void compareWithOwnRun(const Table& table, Setup setup, double tolerance) {
    setup.lanes = parseLanes("dop853:rtol=1e-12:atol=1e-13", {}, {});
    Table rows;
    replayRows({setup}, {}, [&](const Row& row) {
        std::vector<double>& own = rows.emplace_back(row.values.begin(), row.values.end());
        // A script has no ledger, so its estimate follows the energy.
        own.insert(own.begin() + std::ssize(table.at(0)) - std::ssize(row.estimate), row.estimate.begin(),
                   row.estimate.end());
    });
    const Columns columns(*setup.model);
    REQUIRE_EQ(table.size(), rows.size());
    for (std::size_t n = 0; n < rows.size(); ++n) {
        REQUIRE(table[n].size() > setup.initial.size());
        for (std::size_t i = 0; i < table[n].size(); ++i) {
            INFO((i < columns.all.size() ? columns.all[i].name : "the estimate"), " in row ", n);
            if (std::isnan(rows[n][i]))
                REQUIRE_MESSAGE(std::isnan(table[n][i]), table[n][i]);
            else if (table[n][i] != rows[n][i])
                COMPARE_NEAR(table[n][i], rows[n][i], tolerance);
        }
    }
}

void scriptsFollow(const Setup& setup) {
    inBothLanguages(
        [&](ScriptLanguage language) { compareWithOwnRun(ScriptRun(setup, language).table(), setup); });
}

} // namespace oscilla::test
