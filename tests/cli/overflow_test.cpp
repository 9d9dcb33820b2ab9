#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/overflow.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QTemporaryDir>

using namespace oscilla::test;

class OverflowCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void plotAndAnimateDrawTheRunAndSayWhyItStopped_data() {
        QTest::addColumn<QString>("id");
        for (const oscilla::BundledModel& model : oscilla::bundledModels())
            QTest::newRow(std::string(model.id).c_str()) << QString::fromStdString(std::string(model.id));
    }

    void plotAndAnimateDrawTheRunAndSayWhyItStopped() {
        QFETCH(QString, id);
        const QTemporaryDir folder;
        const QStringList options =
            overflowingOptions(*oscilla::loadModel(id.toStdString())) +
            QStringList{"--size", "480x360", "--chart", "scene:velocity:force,positions,phase"};
        for (const QStringList& command :
             {QStringList{"plot", id, "-o", folder.filePath("still.png")},
              QStringList{"animate", id, "--fps", "1", "--speed", "20", "-o", folder.filePath("film.png")}}) {
            const ProgramResult result = runOscilla(command + options);
            VERIFY_CONTAINS(result.error, "Euler stopped at t = ");
            QCOMPARE(result.status, 3);
        }
        QCOMPARE(QDir(folder.path()).entryList({"*.png"}).size(), 1 + 11);
    }

    /// Each frame has world lines that start in the picture and end ever farther outside it.
    void filmsEulerLeavingThreeSprings() {
        const QTemporaryDir folder;
        const ProgramResult result = runOscilla(QString("animate three-springs --integrator euler --dt 0.5 "
                                                        "--until 60 --speed 10 --fps 5 --size 320x180 -o")
                                                    .split(' ')
                                                << folder.filePath("film.png"));
        QCOMPARE(result.status, 0);
        QCOMPARE(QDir(folder.path()).entryList({"*.png"}).size(), 31);
    }
};

OSCILLA_SUITE(OverflowCommandsTest)
#include "overflow_test.moc"
