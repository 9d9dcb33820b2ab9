#include "ui/panels/figure_dialog/export_dialog.h"

#include "ui/widgets/assembly.h"
#include "ui/widgets/section.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace oscilla::ui {

ExportDialog::ExportDialog(const QString& title, QWidget* parent)
    : QDialog(parent), settings_(new QWidget), form_(new QFormLayout(settings_)), panels_(new QListWidget),
      preview_(new Preview), status_(new NoteLabel), footer_(new QHBoxLayout),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Close)) {
    setWindowTitle(title);
    pause_.setSingleShot(true);
    pause_.setInterval(40);
    connect(&pause_, &QTimer::timeout, this, &ExportDialog::refresh);

    const int line = fontMetrics().height();
    form_->setContentsMargins(0, 0, line / 2, 0);
    panels_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panels_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    panels_->setSpacing(1);
    addRow(*panels_, "panels", "&Panels", "What to show; Space ticks a panel");
    connect(panels_, &QListWidget::itemChanged, &pause_, qOverload<>(&QTimer::start));

    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(&settings());
    scroll->setFixedWidth(19 * line);

    status_->setObjectName("status");
    footer_->addWidget(status_, 1);
    footer_->addWidget(buttons_);
    buttons_->button(QDialogButtonBox::Close)->setToolTip("Go back to the window");
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setLayout(vBox({{hBox({scroll, {preview_, 1}}), 1}, footer_}));
    resize(1040, 580);
}

void ExportDialog::addPanelChoice(const QString& label, bool chosen) {
    auto* item = new QListWidgetItem(label, panels_);
    item->setCheckState(chosen ? Qt::Checked : Qt::Unchecked);
    panels_->setFixedHeight(std::min(panels_->count(), 7) * (panels_->sizeHintForRow(0) + 2) + 6);
}

QComboBox* ExportDialog::addChoice(const char* name, const QString& label, const QString& tip,
                                   const QStringList& items) {
    auto* box = new QComboBox;
    box->addItems(items);
    addRow(*box, name, label, tip);
    connect(box, &QComboBox::currentIndexChanged, &pause_, qOverload<>(&QTimer::start));
    return box;
}

QDoubleSpinBox* ExportDialog::addNumber(const char* name, const QString& label, const QString& tip,
                                        Range range, int decimals, const QString& unit, double value) {
    auto* box = new QDoubleSpinBox;
    box->setLocale(QLocale::c());
    box->setDecimals(decimals);
    box->setRange(range.min, range.max);
    box->setSuffix(unit);
    box->setValue(value);
    box->setKeyboardTracking(false);
    addRow(*box, name, label, tip);
    connect(box, &QDoubleSpinBox::valueChanged, &pause_, qOverload<>(&QTimer::start));
    return box;
}

QCheckBox* ExportDialog::addSwitch(const char* name, const QString& label, const QString& tip, bool isOn) {
    auto* box = new QCheckBox(label);
    box->setChecked(isOn);
    addRow(*box, name, {}, tip);
    connect(box, &QCheckBox::toggled, &pause_, qOverload<>(&QTimer::start));
    return box;
}

QLineEdit* ExportDialog::addText(const char* name, const QString& label, const QString& tip) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(tip);
    addRow(*field, name, label, tip);
    connect(field, &QLineEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    return field;
}

void ExportDialog::foldTheRest(const QString& title) {
    auto* section = new Section(title);
    section->setOpen(false);
    form_->addRow(section);
    form_ = new QFormLayout;
    form_->setSpacing(6);
    section->body().addLayout(form_);
}

QPushButton* ExportDialog::addButton(const char* name, const QString& label, const QString& tip) {
    QPushButton* button = buttons_->addButton(label, QDialogButtonBox::ActionRole);
    button->setObjectName(name);
    button->setToolTip(tip);
    return button;
}

void ExportDialog::addRow(QWidget& control, const char* name, const QString& label, const QString& tip) {
    introduce(&control, name, tip, QString(label).remove('&'));
    form_->addRow(label, &control);
}

// Enter in a number field takes the number, and must not also press Save.
void ExportDialog::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || !qobject_cast<QDoubleSpinBox*>(focusWidget()))
        QDialog::keyPressEvent(event);
}

void ExportDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    pause_.start();
}

} // namespace oscilla::ui
