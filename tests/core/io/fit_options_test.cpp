#include "core/io/measured/fit_options.h"

#include "core/base/text.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;

namespace {

PosedFit posedFrom(const QByteArray& text, OptionValues options) {
    const QTemporaryDir folder;
    writeTo(folder.filePath("a.csv"), text);
    options.insert({"match", {"x=2"}});
    return poseFitFromOptions(folder.filePath("a.csv").toStdString(), options,
                              defaultSetup(loadModel("mass-spring-damper")));
}

QString notesOfPosed(const PosedFit& posed) {
    return QString::fromStdString(joined(posed.notes, " "));
}

} // namespace

class FitOptionsTest : public QObject {
    Q_OBJECT
private slots:
    void convertsUnitsAloud() {
        const PosedFit posed = posedFrom("Time (ms),x [cm]\n0,1\n250,2\n500,\n", {});
        QCOMPARE(posed.problem.matches[0].samples->times, (std::vector{0.0, 0.25}));
        QCOMPARE(posed.problem.matches[0].scale, 100.0);
        for (const char* note : {"from ms to seconds", "from m to cm", "1 row has no number"})
            VERIFY_CONTAINS(notesOfPosed(posed), note);
        QCOMPARE(posedFrom("t,x [cm]\n0,1\n1,2\n", {{"scale", {"-1"}}}).problem.matches[0].scale, -1.0);
    }

    void theModelStartsWhereTheDataDoes() {
        const QByteArray text = "t,x\n0.1,1\n1,2\n2,3\n3,4\n";
        QCOMPARE(posedFrom(text, {}).problem.start, 0.0);
        const PosedFit cropped = posedFrom(text, {{"crop", {"1/2:2"}}});
        QCOMPARE(cropped.problem.start, 1.0);
        QCOMPARE(cropped.problem.matches[0].samples->values, (std::vector{2.0, 3.0}));
        QCOMPARE(posedFrom(text, {{"crop", {"0.5:"}}, {"start", {"0"}}}).problem.start, 0.0);
        QCOMPARE(posedFrom("t,x\n1000,1\n1001,2\n", {}).problem.start, 1000.0);
        VERIFY_CONTAINS(messageOf([&] { posedFrom(text, {{"crop", {"5:"}}}); }), "runs from 0.1 to 3 s");
    }

    void runsThatFollowOneAnotherAreKeptApart() {
        QByteArray text;
        for (int row = 0; row < 20; ++row)
            text += (row % 10 == 0 ? "t,x\n" : "") + QByteArray::number(row % 10) + ',' +
                    QByteArray::number(row) + '\n';
        VERIFY_CONTAINS(notesOfPosed(posedFrom(text, {})), "2 runs");
        QCOMPARE(posedFrom(text, {}).problem.matches[0].samples->values.back(), 9.0);
        QCOMPARE(posedFrom(text, {{"run", {"2"}}}).problem.matches[0].samples->values.front(), 10.0);
        VERIFY_CONTAINS(messageOf([&] { posedFrom(text, {{"run", {"3"}}}); }), "no run 3");
        QCOMPARE(posedFrom("t,x\n2,7\n1,6\n0,5\n", {}).problem.matches[0].samples->values,
                 (std::vector{5.0, 6.0, 7.0}));
    }

    void wordsReadBack() {
        const FitRequest request{.matches = {{"if(t <= 1, x, v)", "2", "1", 0.25, -2, true, false},
                                             {"v", "3", "1", 0, std::nullopt, false, true}},
                                 .from = 1,
                                 .free = {"k", "c"}};
        const std::vector<std::string> words = fitOptionWords({.decimalMark = ','}, request);
        OptionValues options;
        for (std::size_t i = 0; i < words.size(); i += 2)
            options[words[i].substr(2)].push_back(words[i + 1]);
        const FitProblem problem = posedFrom("t;x;v\n0;0;0\n1;1,250;2\n2;1,500;3\n", options).problem;
        const auto& [first, second] = std::tie(problem.matches.at(0), problem.matches.at(1));
        QCOMPARE(first.expression, "if(t <= 1, x, v)");
        QCOMPARE(first.samples->values, (std::vector{1.25, 1.5}));
        QVERIFY(first.offset == 0.25 && first.freeOffset && first.scale == -2 && !first.freeScale);
        QVERIFY(second.offset == 0 && !second.freeOffset && second.scale == 1 && second.freeScale);
        QCOMPARE(problem.free, request.free);
    }

    void namesTheOptionAtFault() {
        const std::pair<const char*, const char*> wrong[]{
            {"match", "x"}, {"match", "x=1"},       {"match", "x=y"}, {"time", "0"},     {"crop", "1"},
            {"scale", "0"}, {"separator", "colon"}, {"run", "0"},     {"header", "1.5"}, {"offset", "some"}};
        for (const auto& given : wrong)
            VERIFY_CONTAINS(messageOf([&] {
                                posedFrom("t,x\n0,1\n1,2\n", {{given.first, {given.second}}});
                            }),
                            QString("--") + given.first);
    }
};

OSCILLA_SUITE(FitOptionsTest)
#include "fit_options_test.moc"
