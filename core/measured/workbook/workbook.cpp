#include "core/measured/workbook/workbook.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

namespace oscilla {
namespace {

struct Relationship {
    std::string kind; ///< The last word of its type, which the strict and the transitional forms share.
    std::string part;
};
using Relationships = std::map<std::string, Relationship, std::less<>>;

/// Those of a part, or of the package for an empty name, by their ids.
Relationships relationshipsOf(const ZipArchive& archive, const std::filesystem::path& source) {
    const std::string list = (source.parent_path() / "_rels" / source.filename()).string() + ".rels";
    Relationships found;
    const auto open = [&](const XmlTag& tag) {
        if (!tag.is("Relationships", "Relationship"))
            return;
        const std::string_view type = tag.attribute("Type");
        const auto target = ("/" / source.parent_path() / tag.attribute("Target")).lexically_normal();
        found[std::string(tag.attribute("Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                   target.relative_path().string()};
    };
    if (archive.has(list))
        visitXml(archive, list, {open});
    return found;
}

std::string partOfKind(const Relationships& relationships, std::string_view kind, const std::string& usual) {
    const auto found =
        std::ranges::find_if(relationships, [&](const auto& entry) { return entry.second.kind == kind; });
    return found == relationships.end() ? usual : found->second.part;
}

std::string workbookPart(const ZipArchive& archive) {
    return partOfKind(relationshipsOf(archive, ""), "officeDocument", "xl/workbook.xml");
}

/// The formats that have a number and no code (18.8.30).
Workbook::Style builtInStyle(double id) {
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if (within(18, 21) || within(32, 33) || within(45, 47))
        return Workbook::Style::Time;
    const bool date = within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81);
    return date ? Workbook::Style::Date : Workbook::Style::Number;
}

/// By its letters, less literal text and the brackets of colours, conditions and locales (18.8.31).
Workbook::Style styleOfCode(std::string_view code) {
    std::string letters;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[') {
            const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
            if (code[at] == '[' && code.find_first_not_of("hmsHMS", at + 1) == end)
                return Workbook::Style::Time;
            at = end;
        } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
            ++at;
        } else {
            letters += code[at];
        }
    }
    const auto holds = [&](const char* any) { return letters.find_first_of(any) != std::string::npos; };
    return holds("ydYD")     ? Workbook::Style::Date
           : holds("hmsHMS") ? Workbook::Style::Time
                             : Workbook::Style::Number;
}

std::vector<Workbook::Style> readStyles(const ZipArchive& archive, const std::string& part) {
    std::map<double, Workbook::Style> coded;
    std::vector<Workbook::Style> styles;
    const auto open = [&](const XmlTag& tag) {
        const double id = parseNumber(tag.attribute("numFmtId")).value_or(0);
        if (tag.is("numFmts", "numFmt"))
            coded[id] = styleOfCode(tag.attribute("formatCode"));
        else if (tag.is("cellXfs", "xf"))
            styles.push_back(coded.contains(id) ? coded[id] : builtInStyle(id));
    };
    if (archive.has(part))
        visitXml(archive, part, {open});
    return styles;
}

std::vector<std::string> readSharedStrings(const ZipArchive& archive, const std::string& part) {
    std::vector<std::string> strings;
    std::string string;
    const auto close = [&](const XmlTag& tag, std::string_view text) {
        appendTextRun(string, tag, text);
        if (tag.is("sst", "si"))
            strings.push_back(std::exchange(string, {}));
    };
    if (archive.has(part))
        visitXml(archive, part, {.close = close});
    return strings;
}

} // namespace

bool Workbook::isIn(const ZipArchive& archive) {
    return archive.has(workbookPart(archive));
}

Workbook::Workbook(const ZipArchive& archive) {
    const std::string part = workbookPart(archive);
    const Relationships relationships = relationshipsOf(archive, part);
    const auto open = [&](const XmlTag& tag) {
        if (tag.is("workbook", "workbookPr") &&
            (tag.attribute("date1904") == "1" || tag.attribute("date1904") == "true"))
            dayOf1970 = 24107;
        if (!tag.is("sheets", "sheet"))
            return;
        const auto link = relationships.find(tag.attribute("id"));
        const Relationship target = link == relationships.end() ? Relationship() : link->second;
        const std::string_view state = tag.attribute("state");
        if (target.kind.empty() || target.kind == "worksheet")
            sheets.push_back(
                {std::string(tag.attribute("name")), target.part, !state.empty() && state != "visible"});
    };
    visitXml(archive, part, {open});
    sharedStrings =
        readSharedStrings(archive, partOfKind(relationships, "sharedStrings", "xl/sharedStrings.xml"));
    styles = readStyles(archive, partOfKind(relationships, "styles", "xl/styles.xml"));
}

void appendTextRun(std::string& string, const XmlTag& tag, std::string_view text) {
    if (tag.name != "t" || tag.parent == "rPh")
        return;
    const std::string run = withPlainSpaces(std::string(text));
    text = run;
    // XML can't hold control characters, so they are written like _x000D_ (22.9.2.19).
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view escape = text.substr(at, 7);
        const bool control =
            escape.size() == 7 && escape.starts_with("_x00") && escape[4] < '2' && escape[6] == '_';
        string += control ? ' ' : text[at];
        at += control ? 6 : 0;
    }
}

} // namespace oscilla
