#include "core/eval/machine_code.h"
#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/panels/motion/chart_slot.h"
#include "ui/panels/transport/timeline_track.h"
#include "ui/runtime/job.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/experiment_files.h"
#include "ui/window/main_window.h"
#include "ui/window/recovery.h"
#include "ui/window/tab_stack.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>
#include <QToolButton>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class WindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> window_;
    QTemporaryDir folder_;

    Document& document() { return window_->document(); }
    const LaneFrame& lead() { return document().frame()->lanes.front(); }
    QString message() { return find<QLabel>(*window_, "message").text(); }
    void trigger(const char* action) { find<QAction>(*window_, action).trigger(); }
    void click(const char* button) {
        QTest::mouseClick(&find<QAbstractButton>(*window_, button), Qt::LeftButton);
    }
    QWidget& part(const char* slider, const char* name) {
        return find<QWidget>(find<ValueSlider>(*window_, slider), name);
    }

    void openWindow(const char* model) {
        window_ = std::make_unique<MainWindow>(loadExperiment(model));
        window_->resize(1280, 720);
        window_->show();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
    }

    void dragSlider(const char* name) {
        QWidget& track = part(name, "slider");
        drag(track, track.rect().center(), track.rect().center() + QPoint(track.width() * 2 / 5, 0));
    }

    void chooseIntegrator(const char* id) {
        auto& box = find<QComboBox>(*window_, "integrator");
        box.showPopup();
        box.view()->setCurrentIndex(box.model()->index(box.findData(id), 0));
        QTest::keyClick(box.view(), Qt::Key_Return);
    }

    QPoint handle(const char* state) {
        window_->grab();
        return find<SceneView>(*window_).handleOf(state).value().toPoint();
    }

    static void answerPrompt(QMessageBox::StandardButton answer) {
        QTimer::singleShot(0, [answer] {
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
        });
    }

private slots:
    void init() { openWindow("rotor"); }
    void cleanup() { window_.reset(); }

    void playsPausesStepsAndResets() {
        click("play-button");
        QTRY_VERIFY(document().frame()->time > 0.05);
        QTest::keyClick(window_->centralWidget(), Qt::Key_Space);
        QVERIFY(!document().isPlaying());
        document().advance();
        const std::int64_t tick = document().frame()->tick;
        click("step-button");
        QTRY_COMPARE(document().frame()->tick, tick + 1);
        click("reset-button");
        QCOMPARE(document().frame()->tick, 0);
        QCOMPARE(lead().state[0], 1.0);
        for (const int ticks : {2000, 4000}) {
            trigger("skip");
            document().advance();
            QCOMPARE(document().frame()->tick, ticks);
        }
    }

    void spacePlaysAfterAClickButPressesAfterTab() {
        click("true-solution");
        auto& box = find<QAbstractButton>(*window_, "true-solution");
        QTest::keyClick(&box, Qt::Key_Space);
        QVERIFY(document().isPlaying() && box.isChecked());
        QTest::keyClick(&find<QComboBox>(*window_, "integrator"), Qt::Key_Space);
        QVERIFY(!document().isPlaying() && !QApplication::activePopupWidget());

        auto& field = find<QLineEdit>(find<ValueSlider>(*window_, "m1"), "field");
        field.clear();
        QTest::keyClicks(&field, "1 + 1");
        QCOMPARE(field.text(), "1 + 1");

        window_->centralWidget()->setFocus();
        box.setFocus(Qt::TabFocusReason);
        QTest::keyClick(&box, Qt::Key_Space);
        QVERIFY(!document().isPlaying() && !box.isChecked());
    }

    void aFieldGivesBackTheKeysOnceItsValueIsEntered() {
        auto& field = find<QLineEdit>(find<ValueSlider>(*window_, "m1"), "field");
        field.setFocus();
        typeInto(field, "2");
        QTest::keyClick(&field, Qt::Key_Space);
        QVERIFY(document().isPlaying());
        QTest::keyClick(&field, Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(document().pins().size(), 1U);
        QCOMPARE(document().setup().parameters[0], 2.0);
        QTest::keyClick(&field, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(document().setup().parameters[0], 1.0);
    }

    void slidersAndHandsLeaveMidpointAtRounding() {
        openWindow("three-springs");
        chooseIntegrator("implicit-midpoint");
        document().advance(20);
        const double stretch = lead().state[1] - lead().state[0];
        dragSlider("k2");
        document().advance(20);
        const double k2 = valueOf(document().setup(), "k2");
        QVERIFY(k2 > 20);
        COMPARE_NEAR(lead().ledger.work, (k2 - 20) * stretch * stretch / 2, 1e-11);
        const double before = lead().state[1];
        const QPoint from = handle("d2");
        drag(find<SceneView>(*window_), from, from + QPoint(40, 0));
        document().advance();
        QVERIFY(lead().state[1] > before + 0.1);
        document().advance(100);
        QCOMPARE(document().frame()->tick, 140);

        COMPARE_NEAR(lead().ledger.error, 0, 1e-13);
    }

    void theCommandLineReplaysTheWindowsExportByteForByte() {
        click("play-button");
        QTRY_VERIFY(document().frame()->time > 0.05);
        dragSlider("k1");
        const QPoint from = handle("x1");
        pressAndMove(find<SceneView>(*window_), from, from - QPoint(60, 0));
        document().advance(30);
        QTest::mouseRelease(&find<SceneView>(*window_), Qt::LeftButton, {}, from - QPoint(60, 0));
        chooseIntegrator("verlet");
        typeInto(part("dt", "field"), "1/30");
        click("play-button");
        document().advance(40);
        const std::vector<double> shown = lead().state;

        const QString saved = folder_.filePath("run.oscilla");
        QVERIFY(find<ExperimentFiles>(*window_).saveTo(saved));
        trigger("export-trajectory");
        auto& dialog = find<QDialog>(*window_, "trajectoryDialog");
        find<QLineEdit>(dialog, "path").setText(folder_.filePath("run.csv"));
        QTest::mouseClick(&find<QPushButton>(dialog, "export"), Qt::LeftButton);
        QTRY_VERIFY(message().contains("run.csv"));

        const QString exported = contentsOf(folder_.filePath("run.csv"));
        QCOMPARE(runOscilla({"run", saved}).out, exported);
        QVERIFY(exported.trimmed().section('\n', -1).section(',', 1, 1).toDouble() == shown[0]);
        VERIFY_CONTAINS(contentsOf(saved), "pull = { x1");

        openWindow("pendulum");
        window_->openFile(saved);
        document().advance();
        QVERIFY(lead().state == shown);
        QCOMPARE(find<QComboBox>(*window_, "integrator").currentData().toString(), "verlet");
    }

    void exportsTheTabAsAFigure() {
        document().advance(300);
        trigger("export-figure");
        QVERIFY(find<FigureDialog>(*window_).saveTo(folder_.filePath("all.svg").toStdString()));
        const QString svg = contentsOf(folder_.filePath("all.svg"));
        QVERIFY(svg.contains("Phase portrait") && !svg.contains("<image"));
    }

    void nothingIsCompiledOnThisThreadWhileASliderMoves() {
        openWindow("pendulum");
        const std::size_t compiled = MachineCode::compileCount;
        for (const auto& [title, name] : {std::pair("Motion", "b"), {"Analysis", "l"}, {"Sweep", "g"}}) {
            const Tab& tab = find<TabStack>(*window_).open(title);
            const double before = valueOf(document().setup(), name);
            dragSlider(name);
            QVERIFY(valueOf(document().setup(), name) != before);
            const auto isAtWork = [](const Job* job) { return job->isBusy() || job->isBehind(); };
            QTRY_VERIFY_WITH_TIMEOUT(std::ranges::none_of(tab.findChildren<Job*>(), isAtWork), 120'000);
            window_->grab();
            QCOMPARE(MachineCode::compileCount, compiled);
        }
    }

    void aDragShowsTheFutureAndIsOneEntryToUndo() {
        document().advance(100);
        const std::vector<double> before = lead().state;
        QWidget& track = part("k1", "slider");
        pressAndMove(track, track.rect().center(), track.rect().center() + QPoint(25, 0));
        document().advance();
        const LaneFrame foreseen = document().frame()->future.at(0);
        QTest::mouseRelease(&track, Qt::LeftButton, {}, track.rect().center() + QPoint(25, 0));
        document().advance(2000);
        QVERIFY(document().frame()->future.empty() && lead().state == foreseen.state);

        trigger("undo");
        QCOMPARE(find<ValueSlider>(*window_, "k1").value(), 2.0);
        QVERIFY(lead().state == before && !find<QAction>(*window_, "undo").isEnabled());
        trigger("redo");
        QVERIFY(lead().state == foreseen.state);
    }

    void scrubbingShowsThePastWithItsValues() {
        document().advance(500);
        const std::vector<double> past = lead().state;
        document().advance(500);
        typeInto(part("c", "field"), "1.5");
        document().advance(500);
        QCOMPARE(document().frame()->edits.at(0).description, "c = 1.5");

        auto& track = find<TimelineTrack>(*window_);
        QTest::mouseClick(&track, Qt::LeftButton, {}, QPoint(qRound(track.pixelAt(4.5)), 5));
        document().advance();
        COMPARE_NEAR(document().frame()->time, 4.5, 0.05);
        QCOMPARE(find<ValueSlider>(*window_, "c").value(), 0.1);
        document().advance(500 - document().frame()->tick);
        QVERIFY(lead().state == past);
        QCOMPARE(document().frame()->furthestTime, 15.0);
    }

    void aPinnedRunStaysInTheCharts() {
        document().advance(200);
        const auto curves = [&] {
            return find<ChartView>(find<ChartSlot>(*window_, "chart-1")).chart().series.size();
        };
        const std::size_t alone = curves();
        trigger("pin");
        click("reset-button");
        document().advance(100);
        QCOMPARE(document().frame()->pins.at(0)->lanes.at(0).time, 2.0);
        QVERIFY(curves() > alone);
        typeInto(part("J", "field"), "2");
        document().advance();
        VERIFY_CONTAINS(find<ChartView>(find<ChartSlot>(*window_, "chart-1"))
                            .chart()
                            .series.back()
                            .name.plain()
                            .simplified(),
                        "Pinned: J = 0.1 kg");
    }

    void aClickInThePortraitOfTwoStatesStartsAnOrbit() {
        openWindow("pendulum");
        document().advance(300);
        window_->grab();
        auto& view = find<ChartView>(find<ChartSlot>(*window_, "chart-2"));
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.pixelOf({0.5, -1}).toPoint());
        QTRY_VERIFY(document().isPlaying());
        COMPARE_NEAR(document().setup().starts.at(0).ranges[0].from, 0.5, 0.05);
        COMPARE_NEAR(document().setup().starts.at(0).ranges[1].from, -1, 0.1);
    }

    void badInputIsExplainedAndTheRunStays() {
        document().advance(50);
        typeInto(part("m1", "field"), "0");
        VERIFY_CONTAINS(message(), "m₁: the value must be above zero");
        writeTo(folder_.filePath("broken.toml"), "[states]\nx = 1\n[equations]\nx = \"-<b>y\"\n");
        window_->openFile(folder_.filePath("broken.toml"));
        VERIFY_CONTAINS(message(), "broken.toml:4:");
        QVERIFY(!find<ExperimentFiles>(*window_).saveTo("/dev/full"));
        VERIFY_CONTAINS(message(), "No space left");
        document().advance();
        QCOMPARE(document().frame()->tick, 50);
        QVERIFY(document().setup() == defaultSetup(document().setup().model));
    }

    void aBlowUpIsExplainedAndTheNextChangeStartsAfresh() {
        chooseIntegrator("euler");
        typeInto(part("dt", "field"), "5");
        document().advance(1000);
        VERIFY_CONTAINS(find<QLabel>(*window_, "run-notes").text(), "stopped at t = ");
        typeInto(part("dt", "field"), "0.01");
        document().advance(10);
        QVERIFY(!lead().failure && document().frame()->tick == 10);
    }

    void theCopiedCommandLineGivesTheSameSetup() {
        typeInto(part("J", "field"), "1/3");
        document().apply(SetSignal{"u1", parseSignal("sin(t) * (t < 2)", {})});
        chooseIntegrator("heun");
        typeInto(find<QWidget>(*window_, "duration"), "3");
        trigger("copy-command-line");
        QCOMPARE(
            QApplication::clipboard()->text(),
            "oscilla plot rotor --set J=0.3333333333333333 --input 'u1=sin(t) * (t < 2)' --integrator heun "
            "--until 3 --chart positions,phase,energy-error -o figure.pdf");
    }

    void closingAsksAboutUnsavedWork() {
        dragSlider("k1");
        answerPrompt(QMessageBox::Cancel);
        QVERIFY(!window_->close());
        answerPrompt(QMessageBox::Discard);
        QVERIFY(window_->close());
    }

    void aSavedExperimentIsWhatTheCommandLineNames() {
        document().advance(10);
        dragSlider("k1");
        document().advance(10);
        const QString saved = folder_.filePath("named.oscilla");
        QVERIFY(find<ExperimentFiles>(*window_).saveTo(saved));
        trigger("copy-command-line");
        QCOMPARE(QApplication::clipboard()->text(),
                 "oscilla plot " + saved + " --chart positions,phase,energy-error -o figure.pdf");
    }

    void anotherModelAsksAboutASavedFileAndUndoLeadsBackToIt() {
        auto& files = find<ExperimentFiles>(*window_);
        const QString saved = folder_.filePath("kept.oscilla");
        QVERIFY(files.saveTo(saved));
        dragSlider("k1");
        emit find<QMenu>(*window_, "model-menu").aboutToShow();
        answerPrompt(QMessageBox::Cancel);
        trigger("pendulum");
        QCOMPARE(document().model().source.name, "rotor");
        answerPrompt(QMessageBox::Discard);
        trigger("pendulum");
        QVERIFY(files.path().isEmpty() && !document().isModified());
        trigger("rotor");
        QCOMPARE(files.path(), "");
        trigger("undo");
        trigger("undo");
        QCOMPARE(files.path(), saved);
    }

    void unsavedWorkComesBackAfterAKill() {
        const QString saved = folder_.filePath("before.oscilla");
        QVERIFY(find<ExperimentFiles>(*window_).saveTo(saved));
        typeInto(part("k2", "field"), "4.5");
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
        QTRY_COMPARE(copies.entryList({"*.oscilla"}).size(), 1);
        QVERIFY(Recovery::abandonedCopy().isEmpty());
        // A kill leaves the copy, and no live lock on it.
        for (const QString& name : copies.entryList({"*.oscilla", "*.origin"}))
            QVERIFY(QFile::copy(copies.filePath(name), copies.filePath("killed-" + name)));

        openWindow("pendulum");
        window_->offerRecovery();
        trigger("copy-command-line");
        click("dismiss");
        VERIFY_CONTAINS(message(), "unsaved work on before.oscilla");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        click("restore");
        QCOMPARE(find<ExperimentFiles>(*window_).path(), saved);
        QCOMPARE(valueOf(document().setup(), "k2"), 4.5);
        window_.reset();
        QCOMPARE(copies.entryList({"*.oscilla", "*.origin"}), QStringList());
    }
};

OSCILLA_SUITE(WindowTest)
#include "window_test.moc"
