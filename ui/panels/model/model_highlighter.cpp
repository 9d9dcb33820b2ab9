#include "ui/panels/model/model_highlighter.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>

namespace oscilla::ui {
namespace {

// A block's state tells of the long string that is still open at its end.
constexpr int inLongString = 1;
constexpr int inSingleQuotes = 2;
constexpr int inProse = 4;

QTextCharFormat inkFormat(Ink ink, bool bold = false, bool italic = false) {
    QTextCharFormat format;
    format.setForeground(currentTheme().color(ink));
    format.setFontWeight(bold ? QFont::Bold : QFont::Normal);
    format.setFontItalic(italic);
    return format;
}

QTextCharFormat numberFormat() {
    return inkFormat(Ink::body(1));
}

} // namespace

ModelHighlighter::ModelHighlighter(QTextDocument* text) : QSyntaxHighlighter(text) {
    connect(&Appearance::instance(), &Appearance::changed, this, &QSyntaxHighlighter::rehighlight);
}

void ModelHighlighter::paint(qsizetype start, qsizetype length, const QTextCharFormat& format) {
    setFormat(static_cast<int>(start), static_cast<int>(length), format);
}

qsizetype ModelHighlighter::highlightString(const QString& line, qsizetype start, qsizetype inside,
                                            const QString& fence, bool prose) {
    qsizetype end = inside;
    while (end < line.size() && !QStringView(line).mid(end).startsWith(fence))
        end += fence[0] == '"' && line[end] == '\\' ? 2 : 1;
    if (end >= line.size() && fence.size() == 3)
        setCurrentBlockState(inLongString | (fence[0] == '\'' ? inSingleQuotes : 0) | (prose ? inProse : 0));
    paint(start, end + fence.size() - start, inkFormat({prose ? Ink::Role::Good : Ink::Role::Muted}));
    if (prose)
        return end + fence.size();

    static const QRegularExpression word(R"(([\pL_][\pL\pN_]*+)(\s*\()?|\.?\d[\d.]*(?:[eE][-+]?\d+)?)");
    paint(inside, end - inside, inkFormat({}));
    for (const QRegularExpressionMatch& match : word.globalMatch(line.mid(inside, end - inside)))
        if (!match.hasCaptured(1))
            paint(inside + match.capturedStart(), match.capturedLength(), numberFormat());
        else if (match.hasCaptured(2))
            paint(inside + match.capturedStart(1), match.capturedLength(1), inkFormat({}, true));
    return end + fence.size();
}

void ModelHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression token(
        R"((?<comment>#.*)|(?<table>^\s*\[+[^\]",]*\]+)|(?<key>[\pL\pN_.-]++)(?=\s*=)|(?<fence>"""|'''|"|'))"
        R"(|(?<number>[-+]?\d[\d._]*(?:[eE][-+]?\d+)?|\btrue\b|\bfalse\b)|[\pL\pN_.-]+)");
    static const QStringList proseKeys{"name", "description", "label", "unit"};

    setCurrentBlockState(0);
    qsizetype at = 0;
    if (const int open = previousBlockState(); open > 0)
        at = highlightString(line, 0, 0, open & inSingleQuotes ? "'''" : R"(""")", open & inProse);
    QString key;
    while (at < line.size()) {
        const QRegularExpressionMatch match = token.match(line, at);
        if (!match.hasMatch())
            break;
        const qsizetype start = match.capturedStart();
        at = match.capturedEnd();
        if (match.hasCaptured(u"comment")) {
            paint(start, at - start, inkFormat({Ink::Role::Muted}, false, true));
        } else if (match.hasCaptured(u"table")) {
            paint(start, at - start, inkFormat({Ink::Role::Accent}, true));
        } else if (match.hasCaptured(u"key")) {
            key = match.captured();
            paint(start, at - start, inkFormat({Ink::Role::Accent}));
        } else if (match.hasCaptured(u"fence")) {
            at = highlightString(line, start, at, match.captured(), proseKeys.contains(key));
        } else if (match.hasCaptured(u"number")) {
            paint(start, at - start, numberFormat());
        }
    }
}

} // namespace oscilla::ui
