#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/small_vector.h"
#include "lex/token.h"

namespace sheen::lex {

struct BodyToken {
  static constexpr uint16_t kNoParameter = UINT16_MAX;

  Token token;
  uint16_t parameter = kNoParameter;
  bool is_stringified = false;  // Followed `#`.
  bool is_pasted = false;       // Followed `##`.
};

enum class BuiltinMacro : uint8_t {
  None,
  File,
  BaseFile,
  Line,
  Counter,
  IncludeLevel,
  Pragma,
  HasInclude,
  HasFeature,
  Count,
};

struct Macro {
  SourceLoc loc;
  std::span<const BodyToken> body;
  uint16_t parameter_count = 0;
  bool takes_arguments = false;
  bool is_variadic = false;
  bool is_expanding = false;
  BuiltinMacro builtin = BuiltinMacro::None;
};

// The names that a stretch of text looked up before it gave them a meaning itself.
struct MacroReads {
  struct Found {
    Symbol name;
    const Macro* macro;
  };

  PlainVector<Symbol> absent;
  PlainVector<Found> found;
};

class MacroTable {
 public:
  Macro* find(Symbol name) {
    if (is_watched_) [[unlikely]]
      note_read(name);
    return peek(name);
  }
  // As `find`, but never counts as a read.
  Macro* peek(Symbol name) const { return by_symbol_[std::min<size_t>(name.index, by_symbol_.size() - 1)]; }

  // Null undefines the name.
  void set(Symbol name, Macro* macro);
  void set_builtin(Symbol name, BuiltinMacro builtin);
  // Undefines every name.
  void clear();

  // Collects the reads between these two calls.
  void begin_reads();
  const MacroReads& end_reads();

 private:
  bool is_first_mention(Symbol name);
  [[gnu::noinline]] void note_read(Symbol name);

  // The last is null, and stands for all later symbols. A branch on those would often be mispredicted.
  PlainVector<Macro*> by_symbol_{nullptr};
  PlainVector<Symbol> names_;  // All that have been defined.
  std::array<Macro, static_cast<size_t>(BuiltinMacro::Count)> builtins_;

  bool is_watched_ = false;
  uint32_t stretch_ = 0;
  PlainVector<uint32_t> last_stretches_;  // By symbol: the last that read or set it.
  MacroReads reads_;
};

}  // namespace sheen::lex
