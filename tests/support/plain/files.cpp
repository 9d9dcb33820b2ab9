#include "tests/support/plain/files.h"

#include "tests/support/plain/strings.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace oscilla::test::plain {

std::string sourcePath(const std::string& relative) {
    return OSCILLA_SOURCE_DIR "/" + relative;
}

std::string contentsOf(const std::string& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

void writeTo(const std::string& path, std::string_view contents) {
    if (std::ofstream file(path, std::ios::binary); !(file << contents << std::flush))
        throw std::runtime_error("Cannot write " + path);
}

std::vector<std::string> tomlExamplesOf(const std::string& page) {
    std::vector<std::string> examples = split(contentsOf(sourcePath(page)), "```toml\n");
    examples.erase(examples.begin());
    for (std::string& example : examples)
        example.resize(example.find("```"));
    return examples;
}

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "oscilla-test-XXXXXX") {
    if (!::mkdtemp(path_.data()))
        throw std::runtime_error("Cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> TemporaryFolder::fileNames() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

} // namespace oscilla::test::plain
