#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace oscilla::test;

class LinearCommandsTest : public QObject {
    Q_OBJECT

    static ProgramResult typed(const QString& words) { return runOscilla(words.split(' ')); }
    static QJsonDocument jsonOf(const QString& words) {
        return QJsonDocument::fromJson(typed(words).out.toUtf8());
    }
    static QStringList lastRowOf(const QString& words) {
        return typed(words).out.trimmed().section('\n', -1).split(',');
    }

private slots:
    void analyzeWritesTheDocumentedKeys() {
        const QJsonDocument json = jsonOf("analyze quadrotor --json");
        QCOMPARE(json["inputs"], QJsonArray({"T", "tau_phi", "tau_theta", "tau_psi"}));
        QCOMPARE(json["states"].toArray().size(), 12);
        QCOMPARE(json["outputs"].toArray().size(), 4);
        QCOMPARE(json["point"]["T"], 9.81);
        QCOMPARE(json["equilibrium"], true);
        QCOMPARE(json["A"][6][4], 9.81);
        QCOMPARE(json["B"][11], QJsonArray({0, 0, 0, 50}));
        QCOMPARE(json["C"][3][5], 1);
        QCOMPARE(json["D"][0], QJsonArray({0, 0, 0, 0}));
        QCOMPARE(json["eigenvalues"][0], QJsonArray({-0.1, 0}));
        QCOMPARE(json["stability"], "marginal");
        QCOMPARE(json["controllable_states"], 12);
        QCOMPARE(json["observable_states"], 12);
        QCOMPARE(json["linearity"], "nonlinear");
        QCOMPARE(json["control_affine"], true);
        QCOMPARE(json["time_invariant"], true);
        QCOMPARE(json["degrees_of_freedom"], 6);
        QCOMPARE(json["actuation"], "under");
    }

    void analyzeSaysWhatHoldsAPose() {
        const ProgramResult result = typed("analyze pendulum --at theta=pi/3");
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.error, "no equilibrium");
        VERIFY_CONTAINS(result.out, "-4.905");
        VERIFY_CONTAINS(result.out, "u=8.4957092");
    }

    void bodeWritesTheFrequenciesAskedFor() {
        QVERIFY(typed("bode rotor").out.startsWith("omega,gain,phase_deg\n"));
        const QStringList row = lastRowOf("bode rotor --from u1 --to x2 --omega 1,9/4");
        COMPARE_NEAR(row[1].toDouble(), 7.47502828, 5e-9);
        COMPARE_NEAR(row[2].toDouble(), -223.0429, 5e-5);
    }

    void lqrWritesItsGain() {
        const QJsonDocument json = jsonOf("lqr cart-pole --q 1,1,0,0 --r 1 --json");
        COMPARE_NEAR(json["K"][0][1].toDouble(), 18.6854, 5e-5);
        QCOMPARE(json["S"].toArray().size(), 4);
        QVERIFY(json["poles"][3][0].toDouble() < 0);
    }

    void runClosesTheLoop() {
        for (const QString method : {"rk4", "implicit-midpoint", "verlet", "dopri5"}) {
            const QStringList row =
                lastRowOf("run cart-pole --q 1,1,0,0 --at p=0.5 --limit 3 --until 20 --integrator " + method);
            COMPARE_NEAR(row[1].toDouble(), 0.5, 1e-5);
            COMPARE_NEAR(row[2].toDouble(), 0, 1e-5);
        }
        QCOMPARE(lastRowOf("run pendulum --q 1 --at theta=pi --limit u=0.5 --until 0.01")[3], "0.5");
    }

    void plotDrawsEveryAnalysisChart() {
        const QTemporaryDir folder;
        const ProgramResult result =
            typed("plot pendulum --until 5 --chart "
                  "poles,bode,step,impulse,modes,modal-energy,spectrum,phase-plane,closed-loop -o " +
                  folder.filePath("all.svg"));
        QVERIFY2(result.status == 0, qPrintable(result.error));
        for (const char* word :
             {"Imaginary", "overshoot", "Impulse", "shapes", "Spectrum", "stable", "closed loop"})
            QVERIFY2(contentsOf(folder.filePath("all.svg")).contains(word), word);
    }

    void everyCommandTakesTheController() {
        // Closed, the cart-pole settles at its set point; open, it falls.
        const QStringList row =
            lastRowOf("sweep cart-pole --q 1 --at p=0.5 --vary m=0.2:0.21:2 --measure final:p");
        COMPARE_NEAR(row[1].toDouble(), 0.5, 1e-6);
        VERIFY_CONTAINS(typed("script cart-pole --q 1,1,0,0").out, "18.6853");
        const QTemporaryDir folder;
        // With Q = diag(4, 0) the double integrator has s² + 2s + 2.
        const QString poles = folder.filePath("poles.csv");
        QCOMPARE(
            runOscilla({"plot", "double-integrator", "--q", "4,0", "--chart", "closed-loop", "-o", poles})
                .status,
            0);
        QFile table(poles);
        QVERIFY(table.open(QIODevice::ReadOnly));
        const QStringList cells = QString(table.readAll()).trimmed().section('\n', -1).split(',');
        COMPARE_NEAR(std::abs(cells.back().toDouble()), 1, 1e-12);

        const QString saved = folder.filePath("held.oscilla");
        QCOMPARE(runOscilla({"run", "cart-pole", "--q", "1", "-o", saved}).status, 0);
        const QString moved = runOscilla({"run", saved, "--at", "p=1"}).out.trimmed().section('\n', -1);
        COMPARE_NEAR(moved.section(',', 1, 1).toDouble(), 1, 1e-6);
        QCOMPARE(
            runOscilla({"plot", "cart-pole", "--q", "1", "--at", "p=1", "--chart", "positions", "-o", poles})
                .error,
            "");
        VERIFY_CONTAINS(typed("bode cart-pole --q 1 --omega 1").error, "open loop");
    }

    void aModelWithoutEquilibriumIsStillClassified() {
        const QTemporaryDir folder;
        QFile model(folder.filePath("restless.toml"));
        QVERIFY(model.open(QIODevice::WriteOnly));
        model.write("[states]\nx = 1\n[equations]\nx = '1 + x^2'\n");
        model.close();
        const ProgramResult result = runOscilla({"analyze", model.fileName()});
        QCOMPARE(result.status, 3);
        VERIFY_CONTAINS(result.out, "Nonlinear");
        VERIFY_CONTAINS(result.error, "no equilibrium");
    }

    void refusalsHaveTheirStatus_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("analyze pendulum --at thta=1") << 2 << "Did you mean 'theta'?";
        QTest::newRow("analyze pendulum --at theta") << 2 << "NAME=VALUE";
        QTest::newRow("analyze chain --set N=500") << 2 << "up to 400 states";
        QTest::newRow("bode three-springs") << 2 << "no inputs";
        QTest::newRow("bode rotor --to x3") << 2 << "--to";
        QTest::newRow("bode rotor --omega -1") << 2 << "negative";
        QTest::newRow("lqr cart-pole --q 1,1") << 2 << "must be 4";
        QTest::newRow("lqr cart-pole --r 0") << 2 << "positive";
        QTest::newRow("lqr cart-pole --q 0,1,0,0") << 3 << "can't see";
        QTest::newRow("lqr cart-pole --at theta=0.3") << 3 << "no equilibrium";
        QTest::newRow("run cart-pole --limit 3") << 2 << "no controller";
        QTest::newRow("run cart-pole --at p=1") << 2 << "no controller";
        QTest::newRow("compare cart-pole --q 0,1,0,0") << 3 << "can't see";
        QTest::newRow("control cart-pole --sensors theta") << 3 << "the mode at 0 can't be seen";
        QTest::newRow("control mobile-robot --poles -1,-2,-3") << 3 << "the mode at 0 can't be moved";
        QTest::newRow("control cart-pole --poles -1,-2,-3,-4+i")
            << 2 << "--poles: the pole -4+1i has no partner";
        QTest::newRow("control cart-pole --gain 1,2") << 2 << "must be 4";
        QTest::newRow("run cart-pole --q 1 --delay 0.1") << 2 << "needs a --sample";
        QTest::newRow("run cart-pole --q 1 --sensors thta") << 2 << "Did you mean 'theta'?";
        QTest::newRow("run cart-pole --set loop.kp=1") << 2 << "there is none";
        QTest::newRow("sweep cart-pole --vary m=1:2:2 --measure closed-stability")
            << 2 << "needs a controller";
        QTest::newRow("sweep cart-pole --sample 0.1 --vary m=1:2:2 --measure lyapunov") << 2 << "sampled";
        QTest::newRow("control three-springs") << 2 << "no inputs";
    }

    void refusalsHaveTheirStatus() {
        QFETCH(int, status);
        QFETCH(QString, message);
        const ProgramResult result = typed(QTest::currentDataTag());
        QCOMPARE(result.status, status);
        VERIFY_CONTAINS(result.error, message);
        QCOMPARE(result.out, "");
    }
};

OSCILLA_SUITE(LinearCommandsTest)
#include "linear_commands_test.moc"
