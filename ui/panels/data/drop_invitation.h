#pragma once

#include <QWidget>

namespace oscilla::ui {

/// The Data tab before it has a file: what to drop there, and what can then be done.
class DropInvitation : public QWidget {
    Q_OBJECT
public:
    explicit DropInvitation(QWidget* parent = nullptr);

signals:
    void openRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace oscilla::ui
