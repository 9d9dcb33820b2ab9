#include "ui/panels/export/trajectory_dialog.h"

#include "core/io/experiment_file.h"
#include "core/io/trajectory_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/theme/rich_text.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class TrajectoryDialogTest : public QObject {
    Q_OBJECT

    static void exportTo(TrajectoryDialog& dialog, const QString& path) {
        dialog.show();
        find<QLineEdit>(dialog, "path").setText(path);
        QTest::mouseClick(&find<QPushButton>(dialog, "export"), Qt::LeftButton);
    }

private slots:
    void givesTheBytesOfTheCommandLine() {
        Document document(loadExperiment("rotor"));
        document.advance(40);
        document.apply(SetValue{"k1", 3});
        document.apply(SetLanes{parseLanes("verlet,dopri5", {}, {})});
        document.advance(40);
        const QTemporaryDir folder;
        writeTo(folder.filePath("a.oscilla"),
                QByteArray::fromStdString(experimentText(document.experiment())));
        for (int index = 0; const TrajectoryFileType& type : trajectoryFileTypes()) {
            const QString extension = '.' + toQString(type.extension);
            const bool oneLane = index % 2 == 1;
            TrajectoryDialog dialog(document);
            find<QComboBox>(dialog, "format").setCurrentIndex(index++);
            find<QComboBox>(dialog, "lane").setCurrentIndex(oneLane ? 2 : 0);
            exportTo(dialog, folder.filePath("window"));
            QTRY_COMPARE(dialog.result(), QDialog::Accepted);
            const QStringList run{"run", folder.filePath("a.oscilla"), "-o",
                                  folder.filePath("run" + extension)};
            QCOMPARE(runOscilla(oneLane ? run + QStringList{"--lane", "2"} : run).status, 0);
            QVERIFY(contentsOf(folder.filePath("window" + extension)) ==
                    contentsOf(folder.filePath("run" + extension)));
        }
    }

    void asksBeforeReplacingAndExplainsAFailure() {
        Document document(loadExperiment("mass-spring-damper"));
        const QTemporaryDir folder;
        TrajectoryDialog dialog(document);
        exportTo(dialog, folder.filePath("missing/a.csv"));
        QTRY_VERIFY(find<QLabel>(dialog, "message").text().contains("can't be written"));
        QTRY_VERIFY(find<QPushButton>(dialog, "export").isEnabled());

        writeTo(folder.filePath("a.csv"), "old");
        exportTo(dialog, folder.filePath("a.csv"));
        VERIFY_CONTAINS(find<QLabel>(dialog, "message").text(), "exists already");
        QCOMPARE(contentsOf(folder.filePath("a.csv")), "old");
        exportTo(dialog, folder.filePath("a.csv"));
        QTRY_COMPARE(dialog.result(), QDialog::Accepted);
        QVERIFY(contentsOf(folder.filePath("a.csv")).split('\n').size() > 100);
    }

    void cancellingLeavesNothing() {
        Experiment endless = loadExperiment("rotor");
        endless.setup.until = 1e7;
        Document document(endless);
        const QTemporaryDir folder;
        const auto files = [&] { return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(); };
        TrajectoryDialog dialog(document);
        exportTo(dialog, folder.filePath("a.npz"));
        QTRY_VERIFY(files() > 0);
        QTest::mouseClick(&find<QPushButton>(dialog, "cancelExport"), Qt::LeftButton);
        QTRY_COMPARE(files(), 0);
    }
};

OSCILLA_SUITE(TrajectoryDialogTest)
#include "trajectory_dialog_test.moc"
