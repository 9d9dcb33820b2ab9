#include "ui/figure/film/encoder.h"

#include "core/base/errors.h"
#include "core/base/files.h"
#include "ui/charts/picture.h"
#include "ui/figure/film/ffmpeg.h"

#include <QFile>
#include <QTemporaryDir>

namespace oscilla::ui {
namespace {

namespace fs = std::filesystem;

std::size_t frameDigits(std::size_t frameCount) {
    return std::max<std::size_t>(4, std::to_string(frameCount).size());
}

fs::path numberedFrame(const fs::path& path, std::size_t frame, std::size_t digits) {
    std::string number = std::to_string(frame);
    number.insert(0, digits - number.size(), '0');
    return path.parent_path() / (path.stem().string() + '-' + number + ".png");
}

/// The frames gather in a folder beside their place, so that an unfinished film leaves older frames alone.
class NumberedPngs final : public Encoder {
public:
    NumberedPngs(fs::path path, std::size_t frameCount)
        : path_(std::move(path)), digits_(frameDigits(frameCount)), claim_(numberedFrame(path_, 1, digits_)),
          unfinished_(QFile::decodeName(claim_.workingPath().c_str()) + ".XXXXXX") {
        if (!unfinished_.isValid())
            throw InputError({path_.string()},
                             "can't be written: " + unfinished_.errorString().toStdString());
    }

    void add(const QImage& image) override { writeFile(gathered(++count_), pngOf(image).toStdString()); }

    void finish() override {
        for (std::size_t frame = 1; frame <= count_; ++frame) {
            const fs::path target = path_.parent_path() / gathered(frame).filename();
            std::error_code error;
            fs::rename(gathered(frame), target, error);
            if (error)
                throw InputError({target.string()}, "can't be written: " + error.message());
        }
    }

private:
    fs::path gathered(std::size_t frame) const {
        return QFile::encodeName(unfinished_.path()).toStdString() /
               numberedFrame(path_, frame, digits_).filename();
    }

    fs::path path_;
    std::size_t digits_;
    OutputFile claim_; ///< Never committed: it tells other processes that the folder is in use.
    QTemporaryDir unfinished_;
    std::size_t count_ = 0;
};

class FfmpegFile final : public Encoder {
public:
    FfmpegFile(const fs::path& path, QSize size, double framesPerSecond, const QStringList& format,
               const Progress& progress)
        : file_(path), ffmpeg_(size, framesPerSecond,
                               format + QStringList{"file:" + QFile::decodeName(file_.workingPath().c_str())},
                               path.string(), progress) {}

    void add(const QImage& image) override { ffmpeg_.write(image); }

    void finish() override {
        ffmpeg_.finish();
        file_.commit();
    }

private:
    OutputFile file_;
    Ffmpeg ffmpeg_;
};

/// With its palette made beforehand a GIF streams through ffmpeg, which would otherwise hold every frame.
QStringList gifFormat(std::span<const QImage> samples, const fs::path& path, const Progress& progress) {
    Ffmpeg palette(samples.front().size(), 1,
                   {"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe", "pipe:1"}, path.string(),
                   progress);
    for (const QImage& sample : samples)
        palette.write(sample);
    return {"-i",     "data:image/png;base64," + QString::fromLatin1(palette.finish().toBase64()),
            "-lavfi", "paletteuse=dither=none:diff_mode=rectangle",
            "-f",     "gif"};
}

/// What every player and slide program reads: H.264 in 4:2:0 with even sides, and the index at the front.
QStringList mp4Format() {
    return QString("-vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709 -pix_fmt yuv420p -colorspace "
                   "bt709 "
                   "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4")
        .split(' ');
}

} // namespace

bool hasFfmpeg() {
    return !ffmpegPath().isEmpty();
}

void checkFilmName(const fs::path& path, double framesPerSecond) {
    const Place place{path.string()};
    const std::string format = extensionOf(path);
    if (format != "gif" && format != "mp4" && format != "png")
        throw InputError(place, "the name does not end in an animation's extension",
                         "Use .gif or .mp4, or .png for numbered frames.");
    if (format == "gif" && framesPerSecond > 50)
        throw InputError(place, "a GIF can't be played at more than 50 frames a second",
                         "Lower the rate, or use .mp4.");
    if (format != "png" && !hasFfmpeg())
        throw InputError(place, "GIF and MP4 are made by ffmpeg, which is not on the PATH",
                         "Install it (on Debian: sudo apt install ffmpeg), or end the name in .png to get "
                         "numbered frames.");
    checkWritable(format == "png" ? numberedFrame(path, 1, frameDigits(1)) : path);
}

std::optional<fs::path> firstFrameInTheWay(const fs::path& path, std::size_t frameCount) {
    std::error_code unreadable;
    for (std::size_t frame = 1; frame <= frameCount && extensionOf(path) == "png"; ++frame)
        if (fs::path file = numberedFrame(path, frame, frameDigits(frameCount)); fs::exists(file, unreadable))
            return file;
    return std::nullopt;
}

std::unique_ptr<Encoder> makeEncoder(const fs::path& path, double framesPerSecond, std::size_t frameCount,
                                     std::span<const QImage> samples, const Progress& progress) {
    checkFilmName(path, framesPerSecond);
    const std::string format = extensionOf(path);
    if (format == "png")
        return std::make_unique<NumberedPngs>(path, frameCount);
    return std::make_unique<FfmpegFile>(path, samples.front().size(), framesPerSecond,
                                        format == "gif" ? gifFormat(samples, path, progress) : mp4Format(),
                                        progress);
}

} // namespace oscilla::ui
