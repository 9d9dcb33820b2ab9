#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace oscilla::test;

class ContinueCommandTest : public QObject {
    Q_OBJECT

    static ProgramResult oscilla(const QString& words) { return runOscilla(words.split(' ')); }

private slots:
    void jsonHasTheSpecialPointsAndTheBranches() {
        const ProgramResult result = oscilla("continue rotor --vary J=0.05:3 --json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.error, "");
        const QJsonDocument document = QJsonDocument::fromJson(result.out.toUtf8());
        QCOMPARE(document["special"].toArray().size(), 2);
        const QJsonValue hopf = document["special"][1];
        QCOMPARE(hopf["kind"].toString(), "hopf");
        QCOMPARE(hopf["criticality"].toString(), "supercritical");
        COMPARE_NEAR(hopf["value"].toDouble(), 2.1827768100, 1e-9);
        COMPARE_NEAR(hopf["omega"].toDouble(), 1.8883751, 1e-7);
        QCOMPARE(hopf["state"]["theta"].toDouble(NAN), 0);
        const QJsonValue cycle = document["branches"][1];
        QCOMPARE(cycle["kind"].toString(), "orbit");
        QCOMPARE(cycle["ends"][0]["kind"].toString(), "hopf");
        QCOMPARE(cycle["points"][9]["multipliers"].toArray().size(), 5);
    }

    void theTableHasTheColumnsThatItsBranchesNeed() {
        const ProgramResult rest = oscilla("continue pendulum --vary u=0:15");
        QVERIFY(rest.out.startsWith("branch,u,stable,theta,omega\n1,0,1,0,0\n"));
        VERIFY_CONTAINS(rest.error, "Fold at u = 9.81.");
        QVERIFY(oscilla("continue duffing --preset jump --orbit --vary omega=0.5:2")
                    .out.startsWith("branch,omega,stable,period,min:x,max:x,min:v,max:v\n1,0.5,1,12.566"));
        const QString both = oscilla("continue rotor --vary J=0.05:0.2").out;
        QVERIFY(both.startsWith("branch,J,stable,x1,x2,v1,v2,theta,period,min:x1,max:x1,"));
        VERIFY_CONTAINS(both, "\n2,0.2,1,");
        QVERIFY(!oscilla("continue rotor --vary J=0.05:0.2 --depth 0").out.contains("period"));
    }

    // Under u = -kp x - ki ∫x the poles obey s³ + 0.5 s² + (2 + kp) s + ki = 0.
    void aClosedLoopLosesStabilityWhereRouthSays() {
        const ProgramResult result = oscilla("continue mass-spring-damper --set m=1 --set c=0.5 --set k=2 "
                                             "--pid 4,1,0 --vary loop.ki=1:9 --json");
        const QJsonValue hopf = QJsonDocument::fromJson(result.out.toUtf8())["special"][0];
        COMPARE_NEAR(hopf["value"].toDouble(), 3, 1e-10);
        COMPARE_NEAR(hopf["omega"].toDouble(), std::sqrt(6.0), 1e-10);
    }

    void badInputNamesItsOption() {
        for (const auto& [words, status, part] : std::initializer_list<std::tuple<QString, int, QString>>{
                 {"rotor", 2, "--vary: nothing is varied"},
                 {"rotor --vary J=1", 2, "NAME=FROM:TO"},
                 {"rotor --vary J=1:2 --vary c=0:1", 2, "one value at a time"},
                 {"rotor --vary J=1:2 --depth -1", 2, "--depth"},
                 {"rotor --vary J=1:2 -o a.png", 2, "--chart branches"},
                 {"rotor --vary J=1:2 --q 1 --sample 0.1", 2, "a sampled controller"},
                 {"bouncing-ball --vary g=1:2", 2, "the contact 'table'"},
                 {"pendulum --vary u=15:0", 3, "no equilibrium at u = 15"}}) {
            const ProgramResult result = oscilla("continue " + words);
            VERIFY_CONTAINS(result.error, part);
            QCOMPARE(result.status, status);
            QCOMPARE(result.out, "");
        }
    }

    void aFigureHasTheBranchesOverTheSweep() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("jump.svg");
        for (const QString chart : {"branches", "branches:alone"}) {
            QCOMPARE(
                oscilla("plot duffing --preset jump --vary omega=0.8:1.8:21 --chart " + chart + " -o " + path)
                    .status,
                0);
            const QString figure = contentsOf(path);
            for (const char* text : {"Unstable orbit", "Backbone", "Fold at 1.333", "Fold at 1.194"})
                VERIFY_CONTAINS(figure, text);
            QCOMPARE(figure.contains("Swept down"), chart == "branches");
        }
    }
};

OSCILLA_SUITE(ContinueCommandTest)
#include "continue_command_test.moc"
