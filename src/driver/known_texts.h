#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "lex/source_text.h"

namespace sheen::driver {

// The text that each path last held. An application hands over the same headers in every compile, and a hash of their
// bytes costs less than converting them again. The preprocessor then knows the text too, and need not read it.
class KnownTexts {
 public:
  // XXH3 with 128 bits.
  struct Hash {
    explicit Hash(std::string_view bytes);
    bool operator==(const Hash&) const = default;

    uint64_t low;
    uint64_t high;
  };

  // Null unless the path last held bytes with this hash.
  lex::SharedText find(const std::string& path, Hash hash) const;
  void add(const std::string& path, Hash hash, lex::SharedText text);
  // Forgets every text if they take more than this.
  void limit_to(size_t most_bytes);
  size_t memory() const { return memory_; }

 private:
  struct Known {
    Hash hash;
    lex::SharedText text;
  };

  std::unordered_map<std::string, Known> by_path_;
  size_t memory_ = 0;
};

}  // namespace sheen::driver
