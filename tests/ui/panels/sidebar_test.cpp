#include "core/eval/machine_code.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/sidebar/sidebar.h"
#include "ui/panels/sidebar/signal_chooser.h"
#include "ui/widgets/value_slider.h"

#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPointer>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSlider>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

namespace {

struct SidebarBench {
    explicit SidebarBench(const char* model) : document({defaultSetup(loadModel(model))}) {
        sidebar.resize(sidebar.sizeHint().width(), 640);
        sidebar.show();
        QApplication::processEvents();
    }

    ValueSlider& row(const char* name) { return find<ValueSlider>(sidebar, name); }
    void type(const char* name, const char* text) {
        test::typeInto(find<QLineEdit>(row(name), "field"), text);
    }
    double value(const char* name) const { return valueOf(document.setup(), name); }

    Document document;
    Sidebar sidebar{document};
};

} // namespace

class SidebarTest : public QObject {
    Q_OBJECT
private slots:
    void aDragIsOneStepToUndo() {
        SidebarBench bench("rotor");
        QCOMPARE(bench.sidebar.horizontalScrollBar()->maximum(), 0);
        QCOMPARE(bench.sidebar.verticalScrollBar()->maximum(), 0);
        bench.document.advance(10);
        auto& slider = find<QSlider>(bench.row("k1"), "slider");
        test::drag(slider, slider.rect().center(), {slider.width() + 20, 5});
        bench.document.advance();
        QCOMPARE(bench.value("k1"), 10.0);
        QCOMPARE(bench.document.frame()->tick, 10);
        bench.document.undo();
        QCOMPARE(bench.row("k1").value(), 2.0);
        QVERIFY(bench.document.undoText().isEmpty());
    }

    void aDroppedFileDrivesAnInput() {
        SidebarBench bench("mass-spring-damper");
        const QTemporaryDir folder;
        test::writeTo(folder.filePath("log.txt"), "5\t4\n-1\t8\n7\t-2\n-3\t9\n");
        auto& chooser = find<SignalChooser>(bench.sidebar, "u");
        bench.document.advance(500); // Past the recording's end, so the run has to start again.
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(folder.filePath("log.txt"))});
        QDragEnterEvent enter({}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(&chooser, &enter);
        QDropEvent drop({}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(&chooser, &drop);
        auto& note = find<QLabel>(chooser, "recordingNote");
        QTRY_VERIFY(note.text().contains("rate="));

        auto& source = find<QLineEdit>(chooser, "recordingSource");
        test::typeInto(source, source.text() + ", rate=2");
        QTRY_COMPARE(note.text(), "log.txt: 4 samples in 1.5 s.");
        bench.type("u.scale", "2");
        bench.document.advance(25);
        const auto input = [&] { return bench.document.frame()->lanes[0].inputs[0]; };
        COMPARE_NEAR(input(), 2 * (4 + 8 * bench.document.frame()->time), 1e-12);
        QTest::keyClick(&find<QComboBox>(chooser, "recordingColumn"), Qt::Key_Up);
        QTRY_COMPARE(bench.document.setup().inputs[0].source.count("column"), 1);
        bench.document.advance(1);
        COMPARE_NEAR(input(), 2 * (5 - 12 * bench.document.frame()->time), 1e-12);
        QCOMPARE(bench.sidebar.horizontalScrollBar()->maximum(), 0);
    }

    void aZeroMassIsRefused() {
        SidebarBench bench("rotor");
        const QSignalSpy problems(&bench.document, &Document::problem);
        bench.type("m1", "0");
        QCOMPARE(problems.size(), 1);
        QCOMPARE(bench.value("m1"), 1.0);
        bench.type("theta", "pi/2");
        bench.document.advance();
        COMPARE_NEAR(bench.document.frame()->lanes[0].state[4], std::acos(0), 1e-15);
    }

    void presetsAreChosenAndRecognised() {
        SidebarBench bench("rotor");
        auto& presets = find<QComboBox>(bench.sidebar, "preset");
        presets.setCurrentIndex(presets.findData("self-excited"));
        QCOMPARE(bench.row("J").value(), 0.3);
        VERIFY_CONTAINS(find<QLabel>(bench.sidebar, "description").text(), "physics");
        bench.type("c", "0.2");
        QCOMPARE(presets.placeholderText(), "Self excited, changed");
        QCOMPARE(presets.currentIndex(), -1);
        bench.document.undo();
        bench.document.undo();
        QCOMPARE(presets.currentText(), "Defaults");
    }

    void undoingAPresetBringsBackTheCharts() {
        SidebarBench bench("three-springs");
        const std::vector<std::string> own{"energy", "phase"};
        bench.document.setCharts(own);
        auto& presets = find<QComboBox>(bench.sidebar, "preset");
        presets.setCurrentIndex(presets.findData("beats"));
        const std::vector<std::string> ofPreset = bench.document.charts();
        QVERIFY(ofPreset != own);
        bench.document.undo();
        QCOMPARE(bench.document.charts(), own);
        bench.document.redo();
        QCOMPARE(bench.document.charts(), ofPreset);
    }

    void signalsHaveSlidersAndExpressionsShowErrors() {
        SidebarBench bench("rotor");
        auto& chooser = find<SignalChooser>(bench.sidebar, "u2");
        auto& kind = find<QComboBox>(chooser, "kind");
        kind.setCurrentText("Sine");
        bench.type("u2.frequency", "pi");
        bench.document.advance(50);
        COMPARE_NEAR(bench.document.frame()->lanes[0].inputs[1],
                     std::sin(std::acos(-1) * bench.document.frame()->time), 1e-12);

        kind.setCurrentText("Expression");
        QVERIFY(!chooser.findChild<ValueSlider*>());
        auto& expression = find<QLineEdit>(chooser, "expression");
        test::typeInto(expression, "k1*sni(t)");
        VERIFY_CONTAINS(find<QLabel>(chooser, "note").text(), "'sin'");
        bench.type("c", "0.3");
        QCOMPARE(expression.text(), "k1*sni(t)");
        test::typeInto(expression, "k1*sin(t)");
        QVERIFY(!find<QLabel>(chooser, "note").isVisible());
        QCOMPARE(bench.document.setup().inputs[1].expression, "k1*sin(t)");
    }

    void saysWhenAControllerHasAnInput() {
        SidebarBench bench("rotor");
        QVERIFY(bench.document.apply(
            SetController{Controller{{1}, Matrix(1, 5), {{0, 0, 0, 0, 0}, {0, 0}}, {1}}}));
        auto& taken = find<SignalChooser>(bench.sidebar, "u2");
        VERIFY_CONTAINS(find<QLabel>(taken, "note").text(), "controller");
        QVERIFY(!find<QComboBox>(taken, "kind").isEnabled());
        QVERIFY(find<QComboBox>(find<SignalChooser>(bench.sidebar, "u1"), "kind").isEnabled());
    }

    void aChainIsResizedUnderTheHand() {
        SidebarBench bench("chain");
        const QPointer slider = &find<QSlider>(bench.row("N"), "slider");
        test::drag(*slider, {2, 5}, slider->rect().center());
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(slider);
        COMPARE_NEAR(bench.value("N"), std::sqrt(1000), 3);
        QCOMPARE(bench.row("N").spec().defaultValue, 8.0);

        bench.type("N", "600");
        QTRY_COMPARE_WITH_TIMEOUT(bench.document.model().states.size(), 1200U, 60000);
        QVERIFY(bench.sidebar.findChildren<ValueSlider*>().size() < 30);
        QTest::keyClicks(&find<QLineEdit>(bench.sidebar, "filter-states"), "v577");
        bench.type("v577", "3");
        QCOMPARE(bench.value("v577"), 3.0);
    }

    void anInitialValueRestartsTheRunAndUndoLeadsBack() {
        SidebarBench bench("mass-spring-damper");
        bench.document.advance(30);
        bench.type("k", "7");
        bench.document.advance(30);
        const std::vector<double> before = bench.document.frame()->lanes[0].state;
        auto& slider = find<QSlider>(bench.row("x"), "slider");
        test::drag(slider, slider.rect().center(), {slider.width() + 20, 5});
        bench.document.advance();
        QCOMPARE(bench.document.frame()->tick, 0);
        QCOMPARE(bench.document.frame()->lanes[0].state, (std::vector{bench.row("x").spec().max, 0.0}));
        QCOMPARE(bench.value("k"), 7.0);
        QVERIFY(bench.document.isModified());

        bench.document.undo();
        QCOMPARE(bench.document.frame()->tick, 60);
        QCOMPARE(bench.document.frame()->lanes[0].state, before);
        QCOMPARE(bench.row("x").value(), 0.0);
    }

    void aStoredEditOfAStateStillActsAtItsTick() {
        SidebarBench bench("mass-spring-damper");
        bench.document.advance(30);
        const double velocity = bench.document.frame()->lanes[0].state[1];
        bench.document.open({bench.document.setup(), {{30, SetValue{"x", 0.75}}}});
        bench.document.advance(30);
        QCOMPARE(bench.document.frame()->tick, 30);
        QCOMPARE(bench.document.frame()->lanes[0].state, (std::vector{0.75, velocity}));
    }

    void aNewStartIsNotCompiledOnThisThread() {
        const std::size_t before = MachineCode::compileCount;
        SidebarBench bench("chain");
        const std::size_t compiled = MachineCode::compileCount;
        QVERIFY(compiled > before); // The first, before there is a window.
        bench.type("N", "12");
        QCOMPARE(bench.document.model().states.size(), 24U);
        bench.document.open(defaultExperiment(loadModel("rotor")));
        find<QComboBox>(bench.sidebar, "preset").setCurrentIndex(1);
        bench.document.replaceModel(loadModel("rotor"));
        bench.document.reset();
        QCOMPARE(bench.document.undoText(), "reset");
        QCOMPARE(MachineCode::compileCount, compiled);
    }

    void aSliderMovedWhileALongChainIsBuiltLosesNeitherChange() {
        SidebarBench bench("chain");
        bench.type("N", "300");
        QCOMPARE(bench.value("N"), 8.0);
        bench.type("k", "7");
        QTRY_COMPARE_WITH_TIMEOUT(bench.value("N"), 300.0, 60000);
        QCOMPARE(bench.value("k"), 7.0);
        QCOMPARE(bench.row("N").value(), 300.0);

        QSignalSpy problems(&bench.document, &Document::problem);
        QVERIFY(bench.document.apply(SetValue{"N", 1e6}));
        QTRY_COMPARE_WITH_TIMEOUT(problems.size(), 1, 60000);
        QCOMPARE(bench.value("N"), 300.0);
    }

    void anEditThatTheRunRefusesIsTold() {
        SidebarBench bench("rotor");
        bench.document.advance(5);
        bench.document.apply(SetSignal{"u1", parseSignal("sine", {})});
        bench.document.advance(5);
        QSignalSpy problems(&bench.document, &Document::problem);
        // The run goes back to before the sine, and the sidebar has not heard of it yet.
        bench.document.seek(0);
        QVERIFY(bench.document.apply(SetValue{"u1.frequency", 3}));
        bench.document.advance();
        QCOMPARE(problems.size(), 1);
        VERIFY_CONTAINS(problems[0][0].toString(), "u1.frequency");
        QCOMPARE(bench.document.experiment().edits.size(), 1U);
        QVERIFY(bench.document.setup().inputs[0].kind != SignalKind::Sine);
    }

    void aParameterOfTheStartActsAtOnce() {
        SidebarBench bench("chain");
        bench.document.advance(5);
        bench.type("A_pulse", "0");
        QCOMPARE(bench.document.frame()->lanes[0].state, std::vector(16, 0.0));
    }
};

OSCILLA_SUITE(SidebarTest)
#include "sidebar_test.moc"
