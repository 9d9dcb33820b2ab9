#include "core/base/platform.h"

#ifndef _WIN32

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <new>
#include <string>

namespace oscilla::platform {
namespace {

std::atomic<void (*)()> signalCleanUp;

/// Calls pread or pwrite until all bytes have passed.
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

/// A lock on a byte that no file reaches, since on a Windows share locks bind all other writers.
struct flock useMark() {
    struct flock mark {};
    mark.l_type = F_WRLCK;
    mark.l_whence = SEEK_SET;
    mark.l_start = std::numeric_limits<off_t>::max() - 1;
    mark.l_len = 1;
    return mark;
}

} // namespace

int processId() {
    return ::getpid();
}

bool isRunning(int process) {
    return ::kill(process, 0) == 0 || errno != ESRCH;
}

double threadSeconds() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

bool errorsGoToTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void cleanUpOnSignals(void (*cleanUp)()) {
    signalCleanUp = cleanUp;
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        const auto previous = std::signal(number, [](int caught) {
            signalCleanUp.load()();
            std::signal(caught, SIG_DFL);
            std::raise(caught);
        });
        if (previous == SIG_IGN) // As under nohup.
            std::signal(number, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

void removeFile(const char* path) {
    ::unlink(path);
}

std::FILE* openStream(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

bool mayWrite(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

bool syncToDisk(std::FILE& file) {
    return ::fsync(::fileno(&file)) == 0 || errno == EINVAL; // Some file systems have nothing to sync.
}

// These locks belong to the open file, and so outlast the closing of the process's other descriptors of it.
void markInUse(std::FILE& file) {
    struct flock mark = useMark();
    ::fcntl(::fileno(&file), F_OFD_SETLK, &mark);
}

bool isInUse(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno != ENOENT;
    struct flock mark = useMark();
    const bool isFree = ::fcntl(descriptor, F_OFD_GETLK, &mark) == 0 && mark.l_type == F_UNLCK;
    ::close(descriptor);
    return !isFree;
}

File::~File() {
    if (descriptor_ >= 0)
        ::close(descriptor_);
}

bool File::open(const std::filesystem::path& path) {
    descriptor_ = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
    return descriptor_ >= 0;
}

bool File::openScratch(const std::filesystem::path& neighbour) {
    std::string name = neighbour.string() + "XXXXXX";
    descriptor_ = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ >= 0)
        ::unlink(name.c_str());
    return descriptor_ >= 0;
}

bool File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    return transferAll(::pwrite, descriptor_, offset, bytes);
}

bool File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    return transferAll(::pread, descriptor_, offset, bytes);
}

std::int64_t File::size() const {
    return ::lseek(descriptor_, 0, SEEK_END);
}

ZeroPages::ZeroPages(std::size_t bytes)
    : size_(bytes + 1), data_(::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (data_ == MAP_FAILED)
        throw std::bad_alloc();
}

ZeroPages::~ZeroPages() {
    ::munmap(data_, size_);
}

} // namespace oscilla::platform

#endif
