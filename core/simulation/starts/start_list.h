#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// Of all starts times the integrators.
constexpr std::size_t mostStarts = 10'000;
constexpr std::size_t fewestBlobPoints = 16;

/// Throws InputError at `place` unless the setup's groups suit its model and are within the limits.
void checkStarts(const Setup& setup, const Place& place = {});

/// Whether the setup's motion is a flow of two states, with nothing else to remember.
bool hasPhasePlane(const Setup& setup);
/// Whether a phase plane shows the whole orbits of such starts at once, and not as they run.
inline bool isDrawnWhole(StartGroup::Kind kind) {
    return kind == StartGroup::Kind::Orbit || kind == StartGroup::Kind::Line;
}

/// The state in which twins differ.
std::size_t twinnedState(const Model& model);

/// Every start of a setup, numbered from 0, which is the setup's own. Where a grid or a row of twins begins
/// at that one, it is not listed again.
class StartList {
public:
    /// The groups must have passed checkStarts().
    explicit StartList(const Setup& setup);

    /// The numbers of the starts of one of the setup's groups, in order.
    struct Members {
        StartGroup::Kind kind = StartGroup::Kind::Orbit;
        std::vector<std::size_t> starts;
    };

    std::size_t size() const { return states_.size() / width_; }
    std::span<const double> state(std::size_t start) const {
        return std::span(states_).subspan(start * width_, width_);
    }
    const std::vector<Members>& groups() const { return groups_; }

    /// The setup that this list is of, with one start as its only one.
    Setup alone(Setup setup, std::size_t start) const;
    /// Up to `most` starts whose rows are worth keeping, in order: not the setup's own, nor a blob's, nor
    /// those that a phase plane draws whole.
    std::vector<std::size_t> sample(std::size_t most) const;

private:
    std::size_t width_;
    bool isPlanar_;
    std::vector<double> states_;
    std::vector<Members> groups_;
};

/// About as many as StartList::size(), with no work: a shared first point counts twice.
double roughStartCount(const Setup& setup);

} // namespace oscilla
