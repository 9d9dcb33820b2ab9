#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>

// All that the standard library can't ask of the operating system. A call that returns false leaves the cause
// in errno.
namespace oscilla::platform {

int processId();
/// Whether a process of any user has this id on this machine.
bool isRunning(int process);

/// The processor time that this thread has used. Unlike the wall clock, it does not charge a method for
/// whatever else the machine was doing.
double threadSeconds();

bool errorsGoToTerminal();

/// Ctrl-C, a closed pipe and the like still end the program, but call `cleanUp` first, in a signal handler.
/// A write past the limit on a file's size fails, in place of ending the program.
void cleanUpOnSignals(void (*cleanUp)());
/// Safe to call in a signal handler.
void removeFile(const std::filesystem::path::value_type* path);

/// As std::fopen, for a name in any script.
std::FILE* openStream(const std::filesystem::path& path, const char* mode);
/// Renames in one step, over a file that is there. The file may be open.
bool replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

bool mayWrite(const std::filesystem::path& path);
/// Returns once the file's bytes are on the disk, whoever wrote them.
bool syncToDisk(std::FILE& file);

/// Marks a file that is open for writing as in use, until it is closed or the process dies. Other machines
/// that share the folder see the mark too. It keeps nobody from reading or writing.
void markInUse(std::FILE& file);
/// Also true where that can't be told.
bool isInUse(const std::filesystem::path& path);

/// A file that is read and written at any offset.
class File {
public:
    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    bool open(const std::filesystem::path& path);
    /// Makes a nameless file in the folder of `neighbour`, which goes with the object or the process.
    bool openScratch(const std::filesystem::path& neighbour);

    bool write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    bool read(std::uint64_t offset, std::span<std::byte> bytes) const;
    /// Negative on failure.
    std::int64_t size() const;

private:
    int descriptor_ = -1;
};

/// Zeros that can be read but not written, and take no memory. Throws std::bad_alloc.
class ZeroPages {
public:
    explicit ZeroPages(std::size_t bytes);
    ZeroPages(const ZeroPages&) = delete;
    ZeroPages& operator=(const ZeroPages&) = delete;
    ~ZeroPages();

    void* data() const { return data_; }

private:
    std::size_t size_;
    void* data_;
};

} // namespace oscilla::platform
