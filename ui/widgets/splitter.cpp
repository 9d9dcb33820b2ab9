#include "ui/widgets/splitter.h"

#include "ui/theme/theme.h"

namespace oscilla::ui {

Splitter::Splitter(Qt::Orientation orientation, QWidget* parent) : QSplitter(orientation, parent) {
    connect(&Appearance::instance(), &Appearance::presentationChanged, this, [this] {
        if (!presented_.isEmpty())
            resetSizes();
    });
}

void Splitter::setShares(QList<int> usual, QList<int> presented) {
    usual_ = std::move(usual);
    presented_ = std::move(presented);
    resetSizes();
}

void Splitter::resetSizes() {
    QList<int> sizes = Appearance::instance().isPresentation() && !presented_.isEmpty() ? presented_ : usual_;
    sizes.resize(count(), 50);
    // Qt scales these to the room, but first raises any that is below its child's least size.
    for (int& size : sizes)
        size *= 100;
    setSizes(sizes);
}

} // namespace oscilla::ui
