#pragma once

#include "ui/document/document.h"

#include <QToolButton>

namespace oscilla::ui {

/// A button that appears once the motion has died away, since most sliders then seem to do nothing.
class RestartOffer : public QToolButton {
public:
    explicit RestartOffer(Document& document, QWidget* parent = nullptr);

    void showFrame(const Frame& frame);

private:
    std::pair<std::uint64_t, double> lastLook_{}; ///< The run, and the span of its time.
};

} // namespace oscilla::ui
