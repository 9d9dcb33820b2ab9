#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/window/main_window.h"
#include "ui/window/manual_view.h"
#include "ui/window/tabs.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class ManualTest : public QObject {
    Q_OBJECT
private slots:
    void f1OpensThePageOfTheTabAndSearchNarrowsTheContents() {
        MainWindow window(loadExperiment("rotor"));
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        QTest::keyClick(&window, Qt::Key_F1);
        VERIFY_CONTAINS(find<ManualView>(window).toPlainText(), "Changing the run");

        QTest::keyClicks(&find<QLineEdit>(window, "manual-search"), "slurm");
        auto& contents = find<QListWidget>(window, "manual-contents");
        QListWidgetItem* sweeps = contents.findItems("Sweeps", Qt::MatchExactly).at(0);
        QVERIFY(contents.item(0)->isHidden() && !sweeps->isHidden());
        QTest::mouseClick(contents.viewport(), Qt::LeftButton, {}, contents.visualItemRect(sweeps).center());
        QCOMPARE(find<ManualView>(window).page(), "sweeps.md");
        QTest::mouseClick(&find<QWidget>(window, "manual-back"), Qt::LeftButton);
        QCOMPARE(find<ManualView>(window).page(), "window.md");
        QTest::keyClick(&find<QLineEdit>(window, "manual-search"), Qt::Key_Return);
        QCOMPARE(find<ManualView>(window).textCursor().selectedText(), "Slurm");
    }

    void everyPageIsListedAndEveryLinkLeadsSomewhere() {
        const QRegularExpression link("\\]\\(([^)#:]+)(#[^)]*)?\\)");
        QStringList faults;
        const QStringList pages = QDir(":/docs").entryList({"*.md"});
        QVERIFY(pages.size() > 10);
        for (const QString& page : pages) {
            if (page != "README.md" && !manualText("README.md").contains("(" + page + ")"))
                faults << page + " is not in the contents";
            for (const QRegularExpressionMatch& match : link.globalMatch(manualText(page)))
                if (!QFile::exists(":/docs/" + match.captured(1)))
                    faults << page + " links to " + match.captured(1);
        }
        for (const QRegularExpressionMatch& match : link.globalMatch(contentsOf(sourcePath("README.md"))))
            if (!QFile::exists(sourcePath(match.captured(1))))
                faults << "The README links to " + match.captured(1);
        for (const TabKind& tab : tabKinds())
            if (!pages.contains(tab.manualPage))
                faults << tab.title + " has no page";
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }
};

OSCILLA_SUITE(ManualTest)
#include "manual_test.moc"
