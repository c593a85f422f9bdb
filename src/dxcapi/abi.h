#pragma once

// The binary layout of DXC's interfaces: their ids and the order of their methods. Applications keep using DXC's
// own header, so only the layout matters here, and the names are Sheen's.

#include "dxcapi/com.h"

#define SHEEN_METHOD(type) virtual type STDMETHODCALLTYPE

namespace sheen::dxcapi {

inline constexpr GUID kCompilerClass = guid("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0");
inline constexpr GUID kUtilsClass = guid("6245d6af-66e0-48fd-80b4-4d271796748c");
inline constexpr GUID kArgumentsClass = guid("3e56ae82-224d-470f-a1a1-fe3016ee9f9d");
inline constexpr GUID kContainerReflectionClass = guid("b9f54489-55b8-400c-ba3a-1675e4728b91");
inline constexpr GUID kValidatorClass = guid("8ca3e215-f728-4cf3-8cdd-88af917587a1");
inline constexpr GUID kContainerBuilderClass = guid("94134294-411f-4574-b4d0-8741e25240d2");
inline constexpr GUID kAssemblerClass = guid("d728db68-f903-4f80-94cd-dccf76ec7151");
inline constexpr GUID kLinkerClass = guid("ef6a8087-b0ea-4d56-9e45-d07e1a8b7806");
inline constexpr GUID kDebugReaderClass = guid("54621dfb-f2ce-457e-ae8c-ec355faeec7c");

inline constexpr uint32_t kUnknownCodePage = 0;
inline constexpr uint32_t kUtf8 = 65001;
inline constexpr uint32_t kUtf16 = 1200;
inline constexpr uint32_t kWide = sizeof(wchar_t) == 2 ? kUtf16 : 12000;

using WideText = const wchar_t*;

struct Buffer {
  const void* data;
  size_t size;
  uint32_t code_page;
};

struct Define {
  WideText name;
  WideText value;  // May be null.
};

// DXC_OUT_KIND
enum class Out : uint32_t {  // NOLINT(performance-enum-size)
  None = 0,
  Object = 1,
  Errors = 2,
  Debug = 3,
  ShaderHash = 4,
  Disassembly = 5,
  Hlsl = 6,
  Text = 7,
  Reflection = 8,
  RootSignature = 9,
  TimeReport = 12,
};

// The start of IMalloc.
struct Allocator : IUnknown {
  SHEEN_METHOD(void*) allocate(size_t size) = 0;
  SHEEN_METHOD(void*) reallocate(void* memory, size_t size) = 0;
  SHEEN_METHOD(void) deallocate(void* memory) = 0;
};

// IDxcBlob
struct Blob : IUnknown {
  static constexpr GUID kIds[] = {guid("8ba5fb08-5195-40e2-ac58-0d989c3a0102")};
  SHEEN_METHOD(void*) data() = 0;
  SHEEN_METHOD(size_t) size() = 0;
};

// IDxcBlobEncoding
struct EncodedBlob : Blob {
  static constexpr GUID kIds[] = {guid("7241d424-2646-4191-97c0-98e96e42fc68"), Blob::kIds[0]};
  SHEEN_METHOD(HRESULT) encoding(Boolean* is_known, uint32_t* code_page) = 0;
};

// IDxcBlobUtf8 and IDxcBlobWide, which differ only in their characters.
struct TextBlob : EncodedBlob {
  static constexpr GUID kUtf8Id = guid("3da636c9-ba71-4024-a301-30cbf125305b");
  static constexpr GUID kWideId = guid("a3f84eab-0faa-497e-a39c-ee6ed60b2d84");
  SHEEN_METHOD(const void*) characters() = 0;
  SHEEN_METHOD(size_t) length() = 0;
};

// STATSTG
struct StreamStatus {
  wchar_t* name;
  uint32_t type;
  uint64_t size;
  uint32_t times[6];
  uint32_t mode;
  uint32_t supported_locks;
  GUID class_id;
  uint32_t state;
  uint32_t reserved;
};

// IStream, whose first two methods are ISequentialStream. Outside Windows too, DXC's ULONG is `unsigned long`.
struct Stream : IUnknown {
  static constexpr GUID kIds[] = {guid("0000000c-0000-0000-c000-000000000046"),
                                  guid("0c733a30-2a1c-11ce-ade5-00aa0044773d")};
  using Count = unsigned long;
  SHEEN_METHOD(HRESULT) read(void* data, Count size, Count* count) = 0;
  SHEEN_METHOD(HRESULT) write(const void* data, Count size, Count* count) = 0;
  SHEEN_METHOD(HRESULT) seek(int64_t distance, uint32_t origin, uint64_t* position) = 0;
  SHEEN_METHOD(HRESULT) resize(uint64_t size) = 0;
  SHEEN_METHOD(HRESULT) copy_to(Stream* target, uint64_t size, uint64_t* count, uint64_t* written) = 0;
  SHEEN_METHOD(HRESULT) commit(uint32_t flags) = 0;
  SHEEN_METHOD(HRESULT) revert() = 0;
  SHEEN_METHOD(HRESULT) lock(uint64_t offset, uint64_t size, uint32_t type) = 0;
  SHEEN_METHOD(HRESULT) unlock(uint64_t offset, uint64_t size, uint32_t type) = 0;
  SHEEN_METHOD(HRESULT) describe(StreamStatus* status, uint32_t flags) = 0;
  SHEEN_METHOD(HRESULT) clone(Stream** copy) = 0;
};

// IDxcIncludeHandler
struct IncludeHandler : IUnknown {
  static constexpr GUID kIds[] = {guid("7f61fc7d-950d-467f-b3e3-3c02fb49187c")};
  SHEEN_METHOD(HRESULT) load_source(WideText path, Blob** source) = 0;
};

// IDxcCompilerArgs
struct Arguments : IUnknown {
  static constexpr GUID kIds[] = {guid("73effe2a-70dc-45f8-9690-eff64c02429d")};
  SHEEN_METHOD(WideText*) items() = 0;
  SHEEN_METHOD(uint32_t) count() = 0;
  SHEEN_METHOD(HRESULT) add(WideText* arguments, uint32_t count) = 0;
  SHEEN_METHOD(HRESULT) add_utf8(const char** arguments, uint32_t count) = 0;
  SHEEN_METHOD(HRESULT) add_defines(const Define* defines, uint32_t count) = 0;
};

// IDxcResult, whose first three methods are IDxcOperationResult.
struct Result : IUnknown {
  static constexpr GUID kIds[] = {guid("58346cda-dde7-4497-9461-6f87af5e0659"),
                                  guid("cedb484a-d4e9-445a-b991-ca21ca157dc2")};
  SHEEN_METHOD(HRESULT) status(HRESULT* answer) = 0;
  SHEEN_METHOD(HRESULT) product(Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) errors(EncodedBlob** blob) = 0;
  SHEEN_METHOD(Boolean) has_output(Out kind) = 0;
  SHEEN_METHOD(HRESULT) output(Out kind, REFIID id, void** blob, TextBlob** name) = 0;
  SHEEN_METHOD(uint32_t) output_count() = 0;
  SHEEN_METHOD(Out) output_kind(uint32_t index) = 0;
  SHEEN_METHOD(Out) primary_kind() = 0;
};

// IDxcCompiler2, whose first three methods are IDxcCompiler.
struct OlderCompiler : IUnknown {
  static constexpr GUID kIds[] = {guid("a005a9d9-b8bb-4594-b5c9-0e633bec4d37"),
                                  guid("8c210bf3-011f-4422-8d70-6f9acb8db617")};
  SHEEN_METHOD(HRESULT)
  compile_blob(Blob* source, WideText name, WideText entry, WideText profile, WideText* arguments, uint32_t count,
               const Define* defines, uint32_t define_count, IncludeHandler* includes, Result** result) = 0;
  SHEEN_METHOD(HRESULT)
  preprocess_blob(Blob* source, WideText name, WideText* arguments, uint32_t count, const Define* defines,
                  uint32_t define_count, IncludeHandler* includes, Result** result) = 0;
  SHEEN_METHOD(HRESULT) disassemble_blob(Blob* object, EncodedBlob** text) = 0;
  SHEEN_METHOD(HRESULT)
  compile_with_debug(Blob* source, WideText name, WideText entry, WideText profile, WideText* arguments, uint32_t count,
                     const Define* defines, uint32_t define_count, IncludeHandler* includes, Result** result,
                     wchar_t** debug_name, Blob** debug) = 0;
};

// IDxcCompiler3
struct Compiler : IUnknown {
  static constexpr GUID kIds[] = {guid("228b4687-5a6a-4730-900c-9702b2203f54")};
  SHEEN_METHOD(HRESULT)
  compile(const Buffer* source, WideText* arguments, uint32_t count, IncludeHandler* includes, REFIID id,
          void** result) = 0;
  SHEEN_METHOD(HRESULT) disassemble(const Buffer* object, REFIID id, void** result) = 0;
};

// IDxcVersionInfo2, whose first two methods are IDxcVersionInfo.
struct VersionInfo : IUnknown {
  static constexpr GUID kIds[] = {guid("fb6904c4-42f0-4b62-9c46-983af7da7c83"),
                                  guid("b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e")};
  SHEEN_METHOD(HRESULT) version(uint32_t* major, uint32_t* minor) = 0;
  SHEEN_METHOD(HRESULT) flags(uint32_t* answer) = 0;
  SHEEN_METHOD(HRESULT) commit(uint32_t* count, char** hash) = 0;
};

// IDxcVersionInfo3
struct VersionText : IUnknown {
  static constexpr GUID kIds[] = {guid("5e13e843-9d25-473c-9ad2-03b2d0b44b1e")};
  SHEEN_METHOD(HRESULT) version_text(char** text) = 0;
};

// IDxcLibrary. A method that `Utils` has too bears the same name there.
struct Library : IUnknown {
  static constexpr GUID kIds[] = {guid("e5204dc7-d18c-4c3c-bdfb-851673980fe7")};
  SHEEN_METHOD(HRESULT) set_allocator(Allocator* allocator) = 0;
  SHEEN_METHOD(HRESULT) slice(Blob* whole, uint32_t offset, uint32_t size, Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) load_file(WideText path, uint32_t* code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) borrow(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) copy(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT)
  adopt(const void* data, Allocator* allocator, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) disk_include_handler(IncludeHandler** handler) = 0;
  SHEEN_METHOD(HRESULT) stream(Blob* blob, Stream** answer) = 0;
  SHEEN_METHOD(HRESULT) as_utf8(Blob* blob, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) as_wide(Blob* blob, TextBlob** text) = 0;
};

// IDxcUtils
struct Utils : IUnknown {
  static constexpr GUID kIds[] = {guid("4605c4cb-2019-492a-ada4-65f20bb7d67f")};
  SHEEN_METHOD(HRESULT) slice(Blob* whole, uint32_t offset, uint32_t size, Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) borrow(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT)
  adopt(const void* data, Allocator* allocator, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) copy(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) load_file(WideText path, uint32_t* code_page, EncodedBlob** blob) = 0;
  SHEEN_METHOD(HRESULT) stream(Blob* blob, Stream** answer) = 0;
  SHEEN_METHOD(HRESULT) disk_include_handler(IncludeHandler** handler) = 0;
  SHEEN_METHOD(HRESULT) as_utf8(Blob* blob, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) as_wide(Blob* blob, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) container_part(const Buffer* container, uint32_t name, void** data, uint32_t* size) = 0;
  SHEEN_METHOD(HRESULT) reflect(const Buffer* container, REFIID id, void** reflection) = 0;
  SHEEN_METHOD(HRESULT)
  build_arguments(WideText name, WideText entry, WideText profile, WideText* arguments, uint32_t count,
                  const Define* defines, uint32_t define_count, Arguments** built) = 0;
  SHEEN_METHOD(HRESULT) debug_file_contents(Blob* file, Blob** hash, Blob** container) = 0;
};

// IDxcContainerReflection
struct ContainerReflection : IUnknown {
  static constexpr GUID kIds[] = {guid("d2c21b26-8350-4bdc-976a-331ce6f4c54c")};
  SHEEN_METHOD(HRESULT) load(Blob* container) = 0;
  SHEEN_METHOD(HRESULT) part_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) part_name(uint32_t index, uint32_t* name) = 0;
  SHEEN_METHOD(HRESULT) part_contents(uint32_t index, Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) find_part(uint32_t name, uint32_t* index) = 0;
  SHEEN_METHOD(HRESULT) reflect_part(uint32_t index, REFIID id, void** reflection) = 0;
};

// IDxcContainerBuilder
struct ContainerBuilder : IUnknown {
  static constexpr GUID kIds[] = {guid("334b1f50-2292-4b35-99a1-25588d8c17fe")};
  SHEEN_METHOD(HRESULT) load(Blob* container) = 0;
  SHEEN_METHOD(HRESULT) add_part(uint32_t name, Blob* contents) = 0;
  SHEEN_METHOD(HRESULT) remove_part(uint32_t name) = 0;
  SHEEN_METHOD(HRESULT) serialize(Result** result) = 0;
};

// IDxcValidator2, whose first method is IDxcValidator.
struct Validator : IUnknown {
  static constexpr GUID kIds[] = {guid("458e1fd1-b1b2-4750-a6e1-9c10f03bed92"),
                                  guid("a6e82bd2-1fd7-4826-9811-2857e797f49a")};
  static constexpr uint32_t kInPlace = 1, kRootSignatureOnly = 2, kModuleOnly = 4;
  SHEEN_METHOD(HRESULT) validate(Blob* shader, uint32_t flags, Result** result) = 0;
  SHEEN_METHOD(HRESULT) validate_with_debug(Blob* shader, uint32_t flags, const Buffer* debug, Result** result) = 0;
};

// IDxcLinker
struct Linker : IUnknown {
  static constexpr GUID kIds[] = {guid("f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6")};
  SHEEN_METHOD(HRESULT) add_library(WideText name, Blob* library) = 0;
  SHEEN_METHOD(HRESULT)
  link(WideText entry, WideText profile, const WideText* libraries, uint32_t library_count, const WideText* arguments,
       uint32_t count, Result** result) = 0;
};

// IDxcAssembler
struct Assembler : IUnknown {
  static constexpr GUID kIds[] = {guid("091f7a26-1c1f-4948-904b-e6e3a8a771d5")};
  SHEEN_METHOD(HRESULT) assemble(Blob* module, Result** result) = 0;
};

// IDxcPdbUtils. Its texts are BSTRs. A method that `DebugReader` has too bears the same name there.
struct OlderDebugReader : IUnknown {
  static constexpr GUID kIds[] = {guid("e6c9647e-9d6a-4c3b-b94c-524b5a6c343d")};
  SHEEN_METHOD(HRESULT) load(Blob* file) = 0;
  SHEEN_METHOD(HRESULT) source_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) source(uint32_t index, EncodedBlob** text) = 0;
  SHEEN_METHOD(HRESULT) source_name(uint32_t index, wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) flag_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) flag(uint32_t index, wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) argument_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) argument(uint32_t index, wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) pair_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) pair(uint32_t index, wchar_t** name, wchar_t** value) = 0;
  SHEEN_METHOD(HRESULT) define_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) define(uint32_t index, wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) profile(wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) entry(wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) main_file(wchar_t** text) = 0;
  SHEEN_METHOD(HRESULT) hash(Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) debug_name(wchar_t** text) = 0;
  SHEEN_METHOD(Boolean) is_full() = 0;
  SHEEN_METHOD(HRESULT) full_file(Blob** file) = 0;
  SHEEN_METHOD(HRESULT) compiler_version(VersionInfo** version) = 0;
  SHEEN_METHOD(HRESULT) set_compiler(Compiler* compiler) = 0;
  SHEEN_METHOD(HRESULT) compile_full_file(Result** result) = 0;
  SHEEN_METHOD(HRESULT) override_arguments(Define* pairs, uint32_t count) = 0;
  SHEEN_METHOD(HRESULT) override_root_signature(WideText text) = 0;
};

// IDxcPdbUtils2
struct DebugReader : IUnknown {
  static constexpr GUID kIds[] = {guid("4315d938-f369-4f93-95a2-252017cc3807")};
  SHEEN_METHOD(HRESULT) load(Blob* file) = 0;
  SHEEN_METHOD(HRESULT) source_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) source(uint32_t index, EncodedBlob** text) = 0;
  SHEEN_METHOD(HRESULT) source_name(uint32_t index, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) library_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) library(uint32_t index, DebugReader** reader, TextBlob** name) = 0;
  SHEEN_METHOD(HRESULT) flag_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) flag(uint32_t index, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) argument_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) argument(uint32_t index, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) pair_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) pair(uint32_t index, TextBlob** name, TextBlob** value) = 0;
  SHEEN_METHOD(HRESULT) define_count(uint32_t* count) = 0;
  SHEEN_METHOD(HRESULT) define(uint32_t index, TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) profile(TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) entry(TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) main_file(TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) hash(Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) debug_name(TextBlob** text) = 0;
  SHEEN_METHOD(HRESULT) compiler_version(VersionInfo** version) = 0;
  SHEEN_METHOD(HRESULT) toolchain_id(uint32_t* id) = 0;
  SHEEN_METHOD(HRESULT) toolchain_data(Blob** blob) = 0;
  SHEEN_METHOD(HRESULT) whole_program(Blob** blob) = 0;
  SHEEN_METHOD(Boolean) is_full() = 0;
  SHEEN_METHOD(Boolean) is_only_reference() = 0;
};

}  // namespace sheen::dxcapi

#undef SHEEN_METHOD
