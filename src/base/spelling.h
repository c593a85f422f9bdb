#pragma once

#include <cstddef>
#include <string_view>

namespace sheen {

bool equal_ignoring_case(std::string_view a, std::string_view b);

// Finds the name that a misspelt one most likely meant.
class NearestName {
 public:
  explicit NearestName(std::string_view typo) : typo_(typo), distance_((typo.size() + 2) / 3 + 1) {}

  // The candidate must outlive this object. Of equally near ones, the first wins.
  void consider(std::string_view candidate);
  // Empty if none is near.
  std::string_view best() const { return best_; }

 private:
  std::string_view typo_;
  std::string_view best_;
  size_t distance_;  // To beat.
};

}  // namespace sheen
