#pragma once

#include "core/simulation/columns.h"
#include "core/simulation/occurrence.h"

#include <limits>

namespace oscilla {

struct TimeSpan {
    double from = -std::numeric_limits<double>::infinity();
    double to = std::numeric_limits<double>::infinity();
};

/// One lane's history for display, in bounded memory. Rows are thinned, the more the older they are, in a way
/// that keeps each column's extremes. Of a very large model only an even sample of the states is kept.
/// Copies are cheap and share the past. Exports do not read it: they replay the experiment.
class Recording {
public:
    /// A figure is drawn once, so it can afford more rows than a chart that is drawn every frame.
    enum class Detail { Live, Figure };

    Recording() = default;
    /// Rows much closer in time than `resolution` are merged as they arrive, unless a state moves far in
    /// them.
    Recording(const Model& model, double resolution, Detail detail = Detail::Live);

    /// Takes a whole row, laid out as Columns::all.
    void append(std::span<const double> row, std::span<const double> estimate = {});
    /// From now on it keeps an observer's estimate too, which is NaN in the rows so far.
    void keepEstimate(const Model& model);
    /// Of like occurrences that a chart could not tell apart only the first is kept, and of all only the
    /// newest.
    void mark(const Occurrence& occurrence);
    void dropAfter(double time);
    const std::vector<Occurrence>& marks() const { return marks_; }

    /// The columns that are kept; the first is "t".
    const std::vector<Column>& columns() const;
    std::optional<std::size_t> find(std::string_view name) const { return indexOf(columns(), name); }
    std::size_t rowCount() const;
    /// Before this time rows are so thinned that one column against another no longer traces the orbit.
    double orbitStart() const { return orbitStart_; }

    /// A column over a span of time, with one more row on each side so that a curve reaches the edges.
    std::vector<double> values(std::size_t column, TimeSpan span = {}) const;

private:
    struct Layout;
    using Block = std::vector<double>;

    /// Whether a state differs between two rows by more than this share of its range so far.
    bool movesFar(const double* from, const double* to, double share) const;
    void closeBucket();
    void thinThePast();

    std::shared_ptr<const Layout> layout_;
    std::vector<std::shared_ptr<const Block>> blocks_;
    Block tail_;
    Block bucket_; ///< The newest one or two rows, into which the next may be merged.
    std::vector<std::pair<double, double>> ranges_; ///< Of the states that are kept.
    std::vector<Occurrence> marks_;
    double orbitStart_ = -std::numeric_limits<double>::infinity();
};

} // namespace oscilla
