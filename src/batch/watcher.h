#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace sheen::batch {

// Tells of changes to what some folders hold directly. The command has the one that asks the system, so that the
// libraries need nothing for it.
class Watcher {
 public:
  struct Event {
    std::string folder;  // As it was given to `add`.
    std::string name;    // Empty if anything may have changed.
    bool is_rename;      // The name came, went, or now leads to something else.
  };

  virtual ~Watcher() = default;

  // The folder is absolute, and ends in a slash. Returns why it cannot be watched, or nothing.
  virtual std::string add(const std::string& folder) = 0;
  virtual void clear() = 0;
  // Returns as soon as there are any.
  virtual std::vector<Event> wait(std::chrono::milliseconds at_most) = 0;
};

}  // namespace sheen::batch
