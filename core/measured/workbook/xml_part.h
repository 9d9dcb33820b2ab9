#pragma once

#include "core/base/progress.h"
#include "core/measured/zip_archive.h"

namespace oscilla {

/// Names come without their prefixes, which each writer of a workbook chooses as it likes.
struct XmlTag {
    std::string_view name;
    std::string_view parent;
    const char** attributes = nullptr; ///< Names and values by turns. Only an opening tag has them.

    bool is(std::string_view parentName, std::string_view ownName) const {
        return name == ownName && parent == parentName;
    }
    /// Empty where it is left out.
    std::string_view attribute(std::string_view wanted) const;
};

struct XmlVisitor {
    std::function<void(const XmlTag&)> open;
    /// With the text since the tag before.
    std::function<void(const XmlTag&, std::string_view text)> close;
};

/// Streams one file of the archive through expat. Throws InputError if it is no well-formed XML.
void visitXml(const ZipArchive& archive, const std::string& part, const XmlVisitor& visitor,
              const Progress& progress = {});

} // namespace oscilla
