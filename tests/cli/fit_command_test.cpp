#include "tests/support/python.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <cmath>

using namespace oscilla::test;

namespace {

QString recordingPath(const QString& name) {
    return sourcePath("tests/data/measured/" + name);
}

ProgramResult runFitOf(const QString& name, const QStringList& options) {
    return runOscilla(
        QStringList{"fit", "mass-spring-damper", recordingPath(name), "--set", "m=0.25", "--input", "u=0"} +
        options);
}

QJsonDocument fitJson(const QString& name, const QStringList& options) {
    return QJsonDocument::fromJson(runFitOf(name, options + QStringList{"--json"}).out.toUtf8());
}

constexpr const char* curveFitScript = R"(
import json, sys, numpy as np, scipy.optimize
t, x = np.loadtxt(sys.argv[1], skiprows=2, usecols=(0, 1)).T
def swing(t, k, c, x0):
    decay = c / 0.5
    omega = np.sqrt(k / 0.25 - decay**2)
    return x0 * np.exp(-decay * t) * (np.cos(omega * t) + decay / omega * np.sin(omega * t))
values, covariance = scipy.optimize.curve_fit(swing, t, x, [12, 0.08, 0.05], xtol=1e-14, ftol=1e-14)
print(json.dumps([list(values), list(np.sqrt(np.diag(covariance)))]))
)";

} // namespace

class FitCommandTest : public QObject {
    Q_OBJECT
private slots:
    void aCountOfFramesIsNoTime() {
        const QTemporaryDir folder;
        QString text = "frame,t,x\n";
        for (int i = 0; i < 100; ++i)
            text += QString("%1,%2,%3\n").arg(i).arg(0.05 * i).arg(std::cos(0.15 * i), 0, 'f', 8);
        writeTo(folder.filePath("frames.csv"), text.toUtf8());
        const ProgramResult result =
            runOscilla({"fit", "mass-spring-damper", folder.filePath("frames.csv"), "--input", "u=0",
                        "--match", "x=x", "--free", "k,c,x", "--json"});
        COMPARE_NEAR(QJsonDocument::fromJson(result.out.toUtf8())["values"]["k"].toDouble(), 9, 1e-6);
        VERIFY_CONTAINS(result.error, "'t' is taken as the time, and not 'frame'");
        VERIFY_CONTAINS(runOscilla({"run", folder.filePath("frames.csv")}).error, "is a recording");
    }

    void plotShowsTheFitInEveryPanelAndSparesTheRecording() {
        const QTemporaryDir folder;
        const QString data = folder.filePath("mine.csv");
        const QByteArray recording = contentsOf(recordingPath("vernier.csv"));
        writeTo(data, recording);
        const QStringList plot{"plot",    "mass-spring-damper",
                               "--chart", "phase,data",
                               "--data",  data,
                               "--match", "x=2",
                               "--set",   "m=0.25",
                               "--input", "u=0",
                               "--free",  "k,c,x",
                               "-o"};
        QCOMPARE(runOscilla(plot + QStringList{folder.filePath("./mine.csv")}).status, 2);
        QCOMPARE(contentsOf(data), recording);

        QCOMPARE(runOscilla(plot + QStringList{folder.filePath("numbers.csv")}).status, 0);
        const QStringList rows = QString(contentsOf(folder.filePath("numbers.csv"))).split('\n');
        QCOMPARE(rows.at(0).section(',', 1, 1), "Phase portrait: v (m/s)");
        COMPARE_NEAR(rows.at(1).section(',', 0, 0).toDouble(), 0.05, 0.001);
    }

    void eachRecordingGivesItsKnownValues_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<double>("start");
        QTest::newRow("Tracker") << "tracker-tabs.txt" << QStringList{"--match", "x=x"} << 0.05;
        QTest::newRow("two tracks") << "tracker-two-tracks.txt" << QStringList{"--match", "x=x"} << 0.05;
        QTest::newRow("phyphox") << "phyphox.csv" << QStringList{"--match", "der(v)=3"} << 0.05;
        QTest::newRow("Vernier") << "vernier.csv" << QStringList{"--match", "x=Position"} << 0.05;
        QTest::newRow("PASCO") << "pasco.csv" << QStringList{"--match", "x=2"} << 0.05;
        QTest::newRow("PASCO, run 2") << "pasco.csv" << QStringList{"--match", "x=4", "--time", "3"} << 0.03;
    }

    void eachRecordingGivesItsKnownValues() {
        QFETCH(QString, name);
        QFETCH(QStringList, options);
        QFETCH(double, start);
        const QJsonDocument fit = fitJson(name, options + QStringList{"--free", "k,c,x"});
        COMPARE_NEAR(fit["values"]["k"].toDouble(), 12, 0.005 * 12);
        COMPARE_NEAR(fit["values"]["c"].toDouble(), 0.08, 0.05 * 0.08);
        COMPARE_NEAR(fit["values"]["x"].toDouble(), start, 5e-4);
        QCOMPARE(fit["warnings"].toArray().size(), 0);
    }

    void agreesWithScipy() {
        const ProgramResult scipy = runPython({"-c", curveFitScript, recordingPath("tracker-tabs.txt")});
        QVERIFY2(scipy.status == 0, qPrintable(scipy.error));
        const QJsonDocument expected = QJsonDocument::fromJson(scipy.out.toUtf8());
        const QJsonDocument fit = fitJson("tracker-tabs.txt", {"--match", "x=x", "--free", "k,c,x"});
        for (int i = 0; const char* name : {"k", "c", "x"}) {
            const double error = expected[1][i].toDouble();
            COMPARE_NEAR(fit["values"][name].toDouble(), expected[0][i++].toDouble(), 1e-3 * error);
            COMPARE_NEAR(fit["errors"][name].toDouble(), error, 1e-4 * error);
        }
    }

    void saysThatOnlyRatiosCanBeFound() {
        const ProgramResult result = runFitOf("vernier.csv", {"--match", "x=2", "--free", "m,k,c,x"});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.error, "only their ratios");
        VERIFY_CONTAINS(result.out, "m = 0.25 kg (not determined)");
    }

    void aFitThatFailsNamesTheForceThatTheRecordingLacks() {
        const ProgramResult result =
            runOscilla({"fit", "mass-spring-damper", recordingPath("tracker-tabs.txt"), "--set", "m=0.25",
                        "--match", "x=x", "--free", "c,k,x,v"});
        QCOMPARE(result.status, 3);
        VERIFY_CONTAINS(result.error, "u = 1 drives the model; set it to 0 (--input u=0)");
    }

    void badInputHasStatus2() {
        const ProgramResult result = runFitOf("vernier.csv", {"--match", "x=Speed", "--free", "k"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.error, "has no column 'Speed'");
    }

    void aLaterRunTakesItsOwnTime() {
        const QTemporaryDir folder;
        QByteArray rows = "t (s),x (m),t2 (s),x2 (m)\n";
        for (int i = 0; i < 40; ++i)
            rows += QString("%1,%2,%3,%4\n")
                        .arg(i / 10.0)
                        .arg(std::cos(i / 10.0))
                        .arg(i / 5.0)
                        .arg(std::cos(i / 5.0))
                        .toUtf8();
        writeTo(folder.filePath("runs.csv"), rows);
        const QStringList command{
            "fit", "mass-spring-damper", folder.filePath("runs.csv"), "--input", "u=0", "--free", "k,c,x"};
        const ProgramResult later = runOscilla(command + QStringList{"--match", "x=4", "--json"});
        VERIFY_CONTAINS(later.error, "'t2 (s)' is taken as the time");
        COMPARE_NEAR(QJsonDocument::fromJson(later.out.toUtf8())["values"]["k"].toDouble(), 1, 1e-5);
        QCOMPARE(runOscilla(command + QStringList{"--match", "x=2"}).error, "");
    }

    void plotsDataFitAndResiduals() {
        const QTemporaryDir folder;
        const ProgramResult result =
            runOscilla({"plot", "mass-spring-damper", "--chart", "data", "--data", recordingPath("pasco.csv"),
                        "--set", "m=0.25", "--input", "u=0", "--match", "x=2", "--free", "k,c,x", "--caption",
                        "-o", folder.filePath("a.svg")});
        QVERIFY2(result.status == 0, qPrintable(result.error));
        for (const char* text : {"Residuals", "Position", "±", "squares"})
            VERIFY_CONTAINS(QString::fromUtf8(contentsOf(folder.filePath("a.svg"))), text);
    }
};

OSCILLA_SUITE(FitCommandTest)
#include "fit_command_test.moc"
