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

    void whatAKilledRunLeftIsClearedButNotBefore_data() {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("leftovers");
        QTest::newRow("trajectory") << QStringList{"run", "rotor", "--until", "1e9", "--every", "1e6"}
                                    << "a.csv" << 1;
        QTest::newRow("frames") << QStringList{"animate", "pendulum", "--until", "100"} << "a.png" << 2;
    }

    void whatAKilledRunLeftIsClearedButNotBefore() {
        QFETCH(QStringList, words);
        QFETCH(QString, name);
        QFETCH(int, leftovers);
        const QTemporaryDir folder;
        const auto hidden = [&] {
            return QDir(folder.path()).entryList({".oscilla-*"}, QDir::AllEntries | QDir::Hidden);
        };
        const auto writeAnother = [&] {
            return runOscilla({"script", "rotor", "-o", folder.filePath("b.py")}).status;
        };
        QProcess process;
        process.start(oscillaPath(), words + QStringList{"-o", folder.filePath(name)});
        QTRY_COMPARE_WITH_TIMEOUT(hidden().size(), leftovers, 120'000);
        QCOMPARE(writeAnother(), 0);
        QTRY_COMPARE_WITH_TIMEOUT(hidden().size(), leftovers, 120'000);
        process.kill();
        QVERIFY(process.waitForFinished());
        QCOMPARE(hidden().size(), leftovers);
        QCOMPARE(writeAnother(), 0);
        QCOMPARE(hidden(), QStringList());
    }

    void anOutputThatCantBeWrittenIsRefusedBeforeAnyWork() {
        const QTemporaryDir folder;
        // The step is bad too, and would be named if the command got as far as its model.
        for (const auto& [command, name] : {std::pair("run", "a.npz"),
                                            {"plot", "a.pdf"},
                                            {"animate", "a.png"},
                                            {"sweep", "a.csv"},
                                            {"bode", "a.csv"},
                                            {"script", "a.py"}}) {
            const ProgramResult result =
                runOscilla({command, "rotor", "--dt", "-1", "-o", folder.filePath("no/") + name});
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.error, QString("no/") + name + ": can't be written: No such file");
        }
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
