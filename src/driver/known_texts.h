#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "base/content_hash.h"
#include "lex/source_text.h"

namespace sheen::driver {

// The text that each path last held. An application hands over the same headers in every compile, and a hash of their
// bytes costs less than converting them again. The preprocessor then knows the text too, and need not read it.
class KnownTexts {
 public:
  // Null unless the path last held bytes with this hash.
  lex::SharedText find(const std::string& path, ContentHash hash) const;
  void add(const std::string& path, ContentHash hash, lex::SharedText text);
  // Forgets every text if they take more than this.
  void limit_to(size_t most_bytes);
  size_t memory() const { return memory_; }

 private:
  struct Known {
    ContentHash hash;
    lex::SharedText text;
  };

  std::unordered_map<std::string, Known> by_path_;
  size_t memory_ = 0;
};

}  // namespace sheen::driver
