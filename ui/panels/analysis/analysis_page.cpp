#include "ui/panels/analysis/analysis_page.h"

#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>

namespace oscilla::ui {

AnalysisPage::AnalysisPage(Document& document, Needs needs)
    : document_(document), needs_(needs), contents_(new QWidget), problem_(new NoteLabel),
      header_(new QHBoxLayout), body_(new QVBoxLayout(contents_)) {
    problem_->setObjectName("problem");
    problem_->setAlignment(Qt::AlignCenter);
    body_->setContentsMargins({});
    body_->addLayout(header_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 4);
    layout->addWidget(problem_);
    layout->addWidget(contents_);
}

void AnalysisPage::showProblem(const QString& message) {
    problem_->setNote(asSentence(message), Ink::Role::Warning);
    contents_->setVisible(message.isEmpty());
}

} // namespace oscilla::ui
