#pragma once

#include "ui/panels/data/fit_session.h"

#include <QWidget>

class QComboBox;
class QListWidget;
class QVBoxLayout;

namespace oscilla::ui {

class MatchEditor;
class NumberField;
class Section;

/// The controls that pose a fit: matches, crop, and the values that are free.
class RequestEditor : public QWidget {
    Q_OBJECT
public:
    RequestEditor(FitSession& session, Document& document, QWidget* parent = nullptr);

    void cropTo(Range time);
    /// Lists the values that can be freed, which change with the model and the kinds of its signals.
    void listFreeValues();

signals:
    void cropToViewRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeTimeSection();
    void appendMatchEditor();
    void showRequest();
    void showDefaults();
    void unfoldTimingIfNeeded();
    void sizeFreeList();
    void send();
    void change(const std::function<void(FitRequest&)>& edit);
    void addMatch(FitRequest& request) const;

    FitSession& session_;
    Document& document_;
    QVBoxLayout* matchColumn_;
    std::vector<MatchEditor*> matches_;
    QWidget* addMatch_ = nullptr;
    NumberField* from_;
    NumberField* to_;
    NumberField* start_;
    QComboBox* run_;
    Section* timing_ = nullptr;
    bool needsTiming_ = false;
    QListWidget* free_;
    std::vector<std::string> freeNames_;
};

} // namespace oscilla::ui
