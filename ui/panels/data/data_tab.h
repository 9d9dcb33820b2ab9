#pragma once

#include "ui/figure/caption.h"
#include "ui/panels/data/fit_session.h"
#include "ui/panels/tab.h"

class QBoxLayout;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace oscilla::ui {

class NoteLabel;
class OverlayView;
class RequestEditor;

/// A recording beside the model: read it, match it, fit to it.
class DataTab : public Tab, public CaptionSource {
    Q_OBJECT
public:
    explicit DataTab(Document& document, QWidget* parent = nullptr);
    ~DataTab() override;

    CommandLine commandLine() const override;
    RichText figureSettings() const override { return session_.settingsShown(); }

public slots:
    void openFile(const QString& path);

protected:
    void showModel() override;
    void showSetup() override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeFileRow();
    QWidget* makeWorkspace();
    void chooseFile();
    void showFile();
    void showCharts();
    void showNotes();

    FitSession session_;
    QStackedWidget* pages_;
    QTabWidget* views_;
    QBoxLayout* overlayRow_;
    std::vector<OverlayView*> overlays_; ///< One for each unit.
    QLabel* fileName_;
    NoteLabel* notes_;
    NoteLabel* warnings_;
    QPushButton* undrive_;
    QWidget* controls_;
    RequestEditor* editor_;
};

} // namespace oscilla::ui
