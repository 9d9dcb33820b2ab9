#pragma once

#include "ui/figure/analysis/mode_charts.h"
#include "ui/options/frequency_unit.h"
#include "ui/panels/analysis/analysis_page.h"

namespace oscilla::ui {

class ChartView;
class ChoiceBox;
class NoteLabel;
class ResultTable;
class ValueSlider;

/// The table of modes and the pole-zero map, with each mode's share of the energy and its part in the start.
class ModesPage : public AnalysisPage {
public:
    explicit ModesPage(Document& document);

    Work work() override;
    void showModel() override { view_.reset(); }
    void showFrame() override;
    CommandLine commandLine() const override;

private:
    void showModes();
    void showMix();
    void startInMode(int index);
    void startInNearestMode(QPointF pole);
    void startWithEditedMix();
    void startWith(std::span<const Complex> coordinates, const QString& action);

    AnalysisPtr analysis_;
    std::shared_ptr<const ModalView> view_;

    FrequencyUnit unit_;

    NoteLabel* note_;
    ResultTable* table_;
    ChoiceBox* mixed_;
    ValueSlider* amplitude_;
    ValueSlider* phase_;
    ChoiceBox* shown_;
    ChartView* map_;
    ChartView* shares_;
};

} // namespace oscilla::ui
