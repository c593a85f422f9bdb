#include "batch/watch.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "batch/batch_file.h"
#include "batch/names.h"
#include "batch/session.h"
#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::batch {
namespace {

namespace fs = std::filesystem;

// The paths that may lead to something else than before.
struct Touched {
  bool is_empty() const { return !is_all && paths.empty(); }

  std::unordered_set<std::string> paths;
  bool is_all = false;
};

// Watches folders rather than files, since many editors save by renaming and a missing include may appear. Those on the
// way to a file count too: switching branches can replace any of them.
class WatchedPaths {
 public:
  explicit WatchedPaths(Watcher& watcher) : watcher_(watcher) {}

  // Describes the failure, if there is one.
  std::optional<std::string> add(const std::set<std::string>& paths) {
    for (const std::string& path : paths) {
      if (added_.insert(path).second) add_with_links(path);
    }
    // Parents sort first, so a folder that appears meanwhile is not missed.
    for (auto& [name, folder] : folders_) {
      std::error_code error;
      if (folder.is_watched || !fs::is_directory(driver::native_path(folder.path), error)) continue;
      const std::string problem = watcher_.add(folder.path);
      folder.is_watched = problem.empty();
      if (!problem.empty() && folder.holds_input && fs::is_directory(driver::native_path(folder.path), error))
        return fmt::format("cannot watch '{}': {}", folder.path, problem);
    }
    return std::nullopt;
  }

  // Waits this long for a first change, and then for the changes to settle.
  Touched wait(std::chrono::milliseconds at_most) {
    using Clock = std::chrono::steady_clock;
    Touched touched;
    for (auto now = Clock::now(), end = now + at_most; now < end; now = Clock::now()) {
      for (const Watcher::Event& event : watcher_.wait(std::chrono::ceil<std::chrono::milliseconds>(end - now))) {
        if (note(event, touched)) end = Clock::now() + kSettlingTime;
      }
    }
    // The next `add` follows their links afresh.
    for (const std::string& path : touched.paths) added_.erase(path);
    if (touched.is_all) forget_all();
    return touched;
  }

 private:
  struct Folder {
    std::string path;
    bool holds_input = false;
    bool is_watched = false;
  };

  void add_with_links(const std::string& path) {
    constexpr int kMostLinks = 40;
    std::error_code error;
    fs::path place = fs::absolute(driver::native_path(path), error);
    for (int links = 0; !error && links < kMostLinks; ++links) {
      std::string folder = driver::utf8_path(place.root_path());
      for (const fs::path& part : place.parent_path().relative_path()) {
        folders_.try_emplace(folded_name(folder), Folder{folder});
        if (part != ".") folder += driver::utf8_path(part) + '/';
      }
      folders_.try_emplace(folded_name(folder), Folder{folder}).first->second.holds_input = true;
      files_[folded_name(folder + driver::utf8_path(place.filename()))].insert(path);
      place = place.parent_path() / fs::read_symlink(place, error);
    }
  }

  // Returns whether the event bears on any path.
  bool note(const Watcher::Event& event, Touched& touched) const {
    const std::string name = folded_name(event.folder + event.name);
    if (event.name.empty() || (event.is_rename && folders_.contains(name + '/'))) return touched.is_all = true;
    const auto file = files_.find(name);
    if (file == files_.end()) return false;
    touched.paths.insert(file->second.begin(), file->second.end());
    return true;
  }

  void forget_all() {
    watcher_.clear();
    added_.clear();
    folders_.clear();
    files_.clear();
  }

  Watcher& watcher_;
  std::unordered_set<std::string> added_;
  std::map<std::string, Folder> folders_;
  std::unordered_map<std::string, std::set<std::string>> files_;  // The batch's spellings of each absolute path.
};

}  // namespace

std::optional<std::string> watch(const Request& request, Watcher& watcher,
                                 const std::function<void(const Summary&)>& report) {
  constexpr std::chrono::milliseconds kTimeToNoticeStop{100};
  BatchFile format;
  Session session(request, format);
  WatchedPaths watched(watcher);
  report(session.build());
  // A change can be missed before its folder is watched, or if events overflow during a build. So when all is quiet
  // again, every path is checked once.
  for (bool may_have_missed = true; !request.is_stopping();) {
    if (may_have_missed) {
      if (auto failure = watched.add(session.paths())) return failure;
    }
    const Touched touched = watched.wait(may_have_missed ? kSettlingTime : kTimeToNoticeStop);
    if (touched.is_empty() && !may_have_missed) continue;
    const std::optional<Summary> summary = session.rebuild([&](const std::string& path) {
      return touched.is_all || touched.paths.empty() || touched.paths.contains(path);
    });
    if (summary) report(*summary);
    may_have_missed = summary || !touched.is_empty();
  }
  return std::nullopt;
}

}  // namespace sheen::batch
