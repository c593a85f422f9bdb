#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lex/token.h"

namespace sheen::lex {

struct BodyToken {
  static constexpr uint16_t kNoParameter = UINT16_MAX;

  Token token;
  uint16_t parameter = kNoParameter;
  bool is_stringified = false;  // Followed `#`.
  bool is_pasted = false;       // Followed `##`.
};

enum class BuiltinMacro : uint8_t { None, File, BaseFile, Line, Counter, IncludeLevel, Pragma, HasInclude, HasFeature };

struct Macro {
  SourceLoc loc;
  std::span<const BodyToken> body;
  uint16_t parameter_count = 0;
  bool takes_arguments = false;
  bool is_variadic = false;
  bool is_expanding = false;
  BuiltinMacro builtin = BuiltinMacro::None;
};

class MacroTable {
 public:
  Macro* find(Symbol name) const { return name.index < by_symbol_.size() ? by_symbol_[name.index] : nullptr; }

  // Null undefines the name.
  void set(Symbol name, Macro* macro) {
    if (name.index >= by_symbol_.size()) by_symbol_.resize(name.index + 1);
    by_symbol_[name.index] = macro;
  }

 private:
  std::vector<Macro*> by_symbol_;
};

}  // namespace sheen::lex
