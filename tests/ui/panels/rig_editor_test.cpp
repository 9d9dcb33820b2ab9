#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/math/formula_view.h"
#include "ui/panels/model/model_editor.h"
#include "ui/panels/model/model_tab.h"
#include "ui/panels/model/rig/rig_canvas.h"
#include "ui/widgets/note_label.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

namespace {

/// The Model tab with a new rig, which is one pendulum.
struct RigBench {
    RigBench() {
        tab.resize(1000, 600);
        tab.show();
        tab.newModel(ModelForm::Rig);
        QApplication::processEvents();
    }

    QPoint pixel(PlanePoint place) const { return canvas.sheet().pixelOf(place).toPoint(); }
    void press(const QString& button) {
        auto& pressed = find<QAbstractButton>(tab, button);
        if (pressed.isHidden() && button.startsWith("rigTool"))
            press("moreTools");
        QTest::mouseClick(&pressed, Qt::LeftButton);
    }
    void click(PlanePoint place) { QTest::mouseClick(&canvas, Qt::LeftButton, {}, pixel(place)); }
    void draw(const QString& tool, PlanePoint from, PlanePoint to) {
        press("rigTool" + tool);
        test::drag(canvas, pixel(from), pixel(to));
    }
    void clear() {
        QTest::keyClick(&canvas, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(&canvas, Qt::Key_Delete);
    }
    /// Clicks a part, and types into its card.
    void set(PlanePoint place, std::initializer_list<std::pair<QString, QString>> values) {
        press("rigToolMove");
        QTest::keyClick(&canvas, Qt::Key_Escape);
        click(place);
        for (const auto& [key, text] : values)
            test::typeInto(find<QLineEdit>(tab, "part-" + key), text);
    }
    bool isRunning() const { return toQString(document.model().source.text) == editor.text(); }

    Document document{{defaultSetup(loadModel("rotor"))}};
    ModelTab tab{document};
    ModelEditor& editor = find<ModelEditor>(tab);
    RigCanvas& canvas = find<RigCanvas>(tab);
};

void compareMotions(Setup drawn, Setup bundled) {
    for (const double seconds : {1.0, 2.5, 4.0}) {
        const auto stateOf = [&](Setup setup) {
            setup.dt = 0.005;
            return replayToFrame({.setup = setup, .end = seconds}, {}).lanes[0].state;
        };
        const std::vector<double> a = stateOf(drawn), b = stateOf(bundled);
        QCOMPARE(a.size(), b.size());
        for (std::size_t i = 0; i < a.size(); ++i)
            COMPARE_NEAR(a[i], b[i], 1e-9);
    }
}

} // namespace

class RigEditorTest : public QObject {
    Q_OBJECT
private slots:
    void drawsADoublePendulum() {
        RigBench bench;
        bench.clear();
        bench.draw("Rod", {0, 1}, {0, 0});
        bench.draw("Rod", {0, 0}, {1, 0});
        bench.set({0.5, 0}, {{"theta2", "2.2"}});
        bench.set({0, 0.4}, {{"theta1", "1.4"}});
        QTRY_VERIFY(bench.isRunning());
        compareMotions(bench.document.setup(), defaultSetup(loadModel("double-pendulum")));
    }

    void drawsACartPole() {
        RigBench bench;
        bench.clear();
        bench.draw("Slider", {0, -1}, {0, -1});
        bench.draw("Bar", {0, -1}, {0, -0.4});
        bench.draw("Force", {0.2, -1}, {1, -1});
        bench.set({-0.2, -1.1}, {{"mass", "0.5"}});
        bench.set({-1, -1}, {{"damping", "0.1"}});
        bench.set({0, -0.6}, {{"mass", "0.2"}, {"theta1", "0.1"}});
        QTRY_VERIFY(bench.isRunning());
        Setup drawn = bench.document.setup(), bundled = defaultSetup(loadModel("cart-pole"));
        setValue(drawn, "g", 9.8);
        drawn.inputs.at(0).amplitude = bundled.inputs.at(0).amplitude = 0.3;
        compareMotions(drawn, bundled);
    }

    void drawsAFourBarEndToEndOnAClearedSheet() {
        RigBench bench;
        const auto& note = find<NoteLabel>(bench.tab, "draftNote");
        const auto& formulas = find<FormulaView>(bench.tab);
        const auto equations = [&] { return toQString(sectionsAsText(formulas.sections())); };
        QTRY_VERIFY(equations().contains("theta1"));
        bench.press("rigClear");
        QVERIFY(bench.canvas.sheet().sketch()->rig->parts.empty());
        QTRY_VERIFY(!bench.editor.markedText().isNull());
        QCOMPARE(note.role(), Ink::Role::Muted);
        QCOMPARE(equations(), "The equations appear here as you draw.\n");

        bench.draw("Bar", {-1, -1}, {-0.8, -0.5});
        bench.draw("Bar", {-0.8, -0.5}, {0.6, 0.1});
        bench.draw("Bar", {0.6, 0.1}, {0.8, -1});
        bench.draw("Anchor", {0.8, -1}, {0.8, -1});
        QTRY_VERIFY(bench.isRunning());
        QCOMPARE(bench.document.model().reactions.size(), 1U);
        QTRY_VERIFY(equations().contains("lambda2 = tension in bar2"));
        QCOMPARE(formulas.horizontalScrollBar()->maximum(), 0);
    }

    void undoesAClearingInOneStep() {
        RigBench bench;
        const QString text = bench.editor.text();
        bench.press("rigClear");
        bench.press("rigUndo");
        QCOMPARE(bench.editor.text(), text);
        QTRY_VERIFY(sectionsAsText(find<FormulaView>(bench.tab).sections()).find("theta1") !=
                    std::string::npos);
    }

    void foldsTheRarerToolsAndKeepsTheirKeys() {
        RigBench bench;
        bench.tab.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&bench.tab));
        const auto& rope = find<QAbstractButton>(bench.tab, "rigToolRope");
        const QRect paper = bench.canvas.geometry();
        QVERIFY(!rope.isVisible());
        QTest::keyClick(&bench.canvas, Qt::Key_7, Qt::ControlModifier | Qt::AltModifier);
        QVERIFY(rope.isChecked() && rope.isVisible());
        QTest::keyClick(&bench.canvas, Qt::Key_Escape);
        QVERIFY(!rope.isVisible());
        bench.press("moreTools");
        QApplication::processEvents();
        QVERIFY(rope.isVisible());
        QCOMPARE(bench.canvas.geometry(), paper);
    }

    void marksAFaultAtItsPartAndKeepsTheLastGoodRun() {
        RigBench bench;
        bench.draw("Rod", {1, 0}, {0, -1});
        QTRY_VERIFY(bench.isRunning());
        const ModelPtr good = bench.document.setup().model;
        bench.draw("Rod", {-1.4, 0}, {0, -1});
        QTRY_VERIFY(find<QLabel>(bench.tab, "draftNote").text().contains("over-constrained: 'l3'"));
        QVERIFY(!find<QLabel>(bench.tab, "draftNote").text().contains("Line"));
        QCOMPARE(bench.document.setup().model, good);
        QCOMPARE(bench.canvas.sheet().sketch()->rig->parts.size(), 7U);
        bench.press("rigUndo");
        QTRY_VERIFY(bench.isRunning());
        QCOMPARE(bench.canvas.sheet().sketch()->rig->parts.size(), 5U);
    }

    void movesCopiesAndDeletes() {
        RigBench bench;
        bench.document.apply(SetValue{"omega1", 3});
        bench.draw("Move", {0, -1}, {-1.2, -0.5});
        QTRY_COMPARE(valueOf(bench.document.setup(), "l1"), 1.3);
        QCOMPARE(valueOf(bench.document.setup(), "omega1"), 1.5);
        VERIFY_CONTAINS(bench.editor.text(), "# Places are [x, y]");
        test::drag(bench.canvas, bench.pixel({0.5, 0.4}), bench.pixel({-1.6, -0.9}));
        bench.press("rigDuplicate");
        QTRY_COMPARE(bench.document.model().states.size(), 4U);
        bench.press("rigDelete");
        QTRY_COMPARE(bench.document.model().states.size(), 2U);
        QTest::keyClick(&bench.canvas, Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(bench.document.model().states.size(), 4U);
    }

    void showsTypedTextAtOnce() {
        RigBench bench;
        bench.press("showText");
        QVERIFY(bench.editor.isVisible());
        QVERIFY(bench.editor.find("A1 = [0") || bench.editor.find("A1 = [0", QTextDocument::FindBackward));
        QTest::keyClicks(&bench.editor, "A1 = [1");
        const RigSpot spot = bench.canvas.sheet().spotAt(bench.pixel({1, 0}));
        QCOMPARE(spot.joint, std::optional<std::size_t>(0));
    }

    void drawsWithTheKeyboard() {
        RigBench bench;
        bench.press("rigToolSpring");
        for (const Qt::Key key : {Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Down,
                                  Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            QTest::keyClick(&bench.canvas, key);
        VERIFY_CONTAINS(bench.editor.text(),
                        "k1 = { from = \"m1\", to = \"m2\", stiffness = \"k1\", length = \"d1\" }");
        QTest::keyClick(&bench.canvas, Qt::Key_Escape);
        QVERIFY(find<QAbstractButton>(bench.tab, "rigToolMove").isChecked());
        bench.press("slider-damping");
        QTRY_VERIFY(bench.isRunning());
        QCOMPARE(valueOf(bench.document.setup(), "c1"), 0);
        QCOMPARE(valueOf(bench.document.setup(), "d1"), 0.4);
    }
};

OSCILLA_SUITE(RigEditorTest)
#include "rig_editor_test.moc"
