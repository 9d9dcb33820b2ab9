#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace oscilla::test;

class StabilityCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static QString caseFile(const QString& name) { return sourcePath("tests/data/cases/" + name); }
    static ProgramResult on(const QString& command, const QString& model, const QString& options = {}) {
        return runOscilla(QStringList{command, model} + options.split(' ', Qt::SkipEmptyParts));
    }
    static QJsonDocument analysisOf(const QString& model) {
        return QJsonDocument::fromJson(on("analyze", model, "--json").out.toUtf8());
    }
    static double lastCell(const QString& csv, int row) {
        return csv.trimmed().section('\n', row, row).section(',', -1).toDouble();
    }
    QString modelOf(const QByteArray& equations) {
        const QString path = folder_.filePath("typed.toml");
        writeTo(path, "states = { x = 1, y = 0 }\nequations = { " + equations + " }\n");
        return path;
    }
    /// The words of a figure.
    QString drawn(const QString& model, const QString& options) {
        const QString path = folder_.filePath("figure.svg");
        const ProgramResult result = runOscilla(QStringList{"plot", model, "-o", path} + options.split(' '));
        return result.status == 0 ? QString(contentsOf(path)) : result.error;
    }

private slots:
    void mathieuIsUnstableByItsMultipliers() {
        const QString model = caseFile("mathieu.toml");
        const ProgramResult sweep = on("sweep", model, "--vary delta=0.25:0.6:2 --measure stability");
        COMPARE_NEAR(lastCell(sweep.out, 1), 0.1193618, 5e-8);
        COMPARE_NEAR(lastCell(sweep.out, 2), -0.025, 1e-11);
        QCOMPARE(sweep.error, "");

        const QJsonDocument json = analysisOf(model);
        QCOMPARE(json["stability"], "unstable");
        QCOMPARE(json["equilibria"][0]["stability"], "unstable");
        COMPARE_NEAR(json["floquet"][0][0].toDouble(), -2.116941, 5e-7);
        COMPARE_NEAR(json["floquet"][1][0].toDouble(), -0.3450274, 5e-8);
        QCOMPARE(json["floquet"][0][1], 0);
        VERIFY_CONTAINS(on("analyze", model).out, "the linearisation is unstable");

        const QString map = drawn(model, "--chart stability-map --vary delta=0.1:0.6:5 --vary eps=0:0.3:4");
        VERIFY_CONTAINS(map, "Unstable");
        QVERIFY(!map.contains("nowhere"));
        VERIFY_CONTAINS(drawn(model, "--chart poles"), "frozen");
        VERIFY_CONTAINS(drawn(model, "--chart floquet"), "Floquet multipliers");
    }

    void lorenzStaysOnItsEquilibriumInEveryShard() {
        const QString options = "--vary rho=2:30:15 --measure stability";
        const QString whole = on("sweep", caseFile("lorenz.toml"), options).out;
        // The largest real part of the roots of s³ + 41/3 s² + 320/3 s + 4640/3.
        COMPARE_NEAR(lastCell(whole, 15), 0.147368348269588, 1e-12);
        QString joined = "rho,stability\n";
        for (const QString shard : {"1/3", "2/3", "3/3"})
            joined += on("sweep", caseFile("lorenz.toml"), options + " --threads 1 --shard " + shard)
                          .out.section('\n', 1);
        QCOMPARE(joined, whole);
        VERIFY_CONTAINS(on("sweep", caseFile("lorenz.toml"), "--vary rho=5:0.5:4 --measure stability").error,
                        "lost at rho = 1,");
    }

    void twinResonanceGrowsLikeT() {
        const QString text = on("analyze", caseFile("twin-resonance.toml")).out;
        VERIFY_CONTAINS(text, "The poles ±i are repeated");
        VERIFY_CONTAINS(text, "the motion grows like t ");
        QVERIFY(!text.contains("centre"));
        QCOMPARE(analysisOf(caseFile("twin-resonance.toml"))["growth_power"], 1);
    }

    void aDefectivePoleHasOneShape() {
        const QJsonArray modes = analysisOf(modelOf("x = '-2*x + y', y = '-2*y'"))["modes"].toArray();
        QCOMPARE(modes.size(), 1);
        QCOMPARE(modes[0]["shape"], QJsonArray({QJsonArray({1, 0}), QJsonArray({0, 0})}));
        QCOMPARE(modes[0]["multiplicity"], 2);
    }

    void polesDoNotDecideWithoutAPeriod() {
        const QString model = modelOf("x = 'y', y = '-(1 + t/10)*x'");
        const QJsonDocument json = analysisOf(model);
        QCOMPARE(json["stability"], "undecided");
        QVERIFY(json["floquet"].isUndefined());
        VERIFY_CONTAINS(on("analyze", model, "--json").error, "poles don't decide");
        const QString map = drawn(model, "--chart stability-map --vary x=0:1:2 --vary y=0:1:2");
        VERIFY_CONTAINS(map, "decide");
        QVERIFY(!map.contains("nowhere"));
    }

    void anOpenLoopResultSaysSo() {
        VERIFY_CONTAINS(on("sweep", "cart-pole", "--q 1 --vary m=0.1:0.2:2 --measure stability").error,
                        "open loop");
        for (const QString chart : {"poles", "bode", "step", "modes"})
            VERIFY_CONTAINS(drawn("cart-pole", "--q 1 --chart " + chart), "open loop");
        QVERIFY(!drawn("cart-pole", "--chart poles").contains("open loop"));
    }

    void figuresTakeAUnitOfFrequency() {
        // √10 rad/s.
        VERIFY_CONTAINS(drawn("three-springs", "--chart modes --frequency-unit hz"), "0.5033 Hz");
        VERIFY_CONTAINS(drawn("three-springs", "--chart modes"), "3.162 rad/s");
        VERIFY_CONTAINS(drawn("three-springs", "--chart modes --frequency-unit rpm"), "rad/s");
    }
};

OSCILLA_SUITE(StabilityCommandsTest)
#include "stability_commands_test.moc"
