#pragma once

#include <QString>

#include <string>

// A message from core names a field of the request as ‹until›. These put it in the reader's terms.
namespace oscilla::ui {

/// "Give a later --until."
std::string withFlags(std::string message);

/// "Give a later end time." A bracket that opens with a field tells what to type, and is left out.
/// Frequencies are put in the window's unit.
QString inWindowWords(QString message);

/// An error's clause, with a capital and a full stop.
QString asSentence(QString message);

} // namespace oscilla::ui
