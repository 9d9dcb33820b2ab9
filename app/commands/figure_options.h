#pragma once

#include "app/subcommands.h"
#include "ui/figure/panel_list.h"

// The options that `plot` and `animate` share.
namespace oscilla::app {

/// `own`, then the options of the figure's style, then those that some kinds of chart read.
std::vector<Option> withFigureOptions(std::vector<Option> own);

/// Warns of a chart's option that none of these panels reads.
ui::PanelList panelListFrom(const Arguments& arguments, const std::vector<std::string>& names);

/// Throws InputError for a number outside the range.
double numberWithin(const Arguments& arguments, const std::string& name, const ui::Range& allowed,
                    double otherwise);

/// `style` with --size, --dpi, --font-size, --columns and --dark applied.
ui::FigureStyle figureStyleFrom(const Arguments& arguments, ui::FigureStyle style = {});

/// The caption that --caption and --note ask for.
ui::RichText captionFrom(const Arguments& arguments, const Experiment& experiment);

} // namespace oscilla::app
