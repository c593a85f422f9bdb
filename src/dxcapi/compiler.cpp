#include <atomic>
#include <memory>

#include "driver/binary.h"
#include "driver/readers.h"
#include "driver/result.h"
#include "driver/store.h"
#include "dxcapi/objects.h"
#include "dxcapi/versioned.h"

namespace sheen::dxcapi {
namespace {

using driver::Action;
using driver::DebugFileUse;
using driver::OutputKind;

// Null if there is no such file.
Ref<Blob> load_file(IncludeHandler* handler, const std::string& path) {
  Blob* loaded = nullptr;
  if (handler == nullptr || handler->load_source(wide_of(anchored_path(path)).c_str(), &loaded) < 0) return nullptr;
  return Ref<Blob>(loaded);
}

driver::CallbackReader reader_of(IncludeHandler* handler, driver::Store* store) {
  const auto read_text = [=](const std::string& path) -> lex::SharedText {
    const Ref<Blob> file = load_file(handler, path);
    if (!file) return nullptr;
    const Buffer text = buffer_of(file.get());
    if (has_wide_units(text)) return driver::text_of(path, utf8_of(text), store);
    return driver::text_of(path, bytes_of(&text), store);
  };
  const auto read_binary = [=](const std::string& path) {
    const Ref<Blob> file = load_file(handler, path);
    return file ? std::optional<std::string>(bytes_of(file.get())) : std::nullopt;
  };
  return {read_text, read_binary};
}

std::vector<Output> outputs_of(const driver::Invocation& invocation, const driver::Result& result, Out primary) {
  constexpr std::pair<Out, OutputKind> kBinaries[] = {{Out::Object, OutputKind::Object},
                                                      {Out::Debug, OutputKind::Debug},
                                                      {Out::ShaderHash, OutputKind::ShaderHash},
                                                      {Out::Reflection, OutputKind::Reflection},
                                                      {Out::RootSignature, OutputKind::RootSignature}};
  const uint32_t code_page = invocation.text_encoding == "wide" ? kWide : kUtf8;
  std::vector<Output> outputs;
  for (const auto& [out, kind] : kBinaries) {
    std::string bytes = make_output(kind, invocation, result);
    if (bytes.empty()) continue;
    outputs.push_back({out, make_blob(std::move(bytes)),
                       out == Out::Debug ? driver::debug_name(result.object) : invocation.path_of(kind)});
  }
  // Engines that were written for DXC ask the object for its size without a check for null.
  if (!result.succeeded && invocation.action == Action::Compile && invocation.error.empty())
    outputs.push_back({Out::Object, make_blob({}), {}});
  if (result.succeeded && primary != Out::Object) {
    outputs.push_back({primary, make_text(result.text, code_page), invocation.path_of(OutputKind::Text)});
  }
  outputs.push_back({Out::Errors, make_text(result.messages, code_page), invocation.messages_path});
  if (invocation.report_time) outputs.push_back({Out::TimeReport, make_text(result.report, code_page), {}});
  return outputs;
}

// Engines often make a compiler object for each shader, so all share one store. Many tools compile only once, and
// keeping work takes time, so the first compile goes without.
std::shared_ptr<driver::Store> store_for_next_compile() {
  static const auto shared_store = std::make_shared<driver::Store>();
  static std::atomic<bool> has_compiled = false;
  return has_compiled.exchange(true) ? shared_store : nullptr;
}

Ref<Result> run(const Buffer* source, const std::vector<std::string>& arguments, IncludeHandler* includes,
                DebugFileUse debug_file = DebugFileUse::HandedOver) {
  require(source != nullptr);
  driver::Invocation invocation = driver::parse_arguments(arguments, debug_file);
  driver::restrict_to_library(invocation);
  // As in DXC's library, -MD and -MF make the rule the product; the dxc program writes that to the file.
  if (invocation.action == Action::Compile && !invocation.path_of(OutputKind::Dependencies).empty()) {
    invocation.action = Action::ListDependencies;
  }
  if (invocation.input.empty()) invocation.input = "hlsl.hlsl";
  // The process may end meanwhile, on another thread, so this compile shares in owning the store.
  const std::shared_ptr<driver::Store> store = store_for_next_compile();
  driver::CallbackReader reader = reader_of(includes, store.get());
  reader.add(invocation.input, utf8_of(*source));
  return result_of(invocation,
                   store ? driver::compile(invocation, reader, *store) : driver::compile(invocation, reader));
}

Ref<TextBlob> disassembly_of(std::string_view object) {
  const std::string text = driver::disassemble(object);
  require(!text.empty(), kInvalidContainer);
  return make_text(text, kUtf8);
}

class CompilerObject final : public VersionedObject<Compiler, OlderCompiler> {
 public:
  HRESULT STDMETHODCALLTYPE compile(const Buffer* source, WideText* arguments, uint32_t count, IncludeHandler* includes,
                                    REFIID id, void** result) override {
    return produce(id, result, [&] { return run(source, utf8_arguments(arguments, count), includes); });
  }

  HRESULT STDMETHODCALLTYPE disassemble(const Buffer* object, REFIID id, void** result) override {
    return produce(id, result, [&] {
      std::vector<Output> outputs;
      outputs.push_back({Out::Disassembly, disassembly_of(bytes_of(object)), {}});
      return make_result(S_OK, Out::Disassembly, std::move(outputs));
    });
  }

  HRESULT STDMETHODCALLTYPE compile_blob(Blob* source, WideText name, WideText entry, WideText profile,
                                         WideText* arguments, uint32_t count, const Define* defines,
                                         uint32_t define_count, IncludeHandler* includes, Result** result) override {
    return compile_with_debug(source, name, entry, profile, arguments, count, defines, define_count, includes, result,
                              nullptr, nullptr);
  }

  HRESULT STDMETHODCALLTYPE preprocess_blob(Blob* source, WideText name, WideText* arguments, uint32_t count,
                                            const Define* defines, uint32_t define_count, IncludeHandler* includes,
                                            Result** result) override {
    return produce(result, [&] {
      const Buffer text = buffer_of(source);
      std::vector<std::string> joined = join_arguments(name, nullptr, nullptr, arguments, count, defines, define_count);
      joined.emplace_back("-P");
      return run(&text, joined, includes);
    });
  }

  HRESULT STDMETHODCALLTYPE disassemble_blob(Blob* object, EncodedBlob** text) override {
    return produce(text, [&] { return disassembly_of(bytes_of(object)); });
  }

  HRESULT STDMETHODCALLTYPE compile_with_debug(Blob* source, WideText name, WideText entry, WideText profile,
                                               WideText* arguments, uint32_t count, const Define* defines,
                                               uint32_t define_count, IncludeHandler* includes, Result** result,
                                               wchar_t** debug_name, Blob** debug) override {
    if (debug_name != nullptr) *debug_name = nullptr;
    if (debug != nullptr) *debug = nullptr;
    const HRESULT status = produce(result, [&] {
      const Buffer text = buffer_of(source);
      return run(&text, join_arguments(name, entry, profile, arguments, count, defines, define_count), includes,
                 debug != nullptr ? DebugFileUse::HandedOver : DebugFileUse::OnlyIfNamed);
    });
    void* found = nullptr;
    TextBlob* found_name = nullptr;
    if (status != S_OK || (*result)->output(Out::Debug, Blob::kIds[0], &found, &found_name) != S_OK) return status;
    Ref<Blob> blob(static_cast<Blob*>(found));
    const Ref<TextBlob> blob_name(found_name);
    if (debug != nullptr) *debug = blob.release();
    if (debug_name == nullptr || !blob_name) return S_OK;
    return guarded([&] { *debug_name = task_copy<wchar_t>(static_cast<WideText>(blob_name->characters())); });
  }
};

}  // namespace

std::string anchored_path(const std::string& path) {
  const bool is_anchored = path.starts_with("./") || path.starts_with(".\\") || path.starts_with('/') ||
                           path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
  return is_anchored ? path : "./" + path;
}

Ref<Result> result_of(const driver::Invocation& invocation, const driver::Result& result) {
  Out primary = Out::Object;
  if (invocation.action == Action::Preprocess) primary = Out::Hlsl;
  if (invocation.action == Action::ListDependencies || invocation.action == Action::EmitIr) primary = Out::Text;
  const HRESULT failure = invocation.error.empty() ? E_FAIL : E_INVALIDARG;
  return make_result(result.succeeded ? S_OK : failure, primary, outputs_of(invocation, result, primary));
}

Ref<Compiler> make_compiler() { return Ref<Compiler>(new CompilerObject); }

}  // namespace sheen::dxcapi
