#pragma once

#include <string>
#include <string_view>
#include <vector>

// The namespace `plain` needs no Qt and no test framework, so every test program can use it.
namespace oscilla::test::plain {

/// A path below the project's root, such as "tests/data/linear.json".
std::string sourcePath(const std::string& relative);
/// Empty where the file can't be read.
std::string contentsOf(const std::string& path);
void writeTo(const std::string& path, std::string_view contents);
/// The blocks of TOML on a page of the manual, such as "docs/scenes.md".
std::vector<std::string> tomlExamplesOf(const std::string& page);

/// A new, empty folder, which is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }
    std::string filePath(const std::string& name) const { return path_ + '/' + name; }
    /// Sorted, hidden files too.
    std::vector<std::string> fileNames() const;

private:
    std::string path_;
};

} // namespace oscilla::test::plain
