#include "ui/panels/gallery/gallery_card.h"

#include "core/io/experiment_file.h"
#include "core/simulation/replay.h"
#include "ui/scene/scene_painter.h"
#include "ui/theme/text_line.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QScrollBar>

namespace oscilla::ui {

namespace {

// In ems.
constexpr QSizeF thumbnailSize(18.4, 7.6);
constexpr double cardPadding = 0.7;
constexpr double cardGap = 0.35;
constexpr double titleHeight = 1.8;
constexpr double descriptionLineHeight = 1.2;
constexpr std::size_t descriptionLines = 4;

constexpr double thumbnailSeconds = 7.3;

bool isHeading(const QModelIndex& index) {
    return !index.flags().testFlag(Qt::ItemIsEnabled);
}

} // namespace

QSize GalleryCard::size() {
    const double border = 2 * (cardPadding + cardGap);
    const QSizeF ems =
        thumbnailSize + QSizeF(border, border + titleHeight + descriptionLines * descriptionLineHeight);
    return (ems * emOf(currentTheme().font)).toSize();
}

Frame GalleryCard::tellingMoment(const ModelPtr& model, const Progress& progress) {
    const auto run = [&](Experiment experiment) {
        experiment.setup.lanes.resize(1);
        experiment.end = std::min(thumbnailSeconds, experiment.setup.until / 2);
        return replayToFrame(experiment, progress);
    };
    Frame frame = run(defaultExperiment(model));
    if (frame.lanes.front().state == initialState(frame.setup) && !model->presets.empty())
        return run(loadPreset(model, model->presets.front().name));
    return frame;
}

QImage GalleryCard::thumbnailOf(const Frame& frame, double pixelRatio) {
    const Theme& theme = currentTheme();
    const QSizeF logical = thumbnailSize * emOf(theme.font);
    QImage image((logical * pixelRatio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(theme.color(Ink::Role::Paper));
    QPainter painter(&image);
    paintScene(painter, {{}, logical}, frame, frame, theme);
    return image;
}

QSize GalleryCard::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (!isHeading(index))
        return size();
    // It fills a line, so that its cards start on the next.
    const auto* list = static_cast<const QAbstractScrollArea*>(option.widget);
    return {list->maximumViewportSize().width() - list->verticalScrollBar()->sizeHint().width() - 2,
            qRound(2.4 * emOf(currentTheme().font))};
}

void GalleryCard::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const Theme& theme = currentTheme();
    const double em = emOf(theme.font);
    if (isHeading(index)) {
        QFont font = scaledFont(theme.font, 1.15);
        font.setWeight(QFont::DemiBold);
        painter->setPen(theme.color(Ink::Role::Text));
        return TextLine(index.data().toString(), font)
            .draw(*painter, QPointF(option.rect.bottomLeft()) + QPointF(0.6 * em, -0.2 * em),
                  Qt::AlignLeft | Qt::AlignBottom);
    }
    const bool chosen = option.state.testFlag(QStyle::State_Selected);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const int gap = qRound(cardGap * em);
    const QRectF card = QRectF(option.rect).adjusted(gap + 0.5, gap + 0.5, -gap - 0.5, -gap - 0.5);

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(
        QPen(chosen || hovered ? theme.color(Ink::Role::Accent) : theme.tint({Ink::Role::Text}, 0.16),
             chosen ? 2.4 : 1));
    painter->setBrush(theme.color(Ink::Role::Paper));
    painter->drawRoundedRect(card, 0.45 * em, 0.45 * em);

    QPointF place = card.topLeft() + QPointF(cardPadding * em, cardPadding * em);
    painter->drawImage(place.toPoint(), index.data(Qt::DecorationRole).value<QImage>());
    place.ry() += (thumbnailSize.height() + 0.3) * em;

    const double width = thumbnailSize.width() * em;
    QFont titleFont = theme.font;
    titleFont.setWeight(QFont::DemiBold);
    painter->setPen(theme.color(chosen ? Ink::Role::Accent : Ink::Role::Text));
    TextLine(index.data().toString(), titleFont, width).draw(*painter, place, Qt::AlignLeft | Qt::AlignTop);
    place.ry() += (titleHeight - 0.3) * em;

    painter->setPen(theme.color(Ink::Role::Muted));
    const auto lines =
        wrappedLines(index.data(descriptionRole).toString(), scaledFont(theme.font, 0.88), width);
    for (std::size_t line = 0; line < std::min(lines.size(), descriptionLines); ++line) {
        lines[line].draw(*painter, place, Qt::AlignLeft | Qt::AlignTop);
        place.ry() += descriptionLineHeight * em;
    }
    painter->restore();
}

} // namespace oscilla::ui
