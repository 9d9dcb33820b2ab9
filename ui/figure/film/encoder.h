#pragma once

#include "core/base/progress.h"

#include <QImage>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace oscilla::ui {

/// Takes a film's images one by one. Failures throw InputError. The film appears only in finish(), whole.
class Encoder {
public:
    virtual ~Encoder() = default;
    virtual void add(const QImage& image) = 0;
    virtual void finish() {}
};

bool hasFfmpeg();

/// Throws InputError unless the name ends in .png, or in .gif or .mp4 with ffmpeg on the PATH, the format
/// can be played at this rate, and the file can be written.
void checkFilmName(const std::filesystem::path& path, double framesPerSecond);

/// The first existing file that a film of numbered frames would replace.
std::optional<std::filesystem::path> firstFrameInTheWay(const std::filesystem::path& path,
                                                        std::size_t frameCount);

/// "a/b.png" stands for the files a/b-0001.png and onward. A GIF takes its colours from `samples`, which are
/// images as large as the film's.
std::unique_ptr<Encoder> makeEncoder(const std::filesystem::path& path, double framesPerSecond,
                                     std::size_t frameCount, std::span<const QImage> samples,
                                     const Progress& progress);

} // namespace oscilla::ui
