#include "core/base/working_files.h"

#include "core/base/platform.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <regex>
#include <string>

namespace oscilla {
namespace {

namespace fs = std::filesystem;

constexpr const char* workingPrefix = ".oscilla-";

/// So that thousands of files written in a row don't each list their folder.
bool wasJustCleared(const fs::path& folder) {
    using Clock = std::chrono::steady_clock;
    static std::mutex mutex;
    static fs::path last;
    static Clock::time_point when;
    const std::scoped_lock lock(mutex);
    if (folder == last && Clock::now() - when < std::chrono::seconds(5))
        return true;
    last = folder;
    when = Clock::now();
    return false;
}

bool isAbandoned(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(workingPrefix))
        return false;
    static const std::regex form(R"((\.oscilla-([1-9][0-9]{0,8})-[0-9]+\.part)(\.[A-Za-z0-9]{6})?)");
    std::smatch parts;
    std::error_code gone;
    return std::regex_match(name, parts, form) &&
           entry.symlink_status(gone).type() ==
               (parts[3].matched ? fs::file_type::directory : fs::file_type::regular) &&
           !platform::isRunning(std::stoi(parts[2])) &&
           !platform::isInUse(entry.path().parent_path() / parts.str(1));
}

} // namespace

fs::path newWorkingPath(const fs::path& folder) {
    static std::atomic<unsigned> count;
    const std::string start = workingPrefix + std::to_string(platform::processId()) + '-';
    // In a container each run may have the same id as one that died.
    std::error_code unreadable;
    fs::path path;
    do
        path = folder / (start + std::to_string(count++) + ".part");
    while (fs::exists(fs::symlink_status(path, unreadable)));
    return path;
}

void clearAbandonedWorkingFiles(const fs::path& folder) {
    const fs::path listed = folder.empty() ? "." : folder;
    if (wasJustCleared(listed))
        return;
    std::error_code error;
    for (fs::directory_iterator entry(listed, error), end; !error && entry != end; entry.increment(error))
        if (std::error_code kept; isAbandoned(*entry))
            fs::remove_all(entry->path(), kept);
}

} // namespace oscilla
