#pragma once

#include <unordered_map>
#include <vector>

#include "base/symbols.h"
#include "lex/token.h"

namespace sheen::lex {

// The tokens between directives, kept for one thread's compiles of the same files.
class TokenCache {
 public:
  struct Run {
    std::vector<Token> tokens;  // Located from the start of their file. The last is End or a directive's `#`.
    const char* end = nullptr;  // Null until the run has been scanned.
  };

  void begin_compile() { in_compile_.assign(in_compile_.size(), Symbol()); }
  Run& run_at(const char* text) { return runs_[text]; }
  void end_run(Run& run, const char* end) {
    run.end = end;
    in_compile_.resize(symbols_.size());
  }
  // Those that the runs' tokens name.
  Symbols& symbols() { return symbols_; }

  // A compile meets its symbols in the order that it would without a cache, so they get the same ids.
  Symbol symbol_in(Symbols& compile, Symbol cached) {
    Symbol& symbol = in_compile_[cached.index];
    if (!symbol) symbol = compile.intern(symbols_[cached]);
    return symbol;
  }

 private:
  Arena arena_;
  Symbols symbols_{arena_};
  std::unordered_map<const char*, Run> runs_;
  std::vector<Symbol> in_compile_;
};

}  // namespace sheen::lex
