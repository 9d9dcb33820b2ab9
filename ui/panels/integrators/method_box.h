#pragma once

#include "ui/panels/integrators/verdicts.h"
#include "ui/widgets/choice_box.h"

namespace oscilla::ui {

/// The methods by family, each with its traits, what to expect of it, and its verdict on this model.
/// An item's data is the method's id; the families' headings have none.
class MethodBox : public ChoiceBox {
    Q_OBJECT
public:
    MethodBox(const QString& name, const QString& description, const Verdicts& verdicts,
              QWidget* parent = nullptr);

    /// Shows a method, without chosen().
    void setMethod(const std::string& id);
    void showPopup() override;

signals:
    void chosen(const std::string& id);

private:
    void showVerdicts();

    const Verdicts& verdicts_;
};

} // namespace oscilla::ui
