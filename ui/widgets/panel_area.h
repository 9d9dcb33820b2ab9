#pragma once

#include <QPointer>
#include <QWidget>

#include <vector>

class QGridLayout;

namespace oscilla::ui {

/// Makes a widget a panel. In a PanelArea it then shows, under the pointer, a button named "maximise".
void makeMaximisable(QWidget& panel);

/// Holds panels at any depth, of which one can take the room of all. Nothing is moved to another parent: the
/// other panels, tables, forms and parts of splitters are hidden, while legends, notes and rows of controls
/// stay.
class PanelArea : public QWidget {
    Q_OBJECT
public:
    explicit PanelArea(QWidget* parent = nullptr);

    QWidget* maximised() const { return panel_; }
    void maximise(QWidget& panel);
    void restore();
    /// Restores, or maximises the panel under the pointer, or else the one with the focus, or the first.
    void toggle();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct GridStretches {
        QPointer<QGridLayout> grid;
        std::vector<int> rows;
        std::vector<int> columns;
    };

    void hideRivals();
    void relax(QGridLayout& grid);

    QPointer<QWidget> panel_;
    QList<QPointer<QWidget>> path_; ///< The panel and its ancestors below this area.
    QList<QPointer<QWidget>> hidden_;
    std::vector<GridStretches> grids_;
};

} // namespace oscilla::ui
