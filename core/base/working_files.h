#pragma once

#include <filesystem>

namespace oscilla {

/// A new name in this folder for a file that is being written: .oscilla-PROCESS-COUNT.part. A folder that
/// serves the same job takes that name, a dot and six letters or digits.
std::filesystem::path newWorkingPath(const std::filesystem::path& folder);

/// Removes from the folder the working files of processes that have died. One whose process runs here, or
/// which is marked as in use, perhaps by another machine, stays.
void clearAbandonedWorkingFiles(const std::filesystem::path& folder);

} // namespace oscilla
