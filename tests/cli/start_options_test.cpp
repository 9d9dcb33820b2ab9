#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace oscilla::test;

class StartOptionsTest : public QObject {
    Q_OBJECT

    static ProgramResult typed(const QString& words) { return runOscilla(words.split(' ')); }
    static QStringList linesOf(const QString& words) {
        return typed(words).out.split('\n', Qt::SkipEmptyParts);
    }

private slots:
    void eachStartOfAGridHasTheRowsOfARunFromThere() {
        const QString run = "run pendulum --until 2 --every 1000 ";
        const QStringList lines = linesOf(run + "--starts theta=0:pi/2:3 --starts omega=-1:1:2");
        QCOMPARE(lines.size(), 13);
        QCOMPARE(lines[0], "start," + linesOf(run.trimmed())[0]);
        QVERIFY(lines[1].startsWith("1,0,0,-1,"));
        QCOMPARE(lines[8], "4," + linesOf(run + "--set theta=pi/4 --set omega=1")[2]);
    }

    void twinsAreSavedAndExportedInColumns() {
        const QTemporaryDir folder;
        const QString run = "run double-pendulum --twins 3:0.25 --integrator rk4,heun --until 0.005";
        const QStringList lines = linesOf(run);
        QVERIFY(lines[0].startsWith("start,integrator,t,theta1,") &&
                lines[11].startsWith("3,heun,0,1.9,2.2,"));
        QCOMPARE(typed(run + " -o " + folder.filePath("twins.oscilla")).status, 0);
        QCOMPARE(linesOf("run " + folder.filePath("twins.oscilla")), lines);
        QCOMPARE(typed(run + " -o " + folder.filePath("twins.json")).status, 0);
        const QJsonValue columns =
            QJsonDocument::fromJson(contentsOf(folder.filePath("twins.json")))["columns"];
        QVERIFY(columns["start"][10] == 3 && columns["integrator"][10] == "heun" &&
                columns["theta1"][10] == 1.9);
    }

    void figuresAndFilmsShowThem() {
        const QTemporaryDir folder;
        QCOMPARE(typed("plot pendulum --preset area -o " + folder.filePath("area.svg")).status, 0);
        VERIFY_CONTAINS(contentsOf(folder.filePath("area.svg")), "×1.00");
        QCOMPARE(
            typed("plot duffing --starts x=0:1:3 --chart series:x -o " + folder.filePath("x.csv")).status, 0);
        VERIFY_CONTAINS(contentsOf(folder.filePath("x.csv")), "x, start 3");
        QCOMPARE(typed("animate lorenz --twins 20:1 --until 0.2 --fps 5 --size 400x300 --chart phase-3d -o " +
                       folder.filePath("film.png"))
                     .status,
                 0);
        QVERIFY(contentsOf(folder.filePath("film-0001.png")) != contentsOf(folder.filePath("film-0002.png")));
    }

    void faultsNameTheOptionOrTheStart() {
        const ProgramResult unknown = typed("run pendulum --starts thetta=0:1:3");
        QCOMPARE(unknown.status, 2);
        VERIFY_CONTAINS(unknown.error, "--starts: the model has no state 'thetta'. Did you mean 'theta'?");
        VERIFY_CONTAINS(typed("run pendulum --twins 5").error, "--twins: '5' is not of the form N:SPREAD");
        VERIFY_CONTAINS(typed("plot pendulum --chart phase:+x=2..1 -o unused.svg").error, "lower number");
        VERIFY_CONTAINS(typed("run pendulum --twins 3:1e-30 --until 0.01").error, "never part");
        const ProgramResult failed = typed("run van-der-pol --starts x=1:1000:2 --until 1");
        QCOMPARE(failed.status, 3);
        VERIFY_CONTAINS(failed.error, "RK4 from start 2 stopped");
    }
};

OSCILLA_SUITE(StartOptionsTest)
#include "start_options_test.moc"
