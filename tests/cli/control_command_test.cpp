#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace oscilla::test;

class ControlCommandTest : public QObject {
    Q_OBJECT

    static ProgramResult typed(const QString& words) { return runOscilla(words.split(' ')); }
    static QJsonDocument jsonOf(const QString& words) {
        return QJsonDocument::fromJson(typed("control " + words + " --json").out.toUtf8());
    }

private slots:
    void theReportHasItsKeysAndNullForWhatIsNot() {
        const QJsonDocument servo = jsonOf("tests/data/cases/servo.toml --pid 1,0,0 --sensors y");
        QVERIFY(servo["K"].isNull() && servo["L"].isNull());
        COMPARE_NEAR(servo["margins"]["gain"].toDouble(), 3, 1e-9);
        COMPARE_NEAR(servo["margins"]["gain_omega"].toDouble(), 1.4142136, 1e-7);
        COMPARE_NEAR(servo["margins"]["phase_deg"].toDouble(), 32.613097, 1e-6);
        COMPARE_NEAR(servo["margins"]["phase_omega"].toDouble(), 0.7493683, 1e-7);
        const QJsonDocument placed = jsonOf("double-integrator --poles -2+3i,-2-3i");
        COMPARE_NEAR(placed["K"][0][0].toDouble(), 13, 1e-10);
        COMPARE_NEAR(placed["poles"][1][1].toDouble(), 3, 1e-10);
        QVERIFY(placed["margins"]["gain"].isNull());
        VERIFY_CONTAINS(typed("control double-integrator").out, "none, as the phase never");
        QCOMPARE(jsonOf("cart-pole --preset two-sensors --set loop.sample=0.3")["stability"], "unstable");
        VERIFY_CONTAINS(typed("control cart-pole --preset two-sensors --code matlab").out, "Bd = [");
    }

    void theEstimateHasColumnsOfItsOwn() {
        QVERIFY(typed("run cart-pole --sensors p --until 0.1")
                    .out.section('\n', 0, 0)
                    .endsWith(",energy_error,p_hat,theta_hat,v_hat,omega_hat"));
        QVERIFY(!typed("run cart-pole --q 1 --until 0.1").out.contains("_hat"));
        const QTemporaryDir folder;
        QCOMPARE(
            runOscilla({"run", "rotor", "--preset", "one-sensor", "-o", folder.filePath("a.json")}).status,
            0);
        VERIFY_CONTAINS(contentsOf(folder.filePath("a.json")), "theta_hat");
        const QString last =
            typed("sweep rotor --preset one-sensor --vary c=0.1:0.1:1 --measure final:x1_hat").out;
        QCOMPARE(last.trimmed().section(',', -1),
                 typed("run rotor --preset one-sensor").out.trimmed().section(',', -5, -5));
    }

    void everyChartOfTheLoopIsDrawn() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("loop.svg");
        QCOMPARE(
            runOscilla({"plot", "cart-pole", "--preset", "two-sensors", "--gain-unit", "db", "--size",
                        "1800x1200", "--chart",
                        "scene,closed-loop,loop-bode,nyquist,root-locus,loop-step,disturbance,estimate-error",
                        "-o", path})
                .error,
            "");
        for (const char* word :
             {"Estimate", "sensitivity", "dB", "Nyquist", "Root locus", "overshoot", "Step added"})
            QVERIFY2(contentsOf(path).contains(word), word);
    }

    void theRunsOtherChartsTakeALoopWithStates() {
        const QTemporaryDir folder;
        QCOMPARE(runOscilla({"plot", "mass-spring-damper", "--preset", "pid", "--chart",
                             "spectrum:v,phase,stability,tracking", "-o", folder.filePath("run.svg")})
                     .error,
                 "");
    }
};

OSCILLA_SUITE(ControlCommandTest)
#include "control_command_test.moc"
