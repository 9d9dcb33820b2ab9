#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

using namespace oscilla::test;

class RunTest : public QObject {
    Q_OBJECT
private slots:
    void writesTheDocumentedColumns() {
        const ProgramResult result = runOscilla({"run", "three-springs", "--dt", "1/10", "--until=0.3"});
        QCOMPARE(result.status, 0);
        const QStringList lines = result.out.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 5);
        QCOMPARE(lines[0], "t,d1,d2,v1,v2,x1,x2,energy,work,energy_error");
        QVERIFY(lines[1].startsWith("0,-3,0,0,0,") && lines[1].endsWith(",135,0,0"));
        QVERIFY(lines[4].startsWith("0.3,"));
    }

    void severalIntegratorsFollowOneAnother() {
        const ProgramResult result =
            runOscilla({"run", "mass-spring-damper", "--integrator", "euler,dopri5", "--rtol", "1e-10",
                        "--dt", "0.05", "--until", "10", "--every", "1000"});
        const QStringList lines = result.out.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 5);
        QVERIFY(lines[0].startsWith("integrator,t,x,v,u,") && lines[4].startsWith("dopri5,10,"));
        COMPARE_NEAR(lines[2].section(',', 2, 2).toDouble(), 0.4838195793706363, 1e-14);
        COMPARE_NEAR(lines[4].section(',', 2, 2).toDouble(), 0.48393584008, 1e-9);
    }

    void writesEventsAndForces() {
        const QTemporaryDir folder;
        const QString ball = sourcePath("tests/data/cases/ball.toml");
        const ProgramResult result = runOscilla({"run", ball, "--events", folder.filePath("events.csv")});
        QCOMPARE(result.error, "");
        QVERIFY(result.out.startsWith("t,y,v,energy,work,energy_error,floor_force\n"));
        QVERIFY(result.out.endsWith(",9.8\n"));
        const QStringList events =
            QString::fromUtf8(contentsOf(folder.filePath("events.csv"))).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(events[0], "t,event,y,v");
        QVERIFY(events[1].startsWith("0.565175743") && events[1].contains(",floor:impact,0,2.269"));
        QVERIFY(events.last().startsWith("1.491445598") && events.last().endsWith(",floor:rest,0,0"));

        const ProgramResult inside = runOscilla({"run", ball, "--set", "y=-1"});
        QCOMPARE(inside.status, 2);
        VERIFY_CONTAINS(inside.error, "ball.toml:3:");
        QCOMPARE(runOscilla({"run", ball, "--events", "-"}).status, 2);
        VERIFY_CONTAINS(runOscilla({"script", ball, "-o", folder.filePath("ball.py")}).error,
                        "can't express 'floor'");
        VERIFY_CONTAINS(runOscilla({"derive", ball}).out, "floor_force");
        VERIFY_CONTAINS(runOscilla({"compare", ball}).out, "cuts");
        VERIFY_CONTAINS(runOscilla({"run", sourcePath("tests/data/cases/rod.toml"), "--set", "x=2"}).error,
                        "moved onto them: x = 1");
    }

    void listsModelsAndIntegrators() {
        const QJsonDocument json = QJsonDocument::fromJson(runOscilla({"list", "--json"}).out.toUtf8());
        QCOMPARE(json["models"][0]["id"].toString(), "rotor");
        QCOMPARE(json["integrators"].toArray().size(), 31);
        QCOMPARE(json["integrators"][0]["order"].toInt(), 1);
        VERIFY_CONTAINS(runOscilla({"list"}).out, "numerical-damping");
    }

    void explainsItself() {
        VERIFY_CONTAINS(runOscilla({"--version"}).out, "Oscilla 0.");
        VERIFY_CONTAINS(runOscilla({"--help"}).out, "Examples:");
        VERIFY_CONTAINS(runOscilla({"run", "--help"}).out, "--integrator");
    }

    void badInputExitsWithTwo_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* words, const char* message) {
            QTest::newRow(words) << words << message;
        };
        row("rnu rotor", "Did you mean 'run'?");
        row("run", "MODEL is missing");
        row("run rotr", "rotor");
        row("run rotor --set m1=0", "--set: m1 must be above 0");
        row("run rotor --set m1", "NAME=VALUE");
        row("run rotor --dt 0", "--dt: it must be above 0");
        row("run rotor --dt", "--dt: H is missing");
        row("run rotor --dt 1e-300", "limit");
        row("run rotor --every 1.5", "whole number");
        row("run rotor --untl 3", "Did you mean '--until'?");
        row("run rotor --integrator rk5", "Did you mean");
        row("run rotor --integrator exact", "can't run this model");
        row("run rotor --input u1=step(t-5)", "step(5)");
        row("run rotor --preset self-exited", "self-excited");
        row("run rotor -o out.xyz", "out.xyz");
        row("run rotor -o no/such/folder.csv", "can't be written");
        row("rotor", "no display");
    }

    void badInputExitsWithTwo() {
        QFETCH(QString, words);
        QFETCH(QString, message);
        const ProgramResult result = runOscilla(words.split(' '));
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.error, message);
        QCOMPARE(result.out, "");
    }

    void aBlowUpExitsWithThreeAndKeepsItsFiniteRows() {
        const ProgramResult result =
            runOscilla({"run", "three-springs", "--integrator", "euler", "--dt", "1", "--until", "1000"});
        QCOMPARE(result.status, 3);
        VERIFY_CONTAINS(result.error, "stopped at t = ");
        VERIFY_CONTAINS(result.error, "too long");
        QVERIFY(result.out.count('\n') > 100 && !result.out.contains("inf") && !result.out.contains("nan"));
    }

    void aSavedExperimentRunsLikeItsOptions() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mon expérience.oscilla");
        const QStringList words{"run", "cart-pole", "--set",   "M=1/3",   "--until",
                                "1",   "--q",       "1,1,0,0", "--limit", "2"};
        QCOMPARE(runOscilla(words + QStringList{"-o", path}).status, 0);
        const ProgramResult replayed = runOscilla({"run", path});
        QCOMPARE(replayed.status, 0);
        QCOMPARE(replayed.out, runOscilla(words).out);
    }
};

OSCILLA_SUITE(RunTest)
#include "run_test.moc"
