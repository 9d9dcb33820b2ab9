#include "core/measured/zip_archive.h"

#include "core/base/text.h"
#include "core/measured/measured_table.h"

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

std::size_t ZipArchive::indexOfEntry(std::string_view name) const {
    auto found = std::ranges::find(names_, name);
    if (found == names_.end())
        found = std::ranges::find_if(names_, [&](const auto& other) { return equalButForCase(other, name); });
    return found - names_.begin();
}

bool ZipArchive::has(std::string_view name) const {
    return indexOfEntry(name) < names_.size();
}

std::string ZipArchive::read(std::string_view name) const {
    std::string bytes;
    stream(name, [&](std::string_view block, double) { bytes += block; });
    return bytes;
}

void ZipArchive::stream(std::string_view name,
                        const std::function<void(std::string_view, double)>& take) const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError({fileName_}, inQuotes(name) + " can't be unpacked: " + cause);
    };
    if (!has(name))
        refuse("it is missing");
    const std::size_t index = indexOfEntry(name);
    zip_stat_t entry{};
    if (zip_stat_index(archive_.get(), index, 0, &entry) != 0)
        refuse(zip_strerror(archive_.get()));
    if (entry.size > maxMeasuredBytes)
        refuse("it is larger than the limit of " + std::to_string(maxMeasuredBytes >> 20) + " MiB");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
    if (!file)
        refuse(zip_strerror(archive_.get()));
    std::size_t done = 0;
    std::array<char, 1 << 16> block;
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0)
            refuse(zip_file_strerror(file.get()));
        done += count;
        if (done > entry.size)
            refuse("it is longer than the archive says");
        take(std::string_view(block.data(), count),
             static_cast<double>(done) / static_cast<double>(entry.size));
    }
}

} // namespace oscilla
