#include "ui/window/recovery.h"

#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/model/model_editor.h"
#include "ui/window/tab_stack.h"

#include <QDir>
#include <QStandardPaths>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

namespace {

struct WatchedTabs {
    explicit WatchedTabs(const char* model) : document(loadExperiment(model)) { recovery.watch(tabs); }

    Document document;
    Recovery recovery{document};
    TabStack tabs{document};
};

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT
private slots:
    void textThatDoesNotReadComesBackAfterAKill() {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
        QString typed;
        {
            WatchedTabs killed("rotor");
            auto& editor = find<ModelEditor>(killed.tabs.open("Model"));
            QTest::keyClicks(&editor, "half a thought");
            typed = editor.text();
            QTRY_COMPARE_WITH_TIMEOUT(copies.entryList({"*.draft"}).size(), 1, 60000);
            // A kill leaves the files, and no live lock on them.
            for (const QString& name : copies.entryList({"*.oscilla", "*.draft"}))
                QVERIFY(QFile::copy(copies.filePath(name), copies.filePath("killed-" + name)));
        }
        {
            WatchedTabs next("pendulum");
            next.recovery.restore(Recovery::abandonedCopy());
            QCOMPARE(next.document.model().source.name, "rotor");
            QCOMPARE(find<ModelEditor>(next.tabs.current()).text(), typed);
        }
        QCOMPARE(copies.entryList({"*.oscilla", "*.draft"}), QStringList());
    }
};

OSCILLA_SUITE(RecoveryTest)
#include "recovery_test.moc"
