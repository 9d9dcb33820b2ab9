#pragma once

#include "core/analysis/control/lqr.h"
#include "ui/document/document.h"
#include "ui/widgets/column_scroller.h"

namespace oscilla::ui {

class Section;
class ValueSlider;
struct SliderSpec;

/// The sliders of a design: Q, R, the set point and the limits.
class DesignPanel : public ColumnScroller {
    Q_OBJECT
public:
    explicit DesignPanel(Document& document);

    const LqrRequest& request() const { return request_; }
    /// The state whose slider last moved the set point, until showSetPoint().
    std::optional<std::size_t> movedState() const { return movedState_; }

    /// Makes the sliders for the document's model, which must have actuators.
    void rebuild();
    void showRequest(LqrRequest request);
    /// The set point that the design came to.
    void showSetPoint(const OperatingPoint& point);

signals:
    void edited();

private:
    ValueSlider* addSlider(Section& section, const SliderSpec& spec, std::function<void(double)> take);
    Section* weightSection(const QString& symbol, Matrix LqrRequest::*weights,
                           std::vector<std::string> names);
    Section* setPointSection();
    Section* limitSection();
    void refresh();

    Document& document_;
    LqrRequest request_;
    OperatingPoint setPoint_;
    std::optional<std::size_t> movedState_;
    std::vector<std::function<void()>> refreshers_; ///< Each shows a part of the request in its control.
};

} // namespace oscilla::ui
