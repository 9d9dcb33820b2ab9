#pragma once

#include <QObject>

#include <numbers>
#include <string>

namespace oscilla::ui {

/// Hertz or rad/s. The engine works in rad/s, and whatever shows a frequency converts it with this.
struct FrequencyUnit {
    bool hertz = false;

    /// The one choice for the whole program. Any thread may ask; ask once for a chart, as it may change.
    static FrequencyUnit chosen();

    double fromOmega(double omega) const { return hertz ? omega / (2 * std::numbers::pi) : omega; }
    double toOmega(double shown) const { return hertz ? shown * (2 * std::numbers::pi) : shown; }
    /// "Hz" or "rad/s".
    std::string name() const { return hertz ? "Hz" : "rad/s"; }
    /// The name of f or ω.
    std::string variable() const { return hertz ? "f" : "omega"; }
    /// "0.5033 Hz", of a frequency in rad/s.
    std::string text(double omega, int digits = 4) const;

    bool operator==(const FrequencyUnit&) const = default;
};

/// Sets FrequencyUnit::chosen(), on the UI thread. A Tab hears of it as a change of setup and of frame.
class FrequencyChoice : public QObject {
    Q_OBJECT
public:
    static FrequencyChoice& instance();

    void choose(FrequencyUnit unit);

signals:
    void changed();
};

} // namespace oscilla::ui
