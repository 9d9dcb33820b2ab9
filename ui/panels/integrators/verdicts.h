#pragma once

#include "core/integrators/catalogue.h"
#include "core/simulation/compile/model_system.h"
#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <map>

namespace oscilla::ui {

/// Every method's verdict on the document's model, kept up to date in the background.
class Verdicts : public QObject {
    Q_OBJECT
public:
    explicit Verdicts(Document& document, QObject* parent = nullptr);

    /// Null until it is known.
    const Verdict* of(const std::string& id) const;
    /// The verdict if it is known and is no plain yes; otherwise null.
    const Verdict* caveatOf(const std::string& id) const;
    bool allows(const std::string& id) const;

signals:
    void changed();

private:
    void judge(const Setup& setup);

    std::map<std::string, Verdict> verdicts_;
    /// The job's own, and kept so that a slider compiles nothing.
    std::shared_ptr<std::optional<ModelSystem>> system_ = std::make_shared<std::optional<ModelSystem>>();
    Job job_;
};

/// "No guarantee here: the mass matrix varies…".
QString verdictSentence(const Verdict& verdict);

} // namespace oscilla::ui
