#include "ui/window/manual_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"

#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace oscilla::ui {

namespace {

void ruleRows(QTextTable& table) {
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat format = cell.format().toTableCellFormat();
            format.setBottomBorder(1);
            format.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBottomBorderBrush(currentTheme().tint({Ink::Role::Muted}, row == 0 ? 1 : 0.3));
            cell.setFormat(format);
        }
}

} // namespace

QString manualText(const QString& page) {
    QFile file(":/docs/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

ManualView::ManualView(QWidget* parent) : QTextBrowser(parent) {
    introduce(this, "manual-page", "Tab goes to the next link, and Enter follows it", "Page of the manual");
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
    connect(&Appearance::instance(), &Appearance::changed, this, &ManualView::setPage);
}

void ManualView::showPage(const QString& page) {
    if (!page_.isEmpty() && page != page_)
        visited_.emplace_back(page_, verticalScrollBar()->value());
    page_ = page;
    setPage();
}

void ManualView::goBack() {
    if (!canGoBack())
        return;
    const auto [page, place] = visited_.takeLast();
    page_ = page;
    setPage();
    verticalScrollBar()->setValue(place);
}

void ManualView::setPage() {
    setMarkdown(manualText(page_));
    document()->setDocumentMargin(fontMetrics().height());
    styleBlocks();
    fitPictures();
    emit pageShown();
}

void ManualView::follow(const QUrl& link) {
    if (!manualText(link.path()).isEmpty())
        showPage(link.path());
    if (!link.hasFragment())
        return;
    const QRegularExpression punctuation("[^\\w -]");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == link.fragment())
            verticalScrollBar()->setValue(qRound(block.layout()->position().y()));
}

void ManualView::styleBlocks() {
    const Theme& theme = currentTheme();
    const double em = fontMetrics().height();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(block == document()->begin() ? 0 : 1.2 * em);
            format.setBottomMargin(em / 2);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(theme.tint({Ink::Role::Muted}, 0.08));
            format.setNonBreakableLines(false);
        }
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setCellPadding(em / 4);
            format.setTopMargin(em / 2);
            format.setBottomMargin(em / 2);
            format.setBorder(0);
            table->setFormat(format);
            ruleRows(*table);
        }
    }
}

/// Scaled here and not by the painter, which would not smooth them.
void ManualView::fitPictures() {
    const double ratio = devicePixelRatioF();
    const int room = std::max(100, width() - 4 * fontMetrics().height() - qRound(document()->indentWidth()));
    for (const QTextFormat& format : document()->allFormats()) {
        if (!format.isImageFormat())
            continue;
        const QString name = format.toImageFormat().name();
        QImage picture(":/docs/" + name);
        if (picture.isNull())
            continue;
        picture =
            picture.scaledToWidth(qRound(ratio * std::min(picture.width(), room)), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(ratio);
        document()->addResource(QTextDocument::ImageResource, QUrl(name), picture);
    }
    document()->markContentsDirty(0, document()->characterCount());
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

} // namespace oscilla::ui
