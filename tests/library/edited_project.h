#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::testing {

using Files = std::map<std::string, std::string>;
using Arguments = std::vector<std::string>;

// A few shaders and the headers that they share, under random edits. The names come from small pools, so that what one
// line means often depends on another.
class EditedProject {
 public:
  explicit EditedProject(uint32_t seed);

  void edit();
  void undo() { now_ = before_; }

  Files files() const;
  std::vector<Arguments> jobs() const;

 private:
  using Lines = std::vector<std::string>;
  struct Shader {
    Lines statements;
    Lines options;
    std::string profile;
  };
  struct State {
    std::map<std::string, Lines> files;
    std::vector<Shader> shaders;
  };

  size_t below(size_t count) { return random_() % count; }
  std::string expand(std::string_view pattern, int depth = 0);
  std::string choose(char kind, int depth);
  void edit_lines(Lines& lines, std::string_view pattern, size_t most);

  std::mt19937 random_;
  size_t pool_size_;
  std::string avoided_;
  State now_;
  State before_;
  uint32_t unique_names_ = 0;
};

}  // namespace sheen::testing
