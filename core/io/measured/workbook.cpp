#include "core/io/measured/workbook.h"

#include "core/io/measured/measured_table.h"
#include "core/io/measured/text_encoding.h"

#include <algorithm>
#include <charconv>

// The parts of a workbook that hold values are flat lists of elements, so a scan for tags reads them.
namespace oscilla {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct XmlElement {
    std::string_view attributes;
    std::string_view content;

    std::string_view attribute(const std::string& name) const {
        const std::size_t key = attributes.find(' ' + name + '=');
        const std::size_t quote = key + name.size() + 2;
        if (key == nowhere || quote >= attributes.size())
            return {};
        return attributes.substr(quote + 1, attributes.find(attributes[quote], quote + 1) - quote - 1);
    }
};

/// Takes all up to the end of the next element of this name, which may bear a prefix, off the front of `xml`.
std::optional<XmlElement> takeElement(std::string_view& xml, std::string_view name) {
    for (std::size_t open = xml.find('<'); open != nowhere; open = xml.find('<')) {
        const std::size_t close = xml.find('>', open);
        if (close == nowhere)
            break;
        const std::string_view tag = xml.substr(open + 1, close - open - 1);
        xml.remove_prefix(close + 1);
        const std::string_view fullName = tag.substr(0, tag.find_first_of(" /"));
        if (fullName.substr(fullName.find(':') + 1) != name)
            continue;
        const std::size_t end = tag.ends_with('/') ? 0 : xml.find("</" + std::string(fullName) + '>');
        const XmlElement element{tag, xml.substr(0, end)};
        xml.remove_prefix(element.content.size());
        return element;
    }
    return std::nullopt;
}

std::size_t wholeNumberIn(std::string_view text, int base = 10) {
    std::size_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value, base);
    return value;
}

/// With entities resolved, and tabs and line breaks made spaces.
std::string xmlText(std::string_view raw) {
    constexpr std::pair<std::string_view, char> entities[]{
        {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    std::string text;
    for (std::size_t at = 0; at < raw.size(); ++at) {
        const std::size_t length = raw[at] == '&' ? raw.substr(at, 12).find(';') : nowhere;
        if (length == nowhere) {
            text += raw[at];
            continue;
        }
        const std::string_view entity = raw.substr(at + 1, length - 1);
        at += length;
        const bool hex = entity.starts_with("#x");
        if (entity.starts_with('#'))
            appendCodePoint(text,
                            static_cast<char32_t>(wholeNumberIn(entity.substr(1 + hex), hex ? 16 : 10)));
        for (const auto& [name, character] : entities)
            text.append(name == entity, character);
    }
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

std::string textRuns(std::string_view xml) {
    std::string text;
    while (const auto run = takeElement(xml, "t"))
        text += xmlText(run->content);
    return text;
}

std::vector<std::string> sharedStrings(const ZipArchive& archive) {
    const std::string part = archive.has("xl/sharedStrings.xml") ? archive.read("xl/sharedStrings.xml") : "";
    std::vector<std::string> strings;
    for (std::string_view xml = part; const auto item = takeElement(xml, "si");)
        strings.push_back(textRuns(item->content));
    return strings;
}

std::vector<std::string> sheetAttributes(const ZipArchive& archive, const std::string& name) {
    const std::string part = archive.read("xl/workbook.xml");
    std::vector<std::string> values;
    for (std::string_view xml = part; const auto sheet = takeElement(xml, "sheet");)
        values.push_back(xmlText(sheet->attribute(name)));
    return values;
}

std::string sheetPath(const ZipArchive& archive, std::size_t sheet) {
    const std::string id = sheetAttributes(archive, "r:id").at(sheet);
    const std::string part = archive.read("xl/_rels/workbook.xml.rels");
    for (std::string_view xml = part; const auto link = takeElement(xml, "Relationship");)
        if (link->attribute("Id") == id) {
            const std::string target = xmlText(link->attribute("Target"));
            return target.starts_with('/') ? target.substr(1) : "xl/" + target;
        }
    throw InputError({archive.fileName()}, "is a damaged workbook: a sheet is missing");
}

std::string cellText(XmlElement cell, const std::vector<std::string>& strings) {
    const std::string_view type = cell.attribute("t");
    if (type == "inlineStr")
        return textRuns(cell.content);
    const auto value = takeElement(cell.content, "v");
    if (!value)
        return {};
    const std::size_t index = wholeNumberIn(value->content);
    return type == "s" && index < strings.size() ? strings[index] : xmlText(value->content);
}

/// "AB7" is in column 28; 0 where the reference is left out.
std::size_t columnOfReference(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 3))
        if (letter >= 'A' && letter <= 'Z')
            column = 26 * column + (letter - 'A' + 1);
    return column;
}

} // namespace

bool isWorkbook(const ZipArchive& archive) {
    return archive.has("xl/workbook.xml");
}

std::vector<std::string> sheetNames(const ZipArchive& archive) {
    return sheetAttributes(archive, "name");
}

std::string sheetText(const ZipArchive& archive, std::size_t sheet) {
    constexpr std::size_t lastRow = 1 << 20;
    const std::vector<std::string> strings = sharedStrings(archive);
    const std::string part = archive.read(sheetPath(archive, sheet));
    std::string text;
    std::size_t line = 1;
    for (std::string_view xml = part; auto row = takeElement(xml, "row");) {
        for (const std::size_t number = std::min(wholeNumberIn(row->attribute("r")), lastRow); line < number;
             ++line)
            text += '\n';
        for (std::size_t column = 1; const auto cell = takeElement(row->content, "c"); ++column) {
            for (const std::size_t number = columnOfReference(cell->attribute("r")); column < number;
                 ++column)
                text += '\t';
            text += cellText(*cell, strings) + '\t';
            if (text.size() > maxMeasuredBytes)
                throw InputError({archive.fileName()}, "has a sheet that is too large to read");
        }
        text += '\n';
        ++line;
    }
    return text;
}

} // namespace oscilla
