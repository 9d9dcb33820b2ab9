#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace oscilla::ui {

class ModelDraft;
class NetworkOverlay;
class NoteLabel;
class ToolPalette;

/// The live scene, and for a network the tools that add and remove its parts.
class NetworkPanel : public QWidget {
    Q_OBJECT
public:
    NetworkPanel(Document& document, ModelDraft& draft, QWidget* parent = nullptr);

private:
    /// Why the tools can't be used just now; empty when they can.
    QString obstacle() const;
    void refresh();
    void showHint();

    Document& document_;
    ModelDraft& draft_;
    ToolPalette* bar_;
    NoteLabel* hint_;
    NetworkOverlay* overlay_;
};

} // namespace oscilla::ui
