#include "core/analysis/control/loop_design.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "ui/options/controller_options.h"
#include "ui/options/fit_options.h"
#include "ui/options/setup_options.h"
#include "ui/options/sweep_options.h"
#include "ui/options/wording.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

namespace {

/// The options as they come back after being written out as words.
Arguments retyped(const Arguments& options, const std::vector<Option>& known,
                  const QStringList& operands = {}) {
    std::vector<std::string> words;
    for (const QString& word : operands + options.words())
        words.push_back(word.toStdString());
    return Arguments::parse(words, known);
}

PosedFit posedFrom(const QByteArray& text, const Arguments& options) {
    const QTemporaryDir folder;
    writeTo(folder.filePath("a.csv"), text);
    return poseFitFromOptions(folder.filePath("a.csv").toStdString(), options,
                              defaultSetup(loadModel("mass-spring-damper")));
}

/// All that the pattern matches in core's sources.
QStringList foundInCore(const QString& pattern) {
    QStringList found;
    for (QDirIterator files(sourcePath("core"), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        if (const QString path = files.next(); !path.endsWith("python_template.cpp")) // It has its own flags.
            for (const auto& match :
                 QRegularExpression(pattern).globalMatch(QString::fromUtf8(contentsOf(path))))
                found << match.captured();
    return found;
}

} // namespace

class OptionsTest : public QObject {
    Q_OBJECT
private slots:
    void coreSpellsNoFlag() {
        // In a string or a comment.
        const QString flag = "(?m)^[^\"\\n]*(\"[^\"\\n]*\"[^\"\\n]*)*(\"[^\"\\n]*|//.*)--[a-z].*";
        QCOMPARE(foundInCore(flag).join('\n'), "");
        QVERIFY(QString("fail(\"a\", \"Give --dt.\");").contains(QRegularExpression(flag)));
        QVERIFY(!QString("f(\"a\", --depth);").contains(QRegularExpression(flag)));
    }

    void everyFieldThatCoreNamesIsKnown() {
        const QStringList fields = foundInCore("‹[\\w-]+›");
        QVERIFY(fields.contains("‹vary›"));
        for (const QString& field : fields)
            QCOMPARE(QString::fromStdString(withFlags(field.toStdString())), "--" + field.mid(1).chopped(1));
    }

    void aFieldIsShownInTheReadersTerms() {
        const char* message = "‹settle›:1:3: '‹x›' is late (by 2). Give a later ‹until› (‹until› 9, say).";
        QCOMPARE(withFlags(message),
                 "--settle:1:3: '‹x›' is late (by 2). Give a later --until (--until 9, say).");
        QCOMPARE(inWindowWords(message), "Time to settle: '‹x›' is late (by 2). Give a later end time.");
        QCOMPARE(inWindowWords("'a (--b)' with --c (‹time›"), "'a (--b)' with --c (time");
    }

    void aSetupAndItsControllerReadBack() {
        Setup setup = defaultSetup(loadModel("cart-pole"));
        setup.parameters[0] = 1.0 / 3;
        setup.dt = 1.0 / 30;
        setup.trueSolution = true;
        setup.lanes = parseLanes("heun,dopri5:rtol=1e-5", setup.lanes[0].options, {});
        Setup read = setupBeforeDesign(retyped(optionsFor(setup), commonOptions(), {"cart-pole"}));
        read.model = setup.model;
        QVERIFY(read == setup);

        const Arguments given{{"q", "1,2,3,4,5"},
                              {"integral", "p"},
                              {"sensors", "p,theta"},
                              {"limit", "F=-1:7"},
                              {"observer-poles", "-5,-6,-7±i"},
                              {"reference", "p=sin(t)"},
                              {"at", "p=0.1"},
                              {"law", "F=min(feedback, 9)"},
                              {"sample", "1/30"},
                              {"noise", "p=0.01"}};
        Setup closed = setup;
        closed.controller = designLoop(setup, controllerFrom(given, setup)).controller;
        setValue(closed, "loop.sample", 0.05);
        setValue(closed, "loop.delay", 0.07);
        const Arguments again = retyped(optionsFor(*closed.controller, *setup.model), commonOptions());
        setup.controller = designLoop(setup, controllerFrom(again, setup)).controller;
        setLoopValues(again, setup);
        QVERIFY(setup == closed);
    }

    void aSweepReadsBack() {
        for (const char* model : {"rotor", "duffing", "van-der-pol"})
            for (int picture = 0; picture <= static_cast<int>(SweepPicture::StabilityMap); ++picture) {
                SweepPlan plan = suggestPlan(defaultSetup(loadModel(model)), SweepPicture(picture));
                plan.settle = plan.needsRuns() ? 0.1 : 0;
                QVERIFY(sweepPlanFrom(retyped(optionsFor(plan), sweepOptions())) == plan);
            }
    }

    void aFitReadsBack() {
        const FitRequest request{.matches = {{"if(t <= 1, x, v)", "2", "1", 0.25, -2, true, false},
                                             {"v", "3", "1", 0, std::nullopt, false, true}},
                                 .from = 1,
                                 .free = {"k", "c"}};
        const Arguments options = retyped(optionsFor({.decimalMark = ','}, request), fitOptions());
        const FitProblem problem = posedFrom("t;x;v\n0;0;0\n1;1,250;2\n2;1,500;3\n", options).problem;
        const auto& [first, second] = std::tie(problem.matches.at(0), problem.matches.at(1));
        QCOMPARE(first.expression, "if(t <= 1, x, v)");
        QCOMPARE(first.samples->values, (std::vector{1.25, 1.5}));
        QVERIFY(first.offset == 0.25 && first.freeOffset && first.scale == -2 && !first.freeScale);
        QVERIFY(second.offset == 0 && !second.freeOffset && second.scale == 1 && second.freeScale);
        QCOMPARE(problem.free, request.free);
    }

    void aFitNamesTheOptionAtFault() {
        const Arguments::Value wrong[]{
            {"match", "x"}, {"match", "x=1"},       {"match", "x=y"}, {"time", "0"},     {"crop", "1"},
            {"scale", "0"}, {"separator", "colon"}, {"run", "0"},     {"header", "1.5"}, {"offset", "some"}};
        for (const Arguments::Value& given : wrong) {
            const QString message = messageOf([&] {
                posedFrom("t,x\n0,1\n1,2\n", {{"match", "x=2"}, given});
            });
            QVERIFY2(withFlags(message.toStdString()).starts_with("--" + given.first), qPrintable(message));
        }
    }
};

OSCILLA_SUITE(OptionsTest)
#include "options_test.moc"
