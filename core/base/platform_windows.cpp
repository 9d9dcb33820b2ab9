#include "core/base/platform.h"

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>
#include <string>

namespace oscilla::platform {
namespace {

std::atomic<void (*)()> signalCleanUp;

/// So that an open file can be renamed, removed and written by a library, as elsewhere.
constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Passes `done` on, and puts the cause of a failure into errno.
bool noted(bool done) {
    if (const DWORD error = ::GetLastError(); !done)
        errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND     ? ENOENT
                : error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES
                : error == ERROR_FILE_EXISTS || error == ERROR_ALREADY_EXISTS      ? EEXIST
                : error == ERROR_DISK_FULL                                         ? ENOSPC
                                                                                   : EIO;
    return done;
}

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
}

int openShared(const std::filesystem::path& path, DWORD access, DWORD creation,
               DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    const HANDLE file = ::CreateFileW(path.c_str(), access, shareAll, nullptr, creation, flags, nullptr);
    return noted(file != INVALID_HANDLE_VALUE)
               ? ::_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_BINARY)
               : -1;
}

OVERLAPPED atOffset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

/// Calls ReadFile or WriteFile until all bytes have passed.
template <class Transfer, class Byte>
bool passAll(Transfer transfer, int descriptor, std::uint64_t offset, std::span<Byte> bytes) {
    for (DWORD count = 0; !bytes.empty(); offset += count, bytes = bytes.subspan(count)) {
        OVERLAPPED place = atOffset(offset);
        const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
        if (!noted(transfer(handleOf(descriptor), bytes.data(), wanted, &count, &place) && count > 0))
            return false;
    }
    return true;
}

/// Locks a byte that no file reaches, the one that the other half locks too.
bool lockUseMark(int descriptor) {
    OVERLAPPED place = atOffset(0x7FFF'FFFF'FFFF'FFFE);
    return ::LockFileEx(handleOf(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                        &place);
}

} // namespace

int processId() {
    return static_cast<int>(::GetCurrentProcessId());
}

bool isRunning(int process) {
    const HANDLE handle = ::OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process));
    if (!handle)
        return ::GetLastError() != ERROR_INVALID_PARAMETER;
    const bool runs = ::WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
    ::CloseHandle(handle);
    return runs;
}

double threadSeconds() {
    FILETIME created, ended, kernel, user;
    ::GetThreadTimes(::GetCurrentThread(), &created, &ended, &kernel, &user);
    const auto ticks = [](FILETIME time) { return 0x1p32 * time.dwHighDateTime + time.dwLowDateTime; };
    return 1e-7 * (ticks(kernel) + ticks(user));
}

bool errorsGoToTerminal() {
    return ::_isatty(::_fileno(stderr)) != 0;
}

void cleanUpOnSignals(void (*cleanUp)()) {
    signalCleanUp = cleanUp;
    ::SetConsoleCtrlHandler(
        [](DWORD) -> BOOL {
            signalCleanUp.load()();
            return FALSE; // The default handler then ends the program.
        },
        TRUE);
}

void removeFile(const wchar_t* path) {
    ::DeleteFileW(path);
}

std::FILE* openStream(const std::filesystem::path& path, const char* mode) {
    const bool writes = mode[0] == 'w';
    const int descriptor =
        writes ? openShared(path, GENERIC_WRITE, std::strchr(mode, 'x') ? CREATE_NEW : CREATE_ALWAYS)
               : openShared(path, GENERIC_READ, OPEN_EXISTING);
    return descriptor < 0 ? nullptr : ::_fdopen(descriptor, writes ? "wb" : "rb");
}

bool replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    return noted(::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

bool mayWrite(const std::filesystem::path& path) {
    return ::_waccess(path.c_str(), 2) == 0;
}

bool syncToDisk(std::FILE& file) {
    return noted(::FlushFileBuffers(handleOf(::_fileno(&file))));
}

void markInUse(std::FILE& file) {
    lockUseMark(::_fileno(&file));
}

bool isInUse(const std::filesystem::path& path) {
    const int descriptor = openShared(path, GENERIC_READ, OPEN_EXISTING);
    if (descriptor < 0)
        return errno != ENOENT;
    const bool isFree = lockUseMark(descriptor);
    ::_close(descriptor);
    return !isFree;
}

File::~File() {
    if (descriptor_ >= 0)
        ::_close(descriptor_);
}

bool File::open(const std::filesystem::path& path) {
    descriptor_ = openShared(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
    return descriptor_ >= 0;
}

bool File::openScratch(const std::filesystem::path& neighbour) {
    for (int number = 0; descriptor_ < 0 && (number == 0 || errno == EEXIST); ++number)
        descriptor_ =
            openShared(neighbour.native() + L'-' + std::to_wstring(number), GENERIC_READ | GENERIC_WRITE,
                       CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    return descriptor_ >= 0;
}

bool File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    return passAll(::WriteFile, descriptor_, offset, bytes);
}

bool File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    return passAll(::ReadFile, descriptor_, offset, bytes);
}

std::int64_t File::size() const {
    return ::_filelengthi64(descriptor_);
}

ZeroPages::ZeroPages(std::size_t bytes)
    : size_(bytes + 1), data_(::VirtualAlloc(nullptr, size_, MEM_RESERVE | MEM_COMMIT, PAGE_READONLY)) {
    if (!data_)
        throw std::bad_alloc();
}

ZeroPages::~ZeroPages() {
    ::VirtualFree(data_, 0, MEM_RELEASE);
}

} // namespace oscilla::platform

#endif
