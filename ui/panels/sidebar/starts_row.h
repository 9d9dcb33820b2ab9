#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace oscilla::ui {

/// How many starts there are, with the twins' number and spread. It hides while there is only one.
class StartsRow : public QWidget {
public:
    explicit StartsRow(Document& document, QWidget* parent = nullptr);

    void refresh();

private:
    void takeTwins();

    Document& document_;
    QLabel* summary_;
    QWidget* twins_;
    QLineEdit* count_;
    QLineEdit* spread_;
};

} // namespace oscilla::ui
