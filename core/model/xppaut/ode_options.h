#pragma once

#include "core/model/xppaut/ode_statements.h"

#include <set>

namespace oscilla {

/// XPPAUT's options, of which some become lines of [simulation] and the rest are passed over.
class OdeOptions {
public:
    OdeOptions(const std::string& fileName, std::vector<std::string>& notices)
        : fileName_(fileName), notices_(notices) {}

    /// The lines of [simulation], with XPPAUT's defaults where the options give none.
    std::vector<std::string> read(const std::vector<OdeEntry>& options);
    /// What XPPAUT's t is at our 0, once the options are read; empty for 0.
    const std::string& startTime() const { return startTime_; }

    struct Setting {
        std::string line;
        std::size_t position = 0; ///< In [simulation].
    };
    /// Nothing for an option that has no meaning there.
    std::optional<Setting> settingOf(const OdeEntry& option);

    void skip(const std::string& name) { skipped_.insert(name); }
    /// Adds one notice for all that were skipped.
    void noteSkipped();

private:
    const std::string& fileName_;
    std::vector<std::string>& notices_;
    std::string startTime_;
    std::set<std::string> skipped_;
};

} // namespace oscilla
