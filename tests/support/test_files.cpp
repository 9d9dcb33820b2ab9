#include "tests/support/test_files.h"

#include "tests/support/plain/files.h"
#include "tests/support/plain/programs.h"
#include "tests/support/python.h"

#include <QCoreApplication>

namespace oscilla::test {
namespace {

std::vector<std::string> plainWords(const QStringList& words) {
    std::vector<std::string> result;
    for (const QString& word : words)
        result.push_back(word.toStdString());
    return result;
}

ProgramResult withQtText(const plain::ProgramResult& result) {
    return {result.status, QString::fromStdString(result.out), QString::fromStdString(result.error)};
}

} // namespace

QString sourcePath(const QString& relative) {
    return QString::fromStdString(plain::sourcePath(relative.toStdString()));
}

QByteArray contentsOf(const QString& path) {
    return QByteArray::fromStdString(plain::contentsOf(path.toStdString()));
}

void writeTo(const QString& path, const QByteArray& contents) {
    plain::writeTo(path.toStdString(), contents.toStdString());
}

ProgramResult runProgram(const QString& program, const QStringList& arguments) {
    return withQtText(plain::runProgram(program.toStdString(), plainWords(arguments)));
}

ProgramResult runPython(const QStringList& arguments) {
    return withQtText(plain::runPython(plainWords(arguments)));
}

ProgramResult runOscilla(const QStringList& arguments) {
    return runProgram(QCoreApplication::applicationDirPath() + "/oscilla", arguments);
}

} // namespace oscilla::test
