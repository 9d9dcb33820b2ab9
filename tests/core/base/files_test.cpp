#include "core/base/files.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;

class FilesTest : public QObject {
    Q_OBJECT
private slots:
    void anUnfinishedWriteLeavesTheOldFile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("résumé 1.csv");
        writeTo(path, "old");
        OutputFile(path.toStdString()).write("half");
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void aLinkIsWrittenThroughAndPermissionsStay() {
        const QTemporaryDir folder;
        const QString target = folder.filePath("target");
        writeTo(target, "old");
        QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner);
        QFile::link("target", folder.filePath("link"));
        writeFile(folder.filePath("link").toStdString(), "new");
        QCOMPARE(contentsOf(target), "new");
        QVERIFY(QFileInfo(folder.filePath("link")).isSymLink());
        QVERIFY(!(QFile::permissions(target) & QFile::ReadOther));
    }

    void failuresNameTheFileAndTheCause() {
        const QTemporaryDir folder;
        const std::string missing = folder.filePath("no/file").toStdString();
        VERIFY_CONTAINS(messageOf([&] { writeFile(missing, "x"); }), "no/file: can't be written: No such");
        VERIFY_CONTAINS(messageOf([&] { readFile(missing, 10); }), "no/file: can't be read: No such");
        VERIFY_CONTAINS(messageOf([] { writeFile("/dev/full", "x"); }), "No space left");
        VERIFY_CONTAINS(messageOf([] { readFile("/dev/zero", 1 << 20); }), "limit of 1 MiB");
    }
};

OSCILLA_SUITE(FilesTest)
#include "files_test.moc"
