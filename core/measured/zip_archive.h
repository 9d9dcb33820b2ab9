#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace oscilla {

/// A ZIP in memory, whose bytes must outlive it. Nothing is unpacked to disk. Failures throw InputError.
class ZipArchive {
public:
    ZipArchive(std::string_view bytes, std::string fileName);

    static bool recognises(std::string_view bytes);

    const std::string& fileName() const { return fileName_; }
    const std::vector<std::string>& names() const { return names_; }
    /// As a workbook's parts are named, case does not count unless two names differ in nothing else.
    bool has(std::string_view name) const;
    /// At most maxMeasuredBytes, whatever size the archive claims.
    std::string read(std::string_view name) const;
    /// The same bytes a block at a time, each with the share of the whole that it completes.
    void stream(std::string_view name, const std::function<void(std::string_view, double)>& take) const;

private:
    std::size_t indexOfEntry(std::string_view name) const;

    std::string fileName_;
    std::shared_ptr<zip> archive_;
    std::vector<std::string> names_;
};

} // namespace oscilla
