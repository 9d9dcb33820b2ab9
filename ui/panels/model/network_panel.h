#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QButtonGroup;

namespace oscilla::ui {

class ModelDraft;
class NetworkOverlay;
class NoteLabel;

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
    void putToolDown();

    Document& document_;
    ModelDraft& draft_;
    QWidget* bar_;
    QButtonGroup* tools_;
    NoteLabel* hint_;
    NetworkOverlay* overlay_;
};

} // namespace oscilla::ui
