#pragma once

#include <stdexcept>
#include <string>

namespace oscilla {

/// Where a piece of input stands. `file` may also name a field of a request, written as "‹until›".
struct Place {
    std::string file;
    int line = 0;   ///< From 1; 0 when unknown.
    int column = 0; ///< From 1, in Unicode code points; 0 when unknown.
    int length = 0; ///< Code points to underline.
};

/// Something that the user gave is wrong, or a file can't be read or written. Exit status 2.
/// what() is "file:line:column: cause. Suggestion", less the parts that are unknown.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause);
    InputError(Place place, std::string cause, std::string suggestion = {});

    const Place& place() const { return place_; }
    const std::string& cause() const { return cause_; }
    const std::string& suggestion() const { return suggestion_; }

private:
    Place place_;
    std::string cause_;
    std::string suggestion_;
};

/// The mathematics failed: a blow-up, no convergence, no stabilising gain. Exit status 3.
class MathError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace oscilla
