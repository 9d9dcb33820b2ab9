#include "ui/panels/transport/timeline_bar.h"

#include "core/base/number_text.h"
#include "core/expr/parser.h"
#include "ui/panels/transport/timeline_track.h"
#include "ui/panels/transport/unpin_menu.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace oscilla::ui {

TimelineBar::TimelineBar(Document& document, QAction* pin, QWidget* parent)
    : QWidget(parent), document_(document), time_(new QLabel), lag_(new QLabel), duration_(new QLineEdit) {
    time_->setObjectName("time");
    time_->setTextFormat(Qt::PlainText);
    lag_->setObjectName("achieved-speed");
    lag_->setToolTip("The computer can't keep up with the chosen speed. A longer step helps.");
    keepInk(*lag_, Ink::Role::Warning);
    introduce(duration_, "duration",
              "The seconds that the charts show at once, and that comparisons and sweeps run for",
              "Duration");
    duration_->setAlignment(Qt::AlignRight);
    auto* durationLabel = labelFor(duration_, "Duration");
    auto* seconds = new QLabel("s");
    keepInk(*durationLabel, Ink::Role::Muted);
    keepInk(*seconds, Ink::Role::Muted);
    auto* pinButton = new QToolButton;
    pinButton->setDefaultAction(pin);
    pinButton->setAccessibleName("Pin this run");
    pinButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    pinButton->setAutoRaise(true);
    auto* unpinButton = new QToolButton(this);
    unpinButton->setObjectName("unpin-button");
    unpinButton->setText("Unpin");
    unpinButton->setToolTip("Remove one pinned run, or all");
    unpinButton->setMenu(new UnpinMenu(document, unpinButton));
    unpinButton->setPopupMode(QToolButton::InstantPopup);
    unpinButton->setAutoRaise(true);
    unpinButton->setVisible(!document.pins().empty());
    connect(&document, &Document::pinsChanged, unpinButton,
            [&document, unpinButton] { unpinButton->setVisible(!document.pins().empty()); });

    auto* layout = hBox({{new TimelineTrack(document), 1}}, {.margins = QMargins(6, 3, 8, 3)});
    for (QWidget* widget : std::initializer_list<QWidget*>{time_, lag_, durationLabel, duration_, seconds,
                                                           unpinButton, pinButton})
        layout->addWidget(widget);
    setLayout(layout);

    connect(duration_, &QLineEdit::editingFinished, this, &TimelineBar::takeDuration);
    connect(&document, &Document::frameChanged, this, &TimelineBar::showTime);
    connect(&document, &Document::setupChanged, this, &TimelineBar::showDuration);
    connect(&Appearance::instance(), &Appearance::changed, this, &TimelineBar::fitToFont);
    fitToFont();
    showTime();
    showDuration();
}

/// Fixed sizes, so that a new time repaints one label and lays nothing out.
void TimelineBar::fitToFont() {
    const QFontMetrics metrics(QApplication::font());
    time_->setFixedSize(metrics.horizontalAdvance("t = 000000.00 s"), metrics.height());
    duration_->setFixedWidth(metrics.horizontalAdvance("00000000"));
}

void TimelineBar::showTime() {
    const Frame& frame = *document_.frame();
    const bool ordinary = frame.time < 1e6 && frame.setup.until >= 0.5;
    time_->setText(
        "t = " + (ordinary ? QString::number(frame.time, 'f', 2) : toQString(roundedText(frame.time))) +
        " s");
    const std::optional<double> achieved = document_.achievedSpeed();
    lag_->setVisible(achieved.has_value());
    if (achieved)
        lag_->setText("only " + toQString(roundedText(*achieved, 2)) + "×");
}

void TimelineBar::showDuration() {
    duration_->setText(toQString(roundedText(document_.setup().until, 6)));
}

void TimelineBar::takeDuration() {
    if (!duration_->isModified())
        return;
    document_.attempt(
        [&] { document_.apply(SetDuration{parseConstant(duration_->text().toStdString(), {"Duration"})}); });
    showDuration();
}

} // namespace oscilla::ui
