// Watches folders through libuv. On Windows this is a DLL of its own, which only `--watch` loads: libuv needs several
// of the system's libraries, and loading those would slow every compile.

#include <uv.h>

#include <algorithm>
#include <filesystem>
#include <list>
#include <memory>
#include <utility>

#include "batch/watcher.h"

namespace sheen::tool {
namespace {

constexpr auto kSeparator = static_cast<char>(std::filesystem::path::preferred_separator);

class LibuvWatcher final : public batch::Watcher {
 public:
  ~LibuvWatcher() override {
    if (!is_open_) return;
    uv_close(reinterpret_cast<uv_handle_t*>(&timer_), nullptr);
    clear();
    uv_loop_close(&loop_);
  }

  bool open() {
    is_open_ = uv_loop_init(&loop_) == 0 && uv_timer_init(&loop_, &timer_) == 0;
    return is_open_;
  }

  std::string add(const std::string& folder) override {
    Folder& added = folders_.emplace_back(Folder{this, folder});
    uv_fs_event_init(&loop_, &added.handle);
    added.handle.data = &added;
    std::string native = folder;
    std::ranges::replace(native, '/', kSeparator);
    const int status = uv_fs_event_start(&added.handle, note_event, native.c_str(), 0);
    if (status == UV_ENOSPC) return "the system's limit of watched folders is reached";
    return status == 0 ? "" : uv_strerror(status);
  }

  void clear() override {
    for (Folder& folder : folders_) uv_close(reinterpret_cast<uv_handle_t*>(&folder.handle), nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);  // Until they are closed.
    folders_.clear();
  }

  std::vector<Event> wait(std::chrono::milliseconds at_most) override {
    uv_update_time(&loop_);
    // It repeats, or the loop would go on waiting if the time had passed before it began to.
    const auto milliseconds = static_cast<uint64_t>(at_most.count());
    uv_timer_start(&timer_, wake, milliseconds, 1);
    uv_run(&loop_, UV_RUN_ONCE);
    uv_timer_stop(&timer_);
    return std::exchange(events_, {});
  }

 private:
  struct Folder {
    LibuvWatcher* watcher;
    std::string path;
    uv_fs_event_t handle{};
  };

  static void wake(uv_timer_t* /*timer*/) {}

  static void note_event(uv_fs_event_t* handle, const char* name, int kinds, int status) {
    const Folder& folder = *static_cast<Folder*>(handle->data);
    std::string last_part = name == nullptr || status != 0 ? "" : name;
    last_part.erase(0, last_part.rfind(kSeparator) + 1);
    folder.watcher->events_.push_back({folder.path, std::move(last_part), (kinds & UV_RENAME) != 0});
  }

  uv_loop_t loop_{};
  uv_timer_t timer_{};
  bool is_open_ = false;
  std::list<Folder> folders_;  // libuv keeps their addresses.
  std::vector<Event> events_;
};

}  // namespace
}  // namespace sheen::tool

#ifdef _WIN32
#define SHEEN_WATCHER_EXPORT __declspec(dllexport)
#else
#define SHEEN_WATCHER_EXPORT
#endif

extern "C" SHEEN_WATCHER_EXPORT sheen::batch::Watcher* sheen_make_watcher() {
  auto watcher = std::make_unique<sheen::tool::LibuvWatcher>();
  return watcher->open() ? watcher.release() : nullptr;
}
