#include "ui/panels/sidebar/name_filter.h"

#include "core/base/text.h"
#include "core/expr/parser.h"
#include "ui/widgets/assembly.h"

namespace oscilla::ui {

NameFilter::NameFilter(const QString& items, std::size_t limit, QWidget* parent)
    : QLineEdit(parent), items_(items), limit_(limit) {
    introduce(this, "filter-" + items, "Type the start of a name, or several with commas between them",
              "Find " + items);
    setClearButtonEnabled(true);
    hide();
    connect(this, &QLineEdit::textChanged, this, [this] {
        choose();
        emit chosenChanged();
    });
}

void NameFilter::setNames(std::vector<std::string> names) {
    names_ = std::move(names);
    const QSignalBlocker quiet(this);
    if (names_.size() <= limit_)
        clear();
    setVisible(names_.size() > limit_);
    setPlaceholderText(QString("Find among %1 %2 by name").arg(names_.size()).arg(items_));
    choose();
}

void NameFilter::choose() {
    const std::size_t room = names_.size() <= limit_ ? limit_ : limit_ / 4;
    std::vector<std::string> starts = splitList(text().toStdString());
    std::erase(starts, "");
    if (starts.empty())
        starts.emplace_back();
    chosen_.clear();
    // Whole names come first, so that "x1, v1" is not crowded out by x10, x11, ...
    for (const bool whole : {true, false})
        for (const std::string& typed : starts) {
            const std::string start = plainName(typed);
            for (std::size_t index = 0; index < names_.size() && chosen_.size() < room; ++index)
                if ((whole ? names_[index] == start : names_[index].starts_with(start)) &&
                    std::ranges::find(chosen_, index) == chosen_.end())
                    chosen_.push_back(index);
        }
}

} // namespace oscilla::ui
