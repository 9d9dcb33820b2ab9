#pragma once

#include <QString>

#include <string_view>

namespace oscilla::ui {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label with real subscripts and Greek. Whatever is put in as text stays text.
class RichText {
public:
    RichText() = default;
    RichText(const QString& text);
    RichText(const char* text) : RichText(QString::fromUtf8(text)) {}
    RichText(const std::string& text) : RichText(toQString(text)) {}

    /// A model's name, set as mathematics: "theta" as θ, "x1" and "k_coupling" with subscripts.
    static RichText symbol(std::string_view name);
    /// A unit, with its powers raised: "kg m^2".
    static RichText unit(std::string_view unit);
    static RichText subscript(const RichText& text);
    static RichText superscript(const RichText& text);

    bool isEmpty() const { return html().isEmpty(); }
    /// For QLabel and tooltips, escaped, and always recognised as rich text.
    QString html() const;
    /// For menus, accessible names and CSV headers: "x₁", "θ", "k_coupling".
    QString plain() const;

    friend RichText operator+(const RichText& a, const RichText& b);
    bool operator==(const RichText&) const = default;

private:
    QString html_;
    QString plain_;
};

} // namespace oscilla::ui
