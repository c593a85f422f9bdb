#include <mutex>
#include <unordered_map>

#include "driver/binary.h"
#include "driver/link.h"
#include "driver/readers.h"
#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

class LinkerObject final : public Object<Linker> {
 public:
  // A library that cannot be linked is taken too, since only a link's result can say why.
  HRESULT STDMETHODCALLTYPE add_library(WideText name, Blob* library) override {
    return guarded([&] {
      require(name != nullptr && library != nullptr);
      const std::string_view bytes = bytes_of(library);
      require(!driver::part_named(bytes, "DXIL").empty(), kInvalidContainer);
      const std::lock_guard lock(mutex_);
      require(libraries_.try_emplace(utf8_of(name), bytes).second);
    });
  }

  HRESULT STDMETHODCALLTYPE link(WideText entry, WideText profile, const WideText* libraries, uint32_t library_count,
                                 const WideText* arguments, uint32_t count, Result** result) override {
    if (result == nullptr) return E_INVALIDARG;
    return produce(result, [&] {
      require(profile != nullptr && library_count != 0);
      std::vector<std::string> joined = join_arguments(nullptr, entry, profile, arguments, count, nullptr, 0);
      joined.emplace_back("-link");
      driver::Invocation invocation = driver::parse_arguments(joined);
      invocation.libraries = utf8_arguments(libraries, library_count);
      driver::CallbackReader reader([&](const std::string& name) { return find_library(name); });
      return result_of(invocation, driver::run_link(invocation, reader));
    });
  }

 private:
  std::optional<std::string> find_library(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = libraries_.find(name);
    return found == libraries_.end() ? std::nullopt : std::optional(found->second);
  }

  std::mutex mutex_;
  std::unordered_map<std::string, std::string> libraries_;
};

}  // namespace

Ref<Linker> make_linker() { return Ref<Linker>(new LinkerObject); }

}  // namespace sheen::dxcapi
