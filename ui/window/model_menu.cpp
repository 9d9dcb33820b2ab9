#include "ui/window/model_menu.h"

#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "ui/panels/gallery/gallery_dialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/rich_text.h"
#include "ui/window/actions.h"

namespace oscilla::ui {

ModelMenu::ModelMenu(Document& document, QWidget* parent) : QMenu("&Model", parent), document_(document) {
    setObjectName("model-menu");
    addTo(*this, {"gallery", "&Gallery…", "Choose a model by its picture", Qt::CTRL | Qt::Key_G}, [this] {
        if (const auto id = chooseFromGallery(parentWidget(), document_.model().source.name))
            emit chosen(*id);
    })->setIcon(ui::icon(Icon::Gallery));
    addSeparator();
    // The names are in the files, which are read only once they are wanted.
    connect(this, &QMenu::aboutToShow, this, &ModelMenu::addBundledModels, Qt::SingleShotConnection);
}

void ModelMenu::addBundledModels() {
    // The first subject stands in the menu itself.
    QMenu* menu = this;
    std::string_view subject = bundledModels().front().subject;
    for (const BundledModel& bundled : bundledModels()) {
        if (std::exchange(subject, bundled.subject) != bundled.subject) {
            if (menu == this)
                addSeparator();
            menu = addMenu(toQString(subject));
        }
        const std::string id(bundled.id);
        const ModelPtr model = loadModel(id);
        addTo(*menu, {toQString(id), menuText(toQString(model->name)), RichText(model->description).html()},
              [this, id] { emit chosen(id); });
    }
}

} // namespace oscilla::ui
