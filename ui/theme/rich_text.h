#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace oscilla::ui {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label with real subscripts and Greek. Whatever is put in as text stays text.
class RichText {
public:
    /// A stretch of text in one style.
    struct Run {
        enum class Level { Base, Below, Above };

        QString text;
        Level level = Level::Base;
        bool italic = false;

        bool operator==(const Run&) const = default;
    };

    RichText() = default;
    explicit RichText(const Run& run) { append(run); }
    RichText(const QString& text);
    RichText(const char* text) : RichText(QString::fromUtf8(text)) {}
    RichText(const std::string& text) : RichText(toQString(text)) {}

    /// A model's name, set as mathematics: "theta" as θ, "x1" and "k_coupling" with subscripts.
    static RichText symbol(std::string_view name);
    /// A unit, with its powers raised: "kg m^2".
    static RichText unit(std::string_view unit);
    static RichText superscript(const RichText& text);

    bool isEmpty() const { return runs_.empty(); }
    const std::vector<Run>& runs() const { return runs_; }
    /// For QLabel and tooltips, escaped, and always recognised as rich text.
    QString html() const;
    /// For menus, accessible names and CSV headers: "x₁", "θ", "k_coupling".
    QString plain() const;

    friend RichText operator+(const RichText& a, const RichText& b);
    bool operator==(const RichText&) const = default;

private:
    void append(const Run& run);
    RichText atLevel(Run::Level level) const;

    std::vector<Run> runs_;
};

} // namespace oscilla::ui
