#include "core/model/model_reader.h"
#include "core/model/network/network.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/model/model_editor.h"
#include "ui/panels/model/model_file_watcher.h"
#include "ui/panels/model/model_tab.h"
#include "ui/runtime/job.h"
#include "ui/scene/scene_view.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

namespace {

QByteArray decayText(int rate) {
    return "[parameters]\r\nk = " + QByteArray::number(rate) +
           "\r\n[states]\r\nx = 1\r\n[equations]\r\nx = \"-k*x\"\r\n";
}

struct ModelTabBench {
    explicit ModelTabBench(const QString& model) : document({defaultSetup(loadModel(model.toStdString()))}) {
        tab.resize(960, 560);
        tab.show();
        QApplication::processEvents();
    }

    void typeOver(const QString& old, const QString& text) {
        editor.moveCursor(QTextCursor::Start);
        QVERIFY(editor.find(old, QTextDocument::FindCaseSensitively));
        QTest::keyClicks(&editor, text);
    }

    void click(const char* button) { QTest::mouseClick(&find<QAbstractButton>(tab, button), Qt::LeftButton); }
    QString note() const { return find<QLabel>(tab, "draftNote").text(); }
    double value(const char* name) const { return valueOf(document.setup(), name); }
    const Network& network() const { return *document.model().network; }

    QPoint centreOf(NetworkPart part) {
        tab.grab();
        return find<SceneView>(tab).boundsOf(part).value().center().toPoint();
    }

    Document document;
    ModelTab tab{document};
    ModelEditor& editor = find<ModelEditor>(tab);
};

/// Acts on the next modal dialog of this type, once it is open.
template <class Dialog, class Action>
void inNextDialog(Action action) {
    QTimer::singleShot(0, [action] {
        auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
        QVERIFY(dialog);
        action(*dialog);
    });
}

void answerNextQuestion(QMessageBox::StandardButton answer) {
    inNextDialog<QMessageBox>([answer](QMessageBox& box) { box.button(answer)->click(); });
}

void chooseNextFile(const QString& path) {
    inNextDialog<QFileDialog>([path](QFileDialog& dialog) {
        dialog.selectFile(path);
        find<QLineEdit>(dialog, "fileNameEdit").setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

} // namespace

class ModelTabTest : public QObject {
    Q_OBJECT
private slots:
    void pastedMatricesBecomeAModel() {
        ModelTabBench bench("pendulum");
        bench.tab.newModel(ModelForm::Matrices);
        QCOMPARE(bench.document.model().states.size(), 4);
        QApplication::clipboard()->setText("k = 7;\nM = eye(3);\nK = k*[2 -1 0; -1 2 -1; 0 -1 1];");
        bench.editor.selectAll();
        QTest::keySequence(&bench.editor, QKeySequence::Paste);
        QTRY_COMPARE(bench.document.model().states.size(), 6);
        QCOMPARE(bench.value("k"), 7.0);
    }

    void anOdeFileIsSavedAsAModelFile() {
        const QTemporaryDir folder;
        test::writeTo(folder.filePath("decay.ode"), "par k=2\nx'=-K*x\ninit x=1\n");
        ModelTabBench bench(folder.filePath("decay.ode"));
        bench.typeOver("k=2", "k=3");
        QTRY_COMPARE(bench.value("k"), 3.0);
        chooseNextFile(folder.filePath("decay.toml"));
        QVERIFY(bench.tab.saveModelAs());
        QCOMPARE(loadModel(folder.filePath("decay.toml").toStdString())->parameters.at(0).value, 3.0);
        QTRY_VERIFY(bench.document.model().source.name.ends_with(".toml"));
    }

    void typingGoesOnWhileALargeModelStarts() {
        ModelTabBench bench("chain");
        bench.document.apply(SetValue{"N", 1500});
        bench.document.advance();
        bool typedOn = false;
        connect(&bench.document.starting(), &Job::busyChanged, &bench.tab, [&](bool busy) {
            if (busy && !std::exchange(typedOn, true))
                bench.typeOver("value = 12", "value = 13");
        });
        bench.typeOver("value = 10", "value = 12");
        QTRY_COMPARE_WITH_TIMEOUT(bench.value("k"), 13.0, 120'000);
    }

    void typingAppliesAndKeepsTheSliders() {
        ModelTabBench bench("chain");
        QVERIFY(bench.tab.minimumSizeHint().width() < 900 && bench.tab.minimumSizeHint().height() < 540);
        bench.document.apply(SetValue{"m", 3});
        bench.document.apply(SetValue{"N", 5});
        bench.typeOver("value = 10", "value = 12");
        QTRY_COMPARE(bench.value("k"), 12.0);
        QCOMPARE(bench.value("m"), 3.0);
        QCOMPARE(bench.value("N"), 5.0);
        QVERIFY(bench.tab.hasUnsavedDraft());
        bench.document.undo();
        VERIFY_CONTAINS(bench.editor.text(), "k = { value = 10");
        QVERIFY(!bench.tab.hasUnsavedDraft());
    }

    void anErrorIsMarkedAndFixed() {
        ModelTabBench bench("rotor");
        const ModelPtr good = bench.document.setup().model;
        bench.typeOver("sin(theta)", "cos(thtea)");
        QTRY_COMPARE(bench.editor.markedText().selectedText(), "thtea");
        VERIFY_CONTAINS(bench.note(), "Did you mean 'theta'?");
        QCOMPARE(bench.document.setup().model, good);
        bench.click("fixError");
        QTRY_VERIFY(bench.document.model().source.text.find("cos(theta)") != std::string::npos);
        QVERIFY(bench.editor.markedText().isNull());
    }

    void unsavedTextIsNeverReplacedUnasked() {
        ModelTabBench bench("rotor");
        bench.typeOver("[equations]", "[equations");
        bench.tab.hide();
        bench.document.open({defaultSetup(loadModel("three-springs"))});
        bench.tab.show();
        VERIFY_CONTAINS(bench.editor.text(), "[equations\n");
        VERIFY_CONTAINS(bench.note(), "another model");

        answerNextQuestion(QMessageBox::Cancel);
        bench.tab.newModel(ModelForm::Lagrangian);
        VERIFY_CONTAINS(bench.editor.text(), "[equations\n");
        answerNextQuestion(QMessageBox::Discard);
        bench.tab.newModel(ModelForm::Lagrangian);
        VERIFY_CONTAINS(bench.editor.text(), "[lagrangian]");
        bench.tab.newModel(ModelForm::Equations);
        QCOMPARE(bench.document.model().name, "My oscillator");
    }

    void opensABrokenFileAndSavesItMended() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("decay.toml");
        test::writeTo(path, decayText(2).replace("-k*x", "-q*x"));
        ModelTabBench bench("rotor");
        chooseNextFile(path);
        bench.tab.openModel();
        QTRY_COMPARE(bench.editor.markedText().selectedText(), "q");
        bench.typeOver("-q", "-k");
        QTest::keyClick(&bench.editor, Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(test::contentsOf(path), decayText(2));
        QTRY_COMPARE(bench.document.model().source.name, path.toStdString());

        test::writeTo(path, decayText(3));
        answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!bench.tab.saveModel());
        QCOMPARE(test::contentsOf(path), decayText(3));
        chooseNextFile(folder.filePath("copy"));
        QVERIFY(bench.tab.saveModelAs());
        QCOMPARE(test::contentsOf(folder.filePath("copy.toml")), decayText(2));
    }

    void reloadsAFileThatIsRenamedOver() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("decay.toml");
        const auto replaceFile = [&](const QByteArray& text) {
            test::writeTo(path + "~", text);
            std::filesystem::rename((path + "~").toStdString(), path.toStdString());
        };
        replaceFile(decayText(1));
        ModelTabBench bench(path);
        const ModelFileWatcher watcher(bench.document);
        const QSignalSpy problems(&bench.document, &Document::problem);
        bench.tab.hide();
        for (const int rate : {2, 3}) {
            replaceFile(decayText(rate));
            QTRY_COMPARE(bench.value("k"), rate);
        }
        test::writeTo(path, "[states");
        QTRY_COMPARE(problems.size(), 1);
        test::writeTo(path, decayText(4));
        QTRY_COMPARE(bench.value("k"), 4.0);
        QVERIFY(!bench.tab.hasUnsavedDraft());

        bench.typeOver("k = 4", "k = 5");
        QTRY_COMPARE(bench.value("k"), 5.0);
        replaceFile(decayText(6));
        QTRY_COMPARE(problems.size(), 2);
        VERIFY_CONTAINS(problems[1][0].toString(), "unsaved edits");
        QCOMPARE(bench.value("k"), 5.0);
    }

    void buildsANetworkWithTheMouse() {
        ModelTabBench bench("rotor");
        bench.tab.newModel(ModelForm::Network);
        const QString original = bench.editor.text();
        auto& overlay = find<QWidget>(bench.tab, "networkOverlay");
        const auto node = [&](const char* name) {
            return bench.centreOf({NetworkPart::Kind::Node, indexOf(bench.network().nodes, name).value()});
        };
        bench.click("toolMass");
        bench.tab.grab();
        QTest::mouseClick(&overlay, Qt::LeftButton, {}, find<SceneView>(bench.tab).pixelOf({9, 0}).toPoint());
        QTRY_COMPARE(bench.document.model().states.size(), 6U);
        VERIFY_CONTAINS(bench.editor.text(), "x3 = { mass = \"m3\", at = 9 }");

        bench.click("toolSpring");
        test::drag(overlay, node("x3"), node("x2"));
        QTRY_COMPARE(bench.network().links.size(), 4U);
        VERIFY_CONTAINS(bench.editor.text(), "from = \"x2\", to = \"x3\", stiffness = \"k3\"");
        bench.click("toolDamper");
        for (const char* end : {"x3", "right"})
            QTest::mouseClick(&overlay, Qt::LeftButton, {}, node(end));
        QTRY_COMPARE(bench.network().links.size(), 5U);

        bench.click("toolRemove");
        QTest::mouseClick(&overlay, Qt::LeftButton, {}, node("x3"));
        QTRY_COMPARE(bench.document.model().states.size(), 4U);
        QCOMPARE(bench.editor.text(), original);
    }

    void addsAStopAGapAndFrictionWithTheMouse() {
        ModelTabBench bench("rotor");
        bench.tab.newModel(ModelForm::Network);
        auto& overlay = find<QWidget>(bench.tab, "networkOverlay");
        const auto placeOf = [&](NetworkPart::Kind kind, std::size_t index) {
            bench.tab.grab();
            return find<SceneView>(bench.tab, "modelScene")
                .boundsOf({kind, index})
                .value()
                .center()
                .toPoint();
        };
        const auto node = [&](const char* name) {
            return placeOf(NetworkPart::Kind::Node, *indexOf(bench.network().nodes, name));
        };
        bench.click("toolStop");
        test::drag(overlay, node("x2"), node("right"));
        QTRY_COMPARE(bench.document.model().reactions.size(), 1U);
        VERIFY_CONTAINS(bench.editor.text(),
                        "from = \"x2\", to = \"right\", gap = \"s1\", restitution = \"e1\"");
        bench.click("toolFriction");
        for (int click = 0; click < 2; ++click)
            QTest::mouseClick(&overlay, Qt::LeftButton, {}, node("x1"));
        QTRY_COMPARE(bench.document.model().reactions.size(), 2U);
        bench.click("toolGap");
        test::drag(overlay, node("x1"), node("x2"));
        QTRY_VERIFY(bench.editor.text().contains("only = \"push\""));
        QTRY_COMPARE(bench.network().links.size(), 6U);

        bench.click("toolRemove");
        QTest::mouseClick(&overlay, Qt::LeftButton, {},
                          placeOf(NetworkPart::Kind::Link, *indexOf(bench.network().links, "s1")));
        QTRY_COMPARE(bench.document.model().reactions.size(), 1U);
        QVERIFY(!indexOf(bench.document.model().parameters, "e1"));
    }

    void aChainSaysWhatTheToolsCannotDo() {
        ModelTabBench bench("chain");
        const auto& hint = find<QLabel>(bench.tab, "networkHint");
        bench.click("toolRemove");
        VERIFY_CONTAINS(hint.text(), "follow its count");
        bench.document.apply(SetValue{"N", 13});
        QTRY_VERIFY(hint.text().contains("up to 12 masses"));
    }

    void buildsANetworkWithTheKeyboard() {
        ModelTabBench bench("rotor");
        bench.tab.newModel(ModelForm::Network);
        bench.click("toolSpring");
        bench.tab.grab();
        auto& overlay = find<QWidget>(bench.tab, "networkOverlay");
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Return, Qt::Key_Left, Qt::Key_Return})
            QTest::keyClick(&overlay, key);
        QTRY_COMPARE(bench.network().links.size(), 4U);
        VERIFY_CONTAINS(bench.editor.text(), "from = \"x2\", to = \"right\"");
        QTest::keyClick(&overlay, Qt::Key_Escape);
        QVERIFY(find<QAbstractButton>(bench.tab, "toolMove").isChecked());
    }
};

OSCILLA_SUITE(ModelTabTest)
#include "model_tab_test.moc"
