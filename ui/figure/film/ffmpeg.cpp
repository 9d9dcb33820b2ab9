#include "ui/figure/film/ffmpeg.h"

#include "core/base/errors.h"

#include <QDeadlineTimer>
#include <QStandardPaths>

namespace oscilla::ui {
namespace {

constexpr int pollMilliseconds = 50;
constexpr std::chrono::minutes longestSilence(5);

} // namespace

QString ffmpegPath() {
    return QStandardPaths::findExecutable("ffmpeg");
}

Ffmpeg::Ffmpeg(QSize size, double framesPerSecond, const QStringList& arguments, std::string shownName,
               Progress progress)
    : shownName_(std::move(shownName)), progress_(std::move(progress)) {
    const QStringList input{"-loglevel",
                            "error",
                            "-xerror",
                            "-y",
                            "-f",
                            "rawvideo",
                            "-pixel_format",
                            QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb",
                            "-video_size",
                            QString("%1x%2").arg(size.width()).arg(size.height()),
                            "-framerate",
                            QString::number(framesPerSecond),
                            "-i",
                            "pipe:0"};
    process_.start(ffmpegPath(), input + arguments);
    if (!process_.waitForStarted())
        fail();
}

Ffmpeg::~Ffmpeg() {
    process_.kill();
    process_.waitForFinished();
}

void Ffmpeg::write(const QImage& image) {
    if (process_.state() != QProcess::Running)
        fail();
    process_.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
    for (const QDeadlineTimer deadline(longestSilence); process_.bytesToWrite() > 0;) {
        progress_.check();
        process_.waitForBytesWritten(pollMilliseconds);
        if (process_.state() != QProcess::Running || deadline.hasExpired())
            fail();
    }
}

QByteArray Ffmpeg::finish() {
    process_.closeWriteChannel();
    for (const QDeadlineTimer deadline(longestSilence); process_.state() == QProcess::Running;) {
        progress_.check();
        process_.waitForFinished(pollMilliseconds);
        if (deadline.hasExpired())
            fail();
    }
    // It reports a full disk at the end of a file, but may still exit with 0.
    process_.setReadChannel(QProcess::StandardError);
    if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0 ||
        process_.peek(1 << 16).contains("Error"))
        fail();
    return process_.readAllStandardOutput();
}

void Ffmpeg::fail() {
    process_.waitForFinished(10 * pollMilliseconds);
    const QString said =
        QString::fromUtf8(process_.readAllStandardError()).trimmed().section('\n', 0, 2).left(400);
    if (said.contains("Unknown encoder") || said.contains("Unrecognized option 'preset'") ||
        said.contains("Unrecognized option 'crf'"))
        throw InputError({shownName_}, "an MP4 needs the H.264 encoder libx264, which this ffmpeg lacks",
                         "Install an ffmpeg that has it, or save a GIF or PNG frames.");
    const QString cause = !said.isEmpty()                               ? said.simplified()
                          : process_.error() == QProcess::FailedToStart ? process_.errorString()
                                                                        : "it gave no reason";
    throw InputError({shownName_}, "ffmpeg failed: " + cause.toStdString());
}

} // namespace oscilla::ui
