#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>

using namespace oscilla;

/// Follows a page as a reader would. A toml block that starts with a file's name is saved, each line of an sh
/// block is run, and each line of a text block must be in what the last command printed.
class TutorialTest : public QObject {
    Q_OBJECT
private slots:
    void examplesRun_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<int>("leastModels");
        QTest::newRow("tutorial") << "docs/tutorial.md" << 3;
        QTest::newRow("reference") << "docs/model-format.md" << 2;
        QTest::newRow("expressions") << "docs/expressions.md" << 3;
        QTest::newRow("rigs") << "docs/rig-format.md" << 1;
        QTest::newRow("how-to") << "docs/howto-lagrangian.md" << 1;
    }

    void examplesRun() {
        QFETCH(QString, page);
        QFETCH(int, leastModels);
        const QString text = QString::fromUtf8(test::contentsOf(test::sourcePath(page)));
        const QTemporaryDir folder;
        const auto goBack = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(folder.path());

        QString printed;
        int models = 0;
        const QRegularExpression fence("```(\\w+)\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& block : fence.globalMatch(text)) {
            const QString kind = block.captured(1);
            const QStringList lines = block.captured(2).split('\n', Qt::SkipEmptyParts);
            if (kind == "toml") {
                QVERIFY2(lines[0].startsWith("# ") && lines[0].endsWith(".toml"), qPrintable(lines[0]));
                test::writeTo(lines[0].mid(2), block.captured(2).toUtf8());
                const test::ProgramResult result = test::runOscilla({"run", lines[0].mid(2), "--until", "1"});
                QVERIFY2(result.status == 0, qPrintable(result.error));
                ++models;
            }
            for (const QString& line : lines) {
                if (kind == "text")
                    VERIFY_CONTAINS(printed, line.trimmed());
                if (kind != "sh")
                    continue;
                const test::ProgramResult result = test::runOscilla(QProcess::splitCommand(line).mid(1));
                QVERIFY2(result.status == 0, qPrintable(line + ": " + result.error));
                printed = result.out;
            }
        }
        QVERIFY(models >= leastModels);
    }
};

OSCILLA_SUITE(TutorialTest)
#include "tutorial_test.moc"
