#pragma once

#include "core/base/errors.h"

#include <string_view>
#include <vector>

namespace oscilla {

/// TOML as people type it, made fit for a strict parser, with the way back to the typed positions. It
/// quotes keys that hold Greek, and refuses nesting that would overflow the parser's stack.
class TomlSource {
public:
    static constexpr int maxDepth = 32;

    struct Spot {
        std::size_t byte = 0;
        int column = 0;
    };

    TomlSource(std::string_view typed, std::string fileName);

    const std::string& strictText() const { return strict_; }

    /// Where a line and column of the strict text stand in the typed text. The line is the same.
    Spot typedSpot(std::size_t line, std::size_t column) const;

private:
    /// From this character of the strict text on, bytes and columns of the typed text go up one by one.
    struct Anchor {
        std::pair<std::size_t, std::size_t> lineAndColumn;
        Spot spot;
    };

    std::string_view rest() const { return typed_.substr(spot_.byte); }
    void copy(std::size_t bytes = 1);
    void insert(char character);
    void anchor();
    void copyString();
    void copyWord(bool isKey);
    [[noreturn]] void fail(const std::string& cause, const std::string& suggestion = {}) const;

    std::string_view typed_;
    std::string fileName_;
    std::string strict_;
    std::vector<Anchor> anchors_;
    Spot spot_{0, 1};
    std::size_t line_ = 1;
    std::size_t strictColumn_ = 1;
};

} // namespace oscilla
