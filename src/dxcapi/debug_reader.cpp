// IDxcPdbUtils and IDxcPdbUtils2, which differ mostly in how they hand out text.

#include "driver/binary.h"
#include "driver/recompile.h"
#include "dxcapi/objects.h"
#include "dxil/pdb/record.h"

namespace sheen::dxcapi {
namespace {

using Texts = std::vector<std::string>;

// A record, sorted into the lists that the interfaces give.
struct LoadedRecord {
  dxil::DebugRecord record;
  Texts source_names;
  Texts arguments;
  Texts flags;  // The arguments but for -T, -E and -D.
  Texts defines;
};

LoadedRecord sort_record(dxil::DebugRecord read) {
  LoadedRecord loaded{std::move(read)};
  dxil::DebugRecord& record = loaded.record;
  std::vector<dxil::RecordedArgument>& pairs = record.sources.arguments;
  if (pairs.empty()) pairs = driver::pair_arguments(record.command_line);
  std::vector<dxil::RecordedArgument> flags;
  for (const dxil::RecordedArgument& pair : pairs) {
    if (pair.name == "T") {
      record.profile = pair.value;
    } else if (pair.name == "E") {
      record.entry = pair.value;
    } else if (pair.name == "D") {
      loaded.defines.push_back(pair.value);
    } else {
      flags.push_back(pair);
    }
  }
  if (record.entry.empty() && !pairs.empty() && !record.profile.starts_with("lib")) record.entry = "main";
  loaded.arguments = driver::spell_arguments(pairs);
  loaded.flags = driver::spell_arguments(flags);
  // These are the paths for which a compile asks its include handler.
  for (const dxil::RecordedFile& file : record.sources.files) loaded.source_names.push_back(anchored_path(file.name));
  return loaded;
}

// Both give null for an empty text.
HRESULT give_text(std::string_view text, TextBlob** answer) {
  return produce(answer, [&] { return text.empty() ? nullptr : make_text(text, kWide); });
}

HRESULT give_text(std::string_view text, wchar_t** answer) {
  if (answer_with(answer, nullptr) != S_OK) return E_POINTER;
  return text.empty() ? S_OK : guarded([&] { *answer = counted_copy(wide_of(text)); });
}

template <typename Text>
HRESULT give_item(const Texts& texts, uint32_t index, Text** answer) {
  const HRESULT status = give_text(index < texts.size() ? std::string_view(texts[index]) : "", answer);
  return index < texts.size() ? status : E_INVALIDARG;
}

HRESULT give_count(size_t count, uint32_t* answer) { return answer_with(answer, static_cast<uint32_t>(count)); }

class RecordedVersion final : public Object<VersionInfo, VersionText> {
 public:
  explicit RecordedVersion(dxil::RecordedCompiler compiler) : compiler_(std::move(compiler)) {}

  HRESULT STDMETHODCALLTYPE version(uint32_t* major, uint32_t* minor) override {
    return answer_with(major, compiler_.version.major) == S_OK ? answer_with(minor, compiler_.version.minor)
                                                               : E_POINTER;
  }
  HRESULT STDMETHODCALLTYPE flags(uint32_t* answer) override { return answer_with(answer, compiler_.version.flags); }
  HRESULT STDMETHODCALLTYPE commit(uint32_t* count, char** hash) override {
    return answer_with(count, compiler_.version.commit_count) == S_OK ? give(compiler_.commit, hash) : E_POINTER;
  }
  HRESULT STDMETHODCALLTYPE version_text(char** text) override { return give(compiler_.name, text); }

 private:
  static HRESULT give(std::string_view text, char** answer) {
    return answer == nullptr ? E_POINTER : guarded([&] { *answer = task_copy(text); });
  }

  dxil::RecordedCompiler compiler_;
};

class DebugReaderObject final : public Object<DebugReader, OlderDebugReader> {
 public:
  HRESULT STDMETHODCALLTYPE load(Blob* file) override {
    return guarded([&] {
      require(file != nullptr, E_POINTER);
      loaded_ = {};
      std::optional<dxil::DebugRecord> read = dxil::read_debug_record(driver::as_bytes(bytes_of(file)));
      require(read.has_value());
      loaded_ = sort_record(std::move(*read));
    });
  }

  HRESULT STDMETHODCALLTYPE source_count(uint32_t* count) override { return give_count(files().size(), count); }
  HRESULT STDMETHODCALLTYPE source(uint32_t index, EncodedBlob** text) override {
    return produce(text, [&] {
      require(index < files().size());
      return make_text(files()[index].text, kUtf8);
    });
  }
  HRESULT STDMETHODCALLTYPE flag_count(uint32_t* count) override { return give_count(loaded_.flags.size(), count); }
  HRESULT STDMETHODCALLTYPE argument_count(uint32_t* count) override {
    return give_count(loaded_.arguments.size(), count);
  }
  HRESULT STDMETHODCALLTYPE pair_count(uint32_t* count) override {
    return give_count(record().sources.arguments.size(), count);
  }
  HRESULT STDMETHODCALLTYPE define_count(uint32_t* count) override { return give_count(loaded_.defines.size(), count); }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define SHEEN_TEXT_METHODS(Text)                                                                          \
  HRESULT STDMETHODCALLTYPE source_name(uint32_t index, Text** text) override {                           \
    return give_item(loaded_.source_names, index, text);                                                  \
  }                                                                                                       \
  HRESULT STDMETHODCALLTYPE flag(uint32_t index, Text** text) override {                                  \
    return give_item(loaded_.flags, index, text);                                                         \
  }                                                                                                       \
  HRESULT STDMETHODCALLTYPE argument(uint32_t index, Text** text) override {                              \
    return give_item(loaded_.arguments, index, text);                                                     \
  }                                                                                                       \
  HRESULT STDMETHODCALLTYPE pair(uint32_t index, Text** name, Text** value) override {                    \
    return give_pair(index, name, value);                                                                 \
  }                                                                                                       \
  HRESULT STDMETHODCALLTYPE define(uint32_t index, Text** text) override {                                \
    return give_item(loaded_.defines, index, text);                                                       \
  }                                                                                                       \
  HRESULT STDMETHODCALLTYPE profile(Text** text) override { return give_text(record().profile, text); }   \
  HRESULT STDMETHODCALLTYPE entry(Text** text) override { return give_text(record().entry, text); }       \
  HRESULT STDMETHODCALLTYPE main_file(Text** text) override { return give_text(main_file_name(), text); } \
  HRESULT STDMETHODCALLTYPE debug_name(Text** text) override { return give_text(record().debug_name, text); }
  SHEEN_TEXT_METHODS(TextBlob)
  SHEEN_TEXT_METHODS(wchar_t)
#undef SHEEN_TEXT_METHODS
  // NOLINTEND(bugprone-macro-parentheses)

  HRESULT STDMETHODCALLTYPE hash(Blob** blob) override {
    return produce(blob, [&] {
      require(!record().hash.empty(), E_FAIL);
      return make_blob(std::string(driver::as_text(record().hash)));
    });
  }
  HRESULT STDMETHODCALLTYPE compiler_version(VersionInfo** version) override {
    return produce(version, [&] {
      require(record().compiler.has_value(), E_FAIL);
      return Ref<VersionInfo>(new RecordedVersion(*record().compiler));
    });
  }
  Boolean STDMETHODCALLTYPE is_full() override { return static_cast<Boolean>(record().has_debug_module); }
  Boolean STDMETHODCALLTYPE is_only_reference() override { return static_cast<Boolean>(files().empty()); }

  // Only the part PDBI holds these, and neither Sheen nor DXC writes it.
  HRESULT STDMETHODCALLTYPE library_count(uint32_t* count) override { return answer_with(count, 0); }
  HRESULT STDMETHODCALLTYPE library(uint32_t /*index*/, DebugReader** reader, TextBlob** /*name*/) override {
    return answer_with(reader, nullptr) == S_OK ? E_INVALIDARG : E_POINTER;
  }
  HRESULT STDMETHODCALLTYPE toolchain_id(uint32_t* id) override { return answer_with(id, 0); }
  HRESULT STDMETHODCALLTYPE toolchain_data(Blob** blob) override { return answer_with(blob, nullptr); }
  HRESULT STDMETHODCALLTYPE whole_program(Blob** blob) override { return answer_with(blob, nullptr); }

  // DXC has withdrawn these.
  HRESULT STDMETHODCALLTYPE full_file(Blob** /*file*/) override { return E_NOTIMPL; }
  HRESULT STDMETHODCALLTYPE set_compiler(Compiler* /*compiler*/) override { return E_NOTIMPL; }
  HRESULT STDMETHODCALLTYPE compile_full_file(Result** /*result*/) override { return E_NOTIMPL; }
  HRESULT STDMETHODCALLTYPE override_arguments(Define* /*pairs*/, uint32_t /*count*/) override { return E_NOTIMPL; }
  HRESULT STDMETHODCALLTYPE override_root_signature(WideText /*text*/) override { return E_NOTIMPL; }

 private:
  const dxil::DebugRecord& record() const { return loaded_.record; }
  const std::vector<dxil::RecordedFile>& files() const { return record().sources.files; }
  std::string_view main_file_name() const { return files().empty() ? std::string_view() : loaded_.source_names[0]; }

  template <typename Text>
  HRESULT give_pair(uint32_t index, Text** name, Text** value) const {
    if (name == nullptr || value == nullptr) return E_POINTER;
    *name = *value = nullptr;
    if (index >= record().sources.arguments.size()) return E_INVALIDARG;
    const HRESULT status = give_text(record().sources.arguments[index].name, name);
    return status != S_OK ? status : give_text(record().sources.arguments[index].value, value);
  }

  LoadedRecord loaded_;
};

}  // namespace

Ref<DebugReader> make_debug_reader() { return Ref<DebugReader>(new DebugReaderObject); }

}  // namespace sheen::dxcapi
