#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QTemporaryDir>

using namespace oscilla::test;

namespace {

ProgramResult runWords(const QString& words) {
    return runOscilla(words.split(' '));
}

std::vector<double> csvColumn(const QString& table, int column) {
    std::vector<double> values;
    for (const QString& row : table.split('\n', Qt::SkipEmptyParts).mid(1))
        values.push_back(row.section(',', column, column).toDouble());
    return values;
}

} // namespace

class SweepCommandTest : public QObject {
    Q_OBJECT
private slots:
    void shardsHaveTheHeaderAndJoinToTheWhole() {
        const QString command = "sweep rotor --vary J=0.1:1:10 --vary c=0:1:3 --measure max:x2 --until 5";
        const QString header = "J,c,max:x2\n";
        const ProgramResult whole = runWords(command);
        QCOMPARE(whole.status, 0);
        QVERIFY(whole.out.startsWith(header + "0.1,0,"));
        VERIFY_CONTAINS(whole.out, "\n0.3,0.5,");
        QString joined = header;
        for (const char* shard : {"1/3", "2/3", "3/3"}) {
            const QString part = runWords(command + " --threads 1 --shard " + shard).out;
            QVERIFY(part.startsWith(header));
            joined += part.mid(header.size());
        }
        QCOMPARE(joined, whole.out);
    }

    void shardsOfSeveralIntegratorsAndDirectionsJoinInOrder() {
        const QString command = "sweep duffing --vary omega=1:2:5 --measure final:x --until 8 --direction "
                                "both --integrator rk4,heun,euler";
        const QString whole = runWords(command).out;
        QCOMPARE(whole.count('\n'), 31);
        QString joined = whole.section('\n', 0, 0) + '\n';
        for (const char* shard : {"1/4", "2/4", "3/4", "4/4"})
            joined += runWords(command + " --shard " + shard).out.section('\n', 1);
        QCOMPARE(joined, whole);
    }

    void sweptResonanceMatchesBode() {
        const ProgramResult sweep = runWords("sweep mass-spring-damper --vary u.omega=1:2:3 --measure max:x "
                                             "--settle 70 --until 80 --input u=sine");
        const auto gains =
            csvColumn(runWords("bode mass-spring-damper --from u --to x --omega 1,1.5,2").out, 1);
        const auto swings = csvColumn(sweep.out, 1);
        QCOMPARE(swings.size(), 3U);
        for (std::size_t i = 0; i < swings.size(); ++i)
            COMPARE_NEAR(swings[i] / gains.at(i), 1, 6e-5);
    }

    void duffingDoublesItsPeriodOnTheWayToChaos() {
        const QString strobe =
            "sweep duffing --section strobe --keep x --settle 1500 --until 1700 --set gamma=";
        for (const auto& [gamma, period] : {std::pair("0.2", 1U), {"0.28", 2U}, {"0.29", 4U}}) {
            std::set<long> distinct;
            for (const double x : csvColumn(runWords(strobe + gamma).out, 1))
                distinct.insert(std::lround(x * 500));
            QCOMPARE(distinct.size(), period);
        }
        const auto exponents = csvColumn(
            runWords("sweep duffing --vary gamma=0.2:0.5:2 --measure lyapunov --settle 100 --until 2000").out,
            1);
        COMPARE_NEAR(exponents.at(0), -0.15, 2e-3); // Complex multipliers share the contraction, delta.
        QVERIFY(exponents.at(1) > 0.05);
    }

    void eachIntegratorHasItsRowsAndBlowUpsAreTold() {
        const ProgramResult result =
            runWords("sweep mass-spring-damper --vary k=1:1e6:2 --measure final:x --integrator euler,gauss4");
        QCOMPARE(result.status, 0);
        QVERIFY(result.out.startsWith("integrator,k,final:x\neuler,1,"));
        VERIFY_CONTAINS(result.out, ",nan\ngauss4,1,");
        VERIFY_CONTAINS(result.error, "1 of 2 runs of euler blew up");
    }

    void theLengthOfAChainCanBeSwept() {
        const auto energies =
            csvColumn(runWords("sweep chain --vary N=2:6:3 --measure final:energy --until 1").out, 1);
        const QStringList rows = runWords("run chain --set N=4 --until 1").out.trimmed().split('\n');
        QCOMPARE(energies.at(1),
                 rows.back().split(',').at(rows.front().split(',').indexOf("energy")).toDouble());
    }

    void badInputLeavesTheFileAlone() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("kept.csv");
        writeTo(path, "before");
        for (const char* fault :
             {"--shard 0/2", "--shard 3/2", "--measure max:nothing", "--vary m1=-1:1:3"}) {
            const ProgramResult result =
                runWords("sweep rotor --vary c=0:1:3 --measure max:x1 -o " + path + " " + fault);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.error, QString(fault).section(' ', 0, 0));
        }
        QCOMPARE(contentsOf(path), "before");
    }

    void sweepsAreChartsToo() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("map.svg");
        QCOMPARE(
            runWords("plot rotor --chart stability-map --vary J=0.1:3:9 --vary c=0:1:9 -o " + path).status,
            0);
        VERIFY_CONTAINS(contentsOf(path), "Unstable");
    }
};

OSCILLA_SUITE(SweepCommandTest)
#include "sweep_command_test.moc"
