#pragma once

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/simulation/setup.h"
#include "ui/document/document.h"
#include "ui/options/wording.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"

#include <QPushButton>

#include <array>

// What the Analysis and Control tabs share.
namespace oscilla::ui {

/// A button or a check box with its object name and tooltip.
template <class Button = QPushButton>
Button* namedButton(const QString& name, const QString& text, const QString& tip) {
    return introduce(new Button(text), name, tip, text);
}

/// Any other widget with its object name, and a description for its tooltip and accessible name.
template <class Widget>
Widget* namedWidget(const QString& name, const QString& description) {
    return introduce(new Widget, name, description);
}

/// What matrices can be copied as.
constexpr std::array<std::pair<const char*, MatrixLanguage>, 3> matrixLanguages{
    {{"NumPy", MatrixLanguage::NumPy}, {"MATLAB", MatrixLanguage::Matlab}, {"LaTeX", MatrixLanguage::Latex}}};

/// The same text with true minus signs.
QString withMinusSigns(std::string_view text);

/// A move of this quantity that shows well in the scene: an eighth of its slider's range.
double visibleSize(const Quantity& quantity);

/// The setup with the loop open, the inputs steady at the point's, and this initial state.
Setup startingNear(Setup setup, const OperatingPoint& point, std::span<const double> state);

} // namespace oscilla::ui
