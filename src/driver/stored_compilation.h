#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/content_hash.h"
#include "base/scoped_value.h"
#include "driver/compilation.h"
#include "driver/store.h"

namespace sheen::driver {

// A compile that uses a store. If it meets an error before lowering, it begins again without one. So what follows an
// error, and the spellings that messages suggest, never depend on other compiles.
class StoredCompilation {
 public:
  StoredCompilation(const Invocation& invocation, lex::FileReader& reader, Store& store);
  StoredCompilation(const StoredCompilation&) = delete;
  StoredCompilation& operator=(const StoredCompilation&) = delete;
  ~StoredCompilation() { end(false); }

  Result run();
  bool preprocess();
  // After `preprocess`, for a compile that follows from its tokens. It parses, and lowers unless that is known to
  // raise no warning. None if the compile fails or begins again.
  std::optional<ContentHash> fingerprint();
  uint32_t raised_warnings() const { return compilation_->context().diags.raised_warnings(); }

  Compilation& operator*() { return *compilation_; }
  Compilation* operator->() { return &*compilation_; }

 private:
  bool parse();
  bool may_reuse_output();
  Result generate_or_reuse();
  void restart();
  void end(bool restarts);

  const Invocation& invocation_;
  lex::FileReader& reader_;
  Store& store_;
  Store::Entries lent_;
  std::optional<ScopedValue<SpareBlocks*>> spares_;
  std::unique_ptr<Compilation> compilation_;
  bool has_restarted_ = false;
};

}  // namespace sheen::driver
