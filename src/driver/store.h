#pragma once

// Keeps files' texts, the front end's work and recent outputs between compiles. docs/store.md has the design.

#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>
#include <string>
#include <string_view>

#include "base/spare_blocks.h"
#include "driver/compilation.h"
#include "driver/known_texts.h"
#include "driver/recently_used.h"

namespace sheen::driver {

// Any number of threads may compile with one of these at once.
class Store {
 public:
  struct Statistics {
    size_t memory = 0;
    size_t checked_tokens = 0;  // Those that were parsed, since no earlier compile had done that for them.
    size_t reused_outputs = 0;  // Compiles that took the output of an earlier one with their fingerprint.
    size_t restarts = 0;        // Compiles that began again without the store.
  };

  // In bytes: what SHEEN_STORE_MB says, or the default.
  static size_t default_limit();

  // A workspace has met the text that its compiles share by the time that it has served this many.
  static constexpr size_t kSettlingCompiles = 1000;
  // Its size by then, divided by this, is how much more it may take.
  static constexpr size_t kSettledGrowthShare = 8;

  explicit Store(size_t limit = default_limit()) { set_limit(limit); }

  // Zero turns the store off.
  void set_limit(size_t limit);
  Statistics statistics() const;

  // The text of a file that holds these bytes. While they stay the same, so does the object.
  lex::SharedText text_of(const std::string& path, std::string_view bytes);

 private:
  friend class StoredCompilation;

  struct Entry {
    std::string options;
    Workspace workspace;
    SpareBlocks spares;
    size_t memory = 0;  // These two are as the statistics last counted them.
    size_t checked_tokens = 0;
    size_t compiles = 0;
    size_t settled_memory = 0;  // The workspace's, after kSettlingCompiles.
  };
  // Entries move between these without allocating.
  using Entries = std::list<Entry>;

  struct Output {
    std::string object;
    std::string unstripped;
  };

  // One entry, or none if the compile is to do without.
  Entries lend(const Invocation& invocation);
  // How a compile ended.
  struct Ending {
    bool is_sound = false;
    bool restarts = false;
  };
  void take_back(Entries& lent, Ending ending);
  // These two need the lock.
  size_t memory() const;
  void evict(Entries& evicted);

  mutable std::mutex mutex_;
  Entries idle_;  // The last that was used comes first.
  KnownTexts texts_;
  Statistics statistics_;  // Its memory is that of the entries alone.

  // These need no lock.
  std::atomic<size_t> limit_ = 0;
  std::atomic<size_t> reused_outputs_ = 0;
  RecentlyUsed<bool> compiled_files_;       // By their path and settings.
  RecentlyUsed<ContentHash> reached_code_;  // Its fingerprint, by that of all the code.
  RecentlyUsed<Output> outputs_;            // By the fingerprint of the reached code.
};

// The same for a caller that may have no store.
inline lex::SharedText text_of(const std::string& path, std::string_view bytes, Store* store) {
  return store != nullptr ? store->text_of(path, bytes) : lex::copy_to_text(bytes);
}

}  // namespace sheen::driver
