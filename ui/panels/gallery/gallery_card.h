#pragma once

#include "core/base/progress.h"
#include "core/simulation/frame.h"

#include <QStyledItemDelegate>

namespace oscilla::ui {

/// Draws an item as a card: its decoration, an image, above its name and description.
class GalleryCard : public QStyledItemDelegate {
public:
    static constexpr int descriptionRole = Qt::AccessibleDescriptionRole;

    using QStyledItemDelegate::QStyledItemDelegate;

    static QSize size();
    /// A moment that shows the model in motion.
    static Frame tellingMoment(const ModelPtr& model, const Progress& progress);
    static QImage thumbnailOf(const Frame& frame, double pixelRatio);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
};

} // namespace oscilla::ui
