#include "core/model/bundled.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/gallery/gallery_dialog.h"

#include <QListWidget>

using namespace oscilla;
using namespace oscilla::ui;

namespace {

/// Opens the gallery as the window does, and lets `act` use it.
std::optional<std::string> choiceAfter(std::string_view currentId,
                                       const std::function<void(QListWidget&)>& act) {
    QTimer::singleShot(
        0, [&] { act(test::find<QListWidget>(*QApplication::activeModalWidget(), "galleryCards")); });
    return chooseFromGallery(nullptr, currentId);
}

} // namespace

class GalleryDialogTest : public QObject {
    Q_OBJECT
private slots:
    void showsADifferentPictureOfEachModel() {
        GalleryDialog dialog("rotor");
        const auto& cards = test::find<QListWidget>(dialog, "galleryCards");
        QCOMPARE(cards.item(0)->text(), "Oscillators");
        QTRY_VERIFY_WITH_TIMEOUT(cards.item(cards.count() - 1)->data(Qt::DecorationRole).isValid(), 120000);
        QList<QImage> seen;
        for (int row = 0; row < cards.count(); ++row) {
            if (cards.item(row)->flags() == Qt::NoItemFlags)
                continue;
            const auto picture = cards.item(row)->data(Qt::DecorationRole).value<QImage>();
            QVERIFY(!picture.isNull() && !seen.contains(picture));
            seen << picture;
        }
        QCOMPARE(static_cast<std::size_t>(seen.size()), bundledModels().size());
    }

    void choosesByKeyboard() {
        QVERIFY(choiceAfter("rotor", [](QListWidget& cards) {
                    QTest::keyClicks(&cards, "quad");
                    QTest::keyClick(&cards, Qt::Key_Return);
                }) == "quadrotor");
        QVERIFY(choiceAfter("duffing", [](QListWidget& cards) { QTest::keyClick(&cards, Qt::Key_Return); }) ==
                "duffing");
    }

    void choosesByMouse() {
        QVERIFY(choiceAfter("my.toml", [](QListWidget& cards) {
                    QTest::mouseClick(cards.viewport(), Qt::LeftButton, {},
                                      cards.visualItemRect(cards.item(2)).center());
                    QTest::mouseClick(&test::find<QPushButton>(*cards.window(), "galleryOpen"),
                                      Qt::LeftButton);
                }) == "three-springs");
    }

    void escapeChoosesNothing() {
        QVERIFY(!choiceAfter("rotor", [](QListWidget& cards) { QTest::keyClick(&cards, Qt::Key_Escape); }));
    }
};

OSCILLA_SUITE(GalleryDialogTest)
#include "gallery_dialog_test.moc"
