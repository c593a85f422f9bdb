#include "system.h"

#include <stdexcept>

#include "driver/native_path.h"

#ifdef _WIN32
#include <windows.h>
#else
extern "C" sheen::batch::Watcher* sheen_make_watcher();
#endif

namespace sheen::tool {

std::string own_path() {
#ifdef _WIN32
  std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return driver::utf8_path(path);
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::unique_ptr<batch::Watcher> make_watcher() {
#ifdef _WIN32
  HMODULE library =
      LoadLibraryW(driver::native_path(own_path()).replace_filename("sheen-watch.dll").make_preferred().c_str());
  FARPROC address = library == nullptr ? nullptr : GetProcAddress(library, "sheen_make_watcher");
  if (address == nullptr) throw std::runtime_error("--watch needs sheen-watch.dll beside the command");
  const auto sheen_make_watcher = reinterpret_cast<batch::Watcher* (*)()>(reinterpret_cast<void*>(address));
#endif
  std::unique_ptr<batch::Watcher> watcher(sheen_make_watcher());
  if (!watcher) throw std::runtime_error("the system cannot watch files now; too many may be open");
  return watcher;
}

}  // namespace sheen::tool
