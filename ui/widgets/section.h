#pragma once

#include <QWidget>

class QAbstractButton;
class QVBoxLayout;

namespace oscilla::ui {

/// A heading over a column of widgets. A click on the heading, or Space, folds them away.
class Section : public QWidget {
    Q_OBJECT
public:
    /// The heading is a button with the object name "heading".
    explicit Section(const QString& title, QWidget* parent = nullptr);

    QVBoxLayout& body() const { return *body_; }
    void add(QWidget* widget, int stretch = 0);

    void setTitle(const QString& title);
    bool isOpen() const;
    void setOpen(bool open);

signals:
    void toggled(bool open);

private:
    QAbstractButton* heading_;
    QVBoxLayout* body_;
};

} // namespace oscilla::ui
