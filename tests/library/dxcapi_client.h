#pragma once

// The calls that most tests of the DXC-compatible objects make.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "dxcapi/exports.h"
#include "dxcapi/objects.h"
#include "dxcapi/reflected_buffers.h"

namespace sheen::dxcapi {

inline constexpr GUID kShaderReflectionId = guid("5a58797d-a72c-478d-8ba2-efc6b0efe88e");
inline constexpr GUID kLibraryReflectionId = guid("8e349d19-54db-4a56-9dc9-119d87bdb804");
inline constexpr uint32_t kDxilPart = 0x4C495844;
inline constexpr uint32_t kStatPart = 0x54415453;

template <typename Interface>
Ref<Interface> create(const GUID& class_id) {
  void* object = nullptr;
  EXPECT_EQ(DxcCreateInstance(class_id, Interface::kIds[0], &object), S_OK);
  return Ref<Interface>(static_cast<Interface*>(object));
}

inline Ref<Result> compile(const Buffer& source, std::vector<WideText> arguments, IncludeHandler* includes = nullptr) {
  void* result = nullptr;
  EXPECT_EQ(create<Compiler>(kCompilerClass)
                ->compile(&source, arguments.data(), static_cast<uint32_t>(arguments.size()), includes, Result::kIds[0],
                          &result),
            S_OK);
  return Ref<Result>(static_cast<Result*>(result));
}

inline Ref<Result> compile(std::string_view source, std::vector<WideText> arguments,
                           IncludeHandler* includes = nullptr) {
  return compile(Buffer{source.data(), source.size(), kUtf8}, std::move(arguments), includes);
}

inline Ref<TextBlob> output(const Ref<Result>& result, Out kind, const GUID& id = Blob::kIds[0]) {
  void* blob = nullptr;
  result->output(kind, id, &blob, nullptr);
  return Ref<TextBlob>(static_cast<TextBlob*>(blob));
}

inline std::string object_of(const Ref<Result>& result) {
  const Ref<TextBlob> blob = output(result, Out::Object);
  return blob ? std::string(bytes_of(blob.get())) : std::string();
}

inline HRESULT status_of(const Ref<Result>& result) {
  HRESULT status = E_POINTER;
  result->status(&status);
  return status;
}

template <typename Interface>
Ref<Interface> reflect(std::string_view container, const GUID& id) {
  const Buffer buffer{container.data(), container.size(), kUnknownCodePage};
  void* reflection = nullptr;
  create<Utils>(kUtilsClass)->reflect(&buffer, id, &reflection);
  return Ref<Interface>(static_cast<Interface*>(reflection));
}

inline std::string messages_of(const Ref<Result>& result) {
  return static_cast<const char*>(output(result, Out::Errors)->characters());
}

inline Ref<Result> validate(Blob* shader, uint32_t flags = 0) {
  Result* result = nullptr;
  EXPECT_EQ(create<Validator>(kValidatorClass)->validate(shader, flags, &result), S_OK);
  return Ref<Result>(result);
}

}  // namespace sheen::dxcapi
