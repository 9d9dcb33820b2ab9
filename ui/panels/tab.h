#pragma once

#include "ui/document/document.h"
#include "ui/options/arguments.h"

#include <QWidget>

namespace oscilla::ui {

/// A page of the window. It does no work while hidden, and catches up when it is shown. The Export menu
/// offers the ChartViews and the SceneView that are visible in it.
class Tab : public QWidget {
    Q_OBJECT
public:
    explicit Tab(Document& document, QWidget* parent = nullptr);

    /// The subcommand and its own options that give what the tab shows. The window adds the model and the
    /// common options.
    virtual CommandLine commandLine() const = 0;

protected:
    Document& document() const { return document_; }

    // Called in this order, each only after its kind of change, and all but showPins() on first being shown.
    virtual void showModel() {}
    virtual void showSetup() {}
    virtual void showPins() {}
    virtual void showFrame() {}

    void showEvent(QShowEvent* event) override;

private:
    void catchUp();

    Document& document_;
    bool modelIsStale_ = true;
    bool setupIsStale_ = true;
    bool pinsAreStale_ = false;
    bool frameIsStale_ = true;
};

} // namespace oscilla::ui
