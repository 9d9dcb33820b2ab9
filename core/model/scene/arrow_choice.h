#pragma once

#include "core/base/errors.h"

#include <set>
#include <span>
#include <string>
#include <vector>

namespace oscilla {

enum class ArrowKind { Velocity, Force };

/// Which bodies show their velocity, and which their net force. It starts with none.
class ArrowChoice {
public:
    /// Reads words such as "velocity", for every body, and "force=m1", for one. Throws InputError at `place`
    /// for any other word.
    static ArrowChoice parse(std::span<const std::string> words, const Place& place = {});
    std::vector<std::string> words() const;

    bool isEmpty() const { return chosen_.empty(); }
    bool showsAll(ArrowKind kind) const { return chosen_.contains({kind, {}}); }
    bool shows(ArrowKind kind, const std::string& body) const;

    void showAll(ArrowKind kind, bool shown);
    /// `bodies` names them all, so that one can be taken from a choice of every body.
    void show(ArrowKind kind, const std::string& body, bool shown, std::span<const std::string> bodies);
    /// Forgets the bodies that are not among these, and returns their names.
    std::vector<std::string> keepOnly(std::span<const std::string> bodies);

    bool operator==(const ArrowChoice&) const = default;

private:
    std::set<std::pair<ArrowKind, std::string>> chosen_; ///< An empty name stands for every body.
};

} // namespace oscilla
