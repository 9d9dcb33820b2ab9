#pragma once

#include "core/analysis/linear/response/spectrum.h"
#include "core/base/progress.h"
#include "core/simulation/command.h"
#include "core/simulation/frame.h"

namespace oscilla {

/// A quantity whose spectrum is wanted.
struct RowReader {
    std::string name;
    std::function<double(std::span<const double>)> valueIn; ///< A row laid out as Columns::all.
};

/// The spectra of some columns of a run's leading lane, from every one of its latest rows.
struct RunSpectrum {
    std::vector<Spectrum> columns;
    double duration = 0; ///< Of the rows that went into it.
    double dt = 0;
    /// Given when the motion is too fast for rows dt apart, so that the peaks are false: a step that would
    /// do.
    std::optional<double> neededDt;
};

/// Whether the frame's recording still has all the rows that a spectrum takes.
bool hasRowsForSpectrum(const Frame& frame);

/// Up to the frame's time, over 100 s or 8192 rows, whichever is longer. Where the recording has been thinned
/// the rows come from a replay of `experiment`, the run that led to the frame; which must then be given.
RunSpectrum spectrumOfRun(const Frame& frame, std::span<const RowReader> columns,
                          const Experiment* experiment, const Progress& progress = {});

} // namespace oscilla
