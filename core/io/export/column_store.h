#pragma once

#include "core/io/export/random_access_file.h"
#include "core/simulation/replay.h"

namespace oscilla {

/// Takes a trajectory by rows and gives it back by columns. One block of rows stays in memory; full blocks
/// go to a scratch file beside the output, since the folder for temporary files may itself be memory.
class ColumnStore {
public:
    /// With `namesIntegrators`, a column "integrator" holds each row's index into integrators(). With
    /// `countsStarts`, a column "start" comes before all others.
    ColumnStore(const Model& model, bool namesIntegrators, std::filesystem::path neighbour, Place place,
                const std::vector<Column>& estimates = {}, bool countsStarts = false);

    void append(const Row& row);

    /// No two have the same name.
    const std::vector<Column>& columns() const { return columns_; }
    bool holdsIntegrators(std::size_t column) const { return namesIntegrators_ && column + 1 == firstValue_; }
    bool namesIntegrators() const { return namesIntegrators_; }
    const std::vector<std::string>& integrators() const { return integrators_; }
    const std::string& modelName() const { return modelName_; }
    const Place& place() const { return place_; }

    std::uint64_t rowCount() const { return storedBlocks_ * blockRows_ + openRows_; }
    std::size_t blockCount() const { return storedBlocks_ + 1; }
    /// The part of a column that lies in one block. It holds until the next call.
    std::span<const double> read(std::size_t column, std::size_t block);
    /// How far a reader of column after column has come at this part, from 0 to 1.
    double fractionAt(std::size_t column, std::size_t block) const;

private:
    void storeBlock();

    std::string modelName_;
    bool namesIntegrators_;
    std::filesystem::path neighbour_;
    Place place_;
    std::vector<Column> columns_;
    bool countsStarts_;
    std::size_t firstValue_ = 0;
    std::size_t firstEstimate_ = 0;
    std::vector<std::string> integrators_;
    std::size_t blockRows_ = 0;
    std::size_t openRows_ = 0;
    std::size_t storedBlocks_ = 0;
    std::vector<double> openBlock_; ///< Column after column.
    std::vector<double> part_;
    std::optional<RandomAccessFile> scratch_;
};

} // namespace oscilla
