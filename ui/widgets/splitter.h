#pragma once

#include <QSplitter>

namespace oscilla::ui {

/// A splitter that knows its own proportions, so that View > Reset Layout can lead back to them.
class Splitter : public QSplitter {
    Q_OBJECT
public:
    explicit Splitter(Qt::Orientation orientation = Qt::Horizontal, QWidget* parent = nullptr);

    /// A share in percent for each child; with none they share alike. `presented` holds in presentation mode.
    void setShares(QList<int> usual, QList<int> presented = {});
    void resetSizes();

private:
    QList<int> usual_;
    QList<int> presented_;
};

} // namespace oscilla::ui
