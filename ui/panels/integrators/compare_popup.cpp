#include "ui/panels/integrators/compare_popup.h"

#include "ui/panels/integrators/lane_row.h"
#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace oscilla::ui {

ComparePopup::ComparePopup(Document& document, const Verdicts& verdicts, QWidget& anchor)
    : QFrame(&anchor, Qt::Popup), document_(document), verdicts_(verdicts), scroll_(new QScrollArea),
      add_(new QPushButton(icon(Icon::Add), "Add an integrator")) {
    setObjectName("comparePopup");
    setAccessibleName("Integrators to compare");
    setFrameShape(StyledPanel);
    // The click on the button that closes the popup must not open it again.
    setAttribute(Qt::WA_NoMouseReplay);
    introduce(add_, "addLane", QString("Run up to %1 integrators side by side").arg(maxLanes), add_->text());

    auto* list = new QWidget;
    auto* rows = new QVBoxLayout(list);
    rows->setSpacing(fontMetrics().height() * 2 / 3);
    for (std::size_t position = 0; position < maxLanes; ++position)
        rows->addWidget(rows_.emplace_back(new LaneRow(document, verdicts, position)));
    rows->addStretch();
    scroll_->setWidget(list);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    // The button stands above the rows, so that it stays under the pointer as they are added.
    QMargins margins = rows->contentsMargins();
    margins.setBottom(0);
    auto* note = new NoteLabel("After a change, all go on from the first one's state.");
    auto* head = hBox({add_, {note, 1}}, {.margins = margins, .spacing = margins.left()});
    setLayout(vBox({head, {scroll_, 1}}, {.margins = noMargins, .spacing = 2}));

    const auto follow = [this] {
        if (isVisible())
            showLanes();
    };
    connect(&document, &Document::setupChanged, this, follow);
    connect(&verdicts, &Verdicts::changed, this, follow);
    connect(add_, &QPushButton::clicked, this, &ComparePopup::addLane);
}

void ComparePopup::open() {
    showLanes();
    show();
    fitUnderAnchor();
    add_->setFocus();
}

void ComparePopup::showLanes() {
    for (LaneRow* row : rows_)
        row->showLane();
    add_->setEnabled(document_.setup().lanes.size() < maxLanes);
    fitUnderAnchor();
}

void ComparePopup::fitUnderAnchor() {
    const QRect room = parentWidget()->screen()->availableGeometry();
    const QPoint corner = parentWidget()->mapToGlobal(parentWidget()->rect().bottomLeft());
    const int width = std::min(fontMetrics().averageCharWidth() * 72, room.width());
    QLayout& rows = *scroll_->widget()->layout();
    rows.invalidate();
    const int head = layout()->itemAt(0)->heightForWidth(width - 2 * frameWidth());
    const int wanted = head + rows.totalHeightForWidth(width - 2 * frameWidth()) + 2 * frameWidth() + 6;
    const int height = std::min(wanted, std::max(room.bottom() - corner.y() - 8, room.height() / 2));
    setGeometry(std::clamp(corner.x(), room.left(), room.right() + 1 - width),
                std::min(corner.y() + 2, room.bottom() - height), width, height);
}

/// Offers first the methods that differ most in how they treat energy.
void ComparePopup::addLane() {
    std::vector<LaneSpec> lanes = document_.setup().lanes;
    for (const char* id : {"implicit-euler", "implicit-midpoint", "rk4", "verlet", "dopri5", "heun", "kutta3",
                           "euler", "dop853"})
        if (verdicts_.allows(id) && std::ranges::count(lanes, id, &LaneSpec::method) == 0) {
            lanes.push_back({id, lanes.front().options});
            document_.apply(SetLanes{lanes});
            return;
        }
}

} // namespace oscilla::ui
