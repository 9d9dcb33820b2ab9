#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

namespace oscilla::ui {

/// A colour by its meaning, so that one description draws in any theme.
struct Ink {
    enum class Role { Text, Muted, Grid, Paper, Accent, Warning, Danger, Good, Body, Lane, Ramp };

    Role role = Role::Text;
    int index = 0; ///< Of a body or a lane, or a step of the ramp.

    /// The colour of the degree of freedom with this position in Model::configuration, in scene and charts.
    static Ink body(std::size_t index) { return {Role::Body, static_cast<int>(index)}; }
    /// The colour of the lane with this position in Frame::lanes.
    static Ink lane(std::size_t index) { return {Role::Lane, static_cast<int>(index)}; }
    /// The colour that lies this share of the way along a ramp, which tells many starts apart.
    static Ink ramp(double share) { return {Role::Ramp, static_cast<int>(share * rampSteps + 0.5)}; }
    static constexpr int rampSteps = 24;

    bool operator==(const Ink&) const = default;
};

/// The dash pattern of a lane, in pen widths; empty, so solid, for the first.
QList<qreal> laneDashes(std::size_t lane);

/// The colour that lies `share` of the way from one to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// How charts and scenes are drawn, on screen or to a file.
struct Theme {
    bool dark = false;
    QFont font;
    double lineScale = 1; ///< Multiplies the width of every line.

    static Theme standard(bool dark = false);
    QColor color(Ink ink) const;
    QColor color(Ink::Role role) const { return color(Ink{role}); }
    /// An opaque tint: `strength` 1 is the ink itself, and 0 the paper.
    QColor tint(Ink ink, double strength) const;

    bool operator==(const Theme&) const = default;
};

/// The look of the running application.
class Appearance : public QObject {
    Q_OBJECT
public:
    static Appearance& instance();

    const Theme& theme() const { return theme_; }
    bool isPresentation() const { return theme_.lineScale > 1; }
    /// Sets the style, palette and font of all widgets. Presentation has large type and thick lines.
    void apply(bool dark, bool presentation);

signals:
    void changed();
    /// Follows changed().
    void presentationChanged(bool presentation);

private:
    Theme theme_ = Theme::standard();
};

inline const Theme& currentTheme() {
    return Appearance::instance().theme();
}

} // namespace oscilla::ui
