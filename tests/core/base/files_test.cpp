#include "core/base/files.h"
#include "tests/support/core/check.h"

#include <filesystem>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("an unfinished write leaves the old file") {
    const TemporaryFolder folder;
    const std::string path = folder.filePath("résumé 1.csv");
    writeTo(path, "old");
    OutputFile(path).write("half");
    REQUIRE_EQ(contentsOf(path), "old");
    REQUIRE_EQ(folder.fileNames().size(), 1);
}

TEST_CASE("a link is written through and permissions stay") {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    const std::string target = folder.filePath("target");
    writeTo(target, "old");
    fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("target", folder.filePath("link"));
    writeFile(folder.filePath("link"), "new");
    REQUIRE_EQ(contentsOf(target), "new");
    REQUIRE(fs::is_symlink(folder.filePath("link")));
    REQUIRE((fs::status(target).permissions() & fs::perms::others_read) == fs::perms::none);
}

TEST_CASE("failures name the file and the cause") {
    const TemporaryFolder folder;
    const std::string missing = folder.filePath("no/file");
    VERIFY_CONTAINS(messageOf([&] { writeFile(missing, "x"); }), "no/file: can't be written: No such");
    VERIFY_CONTAINS(messageOf([&] { readFile(missing, 10); }), "no/file: can't be read: No such");
    VERIFY_CONTAINS(messageOf([] { writeFile("/dev/full", "x"); }), "No space left");
    VERIFY_CONTAINS(messageOf([] { readFile("/dev/zero", 1 << 20); }), "limit of 1 MiB");
}
