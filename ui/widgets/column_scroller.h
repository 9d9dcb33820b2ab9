#pragma once

#include <QScrollArea>

namespace oscilla::ui {

/// A column of controls that scrolls up and down, and asks for the width that they need.
class ColumnScroller : public QScrollArea {
    Q_OBJECT
public:
    explicit ColumnScroller(QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace oscilla::ui
