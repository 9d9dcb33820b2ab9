#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/save_prompt.h"
#include "ui/panels/figure_dialog/animation_dialog.h"
#include "ui/window/experiment_files.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QDateTime>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTimer>

#include <deque>
#include <variant>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

namespace {

/// Answers the dialogs that open, in turn: a path for a file dialog, a button for a question. Like a
/// desktop's own dialog, the file dialog then looks only for the name as it was typed.
class Replies {
public:
    using Reply = std::variant<QString, QMessageBox::StandardButton>;

    Replies(std::initializer_list<Reply> replies) : waiting_(replies) {
        QObject::connect(&timer_, &QTimer::timeout, [this] { answer(); });
        timer_.start(1);
    }

    bool wereAllAskedFor() const { return waiting_.empty() && !surprised_; }

private:
    void answer() {
        auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!files && !question)
            return;
        auto& dialog = static_cast<QDialog&>(*QApplication::activeModalWidget());
        if (waiting_.empty() || std::holds_alternative<QString>(waiting_.front()) != (files != nullptr)) {
            surprised_ = true;
            return dialog.reject();
        }
        const Reply reply = waiting_.front();
        waiting_.pop_front();
        if (question)
            return question->button(std::get<QMessageBox::StandardButton>(reply))->click();
        files->selectFile(std::get<QString>(reply));
        find<QLineEdit>(dialog, "fileNameEdit").setText(std::get<QString>(reply));
        dialog.done(std::get<QString>(reply).isEmpty() ? QDialog::Rejected : QDialog::Accepted);
    }

    std::deque<Reply> waiting_;
    QTimer timer_;
    bool surprised_ = false;
};

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

    static void save(MainWindow& window) { find<QAction>(window, "save").trigger(); }

private slots:
    void aNameThatGetsItsExtensionIsAskedAbout_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("extension");
        QTest::newRow("experiment") << "save"
                                    << "rotor"
                                    << ".oscilla";
        QTest::newRow("experiment with a dot") << "save"
                                               << "rotor.old"
                                               << ".oscilla";
        QTest::newRow("model") << "save-model-as"
                               << "rotor"
                               << ".toml";
        QTest::newRow("script") << "export-script"
                                << "rotor"
                                << ".py";
        QTest::newRow("chart") << "saveChart"
                               << "dt 0.5"
                               << ".png";
        QTest::newRow("numbers") << "saveChartNumbers"
                                 << "rotor"
                                 << ".csv";
    }

    void aNameThatGetsItsExtensionIsAskedAbout() {
        QFETCH(QString, action);
        QFETCH(QString, typed);
        QFETCH(QString, extension);
        const QTemporaryDir folder;
        const QString name = folder.filePath(typed);
        writeTo(name + extension, "old");
        MainWindow window(loadExperiment("rotor"));
        window.show();
        window.document().advance(10);
        {
            const Replies replies{name, QMessageBox::Cancel, QString()};
            find<QAction>(window, action).trigger();
            QVERIFY(replies.wereAllAskedFor());
            QCOMPARE(contentsOf(name + extension), "old");
        }
        const Replies replies{name, QMessageBox::Yes};
        find<QAction>(window, action).trigger();
        QVERIFY(replies.wereAllAskedFor());
        QVERIFY(contentsOf(name + extension).size() > 100);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{typed + extension});
    }

    void aNewNameIsNotAskedAboutAndKeepsItsOwnExtension() {
        const QTemporaryDir folder;
        for (const auto& [typed, meant] : {std::pair("a", "a.png"), {"a.PDF", "a.PDF"}, {"a.", "a.png"}}) {
            const Replies replies{folder.filePath(typed)};
            const auto path = askWhereToSave(nullptr, "Save", "figure", pictureFilters());
            QVERIFY(replies.wereAllAskedFor());
            QCOMPARE(path.value().filename().string(), meant);
        }
    }

    void numberedFramesAreAskedAbout() {
        const QTemporaryDir folder;
        writeTo(folder.filePath("a-0002.png"), "old");
        MainWindow window(loadExperiment("pendulum"));
        AnimationDialog& dialog = *openAnimationDialog(window.document(), window);
        typeInto(find<QDoubleSpinBox>(dialog, "end"), "0.1");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            const Replies replies{answer};
            dialog.saveTo(folder.filePath("a.png").toStdString());
            QTRY_VERIFY_WITH_TIMEOUT(!dialog.isWriting(), 120'000);
            QVERIFY(replies.wereAllAskedFor());
            QCOMPARE(contentsOf(folder.filePath("a-0002.png")) == "old", answer == QMessageBox::Cancel);
        }
        dialog.saveTo(folder.filePath("missing/a.png").toStdString());
        QVERIFY(!dialog.isWriting());
    }

    void whatAnotherWindowSavedIsNotLostUnasked() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("shared.oscilla");
        MainWindow first(loadExperiment("rotor"));
        QVERIFY(find<ExperimentFiles>(first).saveTo(path));
        MainWindow second(loadExperiment(path.toStdString()), path);
        const auto saves = [](MainWindow& window, std::initializer_list<Replies::Reply> expected) {
            const Replies replies(expected);
            save(window);
            return replies.wereAllAskedFor();
        };
        first.document().apply(SetValue{"k1", 3.25});
        second.document().apply(SetValue{"k2", 4.75});
        QVERIFY(saves(first, {}) && saves(first, {}));
        const QByteArray firsts = contentsOf(path);

        QVERIFY(saves(second, {QMessageBox::Cancel}));
        QVERIFY(contentsOf(path) == firsts && second.document().isModified());
        QVERIFY(saves(second, {QMessageBox::Yes}) && saves(second, {}));
        VERIFY_CONTAINS(contentsOf(path), "4.75");

        QVERIFY(saves(first, {QMessageBox::Save, folder.filePath("mine")}));
        VERIFY_CONTAINS(contentsOf(path), "4.75");
        QCOMPARE(contentsOf(folder.filePath("mine.oscilla")), firsts);

        // Neither the same bytes written again nor a deleted file has anything to lose.
        writeTo(path, contentsOf(path));
        QVERIFY(saves(second, {}));
        QFile::remove(path);
        QVERIFY(saves(second, {}) && QFile::exists(path));

        // Work restored from a copy that is older than the file.
        find<ExperimentFiles>(second).noteRestored(path, QDateTime::currentDateTime().addSecs(-60));
        QVERIFY(saves(second, {QMessageBox::Cancel}));
    }
};

OSCILLA_SUITE(SavingTest)
#include "saving_test.moc"
