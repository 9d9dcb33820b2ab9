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
    /// A notice leaves by itself.
    void showNotice(const QString& text);
    /// Stays until it is answered or dismissed, and comes back after any other message.
    void showOffer(const QString& text, const std::vector<Offer>& offers);
    void dismissProblem();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& text, Ink::Role role, const std::vector<Offer>& offers);
    void place();
    /// Hides the present message, and shows the offer that waits behind it, if any.
    void leave();

    NoteLabel* text_;
    QHBoxLayout* offers_;
    Ink::Role role_ = Ink::Role::Accent;
    QTimer expiry_;
    QString offerText_;
    std::vector<Offer> openOffers_;
    bool showsOffer_ = false;
};

} // namespace oscilla::ui
