#include "ui/theme/rich_text.h"

#include "core/expr/spelling.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

using Level = RichText::Run::Level;

QString greekOrSame(const QString& word) {
    const std::string_view letter = greekLetter(word.toStdString());
    return letter.empty() ? word : toQString(letter);
}

/// Unicode has raised and lowered digits and signs, but few such letters; those get a mark as in TeX.
QString plainScript(const RichText::Run& run) {
    static const QString level = QString::fromUtf8("0123456789+-−");
    static const QString below = QString::fromUtf8("₀₁₂₃₄₅₆₇₈₉₊₋₋");
    static const QString above = QString::fromUtf8("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻");
    QString shifted;
    for (const QChar letter : run.text) {
        const qsizetype at = level.indexOf(letter);
        if (at < 0)
            return (run.level == Level::Below ? "_" : "^") + run.text;
        shifted += (run.level == Level::Below ? below : above)[at];
    }
    return shifted;
}

} // namespace

RichText::RichText(const QString& text) {
    append({text});
}

RichText RichText::symbol(std::string_view name) {
    const QString whole = toQString(name);
    qsizetype stemEnd = 0;
    while (stemEnd < whole.size() && whole[stemEnd].isLetter())
        ++stemEnd;
    const QString stem = greekOrSame(whole.left(stemEnd));
    QStringList indices = whole.mid(stemEnd).split('_', Qt::SkipEmptyParts);
    const auto isIndexLetter = [](QChar letter) { return letter.isLetterOrNumber() || letter == '_'; };
    const bool isLetter = stem.size() == 1;
    const bool isNumbered = stemEnd > 0 && indices.size() == 1 && indices[0][0].isDigit();
    // A name made of words, such as "energy_error", is no symbol with an index.
    if (!std::all_of(whole.begin(), whole.end(), isIndexLetter) || !(isLetter || isNumbered))
        return whole;

    for (QString& index : indices)
        index = greekOrSame(index);
    RichText text;
    text.append({stem, Level::Base, isLetter});
    text.append({indices.join(','), Level::Below});
    return text;
}

RichText RichText::unit(std::string_view unit) {
    const QString whole = toQString(unit);
    RichText text;
    for (qsizetype at = 0; at < whole.size();) {
        qsizetype end = at + 1;
        if (whole[at] == '^')
            while (end < whole.size() && (whole[end].isDigit() || (end == at + 1 && whole[end] == '-') ||
                                          (whole[end] == '.' && end > at + 1)))
                ++end;
        if (end > at + 1)
            text.append({whole.mid(at + 1, end - at - 1).replace('-', QChar(0x2212)), Level::Above});
        else
            text.append({whole[at] == '*' ? QChar(0x00b7) : whole[at]});
        at = end;
    }
    return text;
}

RichText RichText::superscript(const RichText& text) {
    return text.atLevel(Level::Above);
}

QString RichText::html() const {
    if (isEmpty())
        return {};
    QString html = "<span>";
    for (const Run& run : runs_) {
        QString part = run.text.toHtmlEscaped().replace('\n', "<br>");
        if (run.italic)
            part = "<i>" + part + "</i>";
        if (run.level != Level::Base)
            part = run.level == Level::Below ? "<sub>" + part + "</sub>" : "<sup>" + part + "</sup>";
        html += part;
    }
    return html + "</span>";
}

QString RichText::plain() const {
    QString plain;
    for (const Run& run : runs_)
        plain += run.level == Level::Base ? run.text : plainScript(run);
    return plain;
}

RichText operator+(const RichText& a, const RichText& b) {
    RichText sum = a;
    for (const RichText::Run& run : b.runs_)
        sum.append(run);
    return sum;
}

void RichText::append(const Run& run) {
    if (run.text.isEmpty())
        return;
    if (!runs_.empty() && runs_.back().level == run.level && runs_.back().italic == run.italic)
        runs_.back().text += run.text;
    else
        runs_.push_back(run);
}

RichText RichText::atLevel(Level level) const {
    RichText shifted;
    for (const Run& run : runs_)
        shifted.append({run.text, level, run.italic});
    return shifted;
}

} // namespace oscilla::ui
