#include <gtest/gtest.h>

#include <string>
#include <thread>
#include <vector>

#include "driver/binary.h"
#include "dxcapi_client.h"
#include "dxil/container/container.h"
#include "dxil/container/hash.h"

namespace sheen::dxcapi {
namespace {

constexpr std::string_view kShader = R"(
cbuffer Material : register(b2) { float4 tint; float2 unused; };
Texture2D<float4> albedo : register(t3, space1);
float4 main(float4 pixel : SV_Position) : SV_Target { return albedo[pixel.xy] * tint; })";

class RecordingHandler final : public Object<IncludeHandler> {
 public:
  HRESULT STDMETHODCALLTYPE load_source(WideText path, Blob** source) override {
    paths.emplace_back(path);
    return produce(source, [&] {
      require(paths.back().starts_with(L"./inc"), kFileNotFound);
      return make_text("#define VALUE 1", kWide);
    });
  }

  std::vector<std::wstring> paths;
};

TEST(DxcApi, SuccessHasAnEmptyErrorBlob) {
  const Ref<Result> result = compile(kShader, {L"-T", L"ps_6_0"});
  EXPECT_EQ(status_of(result), S_OK);
  const Ref<TextBlob> errors = output(result, Out::Errors, TextBlob::kUtf8Id);
  ASSERT_TRUE(errors);
  EXPECT_EQ(errors->length(), 0U);
  EXPECT_STREQ(static_cast<const char*>(errors->characters()), "");
  EXPECT_EQ(object_of(result).substr(0, 4), "DXBC");
}

TEST(DxcApi, FailureHasAnEmptyObject) {
  const Ref<Result> result = compile("float4 main() : SV_Target { return missing; }", {L"-T", L"ps_6_0"});
  EXPECT_EQ(status_of(result), E_FAIL);
  ASSERT_TRUE(output(result, Out::Object));
  EXPECT_EQ(object_of(result), "");
  EXPECT_TRUE(bytes_of(output(result, Out::Errors).get()).starts_with("hlsl.hlsl:1:36: error: "));
  EXPECT_EQ(status_of(compile(kShader, {L"-bogus"})), E_INVALIDARG);
}

TEST(DxcApi, EveryFormOfTheSourceGivesTheSameObject) {
  const std::string expected = object_of(compile(kShader, {L"-T", L"ps_6_0"}));
  const std::wstring wide(kShader.begin(), kShader.end());
  const std::u16string utf16(kShader.begin(), kShader.end());
  for (const Buffer& source : {Buffer{kShader.data(), kShader.size() + 1, kUnknownCodePage},
                               Buffer{wide.c_str(), (wide.size() + 1) * sizeof(wchar_t), kWide},
                               Buffer{utf16.data(), utf16.size() * 2, kUtf16}}) {
    EXPECT_EQ(object_of(compile(source, {L"-T", L"ps_6_0"})), expected);
  }
}

TEST(DxcApi, AsksTheHandlerForEachCandidateOnce) {
  const Ref<RecordingHandler> handler(new RecordingHandler);
  const Ref<Result> result = compile("#include \"\xC3\xA9.h\"\n#include \"\xC3\xA9.h\"\nVALUE",
                                     {L"-P", L"-I", L"inc", L"dir/a.hlsl"}, handler.get());
  EXPECT_EQ(handler->paths, (std::vector<std::wstring>{L"./dir/\u00E9.h", L"./inc/\u00E9.h"}));
  EXPECT_EQ(result->primary_kind(), Out::Hlsl);
  EXPECT_STREQ(static_cast<const char*>(output(result, Out::Hlsl)->characters()), "#line 3 \"dir/a.hlsl\"\n1\n");
}

TEST(DxcApi, TheOlderCompilerTakesSeparateParameters) {
  const Ref<TextBlob> source = make_text("[numthreads(SIZE, 2, ONE)] void run() {}", kUtf8);
  const Define defines[] = {{L"SIZE", L"8"}, {L"ONE", nullptr}};
  Result* raw = nullptr;
  ASSERT_EQ(create<OlderCompiler>(kCompilerClass)
                ->compile_blob(source.get(), L"a.hlsl", L"run", L"cs_6_0", nullptr, 0, defines, 2, nullptr, &raw),
            S_OK);
  const auto shader = reflect<ID3D12ShaderReflection>(object_of(Ref<Result>(raw)), kShaderReflectionId);
  ASSERT_TRUE(shader);
  EXPECT_EQ(shader->GetThreadGroupSize(nullptr, nullptr, nullptr), 16U);
}

TEST(DxcApi, DebugInfoStaysInTheObjectOnlyIfAskedOrWithNowhereElseToGo) {
  const auto embeds = [](const Ref<Result>& result) { return !driver::part_named(object_of(result), "ILDB").empty(); };
  EXPECT_FALSE(embeds(compile(kShader, {L"-Tps_6_0", L"-Zi"})));
  EXPECT_TRUE(embeds(compile(kShader, {L"-Tps_6_0", L"-Zi", L"-Qembed_debug"})));

  const Ref<TextBlob> source = make_text(kShader, kUtf8);
  WideText arguments[] = {L"-Zi"};
  Blob* debug = nullptr;
  for (Blob** place : {static_cast<Blob**>(nullptr), &debug}) {
    Result* raw = nullptr;
    ASSERT_EQ(create<OlderCompiler>(kCompilerClass)
                  ->compile_with_debug(source.get(), L"a.hlsl", L"main", L"ps_6_0", arguments, 1, nullptr, 0, nullptr,
                                       &raw, nullptr, place),
              S_OK);
    EXPECT_EQ(embeds(Ref<Result>(raw)), place == nullptr);
  }
  EXPECT_TRUE(Ref<Blob>(debug));
}

TEST(DxcApi, GivesTheShadersHashWhereAnOldValidatorAllowsNoPartForIt) {
  const Ref<Result> result = compile(kShader, {L"-Tps_6_0", L"-validator-version", L"1.4"});
  const std::string object = object_of(result);
  const dxil::Digest digest = dxil::md5(dxil::program_bitcode(driver::as_bytes(driver::part_named(object, "DXIL"))));
  EXPECT_EQ(driver::part_named(object, "HASH"), "");
  EXPECT_EQ(bytes_of(output(result, Out::ShaderHash).get()).substr(4), driver::as_text(digest));

  const Ref<Result> of_source = compile(kShader, {L"-Tps_6_0", L"-validator-version", L"1.4", L"-Zi", L"-Zss"});
  const std::string_view hash = bytes_of(output(of_source, Out::ShaderHash).get());
  ASSERT_EQ(hash.size(), 4 + digest.size());
  EXPECT_EQ(hash[0], 1);
  EXPECT_NE(hash.substr(4), driver::as_text(digest));
}

TEST(DxcApi, ReflectsAStrippedShaderFromItsReflectionOutput) {
  const Ref<Result> result = compile(kShader, {L"-T", L"ps_6_0", L"-Qstrip_reflect"});
  const auto shader =
      reflect<ID3D12ShaderReflection>(bytes_of(output(result, Out::Reflection).get()), kShaderReflectionId);
  ASSERT_TRUE(shader);
  D3D12_SHADER_INPUT_BIND_DESC binding{};
  ASSERT_EQ(shader->GetResourceBindingDescByName("albedo", &binding), S_OK);
  EXPECT_EQ(binding.BindPoint, 3U);
  EXPECT_EQ(binding.Space, 1U);
  D3D12_SHADER_VARIABLE_DESC variable{};
  ASSERT_EQ(shader->GetConstantBufferByName("Material")->GetVariableByIndex(0)->GetDesc(&variable), S_OK);
  EXPECT_EQ(variable.uFlags, UINT{D3D_SVF_USED});
  ASSERT_EQ(shader->GetVariableByName("unused")->GetDesc(&variable), S_OK);
  EXPECT_EQ(variable.uFlags, 0U);
  EXPECT_EQ(variable.StartOffset, 16U);
  EXPECT_EQ(shader->GetConstantBufferByIndex(9)->GetVariableByName("none")->GetDesc(&variable), E_FAIL);
}

TEST(DxcApi, CountsUnboundedArraysAsDxcDoes) {
  const Ref<Result> result = compile(R"(
    struct Tint { float4 colour; };
    ConstantBuffer<Tint> tints[];
    Buffer<float4> tables[];
    float4 main(uint i : I) : SV_Target { return tints[i].colour * tables[i][0]; })",
                                     {L"-T", L"ps_6_0"});
  const auto shader = reflect<ID3D12ShaderReflection>(object_of(result), kShaderReflectionId);
  ASSERT_TRUE(shader);
  D3D12_SHADER_INPUT_BIND_DESC binding{};
  ASSERT_EQ(shader->GetResourceBindingDescByName("tints", &binding), S_OK);
  EXPECT_EQ(binding.BindCount, UINT32_MAX);
  ASSERT_EQ(shader->GetResourceBindingDescByName("tables", &binding), S_OK);
  EXPECT_EQ(binding.BindCount, 0U);
}

TEST(DxcApi, ReflectsALibrary) {
  const std::string object = object_of(
      compile("RWBuffer<uint> hits; [shader(\"raygeneration\")] void rays() { hits[0] = 1; }", {L"-T", L"lib_6_3"}));
  EXPECT_FALSE(reflect<ID3D12ShaderReflection>(object, kShaderReflectionId));
  const auto library = reflect<ID3D12LibraryReflection>(object, kLibraryReflectionId);
  ASSERT_TRUE(library);
  D3D12_FUNCTION_DESC function{};
  ASSERT_EQ(library->GetFunctionByIndex(0)->GetDesc(&function), S_OK);
  EXPECT_STREQ(function.Name, "\x01?rays@@YAXXZ");
  EXPECT_EQ(function.BoundResources, 1U);
}

TEST(DxcApi, ReflectsALibrarysFunctionsFromTheReflectionOutputOfEitherCompiler) {
  const Ref<Result> result = compile("RWBuffer<uint> hits; [shader(\"raygeneration\")] void rays() { hits[0] = 1; }",
                                     {L"-T", L"lib_6_3", L"-Qstrip_reflect"});
  const std::string own(bytes_of(output(result, Out::Reflection).get()));
  // DXC's is the same two parts without a container's header.
  for (const std::string& blob : {own, own.substr(own.find("STAT"))}) {
    const auto library = reflect<ID3D12LibraryReflection>(blob, kLibraryReflectionId);
    ASSERT_TRUE(library);
    D3D12_FUNCTION_DESC function{};
    ASSERT_EQ(library->GetFunctionByIndex(0)->GetDesc(&function), S_OK);
    EXPECT_EQ(function.BoundResources, 1U);
  }
}

TEST(DxcApi, ListsAndRemovesAContainersParts) {
  const Ref<TextBlob> object = output(compile(kShader, {L"-T", L"ps_6_0"}), Out::Object);
  const auto builder = create<ContainerBuilder>(kContainerBuilderClass);
  ASSERT_EQ(builder->load(object.get()), S_OK);
  EXPECT_EQ(builder->remove_part(kDxilPart), E_INVALIDARG);
  ASSERT_EQ(builder->remove_part(kStatPart), S_OK);
  Result* raw = nullptr;
  ASSERT_EQ(builder->serialize(&raw), S_OK);
  const Ref<Result> stripped(raw);
  EXPECT_EQ(object_of(stripped), object_of(compile(kShader, {L"-T", L"ps_6_0", L"-Qstrip_reflect"})));

  const auto container = create<ContainerReflection>(kContainerReflectionClass);
  uint32_t index = 0;
  EXPECT_EQ(container->load(make_text("no container", kUtf8).get()), kInvalidContainer);
  ASSERT_EQ(container->load(output(stripped, Out::Object).get()), S_OK);
  EXPECT_EQ(container->find_part(kStatPart, &index), kNotFound);
  ASSERT_EQ(container->find_part(kDxilPart, &index), S_OK);
  void* reflection = nullptr;
  ASSERT_EQ(container->reflect_part(index, kShaderReflectionId, &reflection), S_OK);
  EXPECT_EQ(static_cast<IUnknown*>(reflection)->Release(), 0U);
}

TEST(DxcApi, ReadsABlobAsAStream) {
  Stream* raw = nullptr;
  ASSERT_EQ(create<Utils>(kUtilsClass)->stream(make_blob("abcdef").get(), &raw), S_OK);
  const Ref<Stream> stream(raw);
  std::string text(4, '.');
  Stream::Count count = 0;
  EXPECT_EQ(stream->read(text.data(), 4, &count), S_OK);
  EXPECT_EQ(text, "abcd");
  ASSERT_EQ(stream->clone(&raw), S_OK);
  EXPECT_EQ(Ref<Stream>(raw)->read(text.data(), 4, &count), S_FALSE);
  EXPECT_EQ(text.substr(0, count), "ef");

  uint64_t position = 0;
  EXPECT_EQ(stream->seek(-1, 1, &position), S_OK);
  EXPECT_EQ(position, 3U);
  EXPECT_LT(stream->seek(-7, 2, &position), 0);
  EXPECT_LT(stream->write("x", 1, &count), 0);
  StreamStatus status{};
  ASSERT_EQ(stream->describe(&status, 0), S_OK);
  EXPECT_EQ(status.size, 6U);
}

TEST(DxcApi, AnswersOnlyForWhatItHas) {
  constexpr GUID kOptimizerClass = guid("ae2cd79f-cc22-453f-9b6b-b124e7a5204c");
  int unwritten = 0;
  void* object = &unwritten;
  EXPECT_EQ(DxcCreateInstance(kOptimizerClass, kUnknownId, &object), E_NOINTERFACE);
  EXPECT_EQ(object, nullptr);
  EXPECT_EQ(DxcCreateInstance2(nullptr, kCompilerClass, Utils::kIds[0], &object), E_NOINTERFACE);
  uint32_t major = 0;
  uint32_t minor = 0;
  ASSERT_EQ(create<VersionInfo>(kCompilerClass)->version(&major, &minor), S_OK);
  EXPECT_EQ(major * 100 + minor, 109U);
}

TEST(Threads, OneCompilerServesMany) {
  const auto compiler = create<Compiler>(kCompilerClass);
  std::vector<std::string> objects(8);
  std::vector<std::thread> threads;
  threads.reserve(objects.size());
  for (std::string& object : objects) {
    threads.emplace_back([&] {
      const Buffer source{kShader.data(), kShader.size(), kUtf8};
      WideText arguments[] = {L"-T", L"ps_6_0"};
      void* result = nullptr;
      retain(compiler.get())->compile(&source, arguments, 2, nullptr, Result::kIds[0], &result);
      object = object_of(Ref<Result>(static_cast<Result*>(result)));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_FALSE(objects[0].empty());
  for (const std::string& object : objects) EXPECT_EQ(object, objects[0]);
}

}  // namespace
}  // namespace sheen::dxcapi
