#include "tests/support/test_files.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>

namespace oscilla::test {

QString sourcePath(const QString& relative) {
    return QStringLiteral(OSCILLA_SOURCE_DIR "/") + relative;
}

QJsonObject referenceData(const QString& fileName) {
    const QJsonDocument document = QJsonDocument::fromJson(contentsOf(sourcePath("tests/data/" + fileName)));
    if (!document.isObject())
        qFatal("%s holds no reference data", qPrintable(fileName));
    return document.object();
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeTo(const QString& path, const QByteArray& contents) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(path));
}

ProgramResult runProgram(const QString& program, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

ProgramResult runOscilla(const QStringList& arguments) {
    return runProgram(QCoreApplication::applicationDirPath() + "/oscilla", arguments);
}

} // namespace oscilla::test
