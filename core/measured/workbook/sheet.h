#pragma once

#include "core/measured/rows.h"
#include "core/measured/workbook/workbook.h"

#include <cstdint>
#include <deque>

namespace oscilla {

/// The typed cells of one sheet. Of a formula, it is the result that was saved with it.
class Sheet final : public RowSource {
public:
    /// Keeps the workbook, for its strings. Throws InputError.
    Sheet(const ZipArchive& archive, std::shared_ptr<const Workbook> workbook, std::size_t index,
          const Progress& progress);
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;

    bool next(Record& record) override;
    void rewind() override { nextRow_ = 0; }
    double position() const override;
    Record rowNear(double position) const override;
    std::size_t mostRows() const override { return rows_.size(); }

private:
    struct Row {
        std::size_t line = 0;
        std::size_t firstCell = 0;
    };
    struct OpenCell;

    Cell typedCell(const OpenCell& cell);
    void fill(Record& record, std::size_t row) const;

    std::shared_ptr<const Workbook> workbook_;
    std::vector<Row> rows_; ///< Only rows and cells that hold something are kept.
    std::deque<Cell> cells_;
    std::vector<std::uint16_t> columns_; ///< One a cell, from 0.
    std::deque<std::string> strings_;
    std::size_t nextRow_ = 0;
};

} // namespace oscilla
