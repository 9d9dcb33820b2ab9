#include "core/io/export/random_access_file.h"

#include <cerrno>

namespace oscilla {

RandomAccessFile::RandomAccessFile(const std::filesystem::path& path, Kind kind, Place place)
    : place_(std::move(place)) {
    if (!(kind == Kind::Scratch ? file_.openScratch(path) : file_.open(path)))
        fail();
}

void RandomAccessFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!file_.write(offset, bytes))
        fail();
}

void RandomAccessFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    if (!file_.read(offset, bytes))
        fail();
}

std::uint64_t RandomAccessFile::size() const {
    const std::int64_t size = file_.size();
    if (size < 0)
        fail();
    return size;
}

void RandomAccessFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(place_, "can't be written: " + cause);
}

} // namespace oscilla
