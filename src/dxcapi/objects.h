#pragma once

// How the library's objects are made, and what they share.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/result.h"
#include "dxcapi/abi.h"
#include "dxil/validate/validate.h"

namespace sheen::dxcapi {

// blobs.cpp
Ref<TextBlob> make_blob(std::string bytes, uint32_t code_page = kUnknownCodePage);
// Keeps `owner` alive, if there is one.
Ref<TextBlob> make_view(std::string_view bytes, uint32_t code_page, IUnknown* owner);
// With a terminator, in kUtf8 or kWide.
Ref<TextBlob> make_text(std::string_view utf8, uint32_t code_page);
std::string_view bytes_of(Blob* blob);
std::string_view bytes_of(const Buffer* buffer);
Buffer buffer_of(Blob* blob);
// By its code page, or by UTF-16's mark.
bool has_wide_units(const Buffer& text);
// Any other text stays as it is.
std::string utf8_of(const Buffer& text);
// Null gives an empty string.
std::string utf8_of(WideText text);
// Bytes that are not UTF-8 are taken as Latin-1.
std::wstring wide_of(std::string_view utf8);

// result.cpp
struct Output {
  Out kind;
  Ref<TextBlob> blob;
  std::string name;
};
Ref<Result> make_result(HRESULT status, Out primary, std::vector<Output> outputs);

// arguments.cpp
std::vector<std::string> utf8_arguments(const WideText* arguments, uint32_t count);
// The command line that the older interfaces' separate parameters stand for.
std::vector<std::string> join_arguments(WideText name, WideText entry, WideText profile, const WideText* arguments,
                                        uint32_t count, const Define* defines, uint32_t define_count);
Ref<Arguments> make_arguments(std::span<const std::string> arguments);

// containers.cpp
std::string_view part_of(std::string_view container, uint32_t name);
Ref<ContainerReflection> make_container_reflection();
Ref<ContainerBuilder> make_container_builder();

// reflection.cpp: an ID3D12ShaderReflection or an ID3D12LibraryReflection.
Ref<IUnknown> make_reflection(std::string_view container);

// validator.cpp
Ref<Validator> make_validator();
// `object` is the product if the verdict is good; it may be null.
Ref<Result> result_of(const dxil::Verdict& verdict, Ref<TextBlob> object);

// stream.cpp: reads the blob, and keeps it alive.
Ref<Stream> make_stream(Blob* blob);

// compiler.cpp: include handlers expect a relative path to begin with `./`, as those that DXC passes do.
std::string anchored_path(const std::string& path);
// What a compile or a link gives to the application.
Ref<Result> result_of(const driver::Invocation& invocation, const driver::Result& result);

Ref<Assembler> make_assembler();
Ref<Compiler> make_compiler();
Ref<DebugReader> make_debug_reader();
Ref<Linker> make_linker();
Ref<Utils> make_utils();

}  // namespace sheen::dxcapi
