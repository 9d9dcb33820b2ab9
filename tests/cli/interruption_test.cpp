#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <unistd.h>

#include <csignal>

using namespace oscilla::test;

class InterruptionTest : public QObject {
    Q_OBJECT

    static QString oscillaPath() { return QCoreApplication::applicationDirPath() + "/oscilla"; }

    /// As a terminal starts a command: in a group of its own, and with no signal ignored.
    static void startInTerminal(QProcess& process, const QString& program, const QStringList& arguments) {
        process.setChildProcessModifier([] {
            ::setpgid(0, 0);
            std::signal(SIGINT, SIG_DFL);
            std::signal(SIGPIPE, SIG_DFL);
        });
        process.start(program, arguments);
    }

private slots:
    void aSignalLeavesTheOldFileAndNoOther_data() {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("number");
        const QStringList run{"run", "rotor", "--until", "1e9", "--every", "1e6"};
        const QStringList film{"animate", "rotor", "--until", "500"};
        for (const char* name : {"a.csv", "a.json", "a.npz", "a.mat"})
            QTest::addRow("Ctrl-C, %s", name) << run << name << SIGINT;
        for (const char* name : {"a.gif", "a.mp4"})
            QTest::addRow("Ctrl-C, %s", name) << film << name << SIGINT;
        QTest::newRow("kill") << run << "a.csv" << SIGTERM;
        QTest::newRow("closed terminal") << run << "a.csv" << SIGHUP;
        QTest::newRow("closed pipe") << run << "a.csv" << SIGPIPE;
    }

    void aSignalLeavesTheOldFileAndNoOther() {
        QFETCH(QStringList, words);
        QFETCH(QString, name);
        QFETCH(int, number);
        const QTemporaryDir folder;
        writeTo(folder.filePath(name), "old");
        const auto files = [&] { return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden); };
        QProcess process;
        startInTerminal(process, oscillaPath(), words + QStringList{"-o", folder.filePath(name)});
        QTRY_VERIFY_WITH_TIMEOUT(files().size() > 1, 120'000);
        const auto group = static_cast<pid_t>(process.processId());
        QVERIFY(group > 1);
        ::killpg(group, number);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(files(), QStringList{name});
        QCOMPARE(contentsOf(folder.filePath(name)), "old");
    }

    void aClosedPipeEndsAnEndlessRunQuietly() {
        const QTemporaryDir folder;
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        startInTerminal(shell, "sh", {"-c", "\"$0\" run rotor --until 1e9 | head -n 2", oscillaPath()});
        QVERIFY(shell.waitForFinished(120'000));
        QCOMPARE(shell.readAllStandardOutput().count('\n'), 2);
        QCOMPARE(shell.readAllStandardError(), "");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList());
    }
};

OSCILLA_SUITE(InterruptionTest)
#include "interruption_test.moc"
