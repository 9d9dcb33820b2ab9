#include "core/base/files.h"
#include "core/base/platform.h"
#include "tests/support/core/check.h"

#include <filesystem>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// No system gives out a process id as high as this.
const std::string deadName = ".oscilla-999999999-0.part";

} // namespace

TEST_CASE("a write clears what a dead process left, and nothing else") {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    std::vector<std::string> kept{
        "notes.part",        ".oscilla-notes.part",
        "my" + deadName,     deadName + ".backup",
        ".oscilla-1-0.part", ".oscilla-" + std::to_string(platform::processId()) + "-999999.part"};
    for (const std::string& name : kept)
        writeTo(folder.filePath(name), "kept");
    fs::create_directory(folder.filePath(kept.emplace_back(".oscilla-999999999-1.part")));
    fs::create_symlink("notes.part", folder.filePath(kept.emplace_back(".oscilla-999999999-2.part")));
    writeTo(folder.filePath(deadName), "half");
    fs::create_directory(folder.filePath(deadName + ".aB3xYz"));
    writeTo(folder.filePath(deadName + ".aB3xYz/a-0001.png"), "frame");

    writeFile(folder.filePath(kept.emplace_back("new.csv")), "new");
    std::ranges::sort(kept);
    REQUIRE(folder.fileNames() == kept);
}

TEST_CASE("a working file stays while it is open, though its process is unknown here") {
    // As when another machine writes to a shared folder.
    const TemporaryFolder folder;
    const TemporaryFolder elsewhere;
    const std::string foreign = folder.filePath(deadName);
    {
        const OutputFile open(elsewhere.filePath("a.csv"));
        std::filesystem::rename(open.workingPath(), foreign);
        writeFile(folder.filePath("b.csv"), "b");
        REQUIRE(std::filesystem::exists(foreign));
    }
    writeFile(elsewhere.filePath("a.csv"), "a");
    writeFile(folder.filePath("b.csv"), "b");
    REQUIRE(!std::filesystem::exists(foreign));
}

TEST_CASE("a path is checked without a trace") {
    const TemporaryFolder folder;
    writeTo(folder.filePath("old.csv"), "old");
    checkWritable(folder.filePath("old.csv"));
    checkWritable(folder.filePath("new.csv"));
    REQUIRE(folder.fileNames() == std::vector<std::string>{"old.csv"});
    REQUIRE_EQ(contentsOf(folder.filePath("old.csv")), "old");

    const auto refusal = [](const std::string& path) { return messageOf([&] { checkWritable(path); }); };
    VERIFY_CONTAINS(refusal(folder.filePath("no/a.csv")), "No such file");
    VERIFY_CONTAINS(refusal(""), "No such file");
    VERIFY_CONTAINS(refusal(folder.path()), "Is a directory");
    VERIFY_CONTAINS(refusal(folder.filePath("old.csv/a.csv")), "Not a directory");
    VERIFY_CONTAINS(refusal(folder.filePath(std::string(300, 'a') + ".csv")), "too long");
}
