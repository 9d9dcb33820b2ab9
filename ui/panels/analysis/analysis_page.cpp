#include "ui/panels/analysis/analysis_page.h"

#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>

namespace oscilla::ui {

AnalysisPage::AnalysisPage(Document& document, Needs needs)
    : document_(document), needs_(needs), contents_(new QWidget), problem_(new NoteLabel),
      header_(new QHBoxLayout), body_(vBox({header_}, {.margins = noMargins})) {
    problem_->setObjectName("problem");
    problem_->setAlignment(Qt::AlignCenter);
    contents_->setLayout(body_);
    setLayout(vBox({problem_, contents_}, {.margins = QMargins(6, 6, 6, 4)}));
}

void AnalysisPage::showProblem(const QString& message) {
    problem_->setNote(asSentence(message), Ink::Role::Warning);
    contents_->setVisible(message.isEmpty());
}

} // namespace oscilla::ui
