#pragma once

#include "core/base/progress.h"

#include <QImage>
#include <QProcess>

namespace oscilla::ui {

/// Where ffmpeg is on the PATH, or nothing.
QString ffmpegPath();

/// A running ffmpeg that reads RGB32 images. It is killed if it goes before finish().
class Ffmpeg {
public:
    /// `arguments` follow those of the input. Messages name `shownName`.
    Ffmpeg(QSize size, double framesPerSecond, const QStringList& arguments, std::string shownName,
           Progress progress);
    ~Ffmpeg();

    void write(const QImage& image);
    /// Returns what it wrote to its standard output.
    QByteArray finish();

private:
    [[noreturn]] void fail();

    QProcess process_;
    std::string shownName_;
    Progress progress_;
};

} // namespace oscilla::ui
