#include "ui/panels/model/rig/rig_drawing.h"

#include "core/base/lists.h"
#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/theme/rich_text.h"

#include <numeric>

namespace oscilla::ui {

RigDrawing::RigDrawing(Document& document, ModelDraft& draft, ModelEditor& editor, QObject* parent)
    : QObject(parent), document_(document), draft_(draft), editor_(editor) {}

StructuralValues RigDrawing::movedSliders() const {
    StructuralValues values;
    const Setup& setup = document_.setup();
    for (std::size_t i = 0; i < setup.parameters.size(); ++i)
        if (const Parameter& parameter = setup.model->parameters[i];
            parameter.structural || setup.parameters[i] != parameter.value)
            values[parameter.name] = setup.parameters[i];
    return values;
}

/// A slider keeps its value unless the text has changed that too, as it does when the model is replaced.
ModelPtr RigDrawing::sketchOf(const std::string& text) const {
    ModelSource source = document_.model().source;
    source.name = draft_.name();
    source.text = text;
    const ModelPtr asWritten = sketchRig(source);
    StructuralValues values = movedSliders();
    std::erase_if(values, [&](const auto& slider) {
        const auto now = indexOf(asWritten->parameters, slider.first);
        const Parameter& before =
            document_.model().parameters[*indexOf(document_.model().parameters, slider.first)];
        return !now || asWritten->parameters[*now].value == slider.second ||
               (before.structural ? text != document_.model().source.text
                                  : asWritten->parameters[*now].value != before.value);
    });
    return values.empty() ? asWritten : sketchRig(std::move(source), values);
}

void RigDrawing::catchUp() {
    std::string text = draft_.source().text;
    StructuralValues sliders = movedSliders();
    if (text == text_ && sliders == sliders_)
        return;
    text_ = std::move(text);
    sliders_ = std::move(sliders);
    try {
        sketch_ = sketchOf(text_);
        isCurrent_ = true;
    } catch (const InputError&) {
        isCurrent_ = false; // The draft meets the same error, and shows it.
    }
    emit sketchChanged();
}

bool RigDrawing::isBlank() const {
    return isCurrent_ && std::ranges::all_of(sketch_->rig->parts, [](const RigPart& part) {
               return part.kind == RigKind::Anchor || part.kind == RigKind::Wall;
           });
}

std::vector<std::size_t> RigDrawing::chosen() const {
    std::vector<std::size_t> parts;
    for (const std::string& name : chosen_)
        if (const auto part = indexOf(sketch_->rig->parts, name))
            parts.push_back(*part);
    return parts;
}

void RigDrawing::choose(std::span<const std::size_t> parts) {
    chosen_ = listOf(parts, [&](std::size_t part) { return sketch_->rig->parts[part].name; });
    emit choiceChanged();
}

std::optional<std::pair<std::size_t, QString>> RigDrawing::fault() const {
    const std::optional<InputError>& error = draft_.error();
    for (std::size_t i = 0; error && isCurrent_ && i < sketch_->rig->parts.size(); ++i)
        if (const RigPart& part = sketch_->rig->parts[i];
            error->place().line >= part.place.line && error->place().line <= part.lastLine) {
            QString cause = toQString(error->cause());
            return std::pair(i, cause.replace(0, 1, cause.left(1).toUpper()) + ". " +
                                    toQString(error->suggestion()));
        }
    return std::nullopt;
}

bool RigDrawing::edit(const std::function<RigChange(const Model&)>& change) {
    catchUp();
    return document_.attempt([&] {
        if (!isCurrent_)
            throw InputError("The text has an error. Mend or undo it to go on drawing.");
        try {
            const RigChange changed = change(*sketch_);
            draft_.applyText(changed.text);
            catchUp();
            if (!changed.added.empty())
                chosen_ = changed.added;
        } catch (const InputError& error) {
            // Its place is in a text that was never shown.
            throw InputError({}, error.cause(), error.suggestion());
        }
        emit choiceChanged();
    });
}

void RigDrawing::remove() {
    if (!chosen().empty())
        edit([&](const Model& sketch) { return RigChange{withoutParts(sketch, chosen())}; });
}

void RigDrawing::clear() {
    edit([](const Model& sketch) {
        std::vector<std::size_t> all(sketch.rig->parts.size());
        std::iota(all.begin(), all.end(), 0);
        return RigChange{withoutParts(sketch, all)};
    });
}

void RigDrawing::duplicate(PlanePoint by) {
    if (!chosen().empty())
        edit([&](const Model& sketch) { return withPartsCopied(sketch, chosen(), by); });
}

void RigDrawing::undo() {
    editor_.undo();
    draft_.apply();
}

void RigDrawing::redo() {
    editor_.redo();
    draft_.apply();
}

} // namespace oscilla::ui
