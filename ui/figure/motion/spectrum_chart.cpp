#include "ui/figure/motion/spectrum_chart.h"

#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/analysis/waveform/run_spectrum.h"
#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/options/frequency_unit.h"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostSpectra = 6;
constexpr std::size_t mostLabelledPeaks = 4;

/// Ends the axis a little above the last frequency that shows, in half octaves so that it holds still.
void fitSpectrumAxes(Chart& chart) {
    double top = 0;
    for (const Series& series : chart.series)
        top = std::max(top, largestMagnitude(series.y));
    double last = 0;
    for (const Series& series : chart.series)
        for (std::size_t i = 0; i < series.x.size(); ++i)
            if (series.y[i] > 0.01 * top)
                last = std::max(last, series.x[i]);
    if (last == 0) {
        chart.notice = "There is no motion to analyse yet.";
        return;
    }
    const double end = std::exp2(std::ceil(2 * std::log2(1.2 * last)) / 2);
    for (Series& series : chart.series) {
        series.x.erase(std::ranges::upper_bound(series.x, 4 * end), series.x.end());
        series.y.resize(series.x.size());
    }
    chart.x.range = Range{0, end};
    chart.y.range = Range{0, 1.2 * top};
}

void labelPeaks(Chart& chart, const RunSpectrum& run, FrequencyUnit unit) {
    const double bin = 2 * std::numbers::pi / run.duration;
    std::vector<SpectralPeak> peaks;
    for (const Spectrum& spectrum : run.columns)
        std::ranges::copy(peaksOf(spectrum, mostLabelledPeaks), std::back_inserter(peaks));
    // Under three cycles a peak is the window's own, and its frequency would mislead.
    std::erase_if(peaks, [&](const SpectralPeak& peak) { return peak.omega < 3 * bin; });
    std::ranges::sort(peaks, std::greater(), &SpectralPeak::amplitude);
    if (peaks.empty() || peaks[0].amplitude < 0.5 * chart.y.range->max)
        return;
    // Bodies share their frequencies: each is labelled once, on its highest peak.
    const double apart = std::max(unit.fromOmega(bin), 0.015 * chart.x.range->max);
    for (const SpectralPeak& peak : peaks) {
        const double place = unit.fromOmega(peak.omega);
        const auto isBeside = [&](const Mark& mark) { return std::abs(*mark.x - place) < apart; };
        if (chart.marks.size() < mostLabelledPeaks && peak.amplitude > 0.04 * peaks[0].amplitude &&
            std::ranges::none_of(chart.marks, isBeside))
            chart.marks.push_back(
                {place, peak.amplitude, unit.text(peak.omega, place < 999.5 ? 3 : 4), {Ink::Role::Text}});
    }
    // From the right, so that of two close peaks each has its label on its outer side.
    std::ranges::sort(chart.marks, std::greater(), &Mark::x);
}

} // namespace

Chart spectrumChart(const Frame& frame, std::vector<std::string> columns, const Experiment* experiment,
                    const Progress& progress) {
    const Model& model = *frame.setup.model;
    const Recording& recording = frame.lanes.front().recording;
    const std::vector<std::string> freedoms = namesAt(model.states, shapeStates(model));
    if (columns.empty())
        for (const std::string& name : freedoms)
            if (columns.size() < mostSpectra && recording.find(name))
                columns.push_back(name);
    std::vector<ChartColumn> described(columns.size());
    std::vector<RowReader> readers(columns.size());
    for (std::size_t k = 0; k < columns.size(); ++k)
        std::tie(described[k], readers[k]) = rowReaderOf(frame, columns[k]);

    const FrequencyUnit unit = FrequencyUnit::chosen();
    const RunSpectrum run = spectrumOfRun(frame, readers, experiment, progress);
    Chart chart{"spectrum",
                "Spectrum of the motion",
                {RichText::symbol(unit.variable()), unit.name()},
                {"Amplitude"}};
    if (frame.setup.lanes.size() > 1)
        chart.remark = frame.lanes.front().label;
    for (std::size_t k = 0; k < columns.size(); ++k) {
        const std::string& own = described[k].unit;
        chart.y.unit = k == 0 || chart.y.unit == own ? own : "";
        const auto body =
            static_cast<std::size_t>(std::ranges::find(freedoms, columns[k]) - freedoms.begin());
        Series series{described[k].label, run.columns[k].omega, run.columns[k].amplitude,
                      Ink::body(body < freedoms.size() ? body : freedoms.size() + k)};
        for (double& frequency : series.x)
            frequency = unit.fromOmega(frequency);
        chart.series.push_back(std::move(series));
    }
    fitSpectrumAxes(chart);
    if (run.neededDt)
        chart.warning = "dt = " + roundedText(run.dt, 3) +
                        " s is too long for this motion, so the peaks may be false. Take dt = " +
                        roundedText(*run.neededDt, 1) + " s or less.";
    else if (chart.notice.isEmpty())
        labelPeaks(chart, run, unit);
    if (!chart.notice.isEmpty() && run.neededDt)
        chart.notice = chart.warning;
    return chart;
}

} // namespace oscilla::ui
