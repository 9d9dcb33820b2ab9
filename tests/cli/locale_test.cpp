#include "tests/support/comma_locale.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QTemporaryDir>

using namespace oscilla::test;

class LocaleTest : public QObject {
    Q_OBJECT

    /// What each command prints and writes, when all its files are in `folder`.
    static QMap<QString, QByteArray> resultsIn(const QDir& folder) {
        folder.mkpath(".");
        const QString model = folder.filePath("model.toml");
        const QString recording = folder.filePath("recording.csv");
        writeTo(model, contentsOf(sourcePath("resources/models/mass-spring-damper.toml")));
        writeTo(recording, contentsOf(sourcePath("tests/data/measured/vernier.csv")));
        const auto into = [&](const char* command, const char* file) {
            return QStringList{command, model, "--until", "1.5", "-o", folder.filePath(file)};
        };
        const QList<QStringList> commands{
            into("run", "run.csv"),
            into("run", "run.json"),
            into("run", "run.oscilla"),
            {"run", folder.filePath("run.oscilla")},
            into("plot", "plot.svg"),
            into("plot", "plot.png"),
            into("plot", "plot.csv"),
            into("script", "script.py"),
            into("animate", "film.gif") + QStringList{"--size", "160x120", "--fps", "2.5"},
            {"analyze", model},
            {"lqr", model, "--r", "0.5"},
            {"sweep", model, "--vary", "k=0.5:2.5:3", "--measure", "max:x", "--until", "1.5"},
            {"fit", model, recording, "--input", "u=0", "--match", "x=Position", "--free", "k,c,x"}};
        QMap<QString, QByteArray> results;
        for (const QStringList& command : commands) {
            const ProgramResult result = runOscilla(command + QStringList{"--set", "m=0.25"});
            results[command.join(' ').remove(folder.path())] =
                (result.status == 0 ? result.out : "FAILED: " + result.error).toUtf8();
        }
        for (const QString& file : folder.entryList(QDir::Files))
            results[file] = contentsOf(folder.filePath(file));
        for (QByteArray& result : results)
            result.replace(folder.path().toUtf8(), "");
        return results;
    }

private slots:
    void aDecimalCommaAndAccentedPathsChangeNoResult() {
        const QTemporaryDir folder;
        const auto plain = resultsIn(folder.filePath("plain"));
        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        const auto foreign = resultsIn(folder.filePath("Übung 3 – été 振動"));
        QCOMPARE(foreign.keys(), plain.keys());
        for (const QString& key : plain.keys()) {
            QVERIFY2(!plain[key].startsWith("FAILED"), plain[key]);
            QVERIFY2(foreign[key] == plain[key], qPrintable(key + ": " + foreign[key]));
        }
    }
};

OSCILLA_SUITE(LocaleTest)
#include "locale_test.moc"
