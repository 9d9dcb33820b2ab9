#include "core/measured/workbook/xml_part.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <expat.h>

#include <exception>

namespace oscilla {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

struct XmlWalk {
    const XmlVisitor& visitor;
    XML_Parser parser;
    std::vector<std::string> path{""};
    std::string text;
    std::exception_ptr failure;

    void open(const char* name, const char** attributes) {
        constexpr std::size_t deepest = 256;
        if (path.size() > deepest)
            XML_StopParser(parser, XML_FALSE);
        const std::string_view local = localName(name);
        if (visitor.open)
            visitor.open({local, path.back(), attributes});
        path.emplace_back(local);
        text.clear();
    }

    void close(const char* name) {
        path.pop_back();
        if (visitor.close)
            visitor.close({localName(name), path.back()}, text);
        text.clear();
    }

    void append(const char* characters, int count) { text.append(characters, count); }

    /// An exception must not pass through expat, so it waits in `failure`.
    template <auto Method, class... Arguments>
    static void handle(void* self, Arguments... arguments) {
        XmlWalk& walk = *static_cast<XmlWalk*>(self);
        try {
            if (!walk.failure)
                (walk.*Method)(arguments...);
        } catch (...) {
            walk.failure = std::current_exception();
            XML_StopParser(walk.parser, XML_FALSE);
        }
    }
};

} // namespace

std::string_view XmlTag::attribute(std::string_view wanted) const {
    for (const char** pair = attributes; *pair; pair += 2)
        if (localName(pair[0]) == wanted && !std::string_view(pair[0]).starts_with("xmlns:"))
            return pair[1];
    return {};
}

void visitXml(const ZipArchive& archive, const std::string& part, const XmlVisitor& visitor,
              const Progress& progress) {
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                              XML_ParserFree);
    XmlWalk walk{visitor, parser.get()};
    XML_SetUserData(walk.parser, &walk);
    XML_SetElementHandler(walk.parser, XmlWalk::handle<&XmlWalk::open>, XmlWalk::handle<&XmlWalk::close>);
    XML_SetCharacterDataHandler(walk.parser, XmlWalk::handle<&XmlWalk::append>);
    const auto parse = [&](std::string_view block, double done) {
        progress.update(done);
        if (XML_Parse(walk.parser, block.data(), static_cast<int>(block.size()), block.empty()) ==
            XML_STATUS_OK)
            return;
        if (walk.failure)
            std::rethrow_exception(walk.failure);
        throw InputError({archive.fileName()},
                         "is a damaged workbook: " + inQuotes(part) + " is not the XML that it should be (" +
                             XML_ErrorString(XML_GetErrorCode(walk.parser)) + ')',
                         "Save it again, as .xlsx or CSV.");
    };
    archive.stream(part, parse);
    parse({}, 1);
}

} // namespace oscilla
