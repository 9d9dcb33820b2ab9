#include "ui/panels/figure_dialog/figure_dialog.h"

#include "core/base/files.h"
#include "core/base/number_text.h"
#include "ui/charts/save_prompt.h"
#include "ui/figure/caption.h"
#include "ui/options/wording.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include <array>

namespace oscilla::ui {
namespace {

constexpr double centimetresPerInch = 2.54;

/// Lengths in centimetres, where 0 leaves them to the figure.
struct PagePreset {
    const char* name;
    double width;
    double height;
    double dpi;
    double fontSize;
};

constexpr std::array<PagePreset, 4> pagePresets{{{"Fit the panels", 0, 0, 200, 10},
                                                 {"Slide, 16:9", 33.867, 19.05, 144, 14},
                                                 {"Paper, full width", 17, 0, 300, 8},
                                                 {"Paper, one column", 8.5, 0, 300, 8}}};

} // namespace

FigureDialog::FigureDialog(const Document& document, const QWidget& tab, QWidget* parent)
    : ExportDialog("Export figure", parent), offered_(panelsOfferedBy(tab, document)),
      frame_(document.frame()) {
    setObjectName("figureDialog");
    if (const auto* source = dynamic_cast<const CaptionSource*>(&tab))
        ownSettings_ = source->figureSettings();
    for (const OfferedPanel& panel : offered_)
        addPanelChoice(panel.label, panel.isTicked);
    if (std::ranges::any_of(offered_, [](const OfferedPanel& panel) { return !panel.runChart.empty(); }))
        addTimeChoice(showsChosenMoment(offered_, document));
    addSettings();

    exports_ = {addButton("copyFigure", "&Copy", "Put the figure on the clipboard, as an image and as SVG"),
                addButton("saveNumbers", "Save n&umbers…", "Save the numbers behind the charts as CSV"),
                addButton("saveFigure", "&Save…", "Save the figure as PNG, SVG or PDF")};
    connect(exports_[0], &QPushButton::clicked, this,
            [this] { attempt([this] { copyPicture(pictureOf(figure())); }, "Copied to the clipboard."); });
    connect(exports_[1], &QPushButton::clicked, this, [this] { askAndSave({"CSV table (*.csv)"}); });
    connect(exports_[2], &QPushButton::clicked, this, [this] { askAndSave(pictureFilters()); });
    exports_[2]->setDefault(true);
    connect(&writing_, &Job::failed, this, [this](const QString& message) {
        closeWith_.reset();
        status().setNote(message, Ink::Role::Danger);
    });
    connect(&writing_, &Job::busyChanged, this, [this](bool busy) {
        settings().setEnabled(!busy);
        for (QPushButton* button : exports_)
            button->setEnabled(!busy);
        if (!busy && closeWith_)
            done(*closeWith_);
    });
}

void FigureDialog::done(int result) {
    if (isWriting())
        closeWith_ = result;
    else
        ExportDialog::done(result);
}

RichText FigureDialog::caption() const {
    if (caption_->isChecked() && !ownSettings_.isEmpty())
        return captionFor(note_->text(), nullptr) + "\n" + ownSettings_;
    if (!caption_->isChecked())
        return captionFor(note_->text(), nullptr);
    return captionFor(note_->text(), &frame_->setup, !wantsWholeRun() && !frame_->edits.empty()) +
           pinnedSentence(*frame_);
}

void FigureDialog::addTimeChoice(bool asOnScreen) {
    time_ =
        addChoice("time", "&Time", "A new run with the present values, or the charts as the window has them",
                  {"From 0 to " + toQString(roundedText(frame_->setup.until, 6)) + " s", "As on screen"});
    time_->setCurrentIndex(asOnScreen ? 1 : 0);
    connect(&running_, &Job::failed, this,
            [this](const QString& message) { preview().showMessage(asSentence(inWindowWords(message))); });
}

bool FigureDialog::wantsWholeRun() const {
    return time_ && time_->currentIndex() == 0;
}

void FigureDialog::runWhole() {
    preview().showMessage("Running from the start…");
    if (!running_.isBusy())
        running_.start([offered = offered_, frame = frame_](
                           const Progress& progress) { return panelsOfWholeRun(offered, *frame, progress); },
                       [this](std::vector<Panel> panels) {
                           wholeRun_ = std::move(panels);
                           refresh();
                       });
}

void FigureDialog::addSettings() {
    QStringList presets;
    for (const PagePreset& preset : pagePresets)
        presets << preset.name;
    const FigureStyle style;
    const Range lengths{0, FigureStyle::lengths.max * centimetresPerInch};
    preset_ = addChoice("preset", "&For", "Sets the size, resolution and type for a common use", presets);
    light_ =
        addSwitch("light", "&Light background", "Dark lines on white, whatever the window's theme", true);
    caption_ = addSwitch("caption", "C&aption with settings",
                         "Add a caption with the parameters and the method", false);
    note_ = addText("note", "&Note", "Your own words for the caption");
    foldTheRest("Size and type");
    width_ = addNumber("width", "&Width", "Width of the page", lengths, 2, " cm", 0);
    height_ = addNumber("height", "&Height", "Height of the page", lengths, 2, " cm", 0);
    columns_ = addNumber("columns", "C&olumns", "Charts side by side", {0, 6}, 0, "", 0);
    for (QDoubleSpinBox* box : {width_, height_, columns_})
        box->setSpecialValueText("Automatic");
    dpi_ = addNumber("dpi", "&Resolution", "Pixels an inch of a PNG; SVG and PDF are vectors",
                     FigureStyle::dpis, 0, " DPI", style.dpi);
    dpi_->setSingleStep(50);
    fontSize_ = addNumber("fontSize", "Font si&ze", "Size of the type; lines grow with it",
                          FigureStyle::fontSizes, 1, " pt", style.fontSize);
    connect(preset_, &QComboBox::activated, this, &FigureDialog::applyPreset);
}

void FigureDialog::applyPreset() {
    const PagePreset& preset = pagePresets[static_cast<std::size_t>(preset_->currentIndex())];
    width_->setValue(preset.width);
    height_->setValue(preset.height);
    dpi_->setValue(preset.dpi);
    fontSize_->setValue(preset.fontSize);
}

Figure FigureDialog::figure() const {
    const auto inchesIn = [](const QDoubleSpinBox* box) {
        return box->value() > 0
                   ? std::optional(std::max(box->value() / centimetresPerInch, FigureStyle::lengths.min))
                   : std::nullopt;
    };
    Figure figure{.style = {inchesIn(width_),
                            inchesIn(height_),
                            dpi_->value(),
                            fontSize_->value(),
                            {},
                            !light_->isChecked()},
                  .caption = caption(),
                  .title = toQString(frame_->setup.model->name)};
    if (columns_->value() > 0)
        figure.style.columns = static_cast<std::size_t>(columns_->value());
    for (std::size_t i = 0; i < offered_.size(); ++i)
        if (isChosen(i) && (wholeRun_ || !wantsWholeRun()))
            figure.panels.push_back(wantsWholeRun() ? (*wholeRun_)[i] : offered_[i].panel);
    return figure;
}

void FigureDialog::refresh() {
    if (isWriting())
        return;
    const Figure shown = figure();
    for (QPushButton* button : exports_)
        button->setEnabled(!shown.panels.empty());
    if (shown.panels.empty()) {
        status().setNote(" ");
        if (wantsWholeRun() && !wholeRun_)
            return runWhole();
        return preview().showMessage(offered_.empty() ? "This tab shows no chart and no scene."
                                                      : "Tick at least one panel.");
    }
    if (!wantsWholeRun())
        running_.cancel();
    Picture picture = pictureOf(shown);
    const QSizeF inches = picture.size / Picture::pixelsPerInch;
    status().setNote(QString("%1 × %2 cm; as PNG, %3 × %4 pixels")
                         .arg(inches.width() * centimetresPerInch, 0, 'f', 1)
                         .arg(inches.height() * centimetresPerInch, 0, 'f', 1)
                         .arg(picture.imageSize().width())
                         .arg(picture.imageSize().height()));
    picture.dpi = preview().dpiToFill(inches);
    preview().showImage(imageOf(picture));
}

void FigureDialog::askAndSave(const QStringList& filters) {
    if (const auto path = askWhereToSave(this, "Save figure", fileStemOf(*frame_->setup.model), filters))
        saveTo(*path);
}

bool FigureDialog::saveTo(const std::filesystem::path& path) {
    const QString name = toQString(path.filename().string());
    if (wantsWholeRun() && !wholeRun_) {
        runWhole();
        running_.finish();
    }
    if (!attempt([&] { checkWritable(path); }, " "))
        return false;
    if (extensionOf(path) != "png")
        return attempt([&] { saveFigure(figure(), path); }, "Saved " + name + ".");
    // Charts are painted on the UI thread alone, but compressing a large image takes far longer than that.
    const auto begin = [&] {
        writing_.start(
            [path, image = imageOf(pictureOf(figure()))](const Progress&) {
                writeFile(path, pngOf(image).toStdString());
                return true;
            },
            [this, name](bool) { status().setNote("Saved " + name + ".", Ink::Role::Good); });
    };
    return attempt(begin, "Saving " + name + "…");
}

bool FigureDialog::attempt(const std::function<void()>& action, const QString& done) {
    try {
        action();
        status().setNote(done, Ink::Role::Good);
        return true;
    } catch (const InputError& error) {
        status().setNote(QString::fromUtf8(error.what()), Ink::Role::Danger);
        return false;
    }
}

FigureDialog* openFigureDialog(const Document& document, QWidget& tab) {
    auto* dialog = new FigureDialog(document, tab, tab.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

} // namespace oscilla::ui
