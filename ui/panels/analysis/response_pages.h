#pragma once

#include "ui/figure/analysis/bode_charts.h"
#include "ui/panels/analysis/analysis_page.h"
#include "ui/panels/motion/live_spectrum.h"

namespace oscilla::ui {

class ChartView;
class NoteLabel;
class ValueSlider;

/// Gain and phase. A click on a frequency drives the scene at it.
class BodePage : public AnalysisPage {
public:
    explicit BodePage(Document& document);

    Work work() override;
    void showModel() override { analysis_.reset(); }
    CommandLine commandLine() const override { return {"bode"}; }

private:
    void showResponse(const NamedResponse& response, std::vector<Chart> charts);
    void driveAtClick(QPointF value);
    void drive();

    AnalysisPtr analysis_;
    ChannelChoice channel_;
    std::array<ChartView*, 2> views_;
    FrequencyUnit unit_; ///< Of the charts and the slider.
    ValueSlider* frequency_;
    ValueSlider* amplitude_;
    NoteLabel* note_;
};

/// The step and impulse responses, with rise time, overshoot and settling time.
class StepPage : public AnalysisPage {
public:
    explicit StepPage(Document& document);

    Work work() override;
    CommandLine commandLine() const override { return CommandLine::plot("step,impulse", "step.png"); }

private:
    NoteLabel* measures_;
    ChartView* step_;
    ChartView* impulse_;
};

/// The spectrum of the running motion, with the frequencies of the linearisation's modes.
class SpectrumPage : public AnalysisPage {
public:
    explicit SpectrumPage(Document& document);

    Work work() override;
    void showFrame() override;
    CommandLine commandLine() const override { return CommandLine::plot("spectrum", "spectrum.png"); }

private:
    ChartView* view_;
    std::vector<Mark> modeMarks_;
    LiveSpectrum spectrum_;
};

} // namespace oscilla::ui
