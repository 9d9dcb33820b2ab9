#include "ui/panels/tab.h"

#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

Tab::Tab(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    const auto follow = [this](void (Document::*changed)(), bool& stale) {
        connect(&document_, changed, this, [this, &stale] {
            stale = true;
            if (isVisible())
                catchUp();
        });
    };
    follow(&Document::modelChanged, modelIsStale_);
    follow(&Document::setupChanged, setupIsStale_);
    follow(&Document::pinsChanged, pinsAreStale_);
    follow(&Document::frameChanged, frameIsStale_);
    connect(&FrequencyChoice::instance(), &FrequencyChoice::changed, this, [this] {
        setupIsStale_ = frameIsStale_ = true;
        if (isVisible())
            catchUp();
    });
}

void Tab::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    catchUp();
}

void Tab::catchUp() {
    if (std::exchange(modelIsStale_, false))
        showModel();
    if (std::exchange(setupIsStale_, false))
        showSetup();
    if (std::exchange(pinsAreStale_, false))
        showPins();
    if (std::exchange(frameIsStale_, false))
        showFrame();
}

} // namespace oscilla::ui
