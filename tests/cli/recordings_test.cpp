#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace oscilla::test;

namespace {

ProgramResult fitOfSwing(const QString& path, const QStringList& options) {
    return runOscilla(QStringList{"fit", "mass-spring-damper", path, "--set", "m=0.25", "--set", "k=10",
                                  "--input", "u=0", "--free", "k,c,x"} +
                      options);
}

QString casePath(const QString& name) {
    return sourcePath("tests/data/cases/" + name);
}

} // namespace

/// The synthetic recordings of tests/data/cases hold 200 samples of one swing at 50 Hz: m = 0.25 kg, k = 12
/// N/m and c = 0.08 N s/m, let go at 0.05 m, with 0.1 mm of noise.
class RecordingsTest : public QObject {
    Q_OBJECT
private slots:
    void aBareFileNameAsASignalIsToldHowToBeOne() {
        const ProgramResult result = runOscilla({"run", "building", "--input", "ground=quake.AT2"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.error, "recording(file=\"quake.AT2\")");
    }

    void givesTheCleanFilesResult_data() {
        QTest::addColumn<QString>("options");
        for (const char* name :
             {"msec.csv", "capitals.csv", "greek-mu.csv", "us-dates.csv", "nanoseconds.csv", "long-note.csv",
              "text-cells.xlsx", "ditto-marks.xlsx", "hidden-sheet.xlsx", "chart-sheet.xlsx",
              "cover-sheet.xlsx", "date-cells.xlsx", "phonetic.xlsx"})
            QTest::newRow(name) << "--match x=2";
        QTest::newRow("two-clocks.csv") << "--match x=4";
        QTest::newRow("scope-settings.csv") << "--match x=5";
        QTest::newRow("one-column.txt") << "--match x=1 --rate 50";
    }

    void givesTheCleanFilesResult() {
        QFETCH(QString, options);
        const ProgramResult result =
            fitOfSwing(casePath(QTest::currentDataTag()), (options + " --json").split(' '));
        QVERIFY2(result.status == 0, qPrintable(result.error));
        const QJsonDocument fit = QJsonDocument::fromJson(result.out.toUtf8());
        COMPARE_NEAR(fit["values"]["k"].toDouble(), 12, 0.003);
        COMPARE_NEAR(fit["values"]["c"].toDouble(), 0.08, 0.0005);
        COMPARE_NEAR(fit["values"]["x"].toDouble(), 0.05, 0.0001);
        QCOMPARE(fit["samples"].toInt(), 200);
        QCOMPARE(fit["warnings"].toArray().size(), 0);
        COMPARE_NEAR(fit["time"][0]["rate"].toDouble(), 50, 1e-5);
        COMPARE_NEAR(fit["time"][0]["to"].toDouble() - fit["time"][0]["from"].toDouble(), 3.98, 1e-6);
        QCOMPARE(fit["time"][0]["skipped_rows"].toInt(-1), 0);
    }

    void kilohertzDataFitsFromSlowSliders() {
        const ProgramResult result =
            runOscilla({"fit", "mass-spring-damper", casePath("kilohertz.csv"), "--input", "u=0", "--match",
                        "x=x", "--free", "k,c,x,v", "--json"});
        const QJsonDocument fit = QJsonDocument::fromJson(result.out.toUtf8());
        COMPARE_NEAR(fit["values"]["k"].toDouble(), 2.504e9, 1e6);
        COMPARE_NEAR(fit["values"]["c"].toDouble(), 4000, 20);
        QCOMPARE(result.error, "");
    }

    void statesItsTime() {
        VERIFY_CONTAINS(fitOfSwing(casePath("msec.csv"), {"--match", "x=2"}).out,
                        "Time is 'Time (msec)', in msec: 50 samples a second, from 0 to 3.98 s.\n");
    }

    void asksForWhatTheFileDoesNotSay() {
        const ProgramResult timeless = fitOfSwing(casePath("one-column.txt"), {"--match", "x=1"});
        QCOMPARE(timeless.status, 2);
        VERIFY_CONTAINS(timeless.error, "--rate");

        const QTemporaryDir folder;
        const QString path = folder.filePath("a.csv");
        writeTo(path, contentsOf(casePath("msec.csv")).replace("msec", "jiffy").replace("(in)", "(px)"));
        const ProgramResult unknown = fitOfSwing(path, {"--match", "x=2"});
        QCOMPARE(unknown.status, 2);
        VERIFY_CONTAINS(unknown.error, "'jiffy'");
        const ProgramResult told = fitOfSwing(path, {"--match", "x=2", "--time-unit", "ms"});
        VERIFY_CONTAINS(told.error, "'px' of 'Position (px)' is not understood");
        COMPARE_NEAR(told.out.section(' ', 2, 2).toDouble(), 12, 0.003);
        QVERIFY(told.out.section('\n', 2, 2).endsWith(" px"));
    }

    void aPastedNoBreakSpaceIsASpace() {
        const QStringList typed{
            "run",       "pendulum", "--until",   "0.1",     "--integrator",
            "rk4, heun", "--set",    "l = 1 + 1", "--input", "u = sine(amplitude = 1, frequency = 2)"};
        const ProgramResult plain = runOscilla(typed);
        QCOMPARE(plain.status, 0);
        QCOMPARE(runOscilla(QStringList(typed).replaceInStrings(" ", "\u00a0")).out, plain.out);
        QCOMPARE(runOscilla({typed.join(' ').replace(" ", "\u00a0")}).out, plain.out);
    }
};

OSCILLA_SUITE(RecordingsTest)
#include "recordings_test.moc"
