#pragma once

#include "core/analysis/sweep/sweep_result.h"

#include <array>

namespace oscilla {

/// Finds the moments of a section in the rows of one run, and samples them on the cubic through the four
/// nearest rows. So it serves every integrator and column alike, with an error of order dt⁴.
class SectionRecorder {
public:
    struct Settings {
        SweepSection::Kind kind = SweepSection::Kind::Strobe;
        double level = 0;
        double period = 0;
        double settle = 0;
        std::size_t keptCount = 0;
        std::size_t maxSamples = 0; ///< One more is an InputError.
    };

    explicit SectionRecorder(const Settings& settings);

    /// Room for the next row: the time, the kept columns, then the column that peaks or crosses.
    std::span<double> nextRow();
    void takeRow();

    /// The time and the kept columns of each sample. A run that never peaks gives its last row.
    std::vector<double> finish();
    const std::vector<Swing>& swings() const { return swings_; }

private:
    static constexpr std::size_t windowSize = 4;

    double time(std::size_t row) const { return rows_[row % windowSize].front(); }
    double watched(std::size_t row) const { return rows_[row % windowSize].back(); }
    double interpolated(std::size_t column, double at) const;
    void searchAfter(std::size_t row);
    void sample(double at);

    Settings settings_;
    std::array<std::vector<double>, windowSize> rows_;
    std::size_t rowCount_ = 0;
    std::size_t searched_ = 0;
    double nextStrobe_ = 0; ///< In periods.
    std::vector<double> samples_;
    std::vector<Swing> swings_;
};

} // namespace oscilla
