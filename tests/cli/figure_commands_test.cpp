#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QtEndian>

using namespace oscilla::test;

namespace {

QString sizeOfPng(const QString& path) {
    const QByteArray bytes = contentsOf(path).leftJustified(24);
    return QString("%1x%2")
        .arg(qFromBigEndian<quint32>(bytes.data() + 16))
        .arg(qFromBigEndian<quint32>(bytes.data() + 20));
}

} // namespace

class FigureCommandsTest : public QObject {
    Q_OBJECT
    std::unique_ptr<QTemporaryDir> folder_;

    QString pathOf(const QString& name) const { return folder_->filePath(name); }
    QStringList files() const { return QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden); }
    ProgramResult write(const QString& name, const QString& command) const {
        return runOscilla(command.split(' ') + QStringList{"-o", pathOf(name)});
    }

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void plotsThePresetsStoryInVectors() {
        QCOMPARE(
            write("é a.svg", "plot three-springs --preset numerical-damping --caption --note <a>&").status,
            0);
        const QString svg = contentsOf(pathOf("é a.svg"));
        for (const char* text : {"99.88 %", "0.089 %", "Phase portrait", "1/30", "&lt;a&gt;&amp;"})
            QVERIFY2(svg.contains(text), text);
        QVERIFY(!svg.contains("<image"));
        QCOMPARE(write("a.pdf",
                       "plot rotor --chart scene,energy-bars,state-error,step-size --until 2 --size 6x4in")
                     .status,
                 0);
        const QByteArray pdf = contentsOf(pathOf("a.pdf"));
        QVERIFY(pdf.contains("/MediaBox [0 0 432") && !pdf.contains("/Subtype /Image"));
    }

    void imagesHaveTheSizeAskedFor() {
        QCOMPARE(write("a.png", "plot rotor --until 1 --size 1601x333").status, 0);
        QCOMPARE(sizeOfPng(pathOf("a.png")), "1601x333");
        QCOMPARE(write("a.png", "plot rotor --until 1 --size 5.08x2.54cm --dpi 300 --font-size 20").status,
                 0);
        QCOMPARE(sizeOfPng(pathOf("a.png")), "600x300");
    }

    void writesTheNumbers() {
        QCOMPARE(write("a.csv",
                       "plot mass-spring-damper --integrator euler --dt 0.05 --until 10 --chart positions")
                     .status,
                 0);
        const QList<QByteArray> rows = contentsOf(pathOf("a.csv")).trimmed().split('\n');
        QCOMPARE(rows.size(), 202);
        COMPARE_NEAR(rows.back().split(',').at(1).toDouble(), 0.4838195793706363, 1e-14);
    }

    void saysWhyAChartHasNoNumbers() {
        const ProgramResult alone = write("a.csv", "plot lorenz --until 1 --chart energy");
        QCOMPARE(alone.status, 2);
        VERIFY_CONTAINS(alone.error, "This model defines no energy.");
        const ProgramResult beside = write("a.csv", "plot lorenz --until 1 --chart states,energy");
        QCOMPARE(beside.status, 0);
        VERIFY_CONTAINS(beside.error, "This model defines no energy.");
    }

    void anUndampedPeakLeavesTheGainItsAxis() {
        // The gain is 1/|1 - ω²|, which falls to 0.01, and ω = 1 is on the even grid.
        QCOMPARE(write("a.svg", "plot absorber --preset detached --chart bode --size 16x20cm").status, 0);
        VERIFY_CONTAINS(contentsOf(pathOf("a.svg")), ">0.01");
    }

    void blamesNoOptionThatWasNotGiven() {
        writeTo(pathOf("a.toml"), "states.x = 1\nequations.x = '-x'\nsimulation.charts = ['series:y']\n");
        const ProgramResult own = write("a.svg", "plot " + pathOf("a.toml"));
        VERIFY_CONTAINS(own.error, "the charts of " + pathOf("a.toml") + ": the model has no column 'y'");
        // With no parameter, the branch is followed along the input.
        VERIFY_CONTAINS(write("a.svg", "plot double-integrator --chart branches").error,
                        "no equilibrium at u");
        VERIFY_CONTAINS(write("a.svg", "plot " + pathOf("a.toml") + " --chart branches").error,
                        "no parameter for a branch");
        for (const QString chart : {"branches", "lyapunov"})
            QVERIFY(
                !write("a.svg", "plot cart-pole --preset two-sensors --chart " + chart).error.contains("--"));
    }

    void saysANoteOfSeveralChartsOnce() {
        QCOMPARE(write("a.svg", "plot mathieu --chart poles,bode,step").error.count("Floquet"), 1);
    }

    void aFailedLaneStillGivesTheFigure() {
        const ProgramResult result =
            write("a.svg", "plot three-springs --integrator euler,implicit-midpoint --dt 1 --until 500");
        QCOMPARE(result.status, 3);
        QVERIFY(contentsOf(pathOf("a.svg")).contains("Euler stopped"));
    }

    void refusesBadInput_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("message");
        QTest::newRow("extension") << "a.jpg"
                                   << "plot rotor"
                                   << ".png, .svg or .pdf";
        QTest::newRow("chart") << "a.png"
                               << "plot rotor --chart postions"
                               << "Did you mean 'positions'?";
        QTest::newRow("column") << "a.png"
                                << "plot rotor --chart phase:x1:thetta"
                                << "Did you mean 'theta'?";
        QTest::newRow("one column") << "a.png"
                                    << "plot rotor --chart phase:x1"
                                    << "two columns";
        QTest::newRow("size") << "a.png"
                              << "plot rotor --size big"
                              << "not a size";
        QTest::newRow("no size") << "a.png"
                                 << "plot rotor --size 0x5cm"
                                 << "Each side";
        QTest::newRow("pixels") << "a.png"
                                << "plot rotor --size 99x99in --dpi 2000"
                                << "100 million";
        QTest::newRow("numbers") << "a.csv"
                                 << "plot rotor --chart scene"
                                 << "no chart";
        QTest::newRow("folder") << "none/a.gif"
                                << "animate rotor --until 1"
                                << "can't be written";
        QTest::newRow("film") << "a.avi"
                              << "animate rotor"
                              << ".gif or .mp4";
        QTest::newRow("frames") << "a.mp4"
                                << "animate rotor --speed 1e-9"
                                << "limit";
        QTest::newRow("start") << "a.mp4"
                               << "animate rotor --until 1 --skip 2"
                               << "outside the run";
    }

    void refusesBadInput() {
        QFETCH(QString, name);
        QFETCH(QString, command);
        QFETCH(QString, message);
        const ProgramResult result = write(name, command);
        VERIFY_CONTAINS(result.error, message);
        QCOMPARE(result.status, 2);
        QCOMPARE(files(), QStringList());
    }

    void filmsHaveTheirFrames() {
        for (const QString name : {"a.mp4", "100% é:a.gif"}) {
            QCOMPARE(
                write(name, "animate rotor --until 2 --speed 2 --fps 10 --size 400x300 --chart phase").status,
                0);
            const QStringList query =
                QString("-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0")
                    .split(' ');
            QCOMPARE(runProgram("ffprobe", query + QStringList{"file:" + pathOf(name)}).out.trimmed(),
                     "400,300,11");
        }
    }

    void withoutFfmpegThereAreStillFrames() {
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", folder_->path().toUtf8());
        const ProgramResult refused = write("a.gif", "animate rotor");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.error, "ffmpeg, which is not on the PATH");
        QCOMPARE(write("a.png", "animate rotor --until 1 --fps 2 --size 320x180").status, 0);
        QCOMPARE(files(), (QStringList{"a-0001.png", "a-0002.png", "a-0003.png"}));
        QVERIFY(contentsOf(pathOf("a-0001.png")) != contentsOf(pathOf("a-0002.png")));
    }

    void aFailingFfmpegDestroysNothing() {
        const QTemporaryDir programs;
        writeTo(programs.filePath("ffmpeg"), "#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n");
        QFile::setPermissions(programs.filePath("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", programs.path().toUtf8());
        writeTo(pathOf("a.mp4"), "old");
        const ProgramResult result = write("a.mp4", "animate rotor --until 1");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.error, "No space left on device");
        QCOMPARE(files(), QStringList{"a.mp4"});
        QCOMPARE(contentsOf(pathOf("a.mp4")), "old");
    }
};

OSCILLA_SUITE(FigureCommandsTest)
#include "figure_commands_test.moc"
