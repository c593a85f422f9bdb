#pragma once

#include <cstdint>

#include "base/ledger.h"
#include "base/table.h"

namespace sheen {

// A table that tells a ledger whenever a step uses a record of an earlier step, so that no rule has to remember to.
template <typename IdType, typename T>
class WatchedTable {
 public:
  explicit WatchedTable(Arena& arena) : records_(arena) {}

  IdType add(const T& record) { return records_.add(record); }

  T& operator[](IdType id) { return use(id); }
  const T& operator[](IdType id) const { return use(id); }

  uint32_t size() const { return records_.size(); }

  // From now on the ledger hears of the records that exist now. With null, no ledger does.
  void watch_existing(Ledger* ledger) { watch(ledger, size()); }
  // Likewise, for a table whose records do not belong to the step that adds them.
  void watch_all(Ledger* ledger) { watch(ledger, IdType::kNone); }

 private:
  void watch(Ledger* ledger, uint32_t count) {
    ledger_ = ledger;
    watched_ = ledger != nullptr ? count : 0;
  }
  T& use(IdType id) const {
    if (id.index < watched_) [[unlikely]]
      report(id);
    return records_[id];
  }
  [[gnu::noinline]] void report(IdType id) const { ledger_->use(records_[id], cells_.get(*ledger_, id.index)); }

  mutable Table<IdType, T> records_;
  uint32_t watched_ = 0;
  Ledger* ledger_ = nullptr;
  mutable CellsByIndex cells_;
};

}  // namespace sheen
