#include "core/io/export/column_store.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace oscilla {

ColumnStore::ColumnStore(const Model& model, bool namesIntegrators, std::filesystem::path neighbour,
                         Place place, const std::vector<Column>& estimates, bool countsStarts)
    : modelName_(model.name), namesIntegrators_(namesIntegrators), neighbour_(std::move(neighbour)),
      place_(std::move(place)), countsStarts_(countsStarts) {
    if (countsStarts)
        columns_.push_back({"start", ""});
    if (namesIntegrators)
        columns_.push_back({"integrator", ""});
    firstValue_ = columns_.size();
    const Columns layout(model);
    columns_.insert(columns_.end(), layout.trajectory().begin(), layout.trajectory().end());
    firstEstimate_ = columns_.size();
    columns_.insert(columns_.end(), estimates.begin(), estimates.end());
    std::set<std::string> taken;
    for (Column& column : columns_)
        while (!taken.insert(column.name).second)
            column.name += '_';

    // An odd length keeps the columns from competing for the same lines of the cache.
    constexpr std::size_t largestBlock = std::size_t{1} << 21;
    blockRows_ = std::min<std::size_t>(8192, largestBlock / columns_.size()) | 1;
    openBlock_.resize(blockRows_ * columns_.size());
}

void ColumnStore::append(const Row& row) {
    if (openRows_ == blockRows_)
        storeBlock();
    const auto index = std::ranges::find(integrators_, row.integrator) - integrators_.begin();
    if (index == std::ssize(integrators_))
        integrators_.emplace_back(row.integrator);
    if (countsStarts_)
        openBlock_[openRows_] = static_cast<double>(row.start + 1);
    if (namesIntegrators_)
        openBlock_[(firstValue_ - 1) * blockRows_ + openRows_] = static_cast<double>(index);
    for (std::size_t column = firstValue_; column < firstEstimate_; ++column)
        openBlock_[column * blockRows_ + openRows_] = row.values[column - firstValue_];
    for (std::size_t column = firstEstimate_; column < columns_.size(); ++column)
        openBlock_[column * blockRows_ + openRows_] =
            row.estimate.empty() ? std::nan("") : row.estimate[column - firstEstimate_];
    ++openRows_;
}

void ColumnStore::storeBlock() {
    if (!scratch_)
        scratch_.emplace(neighbour_, RandomAccessFile::Kind::Scratch, place_);
    const auto bytes = std::as_bytes(std::span(openBlock_));
    scratch_->write(storedBlocks_ * bytes.size(), bytes);
    ++storedBlocks_;
    openRows_ = 0;
}

std::span<const double> ColumnStore::read(std::size_t column, std::size_t block) {
    if (block == storedBlocks_)
        return std::span(openBlock_).subspan(column * blockRows_, openRows_);
    part_.resize(blockRows_);
    scratch_->read((block * columns_.size() + column) * blockRows_ * sizeof(double),
                   std::as_writable_bytes(std::span(part_)));
    return part_;
}

double ColumnStore::fractionAt(std::size_t column, std::size_t block) const {
    return static_cast<double>(column * blockCount() + block) /
           static_cast<double>(columns_.size() * blockCount());
}

} // namespace oscilla
