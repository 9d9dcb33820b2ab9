#pragma once

#include "core/model/model_reader.h"
#include "tests/support/widgets/find.h"
#include "ui/document/document.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSlider>
#include <QTabWidget>
#include <QTest>

namespace oscilla::test {

/// The Analysis or the Control tab, on screen with a bundled model.
template <class Shown>
struct OpenLinearTab {
    explicit OpenLinearTab(const std::string& id)
        : document(defaultExperiment(loadModel(id))), tab(document) {
        tab.resize(960, 560);
        tab.show();
    }

    void turnTo(const QString& page) {
        find<QTabWidget>(tab).setCurrentWidget(&find<QWidget>(tab, "page" + page));
    }
    QString text(const QString& label) const { return find<QLabel>(tab, label).text(); }
    void click(const QString& name) {
        auto& button = find<QAbstractButton>(tab, name);
        QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
    }
    void enter(const QString& slider, const QString& value) {
        typeInto(find<QWidget>(find<QWidget>(tab, slider), "field"), value);
    }
    std::vector<double> stateAfter(double seconds) {
        document.setPlaying(false);
        document.advance(std::lround(seconds / document.setup().dt));
        return document.frame()->lanes.front().state;
    }

    /// Drags to and fro without a pause, until `shown` has changed three times. Returns whether it did.
    bool changesDuringADrag(QWidget& slider, const std::function<QString()>& shown) {
        auto& track = find<QSlider>(slider);
        const auto at = [&](int step) { return QPoint(track.width() / 3 + step % 23, track.height() / 2); };
        QTest::mousePress(&track, Qt::LeftButton, {}, at(0));
        QSet<QString> seen{shown()};
        int step = 0;
        for (const QDeadlineTimer deadline(30'000); seen.size() < 4 && !deadline.hasExpired();
             seen << shown()) {
            QTest::mouseMove(&track, at(++step));
            QCoreApplication::processEvents();
        }
        QTest::mouseMove(&track, at(++step));
        QTest::mouseRelease(&track, Qt::LeftButton, {}, at(step));
        return seen.size() == 4;
    }

    ui::Document document;
    Shown tab;
};

} // namespace oscilla::test
