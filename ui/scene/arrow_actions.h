#pragma once

#include "ui/document/document.h"

class QMenu;

namespace oscilla::ui {

/// Adds the switches for the velocity and force arrows of every body. They follow the document.
void addArrowActions(QMenu& menu, Document& document);

/// Adds the switches for the body that this shape of the document's scene draws, if it has any.
void addArrowActions(QMenu& menu, Document& document, std::size_t shape, std::size_t point);

} // namespace oscilla::ui
