#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace oscilla {

/// The bytes of a file. Throws InputError when it can't be read or is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

/// The extension in lower case, without its dot.
std::string extensionOf(const std::filesystem::path& path);

/// A file that appears whole or not at all: bytes go to a neighbour, which commit() renames over the
/// target. A device, a pipe or "-" (standard output) is written directly. Failures throw InputError.
/// It also clears the folder of such neighbours that a dead process left.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

    /// Where the bytes go until commit(), for libraries and programs that open the file themselves.
    const std::filesystem::path& workingPath() const { return working_; }

private:
    [[noreturn]] void fail() const;

    std::string shownName_;
    std::filesystem::path target_;
    std::filesystem::path working_;
    std::FILE* stream_ = nullptr;
    int pendingSlot_ = -1;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws what writing to this path would, and changes nothing there. Call it before a long computation.
void checkWritable(const std::filesystem::path& path);

/// Removes the working files of all open OutputFiles. Safe to call from a signal handler.
void discardUnfinishedFiles();

} // namespace oscilla
