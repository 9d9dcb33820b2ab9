#include "core/io/export/column_files.h"

#include <zip.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>

// An .npz file is a ZIP of .npy files. libzip pulls each array from one callback and pushes the archive to
// another, so that neither is held in memory and it makes no temporary file of its own.
namespace oscilla {
namespace {

/// A libzip callback that may throw: the exception waits in `failure` until libzip has returned.
template <class Stream>
zip_int64_t serveZip(void* pointer, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& stream = *static_cast<Stream*>(pointer);
    if (command == ZIP_SOURCE_ERROR) {
        const int codes[]{ZIP_ER_WRITE, EIO};
        std::memcpy(data, codes, sizeof codes);
        return sizeof codes;
    }
    try {
        return stream.serve(command, data, length);
    } catch (...) {
        stream.failure = std::current_exception();
        return -1;
    }
}

zip_int64_t statOfSize(void* data, zip_uint64_t size) {
    auto* stat = static_cast<zip_stat_t*>(data);
    zip_stat_init(stat);
    stat->valid = ZIP_STAT_SIZE;
    stat->size = size;
    return sizeof *stat;
}

struct ArchiveStream {
    RandomAccessFile file;
    std::exception_ptr& failure;
    zip_uint64_t offset = 0;

    zip_int64_t serve(zip_source_cmd_t command, void* data, zip_uint64_t length) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
        case ZIP_SOURCE_STAT: return statOfSize(data, 0);
        case ZIP_SOURCE_TELL_WRITE: return static_cast<zip_int64_t>(offset);
        case ZIP_SOURCE_SEEK_WRITE:
            offset = zip_source_seek_compute_offset(offset, file.size(), data, length, nullptr);
            return 0;
        case ZIP_SOURCE_WRITE:
            file.write(offset, {static_cast<const std::byte*>(data), length});
            offset += length;
            return static_cast<zip_int64_t>(length);
        default: return 0;
        }
    }
};

/// One column as an .npy file: doubles, or for the integrators' names UTF-32 text of one width.
struct ArrayStream {
    ColumnStore& store;
    std::size_t column;
    const Progress& progress;
    std::exception_ptr& failure;
    std::size_t nextBlock = 0;
    std::string pending;
    std::size_t taken = 0;

    std::size_t textWidth() const {
        std::size_t width = 1;
        for (const std::string& name : store.integrators())
            width = std::max(width, name.size());
        return width;
    }

    std::string header() const {
        const std::string type = (std::endian::native == std::endian::little ? "<" : ">") +
                                 (store.holdsIntegrators(column) ? "U" + std::to_string(textWidth()) : "f8");
        std::string text = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" +
                           std::to_string(store.rowCount()) + ",), }";
        text.resize(117, ' '); // With the 10 bytes before and the newline, the data starts at 128.
        return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + text + '\n';
    }

    void loadBlock() {
        progress.update(store.fractionAt(column, nextBlock));
        const auto values = store.read(column, nextBlock++);
        taken = 0;
        if (!store.holdsIntegrators(column)) {
            pending.assign(reinterpret_cast<const char*>(values.data()), values.size_bytes());
            return;
        }
        const std::size_t width = textWidth();
        std::u32string text(values.size() * width, 0);
        for (std::size_t row = 0; row < values.size(); ++row)
            std::ranges::copy(store.integrators()[static_cast<std::size_t>(values[row])], &text[row * width]);
        pending.assign(reinterpret_cast<const char*>(text.data()), text.size() * sizeof(char32_t));
    }

    zip_int64_t serve(zip_source_cmd_t command, void* data, zip_uint64_t length) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT: {
            const std::size_t itemSize =
                store.holdsIntegrators(column) ? textWidth() * sizeof(char32_t) : sizeof(double);
            return statOfSize(data, header().size() + store.rowCount() * itemSize);
        }
        case ZIP_SOURCE_OPEN: pending = header(); return 0;
        case ZIP_SOURCE_CLOSE: std::string().swap(pending); return 0;
        case ZIP_SOURCE_READ: {
            if (taken == pending.size() && nextBlock < store.blockCount())
                loadBlock();
            const std::size_t count = pending.copy(static_cast<char*>(data), length, taken);
            taken += count;
            return static_cast<zip_int64_t>(count);
        }
        default: return 0;
        }
    }
};

bool addArray(zip_t* archive, const std::string& name, ArrayStream& stream) {
    zip_source_t* source = zip_source_function(archive, serveZip<ArrayStream>, &stream);
    const zip_int64_t index = source ? zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    // Stored, as numpy.savez does: deflating doubles is slow and saves a few per cent.
    constexpr zip_uint16_t firstOfJanuary1980 = 1 << 5 | 1;
    return zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0) == 0;
}

} // namespace

void writeNpzColumns(ColumnStore& store, OutputFile& file, const Progress& progress) {
    std::exception_ptr failure;
    ArchiveStream output{{file.workingPath(), RandomAccessFile::Kind::Existing, store.place()}, failure};
    std::deque<ArrayStream> arrays;
    for (std::size_t column = 0; column < store.columns().size(); ++column)
        arrays.push_back({store, column, progress, failure});

    zip_source_t* sink = zip_source_function_create(serveZip<ArchiveStream>, &output, nullptr);
    zip_t* archive = sink ? zip_open_from_source(sink, ZIP_CREATE | ZIP_TRUNCATE, nullptr) : nullptr;
    if (!archive) {
        zip_source_free(sink);
        throw InputError(store.place(), "can't be written: libzip could not start an archive");
    }
    const bool added = std::ranges::all_of(arrays, [&](ArrayStream& array) {
        return addArray(archive, store.columns()[array.column].name + ".npy", array);
    });
    if (added && zip_close(archive) == 0)
        return;
    const std::string cause = zip_strerror(archive);
    zip_discard(archive);
    if (failure)
        std::rethrow_exception(failure);
    throw InputError(store.place(), "can't be written: " + cause);
}

} // namespace oscilla
