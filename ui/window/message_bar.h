#pragma once

#include "ui/theme/theme.h"

#include <QTimer>
#include <QWidget>

#include <functional>

class QHBoxLayout;

namespace oscilla::ui {

class NoteLabel;

/// A message that floats over the foot of its parent, so that it interrupts nothing and moves nothing.
class MessageBar : public QWidget {
    Q_OBJECT
public:
    explicit MessageBar(QWidget& parent);

    struct Offer {
        QString text;
        std::function<void()> act;
    };

    /// A problem stays until it is dismissed or the next change succeeds.
    void showProblem(const QString& text);
    /// A notice leaves by itself, unless it offers something.
    void showNotice(const QString& text, const std::vector<Offer>& offers = {});
    void dismissProblem();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& text, Ink::Role role, const std::vector<Offer>& offers);
    void place();

    NoteLabel* text_;
    QHBoxLayout* offers_;
    Ink::Role role_ = Ink::Role::Accent;
    QTimer expiry_;
};

} // namespace oscilla::ui
