#include "ui/panels/sidebar/starts_row.h"

#include "core/base/number_text.h"
#include "core/simulation/starts/start_list.h"
#include "core/simulation/starts/start_text.h"
#include "ui/panels/start_edits.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"

#include <QLineEdit>

namespace oscilla::ui {

StartsRow::StartsRow(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), summary_(new QLabel), twins_(new QWidget),
      count_(introduce(new QLineEdit, "twin-count", "How many twins run")),
      spread_(introduce(new QLineEdit, "twin-spread", "How far apart the twins start")) {
    setObjectName("starts");
    auto* remove = introduce(new QToolButton, "clear-starts", "Remove all starts but the first");
    remove->setText("Remove");
    connect(remove, &QToolButton::clicked, this, [&document] { removeStarts(document); });
    for (QLineEdit* field : {count_, spread_}) {
        field->setAlignment(Qt::AlignRight);
        connect(field, &QLineEdit::editingFinished, this, &StartsRow::takeTwins);
    }
    twins_->setLayout(
        hBox({labelFor(count_, "Twins"), {count_, 1}, labelFor(spread_, "apart by"), {spread_, 1}},
             {.margins = noMargins, .spacing = 6}));
    setLayout(vBox({hBox({{summary_, 1}, remove}), twins_}, {.margins = QMargins(0, 4, 0, 0), .spacing = 3}));
}

void StartsRow::refresh() {
    const Setup& setup = document_.setup();
    setVisible(!setup.starts.empty());
    if (setup.starts.empty())
        return;
    const std::size_t more = StartList(setup).size() - 1;
    summary_->setText(QString(more == 1 ? "And %1 more start" : "And %1 more starts").arg(more));
    const auto twins = std::ranges::find(setup.starts, StartGroup::Kind::Twins, &StartGroup::kind);
    twins_->setVisible(twins != setup.starts.end());
    if (twins == setup.starts.end())
        return;
    count_->setText(QString::number(twins->count));
    spread_->setText(toQString(exactText(twins->spread)));
}

void StartsRow::takeTwins() {
    if (!count_->isModified() && !spread_->isModified())
        return;
    const std::string text = QString("twins(%1, %2)").arg(count_->text(), spread_->text()).toStdString();
    refresh();
    document_.attempt([&] { addStarts(document_, parseStartGroup(text, {})); });
}

} // namespace oscilla::ui
