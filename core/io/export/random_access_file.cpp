#include "core/io/export/random_access_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace oscilla {
namespace {

/// Calls pread or pwrite until all bytes have passed; false on an error.
template <class Transfer, class Byte>
bool transferAll(Transfer transfer, int descriptor, std::uint64_t offset, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = transfer(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count == 0)
            errno = EIO;
        if (count <= 0)
            return false;
        offset += count;
        bytes = bytes.subspan(count);
    }
    return true;
}

} // namespace

RandomAccessFile::RandomAccessFile(const std::filesystem::path& path, Kind kind, Place place)
    : place_(std::move(place)) {
    std::string name = path.string() + (kind == Kind::Scratch ? "XXXXXX" : "");
    descriptor_ =
        kind == Kind::Scratch ? ::mkostemp(name.data(), O_CLOEXEC) : ::open(name.c_str(), O_RDWR | O_CLOEXEC);
    if (descriptor_ < 0)
        fail();
    if (kind == Kind::Scratch)
        ::unlink(name.c_str());
}

RandomAccessFile::~RandomAccessFile() {
    ::close(descriptor_);
}

void RandomAccessFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!transferAll(::pwrite, descriptor_, offset, bytes))
        fail();
}

void RandomAccessFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    if (!transferAll(::pread, descriptor_, offset, bytes))
        fail();
}

std::uint64_t RandomAccessFile::size() const {
    const off_t end = ::lseek(descriptor_, 0, SEEK_END);
    if (end < 0)
        fail();
    return end;
}

void RandomAccessFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(place_, "can't be written: " + cause);
}

} // namespace oscilla
