#include "lex/macro.h"

namespace sheen::lex {

void MacroTable::set(Symbol name, Macro* macro) {
  if (is_watched_) is_first_mention(name);
  by_symbol_.resize(std::max<size_t>(by_symbol_.size(), name.index + 2));
  if (std::exchange(by_symbol_[name.index], macro) == nullptr) names_.push_back(name);
}

void MacroTable::set_builtin(Symbol name, BuiltinMacro builtin) {
  Macro& macro = builtins_[static_cast<size_t>(builtin)];
  macro.builtin = builtin;
  set(name, &macro);
}

void MacroTable::clear() {
  for (const Symbol name : names_) {
    // A compile may have ended in the middle of an expansion.
    if (Macro* macro = std::exchange(by_symbol_[name.index], nullptr)) macro->is_expanding = false;
  }
  names_.clear();
  is_watched_ = false;
}

void MacroTable::begin_reads() {
  is_watched_ = true;
  ++stretch_;
  reads_.absent.clear();
  reads_.found.clear();
}

const MacroReads& MacroTable::end_reads() {
  is_watched_ = false;
  return reads_;
}

bool MacroTable::is_first_mention(Symbol name) {
  if (name.index >= last_stretches_.size()) last_stretches_.resize(name.index + 1);
  return std::exchange(last_stretches_[name.index], stretch_) != stretch_;
}

void MacroTable::note_read(Symbol name) {
  if (!name || !is_first_mention(name)) return;
  if (const Macro* macro = peek(name)) {
    reads_.found.push_back({name, macro});
  } else {
    reads_.absent.push_back(name);
  }
}

}  // namespace sheen::lex
