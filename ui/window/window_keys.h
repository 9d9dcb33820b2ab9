#pragma once

#include "ui/document/document.h"

#include <QObject>

class QKeyEvent;
class QWidget;

namespace oscilla::ui {

/// Keeps the window's keys working wherever a click or an entry has left the focus. Space plays or pauses,
/// except in text that is being typed and on a control that was reached with Tab.
class WindowKeys : public QObject {
public:
    WindowKeys(Document& document, QWidget& window);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    bool takesPress(const QWidget& widget, const QKeyEvent& key);
    bool overrulesField(const QWidget& widget, const QKeyEvent& key) const;

    Document& document_;
    bool usesMouse_ = false;
    bool hasEntered_ = false; ///< The last thing done was Enter in a field of one line.
};

} // namespace oscilla::ui
