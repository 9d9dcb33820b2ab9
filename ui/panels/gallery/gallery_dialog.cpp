#include "ui/panels/gallery/gallery_dialog.h"

#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "ui/panels/gallery/gallery_card.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>

namespace oscilla::ui {

namespace {

constexpr int modelIdRole = Qt::UserRole;

void layOutAsCards(QListWidget& list) {
    introduce(&list, "galleryCards", QObject::tr("Double-click a model to open it"), QObject::tr("Models"));
    list.setViewMode(QListView::IconMode);
    list.setMovement(QListView::Static);
    list.setResizeMode(QListView::Adjust);
    list.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list.setFrameShape(QFrame::NoFrame);
    list.setItemDelegate(new GalleryCard(&list));
    list.viewport()->setAttribute(Qt::WA_Hover);
    list.viewport()->setBackgroundRole(QPalette::Window);
    list.verticalScrollBar()->setSingleStep(GalleryCard::size().height() / 8);
    list.setMinimumSize(GalleryCard::size() + QSize(2 * list.verticalScrollBar()->sizeHint().width(), 0));
}

} // namespace

GalleryDialog::GalleryDialog(std::string_view currentId, QWidget* parent)
    : QDialog(parent), cards_(new QListWidget(this)) {
    setObjectName("gallery");
    setWindowTitle(tr("Gallery"));
    layOutAsCards(*cards_);

    std::vector<ModelPtr> models;
    int current = 0;
    std::vector<int> rowOfModel;
    std::string_view subject;
    for (const BundledModel& bundled : bundledModels()) {
        if (std::exchange(subject, bundled.subject) != bundled.subject)
            (new QListWidgetItem(toQString(subject), cards_))->setFlags(Qt::NoItemFlags);
        rowOfModel.push_back(cards_->count());
        const ModelPtr& model = models.emplace_back(loadModel(std::string(bundled.id)));
        auto* card = new QListWidgetItem(toQString(model->name), cards_);
        card->setData(modelIdRole, toQString(bundled.id));
        card->setData(GalleryCard::descriptionRole, toQString(model->description));
        card->setToolTip(
            tr("Double-click to open. On the command line: oscilla %1").arg(toQString(bundled.id)));
        if (bundled.id == currentId)
            current = cards_->row(card);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel, this);
    buttons->button(QDialogButtonBox::Open)->setObjectName("galleryOpen");
    buttons->button(QDialogButtonBox::Open)->setToolTip(tr("Open the chosen model"));
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("galleryCancel");
    buttons->button(QDialogButtonBox::Cancel)->setToolTip(tr("Keep the present model"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(cards_, &QListWidget::itemActivated, this, &QDialog::accept);

    setLayout(vBox({cards_, buttons}));

    // Whole columns, four if the screen has room, and a part of a row to show that there is more.
    const QSize room = screen()->availableSize() * 0.93;
    const int around = sizeHint().width() - cards_->sizeHint().expandedTo(cards_->minimumSize()).width() +
                       cards_->verticalScrollBar()->sizeHint().width() + 6;
    const int columns = std::clamp((room.width() - around) / GalleryCard::size().width(), 1, 4);
    const int below = buttons->sizeHint().height() + 2 * fontMetrics().height();
    const int cardHeight = GalleryCard::size().height();
    const int rows = std::clamp((room.height() - below - cardHeight / 2) / cardHeight, 1, 3);
    resize(columns * GalleryCard::size().width() + around, rows * cardHeight + cardHeight / 2 + below);
    cards_->setCurrentRow(current);
    cards_->setFocus();

    thumbnails_.startInSteps<std::pair<int, Frame>>(
        [models](const Progress& progress, const auto& deliver) {
            for (std::size_t row = 0; row < models.size(); ++row)
                deliver({static_cast<int>(row), GalleryCard::tellingMoment(models[row], progress)});
        },
        [this, rowOfModel](const std::pair<int, Frame>& moment) {
            cards_->item(rowOfModel[moment.first])
                ->setData(Qt::DecorationRole, GalleryCard::thumbnailOf(moment.second, devicePixelRatioF()));
        });
}

std::string GalleryDialog::chosenId() const {
    return cards_->currentIndex().data(modelIdRole).toString().toStdString();
}

std::optional<std::string> chooseFromGallery(QWidget* parent, std::string_view currentId) {
    GalleryDialog dialog(currentId, parent);
    // The current row may be a subject's heading, which names no model.
    if (dialog.exec() != QDialog::Accepted || dialog.chosenId().empty())
        return std::nullopt;
    return dialog.chosenId();
}

} // namespace oscilla::ui
