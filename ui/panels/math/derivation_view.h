#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QWidget>

namespace oscilla::ui {

class FormulaView;

/// The typeset derivation of the document's model, with buttons that copy it. It works only while visible.
class DerivationView : public QWidget {
    Q_OBJECT
public:
    explicit DerivationView(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void catchUp();

    Document& document_;
    FormulaView* formulas_;
    ModelPtr shown_;
    Job job_;
};

} // namespace oscilla::ui
