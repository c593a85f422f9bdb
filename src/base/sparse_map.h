#pragma once

#include <array>
#include <cstdint>

#include "base/arena.h"
#include "base/small_vector.h"

namespace sheen {

// A value for each id, where most ids keep the default. It is made in pages, so its cost follows the ids that are used
// and not the size of their table. References to values stay valid.
template <typename IdType, typename T>
class SparseMap {
 public:
  explicit SparseMap(Arena& arena) : arena_(arena) {}

  T& operator[](IdType id) {
    Page* page = find(id);
    return (page != nullptr ? *page : add_page(id))[id.index % kPageSize];
  }
  const T& operator[](IdType id) const {
    static constexpr T kDefault{};
    const Page* page = find(id);
    return page != nullptr ? (*page)[id.index % kPageSize] : kDefault;
  }

 private:
  static constexpr uint32_t kPageSize = 32;
  using Page = std::array<T, kPageSize>;

  Page* find(IdType id) const { return id.index / kPageSize < pages_.size() ? pages_[id.index / kPageSize] : nullptr; }
  [[gnu::noinline]] Page& add_page(IdType id) {
    if (id.index / kPageSize >= pages_.size()) pages_.resize(id.index / kPageSize + 1);
    return *(pages_[id.index / kPageSize] = arena_.make<Page>());
  }

  Arena& arena_;
  PlainVector<Page*> pages_;
};

}  // namespace sheen
