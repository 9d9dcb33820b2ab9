#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace oscilla::test;

class CompareTest : public QObject {
    Q_OBJECT
private slots:
    void jsonHasTheScoresAndTheModes() {
        const ProgramResult result =
            runOscilla({"compare", "three-springs", "--integrator", "rk4,verlet", "--json"});
        QCOMPARE(result.status, 0);
        const QJsonValue lanes = QJsonDocument::fromJson(result.out.toUtf8())["integrators"];
        QCOMPARE(lanes[1]["id"].toString(), "verlet");
        QCOMPARE(lanes[0]["evaluations"].toInt(), 1800);
        QVERIFY(lanes[0]["seconds"].isDouble() &&
                lanes[0]["state_error"].toDouble() < lanes[1]["state_error"].toDouble());
        COMPARE_NEAR(lanes[0]["energy_error"].toDouble(), 8.878156672486e-4, 1e-12);
        COMPARE_NEAR(lanes[0]["modes"][1]["numerical_damping_ratio"].toDouble(), 5.0169671e-6, 1e-13);
        COMPARE_NEAR(lanes[1]["modes"][0]["frequency_error"].toDouble(), 0.0004635426253, 1e-13);
    }

    void tableOutlivesALaneThatBlowsUp() {
        const ProgramResult result = runOscilla(
            {"compare", "three-springs", "--integrator", "euler,gauss4", "--dt", "1", "--until", "1000"});
        QCOMPARE(result.status, 3);
        VERIFY_CONTAINS(result.out, "euler (stopped)");
        VERIFY_CONTAINS(result.out, "too long for Euler");
        VERIFY_CONTAINS(result.error, "Euler stopped at t");
    }

    void unavailableMethodIsBadInput() {
        const ProgramResult result = runOscilla({"compare", "rotor", "--integrator", "rk4,exact"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.error, "not linear");
    }

    void adaptiveMethodsFindAPulseInAModelFile() {
        const QTemporaryDir folder;
        const QString model = folder.filePath("pulse.toml");
        writeTo(model, "[states]\nx = 0\nv = 0\n[equations]\nx = 'v'\nv = '-x + 100*pulse(5, 0.01)'\n");
        for (const char* id : {"dopri5", "dop853", "radau5"}) {
            const ProgramResult result = runOscilla({"run", model, "--integrator", id, "--dt", "10",
                                                     "--until", "10", "--rtol", "1e-12", "--atol", "1e-14"});
            COMPARE_NEAR(result.out.trimmed().split('\n').last().split(',').value(1).toDouble(),
                         -0.960326591779902, 1e-11);
        }
    }

    void plotDrawsEveryIntegratorChart() {
        const QTemporaryDir folder;
        const QString figure = folder.filePath("lab.svg");
        const ProgramResult result = runOscilla(
            {"plot", "three-springs", "--integrator", "rk4,verlet", "-o", figure, "--chart",
             "numerical-damping,frequency-error:log,stability,spectral-radius,convergence,work-precision"});
        QCOMPARE(result.status, 0);
        for (const char* text : {"Numerical damping", "Frequency error", "Stability regions",
                                 "stable to 2.83", "order 4.0", "Work and precision"})
            QVERIFY2(contentsOf(figure).contains(text), text);
        QCOMPARE(runOscilla({"plot", "rotor", "--chart", "stability:log", "-o", figure}).status, 2);
    }
};

OSCILLA_SUITE(CompareTest)
#include "compare_test.moc"
