#pragma once

#include "core/simulation/replay.h"

#include <filesystem>

namespace oscilla {

enum class TrajectoryFormat { Csv, Json, Npz, Mat };

struct TrajectoryFileType {
    TrajectoryFormat format;
    std::string_view extension;
    std::string_view name;
    std::string_view summary;
};

std::span<const TrajectoryFileType> trajectoryFileTypes();

/// By extension; "-", a device and a pipe take CSV. Throws InputError for an unknown extension.
TrajectoryFormat trajectoryFormatOf(const std::filesystem::path& path);

/// Replays the experiment into a file, which appears whole or not at all, in bounded memory. Unless
/// `eventPath` is empty, that gets a CSV of the events, with the states just after each. A lane that fails
/// gives its finite rows, and its outcome says why. Throws InputError or Cancelled.
std::vector<LaneOutcome> writeTrajectory(const Experiment& experiment, const std::filesystem::path& path,
                                         const ReplayOptions& options,
                                         const std::filesystem::path& eventPath = {});

} // namespace oscilla
