#include "ui/panels/model/rig/part_card.h"

#include "core/base/lists.h"
#include "ui/panels/model/rig/rig_drawing.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace oscilla::ui {

PartCard::PartCard(RigDrawing& drawing, QWidget* canvas) : QFrame(canvas), drawing_(drawing) {
    setObjectName("partCard");
    setFrameShape(StyledPanel);
    setAutoFillBackground(true);
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    setLayout(vBox({}, {.margins = noMargins}));
    hide();
}

void PartCard::refresh() {
    const std::vector<std::size_t> chosen =
        drawing_.isCurrent() ? drawing_.chosen() : std::vector<std::size_t>();
    part_ = chosen.size() == 1 ? std::optional(chosen[0]) : std::nullopt;
    if (!part_)
        return;
    const RigPart& part = drawing_.sketch()->rig->parts[*part_];
    fields_ = fieldsOf(*drawing_.sketch(), *part_);
    std::vector<std::string> shape = listOf(fields_, [](const RigField& field) { return field.key.name; });
    shape.push_back(part.name);
    if (std::exchange(shape_, shape) != shape)
        build(part);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const RigField& field = fields_[i];
        if (rows_[i].flag)
            rows_[i].flag->setChecked(field.text == "true");
        if (QLineEdit* text = rows_[i].text) {
            text->setText(toQString(field.text));
            text->setCursorPosition(0);
            text->setPlaceholderText(field.key.type == RigKey::Type::Pair ? "x, y"
                                                                          : toQString(field.fallback));
        }
        if (QToolButton* slider = rows_[i].slider) {
            slider->setChecked(!field.slider.empty());
            slider->setText(RichText::symbol(field.slider).plain());
            slider->setToolButtonStyle(field.slider.empty() ? Qt::ToolButtonIconOnly
                                                            : Qt::ToolButtonTextBesideIcon);
        }
    }
    content_->layout()->activate();
    resize(content_->sizeHint() + QSize(2, 2) * frameWidth());
}

void PartCard::build(const RigPart& part) {
    if (content_) { // One of its fields may be sending the signal that led here.
        if (content_->isAncestorOf(window()->focusWidget()))
            parentWidget()->setFocus();
        content_->hide();
        for (QObject* field : content_->children())
            field->setObjectName({});
        content_->deleteLater();
    }
    content_ = new QWidget;
    auto* grid = new QGridLayout(content_);
    grid->setContentsMargins(8, 6, 4, 6);
    grid->setHorizontalSpacing(5);
    grid->setVerticalSpacing(2);
    QString noun = toQString(keysOf(part.kind).noun);
    grid->addWidget(new QLabel("<b>" + noun.replace(0, 1, noun.left(1).toUpper()) + "</b> " +
                               RichText::symbol(part.name).html()),
                    0, 0, 1, 4);
    rows_.clear();
    for (std::size_t i = 0; i < fields_.size(); ++i)
        rows_.push_back(addRow(*grid, i));
    layout()->addWidget(content_);
    content_->show();
}

PartCard::Row PartCard::addRow(QGridLayout& grid, std::size_t index) {
    const RigKey& key = fields_[index].key;
    const bool isStart = fields_[index].isStart;
    const int line = static_cast<int>(index) + 1;
    const QString name = toQString(key.name), label = toQString(key.label);
    Row row;
    if (key.type == RigKey::Type::Flag) {
        row.flag = introduce(new QCheckBox(label), "part-" + name, label);
        grid.addWidget(row.flag, line, 0, 1, 4);
        connect(row.flag, &QCheckBox::clicked, this,
                [this, index](bool isOn) { enter(index, isOn ? "true" : ""); });
        return row;
    }
    row.text =
        introduce(new QLineEdit, "part-" + name,
                  key.type == RigKey::Type::Words ? "Any of left, right, top and bottom"
                  : key.name == "motion" ? "An expression of t, inputs and parameters, such as 0.1*sin(3*t)"
                  : key.symbol.empty()   ? "A number or an expression"
                                         : "A number, an expression, or a name for a new slider",
                  label);
    row.text->setFixedWidth(5 * fontMetrics().height());
    auto* unit = new QLabel(RichText::unit(key.unit).html());
    keepInk(*unit, Ink::Role::Muted);
    grid.addWidget(labelFor(row.text, isStart ? RichText::symbol(key.name).html() + " at first" : label),
                   line, 0);
    grid.addWidget(row.text, line, 1);
    grid.addWidget(unit, line, 2);
    connect(row.text, &QLineEdit::editingFinished, this, [this, index, text = row.text] {
        if (text->isModified() && index < rows_.size() && rows_[index].text == text) {
            text->setModified(false);
            enter(index, text->text());
        }
    });
    if (key.symbol.empty())
        return row;
    row.slider = introduce(flatButton(Icon::Sliders), "slider-" + name,
                           "Make this a slider, or a plain number again", "Slider for " + label);
    row.slider->setCheckable(true);
    grid.addWidget(row.slider, line, 3, Qt::AlignLeft);
    connect(row.slider, &QToolButton::clicked, this, [this, index] {
        drawing_.edit([&](const Model& sketch) {
            return RigChange{withSliderToggled(sketch, *part_, fields_[index])};
        });
        refresh();
    });
    return row;
}

void PartCard::enter(std::size_t index, const QString& typed) {
    if (part_)
        drawing_.edit([&](const Model& sketch) {
            return RigChange{withField(sketch, *part_, fields_[index], typed.toStdString())};
        });
    refresh();
}

void PartCard::focusFirstField() {
    if (part_ && !rows_.empty() && rows_[0].text) {
        rows_[0].text->setFocus();
        rows_[0].text->selectAll();
    }
}

/// The keys that a field passes on are not for the canvas, which Enter and Escape lead back to.
void PartCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        refresh();
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        parentWidget()->setFocus();
}

} // namespace oscilla::ui
