#pragma once

#include "ui/document/document.h"
#include "ui/widgets/column_scroller.h"

namespace oscilla::ui {

/// The model's description and presets, a ValueSlider named after each parameter and state, and a
/// SignalChooser named after each input.
class Sidebar : public ColumnScroller {
    Q_OBJECT
public:
    explicit Sidebar(Document& document, QWidget* parent = nullptr);
    ~Sidebar() override;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

private:
    void showModel();
    void showInputs();
    void showSetup();
    void setParameter(const std::string& name, double value);
    void restartWith(const std::string& name, double value);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
