#pragma once

// A store keeps tens of megabytes, and each fresh page of them costs a fault. Huge pages take far fewer.

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace sheen {

inline constexpr size_t kHugePageBytes = 2 << 20;

// For a large block that will be filled in order. Its start keeps small pages, so a block of which little is used takes
// little. This is only a hint, which the system may ignore.
void prefer_huge_pages(std::span<std::byte> block);

// Cuts pieces from such blocks, and frees them all when it goes.
class LastingMemory {
 public:
  // Aligned for any type.
  std::byte* take(size_t bytes);

 private:
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> unused_;
};

}  // namespace sheen
