#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QToolTip>

namespace oscilla::ui {
namespace {

QPalette paletteOf(const Theme& theme) {
    using Role = Ink::Role;
    const QColor text = theme.color(Role::Text);
    const QColor paper = theme.color(Role::Paper);
    const QColor window = theme.dark ? QColor(0x21252d) : QColor(0xf4f5f8);
    const QColor button = theme.dark ? QColor(0x2d323c) : paper;

    QPalette palette(button, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(window, text, 0.4));
    }
    palette.setColor(QPalette::Base, paper);
    palette.setColor(QPalette::AlternateBase, mixed(paper, window, 0.6));
    palette.setColor(QPalette::ToolTipBase, button);
    palette.setColor(QPalette::PlaceholderText, theme.color(Role::Muted));
    palette.setColor(QPalette::Highlight, theme.color(Role::Accent));
    palette.setColor(QPalette::HighlightedText, paper);
    palette.setColor(QPalette::Link, theme.color(Role::Accent));
    palette.setColor(QPalette::LinkVisited, theme.color(Role::Accent));
    palette.setColor(QPalette::BrightText, theme.color(Role::Danger));
    palette.setColor(QPalette::Light, button);
    palette.setColor(QPalette::Midlight, mixed(window, text, 0.09));
    palette.setColor(QPalette::Mid, mixed(window, text, 0.18));
    palette.setColor(QPalette::Dark, mixed(window, text, 0.38));
    palette.setColor(QPalette::Disabled, QPalette::Button, window);
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, mixed(window, text, 0.3));
    return palette;
}

} // namespace

Appearance& Appearance::instance() {
    static Appearance appearance;
    return appearance;
}

void Appearance::apply(bool dark, bool presentation) {
    const bool switches = presentation != isPresentation();
    theme_ = Theme::standard(dark);
    if (presentation) {
        theme_.font.setPointSizeF(13.5);
        theme_.lineScale = 1.7;
    }
    if (!dynamic_cast<FlatStyle*>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    const QPalette palette = paletteOf(theme_);
    QApplication::setPalette(palette);
    QApplication::setFont(theme_.font);
    // Only the lecturer reads these, so they leave their room to the data.
    for (const char* chrome : {"QMenuBar", "QTabBar"})
        QApplication::setFont(Theme::standard().font, chrome);
    QToolTip::setPalette(palette);
    QToolTip::setFont(theme_.font);
    emit changed();
    if (switches)
        emit presentationChanged(presentation);
}

} // namespace oscilla::ui
