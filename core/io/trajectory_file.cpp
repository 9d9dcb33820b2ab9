#include "core/io/trajectory_file.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/io/export/column_files.h"
#include "core/simulation/estimate_columns.h"
#include "core/simulation/starts/start_list.h"

#include <array>

namespace oscilla {
namespace {

constexpr std::array<TrajectoryFileType, 4> fileTypes{{
    {TrajectoryFormat::Csv, "csv", "CSV", "Text that any spreadsheet opens, with every digit."},
    {TrajectoryFormat::Json, "json", "JSON", "A list a column, with units."},
    {TrajectoryFormat::Npz, "npz", "NumPy", "An array a column, for numpy.load."},
    {TrajectoryFormat::Mat, "mat", "MATLAB",
     "A variable a column, in version 5, which Octave and SciPy read too. A variable holds at most 2 GB."},
}};

bool namesIntegrators(const Experiment& experiment, const ReplayOptions& options) {
    return !options.lane && laneCount(experiment) > 1;
}

/// The heading of the column that counts the starts, with its comma; empty if there are no further ones.
std::string startHeading(const Setup& setup) {
    return setup.starts.empty() ? "" : "start,";
}

std::vector<LaneOutcome> writeCsv(const Experiment& experiment, const ReplayOptions& options,
                                  OutputFile& file) {
    const Columns columns(*experiment.setup.model);
    const bool named = namesIntegrators(experiment, options);
    std::string text = startHeading(experiment.setup) + (named ? "integrator," : "");
    for (const Column& column : columns.trajectory())
        text += csvCell(column.name) + ',';
    const std::vector<Column> estimates = estimateColumns(experiment);
    for (const Column& column : estimates)
        text += csvCell(column.name) + ',';
    text.back() = '\n';

    std::string integrator;
    std::string firstCell;
    auto outcomes = replayRows(experiment, options, [&](const Row& row) {
        if (named && row.integrator != integrator) {
            integrator = row.integrator;
            firstCell = csvCell(integrator) + ',';
        }
        if (!experiment.setup.starts.empty())
            text += std::to_string(row.start + 1) + ',';
        text += firstCell;
        for (const double value : row.values.first(columns.trajectoryCount)) {
            appendExact(text, value);
            text += ',';
        }
        for (std::size_t i = 0; i < estimates.size(); ++i) {
            appendExact(text, row.estimate.empty() ? std::nan("") : row.estimate[i]);
            text += ',';
        }
        text.back() = '\n';
        writeWhenLong(text, file);
    });
    file.write(text);
    return outcomes;
}

class EventFile {
public:
    EventFile(const std::filesystem::path& path, const Setup& setup, bool namesIntegrators)
        : file_(path), model_(*setup.model), countsStarts_(!setup.starts.empty()),
          namesIntegrators_(namesIntegrators),
          text_(startHeading(setup) + (namesIntegrators ? "integrator,t,event" : "t,event")) {
        for (const State& state : model_.states)
            text_ += ',' + csvCell(state.name);
        text_ += '\n';
    }

    void add(const Row& row, const Occurrence& occurrence) {
        if (countsStarts_)
            text_ += std::to_string(row.start + 1) + ',';
        if (namesIntegrators_)
            text_ += csvCell(row.integrator) + ',';
        appendExact(text_, occurrence.time);
        text_ += ',' + occurrenceName(model_, occurrence);
        for (const double value : row.values.subspan(1, model_.states.size()))
            appendExact(text_ += ',', value);
        writeWhenLong(text_ += '\n', file_);
    }

    void commit() {
        file_.write(text_);
        file_.commit();
    }

private:
    OutputFile file_;
    const Model& model_;
    bool countsStarts_;
    bool namesIntegrators_;
    std::string text_;
};

/// How many rows the run gives at least, unless a lane fails; 0 where edits hide the answer.
double leastRowCount(const Experiment& experiment, const ReplayOptions& options) {
    const Setup& setup = experiment.setup;
    double rows = 0;
    for (std::size_t lane = 0; lane < setup.lanes.size() && experiment.edits.empty(); ++lane)
        if (options.lane.value_or(lane) == lane)
            rows += experiment.endTime() / std::max(setup.dt, setup.lanes[lane].dt.value_or(0));
    return rows * static_cast<double>(StartList(setup).size()) / static_cast<double>(options.every);
}

std::vector<LaneOutcome> writeByColumns(const Experiment& experiment, const ReplayOptions& options,
                                        TrajectoryFormat format, OutputFile& file, const Place& place) {
    if (format == TrajectoryFormat::Mat)
        checkMatRowCount(leastRowCount(experiment, options), place);
    ColumnStore store(*experiment.setup.model, namesIntegrators(experiment, options), file.workingPath(),
                      place, estimateColumns(experiment), !experiment.setup.starts.empty());
    const double replayShare = format == TrajectoryFormat::Json ? 0.4 : 0.8;
    ReplayOptions replay = options;
    replay.progress = options.progress.part(0, replayShare);
    auto outcomes = replayRows(experiment, replay, [&](const Row& row) {
        store.append(row);
        if (format == TrajectoryFormat::Mat)
            checkMatRowCount(static_cast<double>(store.rowCount()), place);
    });
    const auto write = format == TrajectoryFormat::Json  ? writeJsonColumns
                       : format == TrajectoryFormat::Npz ? writeNpzColumns
                                                         : writeMatColumns;
    write(store, file, options.progress.part(replayShare, 1));
    return outcomes;
}

} // namespace

std::span<const TrajectoryFileType> trajectoryFileTypes() {
    return fileTypes;
}

TrajectoryFormat trajectoryFormatOf(const std::filesystem::path& path) {
    std::error_code missing;
    if (path == "-" || path == "/dev/stdout" || std::filesystem::is_other(path, missing))
        return TrajectoryFormat::Csv;
    const std::string extension = extensionOf(path);
    for (const TrajectoryFileType& type : fileTypes)
        if (type.extension == extension)
            return type.format;
    throw InputError({path.string()},
                     extension.empty() ? "has no extension to tell its format"
                                       : "a trajectory can't be written as " + inQuotes("." + extension),
                     "Use .csv, .json, .npz or .mat.");
}

std::vector<LaneOutcome> writeTrajectory(const Experiment& experiment, const std::filesystem::path& path,
                                         const ReplayOptions& wanted,
                                         const std::filesystem::path& eventPath) {
    const TrajectoryFormat format = trajectoryFormatOf(path);
    checkRunnable(experiment);
    if (!eventPath.empty() &&
        std::filesystem::weakly_canonical(eventPath) == std::filesystem::weakly_canonical(path))
        throw InputError({"‹events›"}, "is where the trajectory goes too",
                         "Give one of them a file of its own.");
    OutputFile file(path);
    ReplayOptions options = wanted;
    options.everyStart = true;
    std::optional<EventFile> events;
    if (!eventPath.empty()) {
        events.emplace(eventPath, experiment.setup, namesIntegrators(experiment, options));
        options.takeEvent = [&](const Row& row, const Occurrence& occurrence) {
            events->add(row, occurrence);
        };
    }
    auto outcomes = format == TrajectoryFormat::Csv
                        ? writeCsv(experiment, options, file)
                        : writeByColumns(experiment, options, format, file, {path.string()});
    options.progress.check();
    file.commit();
    if (events)
        events->commit();
    return outcomes;
}

} // namespace oscilla
