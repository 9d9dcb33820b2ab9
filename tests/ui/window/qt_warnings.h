#pragma once

#include <QString>

namespace oscilla::test {

/// Collects and prints Qt's warnings, from any thread, while it lives.
class QtWarnings {
public:
    QtWarnings();
    ~QtWarnings();
    Q_DISABLE_COPY_MOVE(QtWarnings)

    /// A line each.
    QString text() const;

private:
    QtMessageHandler usualHandler_;
};

} // namespace oscilla::test
