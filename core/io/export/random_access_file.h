#pragma once

#include "core/base/errors.h"
#include "core/base/platform.h"

#include <cstdint>
#include <filesystem>
#include <span>

namespace oscilla {

/// A file that is read and written at any offset. A failure is an InputError that `place` can't be written.
class RandomAccessFile {
public:
    enum class Kind {
        Existing,
        Scratch, ///< A nameless file in the folder of `path`, which goes with the object or the process.
    };

    RandomAccessFile(const std::filesystem::path& path, Kind kind, Place place);

    void write(std::uint64_t offset, std::span<const std::byte> bytes);
    void read(std::uint64_t offset, std::span<std::byte> bytes) const;
    std::uint64_t size() const;

    /// Throws, with the cause that errno holds.
    [[noreturn]] void fail() const;

private:
    Place place_;
    platform::File file_;
};

} // namespace oscilla
