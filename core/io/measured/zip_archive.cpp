#include "core/io/measured/zip_archive.h"

#include "core/base/text.h"
#include "core/io/measured/measured_table.h"

#include <zip.h>

#include <algorithm>
#include <array>

namespace oscilla {

bool ZipArchive::recognises(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

ZipArchive::ZipArchive(std::string_view bytes, std::string fileName) : fileName_(std::move(fileName)) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!archive) {
        zip_source_free(source);
        throw InputError({fileName_}, "is a ZIP that is damaged or cut short", "Export it again.");
    }
    archive_.reset(archive, zip_discard);
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
        const char* name = zip_get_name(archive, i, 0);
        names_.emplace_back(name ? name : "");
    }
}

bool ZipArchive::has(std::string_view name) const {
    return std::ranges::find(names_, name) != names_.end();
}

std::string ZipArchive::read(std::string_view name) const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError({fileName_}, inQuotes(name) + " can't be unpacked: " + cause);
    };
    if (!has(name))
        refuse("it is missing");
    const auto index = std::ranges::find(names_, name) - names_.begin();
    zip_stat_t entry{};
    if (zip_stat_index(archive_.get(), index, 0, &entry) != 0)
        refuse(zip_strerror(archive_.get()));
    if (entry.size > maxMeasuredBytes)
        refuse("it is larger than the limit of " + std::to_string(maxMeasuredBytes >> 20) + " MiB");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
    if (!file)
        refuse(zip_strerror(archive_.get()));
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0)
            refuse(zip_file_strerror(file.get()));
        if (bytes.size() + count > entry.size)
            refuse("it is longer than the archive says");
        bytes.append(block.data(), count);
    }
    return bytes;
}

} // namespace oscilla
