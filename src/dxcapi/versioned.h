#pragma once

#include <string>

#include "base/shader.h"
#include "dxcapi/abi.h"
#include "sheen/sheen.h"

namespace sheen::dxcapi {

// Applications read the highest shader model, 6.minor, from this.
inline constexpr Version kReportedVersion{1, 9};

// An object that answers for IDxcVersionInfo to IDxcVersionInfo3 too.
template <typename... Interfaces>
class VersionedObject : public Object<Interfaces..., VersionInfo, VersionText> {
 public:
  HRESULT STDMETHODCALLTYPE version(uint32_t* major, uint32_t* minor) override {
    return answer_with(major, kReportedVersion.major) == S_OK ? answer_with(minor, kReportedVersion.minor) : E_POINTER;
  }
  HRESULT STDMETHODCALLTYPE flags(uint32_t* answer) override { return answer_with(answer, 0); }
  // Shader caches are keyed by the commit's hash, so Sheen's version stands for it.
  HRESULT STDMETHODCALLTYPE commit(uint32_t* count, char** hash) override {
    return answer_with(count, 0) == S_OK ? version_text(hash) : E_POINTER;
  }
  HRESULT STDMETHODCALLTYPE version_text(char** text) override {
    return text == nullptr ? E_POINTER
                           : guarded([&] { *text = task_copy<char>(std::string("sheen-") + sheen_version()); });
  }
};

}  // namespace sheen::dxcapi
