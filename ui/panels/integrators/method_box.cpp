#include "ui/panels/integrators/method_box.h"

#include "ui/theme/rich_text.h"
#include "ui/theme/text_line.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QScreen>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace oscilla::ui {
namespace {

QString methodTraits(const Method& method) {
    QStringList traits;
    if (method.order > 0)
        traits << QString("order %1").arg(method.order);
    else if (method.sumsSeries())
        traits << "order by tolerance";
    for (const auto& [has, name] : {std::pair(method.implicit, "implicit"),
                                    {method.adaptive, "adaptive"},
                                    {method.symplectic, "symplectic"},
                                    {method.symmetric, "symmetric"}})
        if (has)
            traits << name;
    return traits.join(" · ");
}

/// A heading, or a method's name and traits over its sentence and, if that is no plain yes, its verdict.
class MethodDelegate : public QStyledItemDelegate {
public:
    MethodDelegate(const Verdicts& verdicts, QObject* parent)
        : QStyledItemDelegate(parent), verdicts_(verdicts) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Method* method = methodAt(index);
        const double lines = !method ? 1.1 : verdicts_.caveatOf(method->id) ? 3 : 2;
        return {0, qRound((lines + 0.4) * option.fontMetrics.height())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const int line = option.fontMetrics.height();
        const QFont small = scaledFont(option.font, 0.9);
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);
        QRect row = option.rect.adjusted(line / 2, line / 5, -line / 2, 0);
        row.setHeight(line);
        const auto write = [&](const QString& text, const QFont& font, Ink::Role ink,
                               Qt::Alignment side = Qt::AlignLeft) {
            painter->setFont(font);
            painter->setPen(theme.color(ink));
            painter->drawText(row, side | Qt::AlignVCenter,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, row.width()));
        };

        painter->save();
        if (const Method* method = methodAt(index)) {
            if (option.state & QStyle::State_Selected)
                painter->fillRect(option.rect, theme.tint({Ink::Role::Accent}, 0.14));
            const Verdict* caveat = verdicts_.caveatOf(method->id);
            const bool available = verdicts_.allows(method->id);
            write(index.data().toString(), bold, available ? Ink::Role::Text : Ink::Role::Muted);
            write(methodTraits(*method), small, Ink::Role::Muted, Qt::AlignRight);
            row.translate(0, line);
            write(toQString(method->expectation), small, available ? Ink::Role::Text : Ink::Role::Muted);
            row.translate(0, line);
            if (caveat)
                write(verdictSentence(*caveat), small, available ? Ink::Role::Warning : Ink::Role::Danger);
        } else {
            painter->fillRect(option.rect, theme.tint({Ink::Role::Muted}, 0.1));
            write(index.data().toString(), bold, Ink::Role::Accent);
        }
        painter->restore();
    }

private:
    static const Method* methodAt(const QModelIndex& index) {
        const QString id = index.data(Qt::UserRole).toString();
        return id.isEmpty() ? nullptr : &methodNamed(id.toStdString());
    }

    const Verdicts& verdicts_;
};

} // namespace

MethodBox::MethodBox(const QString& name, const QString& description, const Verdicts& verdicts,
                     QWidget* parent)
    : ChoiceBox(name, description, parent), verdicts_(verdicts) {
    setMinimumContentsLength(11);
    setMaxVisibleItems(14);
    setItemDelegate(new MethodDelegate(verdicts, this));
    std::optional<Family> family;
    for (const Method& method : methods()) {
        if (std::exchange(family, method.family) != method.family)
            addItem(toQString(familyName(method.family)));
        addItem(toQString(method.name), toQString(method.id));
    }
    showVerdicts();
    connect(&verdicts, &Verdicts::changed, this, &MethodBox::showVerdicts);
    connect(this, &QComboBox::currentIndexChanged, this, [this] {
        if (currentData().isValid())
            emit chosen(currentData().toString().toStdString());
    });
}

void MethodBox::setMethod(const std::string& id) {
    const QSignalBlocker quiet(this);
    setCurrentIndex(findData(toQString(id)));
    setToolTip(currentData(Qt::ToolTipRole).toString());
}

void MethodBox::showVerdicts() {
    const auto& items = *static_cast<QStandardItemModel*>(model());
    for (int row = 0; row < count(); ++row) {
        QStandardItem& item = *items.item(row);
        const std::string id = itemData(row).toString().toStdString();
        item.setEnabled(!id.empty() && verdicts_.allows(id));
        if (id.empty())
            continue;
        const Method& method = methodNamed(id);
        QString text = toQString(method.name + " (" + id + "): ") + methodTraits(method) + ". " +
                       toQString(method.expectation);
        if (const Verdict* verdict = verdicts_.of(id))
            text += ' ' + verdictSentence(*verdict);
        item.setToolTip(RichText(text).html());
        item.setAccessibleDescription(text);
    }
    setToolTip(currentData(Qt::ToolTipRole).toString());
}

void MethodBox::showPopup() {
    const QFontMetrics metrics(scaledFont(font(), 0.9));
    int widest = 0;
    for (const Method& method : methods()) {
        widest = std::max(widest, metrics.horizontalAdvance(toQString(method.expectation)));
        if (const Verdict* verdict = verdicts_.caveatOf(method.id))
            widest = std::max(widest, metrics.horizontalAdvance(verdictSentence(*verdict)));
    }
    view()->setMinimumWidth(
        std::min(widest + 4 * metrics.height(), screen()->availableGeometry().width() - 20));
    view()->doItemsLayout();
    ChoiceBox::showPopup();
}

} // namespace oscilla::ui
