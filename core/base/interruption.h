#pragma once

#include <functional>

namespace oscilla {

/// Lets the owner of a thread break into work far below any Progress: one row of a run may hide any number of
/// steps. While this lives, checkInterruption() on its thread throws Cancelled once `isWanted` says so.
class Interruption {
public:
    explicit Interruption(std::function<bool()> isWanted);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

private:
    std::function<bool()> isWanted_;
    const std::function<bool()>* outer_;
};

/// What is broken off this way is left half done, and must be thrown away.
void checkInterruption();

} // namespace oscilla
