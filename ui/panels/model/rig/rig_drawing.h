#pragma once

#include "core/model/rig/rig_edit.h"

#include <QObject>

#include <functional>

namespace oscilla::ui {

class Document;
class ModelDraft;
class ModelEditor;

/// The sketch of the editor's text, and the parts that are chosen in it. Every change goes through that text.
class RigDrawing : public QObject {
    Q_OBJECT
public:
    RigDrawing(Document& document, ModelDraft& draft, ModelEditor& editor, QObject* parent = nullptr);

    /// The last that could be made; null before the first.
    const ModelPtr& sketch() const { return sketch_; }
    /// The sketch is of the text as it now is.
    bool isCurrent() const { return isCurrent_; }
    /// It has nothing but anchors and walls, if those.
    bool isBlank() const;
    /// The sketch of another text, with the sliders as they stand. Throws InputError.
    ModelPtr sketchOf(const std::string& text) const;
    /// Call it when the text or the sliders may have changed.
    void catchUp();

    std::vector<std::size_t> chosen() const;
    void choose(std::span<const std::size_t> parts);

    /// The part that the draft's error is about, with that error in a sentence.
    std::optional<std::pair<std::size_t, QString>> fault() const;

    /// Applies the text that `change` makes of the sketch, and chooses its last new part. Reports a refusal.
    bool edit(const std::function<RigChange(const Model&)>& change);
    void remove();
    void clear();
    void duplicate(PlanePoint by);
    void undo();
    void redo();

signals:
    void sketchChanged();
    void choiceChanged();

private:
    StructuralValues movedSliders() const;

    Document& document_;
    ModelDraft& draft_;
    ModelEditor& editor_;
    ModelPtr sketch_;
    std::string text_;         ///< What was last sketched, or tried.
    StructuralValues sliders_; ///< The same.
    bool isCurrent_ = false;
    std::vector<std::string> chosen_;
};

} // namespace oscilla::ui
