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

    /// While a hint is set, it stands in place of the equations.
    void setHint(const QString& hint);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void catchUp();

    Document& document_;
    FormulaView* formulas_;
    ModelPtr shown_;
    QString hint_;
    Job job_;
};

} // namespace oscilla::ui
