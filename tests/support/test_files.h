#pragma once

#include <QByteArray>
#include <QString>
#include <QStringList>

// The helpers of tests/support/plain, in Qt's types.
namespace oscilla::test {

/// A path below the project's root, such as "tests/data/linear.json".
QString sourcePath(const QString& relative);
QByteArray contentsOf(const QString& path);
void writeTo(const QString& path, const QByteArray& contents);

struct ProgramResult {
    int status = -1;
    QString out;
    QString error;
};

ProgramResult runProgram(const QString& program, const QStringList& arguments);
/// Runs the built executable, with no display.
ProgramResult runOscilla(const QStringList& arguments);

} // namespace oscilla::test
