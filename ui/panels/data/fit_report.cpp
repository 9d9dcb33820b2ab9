#include "ui/panels/data/fit_report.h"

#include "core/base/number_text.h"
#include "ui/charts/ticks.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"

#include <QPushButton>

namespace oscilla::ui {
namespace {

TableRow rowOfFitted(const FittedValue& fitted, const FitProblem& problem) {
    const auto [value, error] = valueAndErrorText(fitted);
    const Ink ink{std::isinf(fitted.error) ? Ink::Role::Warning : Ink::Role::Text};
    return {fittedLabel(fitted, problem),
            {value, ink, toQString(exactText(fitted.value))},
            {error, ink},
            {RichText::unit(fitted.unit), {Ink::Role::Muted}}};
}

void addFixedRows(std::vector<TableRow>& rows, const std::vector<FittedValue>& fixed) {
    constexpr std::size_t mostShown = 3;
    const Ink muted{Ink::Role::Muted};
    const TableCell word("fixed", muted, "Taken from its slider. The fitted values depend on it.");
    for (std::size_t i = 0; i < std::min(fixed.size(), mostShown); ++i)
        rows.push_back({RichText::symbol(fixed[i].name),
                        typesetNumber(fixed[i].value, 6),
                        word,
                        {RichText::unit(fixed[i].unit), muted}});
    if (fixed.size() > mostShown)
        rows.push_back({{QString("%1 more").arg(fixed.size() - mostShown), muted}, {}, word, {}});
}

} // namespace

FitReport::FitReport(FitSession& session, QWidget* parent)
    : QWidget(parent), session_(session), fit_(new QPushButton("Fit")),
      apply_(new QPushButton("Apply to sliders")), values_(new ResultTable), rms_(new NoteLabel) {
    introduce(fit_, "fit", "Find the free values that bring the model closest to the data", "Fit");
    fit_->setDefault(true);
    introduce(apply_, "applyFit",
              "Set the sliders to the fitted values and start the run from them; Undo takes it back",
              "Apply the fit to the sliders");
    values_->setObjectName("fittedValues");
    values_->setAccessibleName("Fitted values and their standard errors");
    values_->setColumns({{"", Qt::AlignLeft},
                         {"Value"},
                         {"± Error", Qt::AlignRight, "One standard error"},
                         {"", Qt::AlignLeft}});
    rms_->setObjectName("rms");

    auto* buttons = hBox({{fit_, 1}, {apply_, 1}});
    setLayout(vBox({values_, rms_, new JobBar(session.fitJob()), buttons}, {.margins = noMargins}));

    connect(fit_, &QPushButton::clicked, &session, &FitSession::fit);
    connect(apply_, &QPushButton::clicked, this, [this] {
        fit_->setFocus(); // This button is about to be disabled.
        session_.apply();
    });
    connect(&session, &FitSession::changed, this, &FitReport::showResult);
    showResult();
}

void FitReport::showResult() {
    const std::optional<FitResult>& result = session_.result();
    fit_->setEnabled(session_.posed().has_value());
    apply_->setEnabled(session_.canApply());
    values_->setVisible(result.has_value());
    std::vector<TableRow> rows;
    QStringList rms;
    if (result) {
        for (const FittedValue& fitted : result->values)
            rows.push_back(rowOfFitted(fitted, result->fitted));
        addFixedRows(rows, fixedValues(*result));
        for (std::size_t i = 0; i < result->matchRms.size(); ++i)
            rms << (toQString(roundedText(result->matchRms[i], 3)) + ' ' +
                    RichText::unit(result->fitted.matches[i].samples->unit).plain())
                       .trimmed();
    }
    values_->setRows(std::move(rows));
    rms_->setNote(result ? "RMS residual " + rms.join(", ") +
                               QString(" over %1 samples").arg(result->sampleCount)
                         : QString());
}

} // namespace oscilla::ui
