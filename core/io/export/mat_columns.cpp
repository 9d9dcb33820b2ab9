#include "core/io/export/column_files.h"

#include "core/base/platform.h"

#include <matio.h>

#include <cerrno>
#include <set>

// libmatio takes a variable in one piece, which for a long run would fill the memory. So it lays each one
// out from pages of zeros, which take none, and the values are then written over them block by block.
namespace oscilla {
namespace {

#ifdef EDQUOT
constexpr int quotaError = EDQUOT;
#else // Windows reports a quota as a full disk.
constexpr int quotaError = ENOSPC;
#endif

using MatVariable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

/// MATLAB's names start with a letter and have at most 63 characters.
std::string matlabName(const std::string& name, std::set<std::string>& taken) {
    const std::string stem = name.starts_with('_') ? 'x' + name : name;
    std::string result = stem.substr(0, 63);
    for (int number = 2; !taken.insert(result).second; ++number)
        result = stem.substr(0, 55) + '_' + std::to_string(number);
    return result;
}

MatVariable cellOfTexts(const std::string& name, std::vector<std::string> texts) {
    std::size_t size[]{texts.size(), 1};
    MatVariable cell(Mat_VarCreate(name.c_str(), MAT_C_CELL, MAT_T_CELL, 2, size, nullptr, 0), Mat_VarFree);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        std::size_t length[]{1, texts[i].size()};
        Mat_VarSetCell(cell.get(), static_cast<int>(i),
                       Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT8, 2, length, texts[i].data(), 0));
    }
    return cell;
}

void writeVariable(mat_t& mat, const MatVariable& variable, const RandomAccessFile& file) {
    errno = 0; // libmatio does not look at what its writes return.
    if (Mat_VarWrite(&mat, variable.get(), MAT_COMPRESSION_NONE) != 0 || errno == ENOSPC ||
        errno == quotaError || errno == EFBIG || errno == EIO)
        file.fail();
}

void fillColumn(ColumnStore& store, std::size_t column, RandomAccessFile& file, const Progress& progress) {
    std::uint64_t offset = file.size() - store.rowCount() * sizeof(double);
    std::vector<double> values;
    for (std::size_t block = 0; block < store.blockCount(); ++block) {
        progress.update(store.fractionAt(column, block));
        const auto part = store.read(column, block);
        values.assign(part.begin(), part.end());
        if (store.holdsIntegrators(column))
            for (double& index : values)
                ++index; // MATLAB counts from 1.
        file.write(offset, std::as_bytes(std::span(values)));
        offset += part.size_bytes();
    }
}

} // namespace

void checkMatRowCount(double rows, const Place& place) {
    constexpr double largestVariable = 2147483648.0 - 256; // Less its header.
    if (rows * sizeof(double) > largestVariable)
        throw InputError(place,
                         "a variable of a MATLAB version 5 file holds at most 2 GB, which is 268 million "
                         "rows, and this run has more",
                         "Write .npz, or keep fewer rows (‹every›).");
}

void writeMatColumns(ColumnStore& store, OutputFile& output, const Progress& progress) {
    RandomAccessFile file(output.workingPath(), RandomAccessFile::Kind::Existing, store.place());
    const std::unique_ptr<mat_t, decltype(&Mat_Close)> mat(
        Mat_CreateVer(output.workingPath().string().c_str(), "MATLAB 5.0 MAT-file, written by Oscilla",
                      MAT_FT_MAT5),
        Mat_Close);
    if (!mat)
        file.fail();
    const platform::ZeroPages zeros(store.rowCount() * sizeof(double));
    std::set<std::string> taken;
    for (std::size_t column = 0; column < store.columns().size(); ++column) {
        std::size_t size[]{store.rowCount(), 1};
        const std::string name = matlabName(store.columns()[column].name, taken);
        const MatVariable variable(Mat_VarCreate(name.c_str(), MAT_C_DOUBLE, MAT_T_DOUBLE, 2, size,
                                                 zeros.data(), MAT_F_DONT_COPY_DATA),
                                   Mat_VarFree);
        writeVariable(*mat, variable, file);
        fillColumn(store, column, file, progress);
    }
    if (store.namesIntegrators())
        writeVariable(*mat, cellOfTexts(matlabName("integrators", taken), store.integrators()), file);
}

} // namespace oscilla
