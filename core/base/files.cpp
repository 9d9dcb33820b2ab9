#include "core/base/files.h"

#include "core/base/ascii.h"
#include "core/base/errors.h"
#include "core/base/platform.h"
#include "core/base/working_files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <memory>

namespace oscilla {
namespace {

namespace fs = std::filesystem;

// A signal handler may take no lock, so the working files stand in a fixed table of atomic pointers.
using NativeName = const fs::path::value_type*;
std::array<std::atomic<NativeName>, 32> pendingFiles;

int registerPending(NativeName path) {
    for (std::size_t slot = 0; slot < pendingFiles.size(); ++slot) {
        NativeName empty = nullptr;
        if (pendingFiles[slot].compare_exchange_strong(empty, path))
            return static_cast<int>(slot);
    }
    return -1;
}

std::string systemCause() {
    return std::generic_category().message(errno);
}

/// The file that a chain of links ends in, so that a link is written through and not replaced.
fs::path linkTarget(fs::path path) {
    std::error_code error;
    for (int hop = 0; hop < 40 && fs::is_symlink(path, error); ++hop)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

} // namespace

std::string readFile(const fs::path& path, std::size_t maxBytes) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(platform::openStream(path, "rb"), close);
    if (!file)
        throw InputError({path.string()}, "can't be read: " + systemCause());
    std::error_code noSize;
    const std::uintmax_t size = fs::file_size(path, noSize);
    std::string bytes;
    if (noSize || size <= maxBytes) {
        bytes.reserve(noSize ? 0 : size);
        std::array<char, 1 << 16> block;
        while (bytes.size() <= maxBytes && !std::feof(file.get())) {
            bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
            if (std::ferror(file.get()))
                throw InputError({path.string()}, "can't be read: " + systemCause());
        }
        if (bytes.size() <= maxBytes)
            return bytes;
    }
    throw InputError({path.string()},
                     "is larger than the limit of " + std::to_string(maxBytes >> 20) + " MiB");
}

std::string extensionOf(const fs::path& path) {
    std::string extension = path.extension().string();
    extension.erase(0, 1);
    return inLowerCase(extension);
}

OutputFile::OutputFile(const fs::path& path) : shownName_(path.string()), target_(path), working_(path) {
    if (path == "-" || path == "/dev/stdout") {
        shownName_ = "standard output";
        target_ = working_ = "/dev/stdout";
        stream_ = stdout;
        return;
    }
    std::error_code error;
    const fs::file_status existing = fs::status(path, error);
    const bool exists = fs::exists(existing);
    if (!fs::status_known(existing) || path.empty()) { // Such as a name that is too long.
        errno = error.value();
    } else if (exists && !fs::is_regular_file(existing)) {
        stream_ = platform::openStream(path, "wb");
    } else if (!exists || platform::mayWrite(path)) {
        target_ = linkTarget(path);
        clearAbandonedWorkingFiles(target_.parent_path());
        working_ = newWorkingPath(target_.parent_path());
        stream_ = platform::openStream(working_, "wbx");
        if (!stream_)
            fail();
        pendingSlot_ = registerPending(working_.c_str());
        platform::markInUse(*stream_);
        if (exists)
            fs::permissions(working_, existing.permissions() & fs::perms::all, error);
    }
    if (!stream_)
        fail();
}

OutputFile::~OutputFile() {
    if (stream_ && stream_ != stdout)
        std::fclose(stream_);
    if (working_ != target_)
        platform::removeFile(working_.c_str());
    if (pendingSlot_ >= 0)
        pendingFiles[pendingSlot_] = nullptr;
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size())
        fail();
}

void OutputFile::commit() {
    if (std::fflush(stream_) != 0)
        fail();
    if (working_ == target_)
        return;
    if (!platform::syncToDisk(*stream_) || !platform::replaceFile(working_, target_))
        fail();
}

void OutputFile::fail() const {
    const std::string cause = systemCause();
    throw InputError({shownName_}, "can't be written: " + cause);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void checkWritable(const fs::path& path) {
    // The reader of a pipe would take a trial for the whole output.
    if (std::error_code unknown; !fs::is_other(path, unknown))
        const OutputFile trial(path);
}

void discardUnfinishedFiles() {
    for (const auto& pending : pendingFiles)
        if (const NativeName path = pending.load())
            platform::removeFile(path);
}

} // namespace oscilla
