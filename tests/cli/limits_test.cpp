#include "tests/support/python.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTemporaryDir>

using namespace oscilla::test;

/// Input just past each limit that the manual states.
class LimitsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static ProgramResult runInLittleMemory(const QStringList& arguments) {
#ifdef __SANITIZE_ADDRESS__ // It reserves terabytes for its own books.
        return runOscilla(arguments);
#else
        return runProgram("sh", QStringList{"-c", R"(ulimit -d 524288 && exec "$0" "$@")",
                                            QCoreApplication::applicationDirPath() + "/oscilla"} +
                                    arguments);
#endif
    }

    QString fileOf(const QString& name, const QString& text) {
        writeTo(folder_.filePath(name), text.toUtf8());
        return folder_.filePath(name);
    }

    QString fileLargerThan(const QString& name, qint64 mebibytes) {
        QFile::resize(fileOf(name, {}), (mebibytes << 20) + 1);
        return folder_.filePath(name);
    }

    /// `pattern` once for each number from 1, which stands in for its #.
    static QString numbered(const QString& pattern, int count) {
        QString text;
        for (int number = 1; number <= count; ++number)
            text += QString(pattern).replace('#', QString::number(number));
        return text;
    }

    static void addCase(const char* name, const QStringList& words, const QString& message) {
        QTest::newRow(name) << words << message;
    }

    void addModelCases() {
        const QString decay = "[states]\nx = 1\n[equations]\nx = '-x'\n";
        const QString chain = "[network.chain]\nmass = 1\nstiffness = 1\n";
        const auto run = [this](const char* name, const QString& text) {
            return QStringList{"run", fileOf(name, text)};
        };
        addCase("model's size", {"run", fileLargerThan("large.toml", 4)}, "limit of 4 MiB");
        addCase("endless model", {"run", "/dev/zero"}, "limit of");
        addCase("experiment's size", {"run", fileLargerThan("large.oscilla", 256)}, "limit of 256 MiB");
        addCase("nested values", run("values.toml", "a = " + QString(33, '[') + QString(33, ']')),
                "at most 32 deep");
        addCase("nested keys", run("keys.toml", QString("a.").repeated(1'000'000) + "a = 1"),
                "at most 32 deep");
        addCase(
            "nested brackets",
            run("brackets.toml", QString(decay).replace("-x", QString(201, '(') + 'x' + QString(201, ')'))),
            "200");
        addCase("nested signs",
                run("signs.toml", QString(decay).replace("-x", QString(1'000'000, '-') + 'x')), "200");
        addCase("states",
                run("states.toml", "[states]\n" + numbered("x# = 0\n", 100'001) + "[equations]\nx1 = '0'"),
                "100000 states");
        addCase("masses of a chain", run("chain.toml", chain + "count = 10001"), "1 to 10000");
        addCase("text of a chain",
                run("text.toml", chain + "count = 2000\nforce = '" + QString("1+").repeated(5000) + "1'"),
                "limit of 16 MiB");
        addCase("operations",
                run("operations.toml",
                    chain + "count = 2000\n[network.chain.sums]\nq = '" + numbered("sin(x+#)+", 700) + "x'"),
                "2000000 operations");
        addCase(
            "shapes",
            run("shapes.toml", decay + "[scene]\n" + numbered("s# = { shape = 'bob', at = 'x' }\n", 1001)),
            "1000 shapes");
        addCase("points of a shape",
                run("points.toml", decay + "[scene]\ns = { shape = 'polygon', points = [" +
                                       numbered("[#, 0],", 1001) + "] }"),
                "1000 points");
    }

    void addRecordingCases() {
        const auto fit = [](const QString& path) {
            return QStringList{"fit", "mass-spring-damper", path, "--match", "x=2", "--free", "k"};
        };
        addCase("recording's size", fit(fileLargerThan("large.csv", 512)), "limit of 512 MiB");
        addCase("columns", fit(fileOf("wide.csv", (numbered("#,", 4096) + "0\n").repeated(3))),
                "4096 columns");
        addCase("cells",
                fit(fileOf("cells.csv", numbered("c#,", 4095) + "c\n" +
                                            (numbered("#,", 4095) + "0\n").repeated(20) +
                                            numbered("#,1\n", 25'000))),
                "100 million cells");
        addCase("preamble",
                fit(fileOf("late.csv", QString("words\n").repeated(1001) + numbered("#,1\n", 20))),
                "no column holds numbers");
        const QString archive = folder_.filePath("large.zip");
        runPython(
            {"-c",
             "import sys, zipfile\n"
             "with zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as archive:\n"
             "    with archive.open('table.csv', 'w') as table:\n"
             "        for _ in range(513): table.write(b'1,1\\n' * 2**18)",
             archive});
        addCase("table in a ZIP", fit(archive), "limit of 512 MiB");
        addCase("free values",
                {"fit", "chain", sourcePath("tests/data/measured/tracker-tabs.txt"), "--set", "N=41",
                 "--match", "x1=x", "--free", numbered("x#,", 40) + "x41"},
                "40");
    }

    void addOptionCases() {
        const QStringList plot{"plot", "rotor", "-o", folder_.filePath("figure.png")};
        addCase("integrators",
                {"run", "rotor", "--integrator", "euler,heun,rk4,verlet,dopri5,dop853,newmark"}, "6");
        addCase("analysed states", {"analyze", "chain", "--set", "N=201"}, "400 states");
        addCase("controlled states", {"lqr", "chain", "--set", "N=101"}, "200 states");
        addCase("states of the exact method", {"run", "chain", "--set", "N=129", "--integrator", "exact"},
                "256");
        addCase("points of a sweep",
                {"sweep", "rotor", "--vary", "J=1:2:2001", "--vary", "c=0:1:2000", "--measure", "max:x1"},
                "4000000 points");
        addCase("rows of a MAT file", {"run", "rotor", "--until", "3e6", "-o", folder_.filePath("long.mat")},
                "2 GB");
        addCase("panels", plot + QStringList{"--chart", QString("phase,").repeated(16) + "phase"}, "16");
        addCase("dots an inch", plot + QStringList{"--dpi", "2401"}, "2400");
        addCase("font size", plot + QStringList{"--font-size", "73"}, "72");
        addCase("pixels", plot + QStringList{"--size", "10001x10000"}, "100 million");
        addCase("pixels along a side", plot + QStringList{"--size", "160.1x3in", "--dpi", "200"},
                "32000 along a side");
    }

private slots:
    void inputPastALimitIsRefused_data() {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<QString>("message");
        addModelCases();
        addRecordingCases();
        addOptionCases();
    }

    void inputPastALimitIsRefused() {
        QFETCH(QStringList, words);
        QFETCH(QString, message);
        const ProgramResult result = runInLittleMemory(words);
        VERIFY_CONTAINS(QString(result.error).remove(folder_.path()), message);
        QCOMPARE(result.status, 2);
    }
};

OSCILLA_SUITE(LimitsTest)
#include "limits_test.moc"
