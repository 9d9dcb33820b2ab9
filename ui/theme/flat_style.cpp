#include "ui/theme/flat_style.h"

#include "ui/theme/flat_parts.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QPainter>
#include <QScopeGuard>
#include <QStyleFactory>
#include <QWidget>

namespace oscilla::ui {
namespace {

/// Turns antialiasing on until the returned guard goes.
auto smoothly(QPainter* painter) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    return qScopeGuard([painter] { painter->restore(); });
}

void drawRule(QPainter* painter, const QStyleOption* option, const QRect& rect) {
    painter->fillRect(rect, option->palette.midlight());
}

QRect bottomEdge(const QRect& rect) {
    return {rect.left(), rect.bottom(), rect.width(), 1};
}

QRect middleLine(const QRect& rect, bool upright, int inset) {
    return upright ? QRect(rect.center().x(), rect.top() + inset, 1, rect.height() - 2 * inset)
                   : QRect(rect.left() + inset, rect.center().y(), rect.width() - 2 * inset, 1);
}

/// A thin line, with a grip in its middle that shows that it can be dragged.
void drawSplitter(QPainter* painter, const QStyleOption* option) {
    const bool upright = option->state & QStyle::State_Horizontal;
    const bool lit = option->state & (QStyle::State_MouseOver | QStyle::State_Sunken);
    const QPalette& palette = option->palette;
    const QRect line = middleLine(option->rect, upright, 0);
    painter->fillRect(line, lit ? palette.highlight() : palette.midlight());
    QRectF grip(QPointF(), upright ? QSizeF(3, 36) : QSizeF(36, 3));
    grip.moveCenter(QRectF(line).center());
    painter->setPen(Qt::NoPen);
    painter->setBrush(lit ? palette.highlight() : palette.dark());
    painter->drawRoundedRect(grip, 1.5, 1.5);
}

/// The room for the chevron of a tool button that opens a menu. A flat button, or a split one, needs none.
int menuChevronWidth(const QStyleOptionToolButton& button) {
    const bool opensMenu = button.features & QStyleOptionToolButton::HasMenu &&
                           !(button.features & QStyleOptionToolButton::MenuButtonPopup);
    return opensMenu && !(button.state & QStyle::State_AutoRaise) ? button.fontMetrics.height() : 0;
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStyleFactory::create("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto guard = smoothly(painter);
    const QPalette& palette = option->palette;
    const QRect& rect = option->rect;
    switch (element) {
    case PE_PanelButtonCommand: return flat::drawButton(*painter, *option);
    case PE_PanelButtonTool:
    case PE_IndicatorButtonDropDown: return flat::drawToolButton(*painter, *option);
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame && frame->lineWidth > 0)
            return flat::drawField(*painter, *option, palette.base().color());
        break;
    case PE_FrameLineEdit: return flat::drawField(*painter, *option, Qt::transparent);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: return flat::drawTick(*painter, *option, false);
    case PE_IndicatorRadioButton: return flat::drawTick(*painter, *option, true);
    case PE_IndicatorArrowDown: return flat::drawChevron(*painter, *option, rect, Qt::DownArrow);
    case PE_IndicatorArrowUp: return flat::drawChevron(*painter, *option, rect, Qt::UpArrow);
    case PE_IndicatorArrowLeft: return flat::drawChevron(*painter, *option, rect, Qt::LeftArrow);
    case PE_IndicatorArrowRight: return flat::drawChevron(*painter, *option, rect, Qt::RightArrow);
    case PE_FrameFocusRect:
        if (option->state & State_KeyboardFocusChange)
            flat::drawBox(*painter, rect, Qt::transparent, palette.highlight().color());
        return;
    case PE_Frame:
        painter->setPen(mixed(palette.midlight().color(), palette.mid().color(), 0.5));
        painter->setBrush(Qt::NoBrush);
        return painter->drawRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5));
    case PE_FrameGroupBox: return flat::drawBox(*painter, rect, Qt::transparent, palette.midlight().color());
    case PE_FrameTabWidget: return drawRule(painter, option, {rect.left(), rect.top() + 1, rect.width(), 1});
    case PE_FrameTabBarBase: return drawRule(painter, option, bottomEdge(rect));
    case PE_IndicatorToolBarSeparator:
        return painter->fillRect(middleLine(rect, option->state & State_Horizontal, 6), palette.mid());
    case PE_FrameStatusBarItem: return;
    default: break;
    }
    painter->setRenderHint(QPainter::Antialiasing, false);
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const auto guard = smoothly(painter);
    const QPalette& palette = option->palette;
    QRect rect = option->rect;
    switch (element) {
    case CE_TabBarTabShape: return flat::drawTab(*painter, *option);
    case CE_TabBarTabLabel:
        if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option)) {
            QStyleOptionTab label = *tab;
            if (!(tab->state & State_Selected) && tab->state & State_Enabled)
                label.palette.setBrush(QPalette::WindowText, palette.placeholderText());
            return QProxyStyle::drawControl(element, &label, painter, widget);
        }
        break;
    case CE_MenuItem:
        if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
            item && item->state & State_Selected && !item->icon.isNull()) {
            QStyleOptionMenuItem lit = *item;
            lit.icon = item->icon.pixmap(QSize(64, 64), QIcon::Selected);
            return QProxyStyle::drawControl(element, &lit, painter, widget);
        }
        break;
    case CE_ToolBar: return drawRule(painter, option, bottomEdge(rect));
    case CE_MenuBarEmptyArea: return painter->fillRect(rect, palette.window());
    case CE_MenuBarItem:
        painter->fillRect(rect, palette.window());
        if (option->state & State_Selected)
            flat::drawBox(*painter, rect, palette.midlight().color(), Qt::transparent);
        return QCommonStyle::drawControl(element, option, painter, widget);
    case CE_Splitter: return drawSplitter(painter, option);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(rect, palette.alternateBase());
        return drawRule(painter, option, bottomEdge(rect));
    case CE_ProgressBarGroove:
        return flat::drawBox(*painter, rect, palette.midlight().color(), Qt::transparent);
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
            bar && bar->maximum > bar->minimum) {
            const double done =
                std::max(0.0, 1.0 * (bar->progress - bar->minimum) / (bar->maximum - bar->minimum));
            rect.setWidth(static_cast<int>(done * rect.width()));
            return flat::drawBox(*painter, rect, palette.highlight().color(), Qt::transparent);
        }
        break;
    default: break;
    }
    painter->setRenderHint(QPainter::Antialiasing, false);
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    const auto guard = smoothly(painter);
    const auto rectOf = [&](SubControl part) { return subControlRect(control, option, part, widget); };
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    const auto* combo = qstyleoption_cast<const QStyleOptionComboBox*>(option);
    const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    if (control == CC_Slider && slider) {
        flat::drawSlider(*painter, *slider, rectOf(SC_SliderHandle));
    } else if (control == CC_ScrollBar && slider) {
        flat::drawScrollBar(*painter, *slider, rectOf(SC_ScrollBarSlider));
    } else if (combo) {
        if (combo->editable)
            flat::drawField(*painter, *option, option->palette.base().color());
        else if (combo->frame || flat::hasKeyboardFocus(*option))
            flat::drawButton(*painter, *option);
        flat::drawChevron(*painter, *option, rectOf(SC_ComboBoxArrow), Qt::DownArrow);
    } else if (tool && !(tool->features & QStyleOptionToolButton::MenuButtonPopup)) {
        const int chevron = menuChevronWidth(*tool);
        if (!(tool->state & State_AutoRaise) || tool->state & (State_Sunken | State_On | State_MouseOver))
            flat::drawToolButton(*painter, *option);
        if (flat::hasKeyboardFocus(*option))
            drawPrimitive(PE_FrameFocusRect, option, painter, widget);
        QStyleOptionToolButton label = *tool;
        label.rect.adjust(chevron ? 5 : 2, 2, -2 - chevron, -2);
        drawControl(CE_ToolButtonLabel, &label, painter, widget);
        if (chevron)
            flat::drawChevron(*painter, *option,
                              QRect(label.rect.topRight(), QSize(chevron, label.rect.height())),
                              Qt::DownArrow);
    } else if (spin) {
        flat::drawField(*painter, *option, option->palette.base().color());
        if (spin->buttonSymbols != QAbstractSpinBox::NoButtons) {
            flat::drawChevron(*painter, *option, rectOf(SC_SpinBoxUp).translated(0, 1), Qt::UpArrow);
            flat::drawChevron(*painter, *option, rectOf(SC_SpinBoxDown).translated(0, -1), Qt::DownArrow);
        }
    } else {
        painter->setRenderHint(QPainter::Antialiasing, false);
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    const auto lines = [](double count) {
        return qRound(count * QFontMetrics(QApplication::font()).height());
    };
    switch (metric) {
    case PM_ScrollBarExtent: return 11;
    case PM_SplitterWidth: return 7;
    case PM_TabBarTabHSpace: return widget ? qRound(1.6 * widget->fontMetrics().height()) : lines(1.6);
    case PM_TabBarTabVSpace: return widget ? qRound(0.9 * widget->fontMetrics().height()) : lines(0.9);
    case PM_TabBarTabShiftVertical: return 0;
    case PM_SliderLength:
    case PM_SliderThickness:
    case PM_SmallIconSize:
    case PM_ButtonIconSize: return lines(1);
    case PM_ToolBarIconSize: return lines(1.125);
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight: return lines(0.94);
    case PM_ToolBarItemSpacing: return 4;
    case PM_ToolBarItemMargin: return 3;
    case PM_ToolTipLabelFrameWidth: return 5;
    case PM_MenuVMargin: return 4;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    const bool isEntry = type == CT_MenuItem && item && item->menuItemType != QStyleOptionMenuItem::Separator;
    if (option && (type == CT_PushButton || type == CT_ComboBox || isEntry))
        size.setHeight(std::max(size.height(), option->fontMetrics.height() + 10));
    if (type == CT_PushButton || type == CT_ComboBox)
        size.rwidth() += 6;
    if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        tool && menuChevronWidth(*tool))
        size = {size.width() + menuChevronWidth(*tool) + 3,
                std::max(size.height(), option->fontMetrics.height() + 10)};
    return size;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control == CC_ScrollBar && bar) {
        // With no arrows at its ends, the bar is laid out as if they lay just outside it.
        if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine)
            return {};
        const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
        const QPoint reach = bar->orientation == Qt::Horizontal ? QPoint(arrow, 0) : QPoint(0, arrow);
        QStyleOptionSlider longer = *bar;
        longer.rect.setBottomRight(longer.rect.bottomRight() + 2 * reach);
        return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-reach);
    }
    const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? rect.adjusted(4, 0, 0, 0) : rect;
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText: return 0;
    case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
    case SH_Table_GridLineColor:
        return option ? static_cast<int>(option->palette.midlight().color().rgba()) : 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

} // namespace oscilla::ui
