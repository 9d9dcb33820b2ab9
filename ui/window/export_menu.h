#pragma once

#include "ui/window/experiment_files.h"
#include "ui/window/tab_stack.h"

#include <QMenu>

namespace oscilla::ui {

/// The Export menu: figures, trajectories, films, scripts and the command line of the present view.
class ExportMenu : public QMenu {
    Q_OBJECT
public:
    ExportMenu(Document& document, TabStack& tabs, const ExperimentFiles& files, QWidget& window);

private:
    void exportScript();
    void copyCommandLine();

    Document& document_;
    TabStack& tabs_;
    const ExperimentFiles& files_;
};

} // namespace oscilla::ui
