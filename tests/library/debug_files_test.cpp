// IDxcPdbUtils and IDxcPdbUtils2, and what else reads a debug file.

#include <cstdlib>
#include <map>

#include "assembler_fixture.h"
#include "dxil/container/debug_file.h"
#include "dxil/container/source_info.h"
#include "interface/byte_writer.h"

namespace sheen::dxcapi {
namespace {

using driver::part_named;
using Texts = std::vector<std::wstring>;

constexpr std::string_view kMain = "#include \"tint.h\"\nfloat4 shade() : SV_Target { return kTint * GAIN; }\n";
constexpr std::string_view kHeader = "static const float4 kTint = 0.25; // \xC3\xA9\n";

// Knows a file only by the exact path.
class MapHandler final : public Object<IncludeHandler> {
 public:
  HRESULT STDMETHODCALLTYPE load_source(WideText path, Blob** source) override {
    return produce(source, [&] {
      require(files.contains(path), kFileNotFound);
      return make_blob(files[path]);
    });
  }

  std::map<std::wstring, std::string> files;
};

Ref<Result> compile_with(std::initializer_list<WideText> more) {
  const Ref<MapHandler> handler(new MapHandler);
  handler->files[L"./lib/tint.h"] = kHeader;
  std::vector<WideText> arguments{
      L"a.hlsl", L"-Tps_6_0", L"/E", L"shade", L"-DGAIN=2", L"-I", L"lib", L"-Wno-conversion", L"-all_resources_bound"};
  arguments.insert(arguments.end(), more);
  return compile(kMain, arguments, handler.get());
}

std::string debug_file_of(const Ref<Result>& result) { return std::string(bytes_of(output(result, Out::Debug).get())); }

template <typename Reader = DebugReader>
Ref<Reader> loaded(std::string_view file) {
  Ref<Reader> reader = create<Reader>(kDebugReaderClass);
  EXPECT_EQ(reader->load(make_blob(std::string(file)).get()), S_OK);
  return reader;
}

std::wstring taken(TextBlob* text) {
  return text != nullptr ? static_cast<WideText>(Ref<TextBlob>(text)->characters()) : L"null";
}

std::wstring taken(wchar_t* text) {
  if (text == nullptr) return L"null";
#ifdef _WIN32
  std::wstring copy(text, SysStringLen(text));
  SysFreeString(text);
#else
  std::wstring copy(text, static_cast<size_t>(text[-1]) / sizeof(wchar_t));
  std::free(text - 1);
#endif
  return copy;
}

template <typename Reader, typename Text>
std::wstring text_of(const Ref<Reader>& reader, HRESULT (STDMETHODCALLTYPE Reader::*get)(Text**)) {
  Text* text = nullptr;
  EXPECT_EQ((reader.get()->*get)(&text), S_OK);
  return taken(text);
}

template <typename Reader, typename Text>
Texts list_of(const Ref<Reader>& reader, HRESULT (STDMETHODCALLTYPE Reader::*count_of)(uint32_t*),
              HRESULT (STDMETHODCALLTYPE Reader::*get)(uint32_t, Text**)) {
  Texts texts;
  for (Text* text = nullptr; (reader.get()->*get)(static_cast<uint32_t>(texts.size()), &text) == S_OK;)
    texts.push_back(taken(text));
  uint32_t count = 0;
  EXPECT_EQ((reader.get()->*count_of)(&count), S_OK);
  EXPECT_EQ(count, texts.size());
  return texts;
}

std::string source_of(auto& reader, uint32_t index) {
  EncodedBlob* text = nullptr;
  EXPECT_EQ(reader->source(index, &text), S_OK);
  return text != nullptr ? utf8_of(buffer_of(Ref<EncodedBlob>(text).get())) : std::string();
}

template <typename Reader, typename Text>
void expect_record(std::string_view file, const std::string& object, const std::wstring& option) {
  const Ref<Reader> reader = loaded<Reader>(file);
  EXPECT_EQ(list_of(reader, &Reader::source_count, &Reader::source_name), (Texts{L"./a.hlsl", L"./lib/tint.h"}));
  EXPECT_EQ(source_of(reader, 0), kMain);
  EXPECT_EQ(source_of(reader, 1), kHeader);
  Texts flags{L"-I", L"lib", L"-Wno-conversion", L"-all_resources_bound", option};
  EXPECT_EQ(list_of(reader, &Reader::flag_count, &Reader::flag), flags);
  flags.insert(flags.begin(), {L"-T", L"ps_6_0", L"-E", L"shade", L"-D", L"GAIN=2"});
  EXPECT_EQ(list_of(reader, &Reader::argument_count, &Reader::argument), flags);
  EXPECT_EQ(list_of(reader, &Reader::define_count, &Reader::define), Texts{L"GAIN=2"});
  EXPECT_EQ(text_of(reader, &Reader::profile), L"ps_6_0");
  EXPECT_EQ(text_of(reader, &Reader::entry), L"shade");
  EXPECT_EQ(text_of(reader, &Reader::main_file), L"./a.hlsl");
  EXPECT_EQ(text_of(reader, &Reader::debug_name), wide_of(driver::debug_name(object)));
  EXPECT_EQ(reader->is_full() != 0, option == L"-Zi");

  uint32_t pairs = 0;
  Text* name = nullptr;
  Text* value = nullptr;
  ASSERT_EQ(reader->pair_count(&pairs), S_OK);
  ASSERT_EQ(reader->pair(pairs - 1, &name, &value), S_OK);
  EXPECT_EQ(L'-' + taken(name), option);
  EXPECT_EQ(taken(value), L"null");
  EXPECT_EQ(reader->pair(pairs, &name, &value), E_INVALIDARG);
  Blob* hash = nullptr;
  ASSERT_EQ(reader->hash(&hash), S_OK);
  EXPECT_EQ(bytes_of(Ref<Blob>(hash).get()), part_named(object, "HASH"));
}

TEST(DebugFiles, GiveTheirSourcesAndArgumentsThroughBothInterfaces) {
  for (const WideText option : {L"-Zi", L"-Zs"}) {
    const Ref<Result> result = compile_with({option});
    expect_record<DebugReader, TextBlob>(debug_file_of(result), object_of(result), option);
    expect_record<OlderDebugReader, wchar_t>(debug_file_of(result), object_of(result), option);

    VersionInfo* version = nullptr;
    ASSERT_EQ(loaded(debug_file_of(result))->compiler_version(&version), S_OK);
    char* name = nullptr;
    ASSERT_EQ(query<VersionText>(Ref<VersionInfo>(version).get())->version_text(&name), S_OK);
    EXPECT_STREQ(name, "Sheen");
    std::free(name);
  }
}

TEST(DebugFiles, MayBeAContainerAModuleOrOfTheFirstRelease) {
  const std::string embedded = object_of(compile_with({L"-Zi", L"-Qembed_debug"}));
  const Ref<DebugReader> reader = loaded(embedded);
  EXPECT_EQ(source_of(reader, 0), kMain);
  const std::string_view module = part_named(embedded, "ILDB");
  for (const std::string_view bare : {module, as_text(dxil::program_bitcode(as_bytes(module)))})
    EXPECT_EQ(text_of(loaded(bare), &DebugReader::main_file), L"./a.hlsl");

  const Ref<Result> result = compile_with({L"-Zi"});
  const std::vector<uint8_t> contents = dxil::read_debug_file(as_bytes(debug_file_of(result)))->container;
  std::vector<dxil::Part> parts;
  for (const std::string_view name : {"ILDN", "HASH", "ILDB"})
    parts.push_back({name, as_bytes(part_named(as_text(contents), name))});
  expect_record<DebugReader, TextBlob>(as_text(dxil::make_debug_file(dxil::make_container(parts), {})),
                                       object_of(result), L"-Zi");
}

TEST(DebugFiles, HoldAllThatARecompileNeeds) {
  const Ref<Result> original = compile_with({L"-Zs", L"-Zss"});
  const Ref<DebugReader> reader = loaded(debug_file_of(original));
  const Ref<MapHandler> handler(new MapHandler);
  const Texts names = list_of(reader, &DebugReader::source_count, &DebugReader::source_name);
  for (uint32_t i = 1; i < names.size(); ++i) handler->files[names[i]] = source_of(reader, i);
  const Texts words = list_of(reader, &DebugReader::argument_count, &DebugReader::argument);
  std::vector<WideText> arguments{names[0].c_str()};
  for (const std::wstring& word : words) arguments.push_back(word.c_str());
  EXPECT_EQ(object_of(compile(source_of(reader, 0), arguments, handler.get())), object_of(original));
}

// As DXC writes them.
std::string with_compressed_source(uint32_t plain_bytes) {
  constexpr uint8_t kStream[] = {0x78, 0xDA, 0xD3, 0x60, 0x80, 0x00, 0x19, 0x20, 0x4E, 0xCB,
                                 0xC9, 0x4F, 0x2C, 0x31, 0x51, 0x48, 0xB4, 0x86, 0x32, 0x92,
                                 0x60, 0x8C, 0x64, 0x6B, 0x06, 0x00, 0x96, 0xD0, 0x09, 0x5A};
  iface::ByteWriter part{dxil::write_source_info({{SourceFile{"a.hlsl", ""}}}, {})};
  part.set_word(4, 4 << 16);  // One more section, whose contents replace the first.
  part.record(dxil::SourceInfoHeader{
      sizeof(dxil::SourceInfoHeader) + sizeof(dxil::SourceContentsHeader) + sizeof kStream, 0, dxil::kContentsSection});
  part.record(dxil::SourceContentsHeader{
      .is_compressed = 1, .stored_bytes = sizeof kStream, .plain_bytes = plain_bytes, .count = 1});
  part.append(kStream);
  return std::string(as_text(dxil::make_container({{{"SRCI", part.bytes}}})));
}

TEST(DebugFiles, MayHoldCompressedSources) {
  const Ref<DebugReader> reader = loaded(with_compressed_source(40));
  EXPECT_EQ(source_of(reader, 0), "float4 a;float4 b;float4 c;");
  for (const uint32_t false_size : {39U, 41U, UINT32_MAX})
    EXPECT_EQ(reader->load(make_blob(with_compressed_source(false_size)).get()), E_INVALIDARG);
}

TEST(DebugFiles, AreRefusedWhenDamagedAndLeaveNothingLoaded) {
  const std::string file = debug_file_of(compile_with({L"-Zs"}));
  const Ref<DebugReader> reader = loaded(file);
  EXPECT_FALSE(reader->is_only_reference());
  for (const size_t size : {size_t{0}, size_t{40}, file.size() / 2})
    EXPECT_EQ(reader->load(make_blob(file.substr(0, size)).get()), E_INVALIDARG);
  EXPECT_EQ(text_of(reader, &DebugReader::entry), L"null");
  Blob* hash = nullptr;
  EXPECT_EQ(reader->hash(&hash), E_FAIL);
  EXPECT_TRUE(loaded(pixel_shader())->is_only_reference());
}

TEST(DebugFiles, ServeWhereAContainerDoes) {
  const Ref<Result> result = compile_with({L"-Zi", L"-Qembed_debug"});
  const Ref<TextBlob> file = output(result, Out::Debug);
  Blob* hash = nullptr;
  Blob* container = nullptr;
  ASSERT_EQ(create<Utils>(kUtilsClass)->debug_file_contents(file.get(), &hash, &container), S_OK);
  EXPECT_EQ(bytes_of(Ref<Blob>(hash).get()), part_named(object_of(result), "HASH").substr(4));
  const std::string contents(bytes_of(Ref<Blob>(container).get()));
  EXPECT_EQ(part_named(contents, "ILDB"), part_named(object_of(result), "ILDB"));
  EXPECT_EQ(contents.substr(4, 16), std::string(16, '\0')) << "it is signed";
  EXPECT_NE(listing_of(bytes_of(file.get())).find("!DICompileUnit("), std::string::npos);

  const Ref<ContainerReflection> parts = create<ContainerReflection>(kContainerReflectionClass);
  uint32_t index = 0;
  EXPECT_EQ(parts->load(file.get()), S_OK);
  EXPECT_EQ(parts->find_part(kStatPart, &index), S_OK);
  EXPECT_NE(reflect<IUnknown>(debug_file_of(compile_with({L"-Zs"})), kShaderReflectionId), nullptr);
}

TEST(DebugFiles, AreRecompiledOnlyByTheCommand) {
  EXPECT_NE(messages_of(compile("", {L"-recompile"})).find("-recompile works only in the command"), std::string::npos);
}

}  // namespace
}  // namespace sheen::dxcapi
