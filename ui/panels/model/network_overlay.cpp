#include "ui/panels/model/network_overlay.h"

#include "core/base/number_text.h"
#include "core/eval/evaluator.h"
#include "core/model/network/network_edit.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace oscilla::ui {
namespace {

constexpr std::array overlayKeys{Qt::Key_Left,   Qt::Key_Right, Qt::Key_Up,    Qt::Key_Down,
                                 Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape};

/// What a tool that joins two nodes adds, and its name.
std::pair<NewLink, QString> linkOf(NetworkTool tool) {
    switch (tool) {
    case NetworkTool::Damper: return {NewLink::Damper, "A damper"};
    case NetworkTool::Stop: return {NewLink::Stop, "A stop"};
    case NetworkTool::Gap: return {NewLink::Gap, "A spring with a gap"};
    case NetworkTool::Friction: return {NewLink::Friction, "Friction"};
    default: return {NewLink::Spring, "A spring"};
    }
}

} // namespace

NetworkOverlay::NetworkOverlay(Document& document, SceneView& scene)
    : QWidget(&scene), document_(document), scene_(scene) {
    setObjectName("networkOverlay");
    setAccessibleName("Network editor");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::CrossCursor);
    hide();
    scene.installEventFilter(this);
    connect(&document, &Document::modelChanged, this, &NetworkOverlay::forget);
}

void NetworkOverlay::setTool(NetworkTool tool) {
    tool_ = tool;
    setGeometry(scene_.rect());
    setVisible(tool != NetworkTool::Move);
    if (tool != NetworkTool::Move)
        setFocus();
    forget();
}

void NetworkOverlay::forget() {
    model_ = document_.setup().model;
    firstEnd_.reset();
    aimAt({});
}

void NetworkOverlay::aimAt(Target target) {
    target_ = target;
    update();
    setAccessibleDescription(hint());
    emit hintChanged();
}

QString NetworkOverlay::nameOf(NetworkPart part) const {
    const bool isNode = part.kind == NetworkPart::Kind::Node;
    return RichText::symbol(isNode ? network().nodes[part.index].name : network().links[part.index].name)
        .plain();
}

QString NetworkOverlay::hint() const {
    const auto* part = std::get_if<NetworkPart>(&target_);
    const auto* place = std::get_if<double>(&target_);
    const QString keys = " (or ← → Enter).";
    const QString link = linkOf(tool_).second;
    if (tool_ == NetworkTool::Move)
        return "Drag a mass, or take a tool to build.";
    if (tool_ == NetworkTool::Mass)
        return place ? "Add a mass at " + toQString(roundedText(*place, 6)) + " m."
                     : "Click where the mass goes" + keys;
    if (tool_ == NetworkTool::Remove && !part && model_->network && network().chainLength > 0)
        return "Click an added part. The chain's own follow its count.";
    if (tool_ == NetworkTool::Remove)
        return part ? "Remove " + nameOf(*part) + "." : "Click a part" + keys;
    if (tool_ == NetworkTool::Friction && (!firstEnd_ || (part && *part == *firstEnd_)))
        return "Click a mass twice for the ground, or drag from end to end.";
    if (firstEnd_)
        return link + " from " + nameOf(*firstEnd_) + " to " +
               (part && *part != *firstEnd_ ? nameOf(*part) + "." : "…");
    return part ? link + " from " + nameOf(*part) + " to …" : "Drag from end to end" + keys;
}

bool NetworkOverlay::accepts(NetworkPart part) const {
    if (tool_ != NetworkTool::Remove)
        return part.kind == NetworkPart::Kind::Node;
    if (part.kind == NetworkPart::Kind::Link)
        return !network().links[part.index].name.empty();
    return part.kind == NetworkPart::Kind::Node && !network().nodes[part.index].isWall() &&
           part.index >= network().chainLength;
}

NetworkOverlay::Target NetworkOverlay::targetAt(QPointF pixel) const {
    if (tool_ == NetworkTool::Remove) {
        const std::optional<NetworkPart> part = scene_.networkPartAt(pixel);
        return part && accepts(*part) ? Target(*part) : Target();
    }
    // The nearest node within reach, so that a link's own end or a thin wall is no obstacle.
    std::optional<NetworkPart> nearest;
    double least = fontMetrics().height() / (tool_ == NetworkTool::Mass ? 8.0 : 1.0);
    for (std::size_t index = 0; index < network().nodes.size(); ++index) {
        const NetworkPart node{NetworkPart::Kind::Node, index};
        const QRectF box = scene_.boundsOf(node).value_or(QRectF(-1e6, -1e6, 0, 0));
        const double distance = std::hypot(std::max({box.left() - pixel.x(), pixel.x() - box.right(), 0.0}),
                                           std::max({box.top() - pixel.y(), pixel.y() - box.bottom(), 0.0}));
        if (distance < least) {
            least = distance;
            nearest = node;
        }
    }
    if (tool_ != NetworkTool::Mass)
        return nearest ? Target(*nearest) : Target();
    const double at = scene_.worldAt(pixel).x();
    const double grain =
        std::pow(10.0, std::floor(std::log10(scene_.worldAt(pixel + QPointF(10, 0)).x() - at)));
    return nearest || !(grain > 0) ? Target() : Target(std::round(at / grain) * grain);
}

/// From left to right. For a mass they are the middles of the gaps, and a place beyond each end.
std::vector<NetworkOverlay::Target> NetworkOverlay::keyboardTargets() const {
    std::vector<Target> targets;
    if (tool_ == NetworkTool::Mass) {
        std::vector<double> rests =
            evaluateOnce(document_.model().graph, exprsOf(network().nodes, &NetworkNode::origin),
                         document_.setup().parameters);
        std::erase_if(rests, [](double rest) { return !std::isfinite(rest); });
        std::ranges::sort(rests);
        for (std::size_t gap = 1; gap < rests.size(); ++gap)
            targets.emplace_back(std::midpoint(rests[gap - 1], rests[gap]));
        if (rests.empty())
            return targets;
        const double spacing = rests.back() > rests.front()
                                   ? (rests.back() - rests.front()) / static_cast<double>(rests.size() - 1)
                                   : 1;
        targets.emplace_back(rests.back() + spacing);
        targets.emplace_back(rests.front() - spacing);
        return targets;
    }
    std::multimap<double, NetworkPart> parts;
    for (const auto& [kind, count] : {std::pair(NetworkPart::Kind::Node, network().nodes.size()),
                                      std::pair(NetworkPart::Kind::Link, network().links.size())})
        for (std::size_t index = 0; index < count; ++index)
            if (const auto box = scene_.boundsOf({kind, index}); box && accepts({kind, index}))
                parts.emplace(box->center().x(), NetworkPart{kind, index});
    for (const auto& [place, part] : parts)
        targets.emplace_back(part);
    return targets;
}

void NetworkOverlay::act() {
    const Model& model = document_.model();
    const Target target = target_;
    const auto* part = std::get_if<NetworkPart>(&target);
    if (part && tool_ != NetworkTool::Remove &&
        (!firstEnd_ || (firstEnd_ == *part && tool_ != NetworkTool::Friction))) {
        firstEnd_ = *part;
        return aimAt(target);
    }
    const std::optional<NetworkPart> from = firstEnd_;
    forget();
    document_.attempt([&] {
        if (const auto* place = std::get_if<double>(&target))
            emit textEdited(textWithMass(model, *place));
        else if (part && from)
            emit textEdited(textWithLink(model, document_.setup().parameters, linkOf(tool_).first,
                                         from->index, part->index));
        else if (part)
            emit textEdited(part->kind == NetworkPart::Kind::Node ? textWithoutMass(model, part->index)
                                                                  : textWithoutLink(model, part->index));
    });
}

void NetworkOverlay::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    aimAt(targetAt(*pointer_));
}

void NetworkOverlay::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return forget();
    mouseMoveEvent(event);
    act();
}

/// Ends a link that was drawn by dragging. After a plain click it waits for a second one.
void NetworkOverlay::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton && firstEnd_ && std::holds_alternative<NetworkPart>(target_) &&
        target_ != Target(*firstEnd_))
        act();
}

void NetworkOverlay::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (std::ranges::count(overlayKeys, key) == 0)
        return QWidget::keyPressEvent(event);
    if (key == Qt::Key_Escape && !firstEnd_)
        return emit dismissed();
    if (key == Qt::Key_Escape)
        return forget();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return act();
    const std::vector<Target> targets = keyboardTargets();
    if (targets.empty())
        return;
    const bool forwards = key == Qt::Key_Right || key == Qt::Key_Down;
    const auto found = static_cast<std::size_t>(std::ranges::find(targets, target_) - targets.begin());
    const std::size_t count = targets.size();
    pointer_.reset();
    aimAt(
        targets[found == count ? (forwards ? 0 : count - 1) : (found + (forwards ? 1 : count - 1)) % count]);
}

void NetworkOverlay::paintEvent(QPaintEvent*) {
    const QColor color =
        currentTheme().color(tool_ == NetworkTool::Remove ? Ink::Role::Danger : Ink::Role::Accent);
    QColor fill = color;
    fill.setAlphaF(0.15F);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 2 * currentTheme().lineScale));
    painter.setBrush(fill);
    const auto outline = [&](NetworkPart part) {
        const std::optional<QRectF> box = scene_.boundsOf(part);
        if (box)
            painter.drawRoundedRect(box->adjusted(-4, -4, 4, 4), 5, 5);
        return box ? std::optional(box->center()) : std::nullopt;
    };
    const auto* part = std::get_if<NetworkPart>(&target_);
    const std::optional<QPointF> to = part ? outline(*part) : pointer_;
    const std::optional<QPointF> from = firstEnd_ ? outline(*firstEnd_) : std::nullopt;
    painter.setPen(QPen(color, 2 * currentTheme().lineScale, Qt::DashLine));
    if (from && to)
        painter.drawLine(*from, *to);
    if (const auto* place = std::get_if<double>(&target_)) {
        const double side = 2.0 * fontMetrics().height();
        QRectF box(0, 0, side, side);
        const QPointF centre = scene_.pixelOf({*place, 0});
        box.moveCenter({std::max(0.0, std::min<double>(centre.x(), width())), centre.y()});
        painter.drawRoundedRect(box, 3, 3);
    }
}

bool NetworkOverlay::event(QEvent* event) {
    if (event->type() == QEvent::Leave && pointer_) {
        pointer_.reset();
        aimAt({});
    }
    // These keys are the tool's, whatever the window has bound to them.
    if (event->type() == QEvent::ShortcutOverride &&
        std::ranges::count(overlayKeys, static_cast<QKeyEvent*>(event)->key()) > 0) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

bool NetworkOverlay::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        setGeometry(scene_.rect());
    return false;
}

} // namespace oscilla::ui
