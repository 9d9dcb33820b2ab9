#include "ui/panels/analysis/system_page.h"

#include "core/analysis/linear/structure/classification.h"
#include "core/analysis/linear/structure/symbolic_form.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/math/formula_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QRegularExpression>

namespace oscilla::ui {

namespace {

/// The text with the model's names set as mathematics.
RichText withSymbols(const std::string& text, const Model& model) {
    const auto inWord = [](unsigned char byte) { return std::isalnum(byte) || byte == '_'; };
    RichText result;
    for (auto first = text.begin(); first != text.end();) {
        const auto last =
            std::find_if(first, text.end(), [&](char byte) { return inWord(byte) != inWord(*first); });
        const std::string part(first, last);
        const bool isName =
            indexOf(model.states, part) || indexOf(model.inputs, part) || indexOf(model.outputs, part);
        result = result + (isName && part != "a" ? RichText::symbol(part) : RichText(part));
        first = last;
    }
    return result;
}

} // namespace

SystemPage::SystemPage(Document& document)
    : AnalysisPage(document, Needs::Setup), findings_(new QLabel),
      formulas_(namedWidget<FormulaView>("vectorFields", "The equations of the model")) {
    findings_->setObjectName("findings");
    findings_->setTextFormat(Qt::RichText);
    findings_->setWordWrap(true);
    findings_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    body().addWidget(findings_);
    body().addWidget(formulas_, 1);
}

AnalysisPage::Work SystemPage::work() {
    return [this, written = written_](const PageInput& input) {
        const Classification kind = classify(input.setup);
        const QRegularExpression wholePower(R"(\^(\d++)(?!\.\d|e))");
        QString table;
        for (const Finding& finding : kind.findings)
            table +=
                "<tr><td style='white-space: nowrap; padding-right: 10px'><b>" + toQString(finding.title) +
                "</b></td><td>" +
                withSymbols(finding.reason, *input.setup.model).html().replace(wholePower, "<sup>\\1</sup>") +
                "</td></tr>";
        const std::pair wanted(input.setup.model, kind.controlAffine);
        std::optional<std::vector<FormulaSection>> sections;
        if (wanted != written)
            sections = vectorFieldSections(*input.setup.model, kind.controlAffine);
        return [this, table, wanted, sections] {
            findings_->setText("<table cellpadding='2'>" + table + "</table>");
            if (sections)
                formulas_->setSections(*sections);
            written_ = wanted;
        };
    };
}

} // namespace oscilla::ui
