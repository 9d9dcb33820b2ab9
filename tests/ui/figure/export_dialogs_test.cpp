#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/film/encoder.h"
#include "ui/figure/panel_list.h"
#include "ui/panels/figure_dialog/animation_dialog.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/job_bar.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QImageReader>
#include <QPointer>
#include <QPushButton>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

/// A scene, a chart, and a chart that is hidden.
struct ShownTab : QWidget {
    ShownTab() {
        document.advance(100);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(new SceneView(document));
        for (const char* id : {"positions", "energy"}) {
            auto* view = new ChartView;
            view->setObjectName(id);
            view->setChart(chartKindNamed(id).make({document.setup(), document.frame().get()}).front());
            layout->addWidget(view);
        }
        test::find<ChartView>(*this, "energy").hide();
        show();
    }
    ~ShownTab() override { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

    Document document{loadExperiment("rotor")};
};

QStringList entriesOf(const QTemporaryDir& folder) {
    return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden);
}

} // namespace

class ExportDialogsTest : public QObject {
    Q_OBJECT
private slots:
    void aFigureHasWhatTheTabShows() {
        ShownTab tab;
        QTest::keyClick(&find<ChartView>(tab, "positions"), Qt::Key_Right);
        FigureDialog& dialog = *openFigureDialog(tab.document, tab);
        QCOMPARE(dialog.figure().panels.size(), 2u);
        COMPARE_NEAR(std::get<Chart>(dialog.figure().panels[1]).x.range->min, tab.document.setup().until / 10,
                     1e-9);

        const QTemporaryDir folder;
        QTest::keyClick(&find<QComboBox>(dialog, "preset"), Qt::Key_Down);
        QTest::keyClick(&find<QCheckBox>(dialog, "light"), Qt::Key_Space);
        QVERIFY(dialog.saveTo(folder.filePath("slide.png").toStdString()));
        QTRY_VERIFY_WITH_TIMEOUT(!dialog.isWriting(), 60000);
        const QImage slide(folder.filePath("slide.png"));
        QCOMPARE(slide.size(), QSize(1920, 1080));
        QVERIFY(slide.pixelColor(1, 1).lightness() < 60);
        QTest::keyClick(&find<QCheckBox>(dialog, "caption"), Qt::Key_Space);
        VERIFY_CONTAINS(dialog.figure().caption.plain().simplified(), "m₂ = 0.5 kg");
        QTest::mouseClick(&find<QPushButton>(dialog, "copyFigure"), Qt::LeftButton);
        QCOMPARE(QApplication::clipboard()->image().size(), slide.size());

        QVERIFY(!dialog.saveTo(folder.filePath("missing/a.pdf").toStdString()));
        VERIFY_CONTAINS(find<QLabel>(dialog, "status").text(), "can't be written");
    }

    void closingWaitsForAPngAndShowsItsFailure() {
        ShownTab tab;
        const QPointer<FigureDialog> dialog = openFigureDialog(tab.document, tab);
        const QTemporaryDir folder;
        // A full disk shows only while writing, where a missing folder is found at once.
        QVERIFY(QFile::link("/dev/full", folder.filePath("full.png")));
        dialog->saveTo(folder.filePath("full.png").toStdString());
        dialog->reject();
        QTRY_VERIFY_WITH_TIMEOUT(!dialog->isWriting(), 60000);
        QVERIFY(dialog->isVisible());
        VERIFY_CONTAINS(find<QLabel>(*dialog, "status").text(), "can't be written");

        dialog->saveTo(folder.filePath("a.png").toStdString());
        dialog->reject();
        QTRY_VERIFY_WITH_TIMEOUT(!dialog || !dialog->isVisible(), 60000);
        QVERIFY(!QImage(folder.filePath("a.png")).isNull());
    }

    void numberedFramesAppearOnlyWhenAllAreMade() {
        const QTemporaryDir folder;
        writeTo(folder.filePath("a-0001.png"), "old");
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        const auto begin = [&] {
            auto encoder = makeEncoder(folder.filePath("a.png").toStdString(), 25, 2, {}, {});
            encoder->add(image);
            encoder->add(image);
            return encoder;
        };
        const auto entries = [&] {
            return QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
        };
        begin();
        QCOMPARE(entries(), QStringList{"a-0001.png"});
        QCOMPARE(contentsOf(folder.filePath("a-0001.png")), "old");
        begin()->finish();
        QCOMPARE(entries(), (QStringList{"a-0001.png", "a-0002.png"}));
        QCOMPARE(QImage(folder.filePath("a-0001.png")).pixelColor(0, 0), QColor(Qt::red));
    }

    void aFittedChartTellsItsNotesAndItsOwnSettings() {
        const Experiment experiment = loadExperiment("mass-spring-damper");
        Setup setup = experiment.setup;
        setValue(setup, "m", 0.25);
        setup.inputs[0] = {};
        PanelList list({"data"},
                       {{"data", sourcePath("tests/data/measured/tracker-two-tracks.txt").toStdString()},
                        {"match", "x=2"},
                        {"free", "k,c,x"}});
        list.make(setup, nullptr);
        QCOMPARE(list.notes().size(), 2u);
        VERIFY_CONTAINS(QString::fromStdString(list.notes()[0]), "2 rows have no number");
        VERIFY_CONTAINS(QString::fromStdString(list.notes()[1]), "Time is 't'");
        const QString caption = list.caption({}, experiment).plain().simplified();
        for (const char* part :
             {"179 samples", "k = 11.9995 ± 0.0011", "Parameters: m = 0.25 kg.", "Start: v = 0 m/s."})
            VERIFY_CONTAINS(caption, part);
        QVERIFY(!caption.contains("RK4"));
    }

    void thePreviewFollowsThePanels() {
        ShownTab tab;
        FigureDialog& dialog = *openFigureDialog(tab.document, tab);
        const auto& preview = static_cast<Preview&>(find<QWidget>(dialog, "preview"));
        QTRY_VERIFY_WITH_TIMEOUT(!preview.image().isNull(), 60000);
        for (int row = 0; row < 2; ++row)
            find<QListWidget>(dialog, "panels").item(row)->setCheckState(Qt::Unchecked);
        QTRY_VERIFY_WITH_TIMEOUT(preview.image().isNull(), 60000);
        QVERIFY(!find<QPushButton>(dialog, "saveFigure").isEnabled());
    }

    void anAnimationIsWrittenInTheBackground() {
        ShownTab tab;
        AnimationDialog& dialog = *openAnimationDialog(tab.document, tab);
        typeInto(find<QDoubleSpinBox>(dialog, "end"), "0.2");
        QVERIFY(!dialog.findChild<QFileDialog*>());
        const QTemporaryDir folder;
        dialog.saveTo(folder.filePath("a.gif").toStdString());
        QTRY_VERIFY_WITH_TIMEOUT(!dialog.isWriting(), 120000);
        QCOMPARE(entriesOf(folder), QStringList{"a.gif"});
        QCOMPARE(QImageReader(folder.filePath("a.gif")).imageCount(), 6);
    }

    void aCancelledAnimationKeepsTheOldFile() {
        ShownTab tab;
        AnimationDialog& dialog = *openAnimationDialog(tab.document, tab);
        find<QDoubleSpinBox>(dialog, "speed").setValue(0.01);
        const QTemporaryDir folder;
        writeTo(folder.filePath("a.mp4"), "old");
        dialog.saveTo(folder.filePath("a.mp4").toStdString());
        QTRY_COMPARE_WITH_TIMEOUT(entriesOf(folder).size(), 2, 120000);
        find<QAbstractButton>(find<JobBar>(dialog)).click();
        QTRY_COMPARE_WITH_TIMEOUT(entriesOf(folder).size(), 1, 120000);
        QCOMPARE(contentsOf(folder.filePath("a.mp4")), "old");
    }
};

OSCILLA_SUITE(ExportDialogsTest)
#include "export_dialogs_test.moc"
