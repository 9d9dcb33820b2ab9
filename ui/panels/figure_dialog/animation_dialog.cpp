#include "ui/panels/figure_dialog/animation_dialog.h"

#include "core/base/text.h"
#include "core/model/scene/moving_bodies.h"
#include "ui/charts/save_prompt.h"
#include "ui/figure/caption.h"
#include "ui/figure/film/encoder.h"
#include "ui/widgets/job_bar.h"

#include <QComboBox>
#include <QPushButton>

#include <array>

namespace oscilla::ui {
namespace {

constexpr std::array<QSize, 6> filmSizes{
    {{640, 360}, {960, 540}, {1280, 720}, {1920, 1080}, {960, 720}, {1080, 1080}}};
constexpr double filmInches = 10;

/// "energy-error" as "Energy error", and "phase:x:v" as "Phase x v".
QString panelLabel(const std::string& name) {
    const QString words = toQString(name).replace('-', ' ').replace(':', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

/// The scene with the window's arrows, as --chart names it.
std::string scenePanelName(ArrowChoice arrows, const Model& model) {
    const std::vector<std::string> bodies = namesOf(movingBodies(model));
    arrows.keepOnly(bodies);
    return bodies.empty() || arrows.isEmpty() ? "scene" : "scene:" + joined(arrows.words(), ":");
}

} // namespace

AnimationDialog::AnimationDialog(const Document& document, QWidget* parent)
    : ExportDialog("Export animation", parent), experiment_(document.experiment()), frame_(document.frame()) {
    setObjectName("animationDialog");
    experiment_.charts = document.charts();
    offered_ = PanelList::defaultNames(experiment_);
    offered_.insert(offered_.begin(), "scene");
    for (const std::string& name : offered_)
        addPanelChoice(panelLabel(name), name == "scene");
    offered_.front() = scenePanelName(document.arrows(), document.model());
    addSettings();

    save_ = addButton("saveAnimation", "&Save…", "Save the animation as MP4, GIF or numbered PNG frames");
    save_->setDefault(true);
    connect(save_, &QPushButton::clicked, this, &AnimationDialog::askAndSave);

    auto* bar = new JobBar(writing_);
    footer().insertWidget(1, bar, 1);
    connect(bar, &JobBar::cancelled, this, [this] { status().setNote("Cancelled."); });
    connect(&writing_, &Job::busyChanged, this, [this](bool busy) {
        settings().setEnabled(!busy);
        save_->setEnabled(!busy);
    });
    connect(&writing_, &Job::failed, this, &AnimationDialog::showProblem);
    connect(&previewing_, &Job::failed, this,
            [this](const QString& message) { preview().showMessage(message); });
}

void AnimationDialog::addSettings() {
    QStringList sizes;
    for (const QSize& size : filmSizes)
        sizes << QString("%1 × %2").arg(size.width()).arg(size.height());
    const FilmScript usual;
    const double until = experiment_.setup.until;
    const double end = std::max(frame_->time, until);
    const Range times{0, 1e9};
    size_ = addChoice("size", "Si&ze", "Width and height in pixels", sizes);
    size_->setCurrentIndex(1);
    start_ = addNumber("start", "&From", "The time of the run at which the film starts", times, 2, " s",
                       end - until);
    end_ = addNumber("end", "&To", "The time at which it ends, which may lie ahead", {0.01, times.max}, 2,
                     " s", end);
    speed_ = addNumber("speed", "Sp&eed", "Simulated seconds for each second of film", {0.01, 1e4}, 2, "×",
                       usual.speed);
    rate_ = addNumber("rate", "Frame &rate", "Frames a second; a GIF allows up to 50", FilmScript::frameRates,
                      0, " a second", usual.framesPerSecond);
    fontSize_ = addNumber("fontSize", "F&ont size", "Size of the type on a page 10 inches wide",
                          FigureStyle::fontSizes, 1, " pt", usual.style.fontSize);
    light_ =
        addSwitch("light", "&Light background", "Dark lines on white, whatever the window's theme", true);
    caption_ = addSwitch("caption", "C&aption with settings",
                         "Add a caption with the parameters and the method", false);
}

FilmScript AnimationDialog::script() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < offered_.size(); ++i)
        if (isChosen(i))
            names.push_back(offered_[i]);
    if (names.empty())
        throw InputError("Tick at least one panel.");
    const QSizeF pixels = filmSizes[static_cast<std::size_t>(size_->currentIndex())];
    const double dpi = pixels.width() / filmInches;
    FilmScript script{
        experiment_,
        PanelList(names),
        {filmInches, pixels.height() / dpi, dpi, fontSize_->value(), {}, !light_->isChecked()},
        captionFor({}, caption_->isChecked() ? &frame_->setup : nullptr, !experiment_.edits.empty()),
        rate_->value(),
        speed_->value(),
        start_->value()};
    script.experiment.end = end_->value();
    return script;
}

void AnimationDialog::refresh() {
    if (isWriting())
        return;
    try {
        const FilmScript wanted = script();
        const std::size_t frames = wanted.frameTimes().size();
        const QString length = QString("%1 frames, %2 s.")
                                   .arg(frames)
                                   .arg(static_cast<double>(frames) / wanted.framesPerSecond, 0, 'f', 1);
        if (hasFfmpeg())
            status().setNote(length);
        else
            status().setNote(
                length + " GIF and MP4 need ffmpeg, which is not on the PATH; numbered PNG frames do not.",
                Ink::Role::Warning);
        save_->setEnabled(true);
        previewing_.start([wanted](const Progress& progress) { return rehearse(wanted, progress); },
                          [this](Rehearsal rehearsal) {
                              const FramePtr late = rehearsal.samples[rehearsal.samples.size() - 2];
                              preview().showImage(Film(std::move(rehearsal)).imageAt(late));
                          });
    } catch (const InputError& error) {
        previewing_.cancel();
        save_->setEnabled(false);
        status().setNote(" ");
        preview().showMessage(QString::fromUtf8(error.what()));
    }
}

void AnimationDialog::askAndSave() {
    QStringList filters{"Numbered PNG frames (*.png)"};
    if (hasFfmpeg())
        filters = QStringList{"MP4 video (*.mp4)", "Animated GIF (*.gif)"} + filters;
    if (const auto path =
            askWhereToSave(this, "Save animation", fileStemOf(*experiment_.setup.model), filters))
        saveTo(*path);
}

void AnimationDialog::saveTo(const std::filesystem::path& path) {
    const QString name = toQString(path.filename().string());
    const auto shoot = [this, path, name](Rehearsal rehearsal) {
        writing_.start(
            [path, film = std::make_shared<const Film>(std::move(rehearsal))](const Progress& progress) {
                film->write(path, progress.part(0.1, 1));
                return true;
            },
            [this, name](bool) { status().setNote("Saved " + name + ".", Ink::Role::Good); });
    };
    try {
        checkFilmName(path, rate_->value());
        if (const auto frame = firstFrameInTheWay(path, script().frameTimes().size());
            frame && !mayReplace(this, *frame, "exists already. Replace it and the frames that follow?"))
            return;
        writing_.start(
            [wanted = script()](const Progress& progress) { return rehearse(wanted, progress.part(0, 0.1)); },
            shoot);
        status().setNote("Writing " + name + "…");
    } catch (const InputError& error) {
        showProblem(QString::fromUtf8(error.what()));
    }
}

void AnimationDialog::showProblem(const QString& message) {
    status().setNote(message, Ink::Role::Danger);
}

AnimationDialog* openAnimationDialog(const Document& document, QWidget& parent) {
    auto* dialog = new AnimationDialog(document, parent.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

} // namespace oscilla::ui
