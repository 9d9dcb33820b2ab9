#pragma once

#include <QLineEdit>

#include <string>
#include <vector>

namespace oscilla::ui {

/// Picks a few items from a long list by name. It shows only where the list is too long to show whole.
class NameFilter : public QLineEdit {
    Q_OBJECT
public:
    /// `items` is a plural, such as "states". Up to `limit` of them need no filter.
    NameFilter(const QString& items, std::size_t limit, QWidget* parent = nullptr);

    void setNames(std::vector<std::string> names);
    /// Positions in the list of names.
    const std::vector<std::size_t>& chosen() const { return chosen_; }

signals:
    void chosenChanged();

private:
    void choose();

    QString items_;
    std::size_t limit_;
    std::vector<std::string> names_;
    std::vector<std::size_t> chosen_;
};

} // namespace oscilla::ui
