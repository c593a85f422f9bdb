// The calls and arguments with which well-known programs drive DXC's library, each on a shader of Sheen's own.

#include <algorithm>

#include "driver/binary.h"
#include "dxcapi_client.h"

namespace sheen::dxcapi {
namespace {

constexpr std::string_view kLit = R"(
uniform float4 tint;
uniform float4 spare;
Texture2D<float4> albedo : register(t1);
SamplerState smooth : register(s2);
float4 main(float2 uv : TEXCOORD0) : SV_Target { return albedo.Sample(smooth, uv) * tint; })";
constexpr std::string_view kBroken = "float4 main() : SV_Target { return missing; }";

// Lives on its owner's stack, answers for no interface, and lends its text without copying it.
class LendingHandler final : public IncludeHandler {
 public:
  virtual ~LendingHandler() = default;
  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID /*id*/, void** /*object*/) override { return E_FAIL; }
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references; }
  ULONG STDMETHODCALLTYPE Release() override { return --references; }
  HRESULT STDMETHODCALLTYPE load_source(WideText path, Blob** source) override {
    if (!std::wstring_view(path).ends_with(L"lit.hlsli")) return E_FAIL;
    EncodedBlob* text = nullptr;
    const HRESULT status = create<Library>(kUtilsClass)->borrow(kLit.data(), kLit.size(), kUtf8, &text);
    *source = text;
    return status;
  }

  ULONG references = 0;
};

Ref<Blob> product_of(const Ref<Result>& result) {
  Blob* blob = nullptr;
  EXPECT_EQ(result->product(&blob), S_OK);
  return Ref<Blob>(blob);
}

Ref<EncodedBlob> error_buffer(const Ref<Result>& result) {
  EncodedBlob* blob = nullptr;
  EXPECT_EQ(result->errors(&blob), S_OK);
  return Ref<EncodedBlob>(blob);
}

uint32_t minor_version_of(IUnknown* object) {
  uint32_t major = 0;
  uint32_t minor = 0;
  const Ref<VersionInfo> info = query<VersionInfo>(object);
  EXPECT_TRUE(info && info->version(&major, &minor) == S_OK && major == 1);
  return minor;
}

Ref<Result> compile_nameless(std::string_view source, const std::wstring& profile, IncludeHandler* includes = nullptr) {
  EncodedBlob* raw = nullptr;
  EXPECT_EQ(create<Library>(kUtilsClass)->borrow(source.data(), source.size(), kUtf8, &raw), S_OK);
  const Ref<EncodedBlob> text(raw);
  WideText arguments[] = {L"-Zpc", L"-O3"};
  Result* result = nullptr;
  EXPECT_EQ(create<OlderCompiler>(kCompilerClass)
                ->compile_blob(text.get(), L"", L"main", profile.c_str(), arguments, 2, nullptr, 0, includes, &result),
            S_OK);
  return Ref<Result>(result);
}

TEST(Engines, DiligentProbesTheModelsThenCompilesValidatesAndReflects) {
  uint32_t minor = 0;
  while (status_of(compile_nameless(kLit, L"ps_6_" + std::to_wstring(minor + 1))) == S_OK) ++minor;
  EXPECT_GE(minor, minor_version_of(create<Validator>(kValidatorClass).get()));

  LendingHandler handler;
  const Ref<Result> result = compile_nameless("#include \"lit.hlsli\"", L"ps_6_" + std::to_wstring(minor), &handler);
  ASSERT_EQ(status_of(result), S_OK);
  EXPECT_EQ(handler.references, 0U);
  TextBlob* messages = nullptr;
  ASSERT_EQ(create<Library>(kUtilsClass)->as_utf8(error_buffer(result).get(), &messages), S_OK);
  EXPECT_EQ(Ref<TextBlob>(messages)->size(), 0U);

  const Ref<Blob> validated = product_of(validate(product_of(result).get(), Validator::kInPlace));
  const auto container = create<ContainerReflection>(kContainerReflectionClass);
  uint32_t index = 0;
  void* raw = nullptr;
  ASSERT_EQ(container->load(validated.get()), S_OK);
  ASSERT_EQ(container->find_part(kDxilPart, &index), S_OK);
  ASSERT_EQ(container->reflect_part(index, kShaderReflectionId, &raw), S_OK);
  const Ref<ID3D12ShaderReflection> shader(static_cast<ID3D12ShaderReflection*>(raw));
  D3D12_SHADER_INPUT_BIND_DESC binding{};
  ASSERT_EQ(shader->GetResourceBindingDescByName("smooth", &binding), S_OK);
  EXPECT_EQ(binding.BindPoint, 2U);
}

TEST(Engines, WgpuCompilesUncheckedThenValidatesInPlace) {
  const Ref<Result> result =
      compile(Buffer{kLit.data(), kLit.size(), kUtf8}, {L"a label", L"-E", L"main", L"-T", L"ps_6_5", L"-HV", L"2018",
                                                        L"-no-warnings", L"-Ges", L"-Vd", L"-Zi", L"-Od"});
  ASSERT_EQ(output(result, Out::Errors, TextBlob::kUtf8Id)->length(), 0U);
  const Ref<TextBlob> object = output(result, Out::Object);
  // Any text in the validator's error buffer counts as a failure.
  EXPECT_EQ(error_buffer(validate(object.get(), Validator::kInPlace))->size(), 0U);
  EXPECT_EQ(object_of(validate(object.get())), bytes_of(object.get()));
}

TEST(Engines, DawnCreatesThreeObjectsAndSpellsOptionsWithSlashes) {
  EXPECT_TRUE(create<Library>(kUtilsClass));
  EXPECT_EQ(minor_version_of(create<Validator>(kValidatorClass).get()),
            minor_version_of(create<Compiler>(kCompilerClass).get()));
  const std::vector<WideText> arguments{L"-T",
                                        L"ps_6_2",
                                        L"-E",
                                        L"main",
                                        L"-opt-disable",
                                        L"structurize-loop-exits-for-unroll",
                                        L"/Gis",
                                        L"/O0",
                                        L"/Zi",
                                        L"/Qembed_debug",
                                        L"/Zpr",
                                        L"/res_may_alias",
                                        L"/enable-16bit-types",
                                        L"-HV",
                                        L"2021"};
  const Ref<Result> result = compile(kLit, arguments);
  ASSERT_EQ(status_of(result), S_OK) << messages_of(result);
  EXPECT_EQ(status_of(validate(product_of(result).get())), S_OK);
  // It prints the buffer as a C string.
  const Ref<EncodedBlob> errors = error_buffer(compile(kBroken, arguments));
  EXPECT_EQ(std::strlen(static_cast<const char*>(errors->data())) + 1, errors->size());
}

TEST(Engines, ShadercrossJudgesByWhetherThereIsAnObject) {
  IncludeHandler* raw = nullptr;
  ASSERT_EQ(create<Utils>(kUtilsClass)->disk_include_handler(&raw), S_OK);
  const Ref<IncludeHandler> handler(raw);
  const auto object_for = [&](std::string_view source, std::vector<WideText> arguments) {
    arguments.insert(arguments.begin(), {L"-DFAST=1", L"-E", L"main", L"-I", L"shaders", L"-T", L"ps_6_0"});
    arguments.push_back(L"a name");
    return object_of(compile(Buffer{source.data(), source.size() + 1, kUnknownCodePage}, arguments, handler.get()));
  };
  EXPECT_TRUE(driver::is_dxil(object_for(kLit, {L"-Zi"})));
  EXPECT_TRUE(driver::is_spirv(object_for(kLit, {L"-spirv", L"-fspv-flatten-resource-arrays"})));
  EXPECT_TRUE(driver::is_spirv(object_for(kLit, {L"-spirv", L"-fspv-debug=vulkan-with-source"})));
  EXPECT_EQ(object_for(kBroken, {}), "");
}

TEST(Engines, BgfxReflectsAndDisassemblesAStrippedShader) {
  const Ref<Result> result =
      compile(kLit, {L"-E", L"main", L"-T", L"ps_6_0", L"-WX", L"-O3", L"-Gfp", L"-Zs", L"-Qstrip_debug",
                     L"-Qstrip_priv", L"-Qstrip_reflect", L"-Qstrip_rootsignature"});
  ASSERT_EQ(status_of(result), S_OK) << messages_of(result);
  const auto shader =
      reflect<ID3D12ShaderReflection>(bytes_of(output(result, Out::Reflection).get()), kShaderReflectionId);
  ASSERT_TRUE(shader);
  D3D12_SHADER_VARIABLE_DESC variable{};
  ASSERT_EQ(shader->GetConstantBufferByIndex(0)->GetVariableByIndex(1)->GetDesc(&variable), S_OK);
  EXPECT_STREQ(variable.Name, "spare");
  EXPECT_EQ(variable.uFlags, 0U);

  const std::string object = object_of(result);
  const Buffer buffer{object.data(), object.size(), kUnknownCodePage};
  void* raw = nullptr;
  ASSERT_EQ(create<Compiler>(kCompilerClass)->disassemble(&buffer, Result::kIds[0], &raw), S_OK);
  const Ref<TextBlob> listing = output(Ref<Result>(static_cast<Result*>(raw)), Out::Disassembly, TextBlob::kUtf8Id);
  EXPECT_NE(bytes_of(listing.get()).find("define void @main()"), std::string_view::npos);
}

TEST(Engines, WickedCompilesOneSourceForBothTargets) {
  EXPECT_GE(minor_version_of(create<Compiler>(kCompilerClass).get()), 7U);
  constexpr std::string_view kRooted = R"hlsl(
#define ROOT "CBV(b0), DescriptorTable(SRV(t1)), StaticSampler(s2)"
#include "lit.hlsli")hlsl";
  LendingHandler handler;
  const auto compile_with = [&](std::vector<WideText> arguments) {
    arguments.insert(arguments.end(),
                     {L"-Wno-conversion", L"-T", L"ps_6_0", L"-I", L"shaders/", L"-E", L"main", L"lit.hlsl"});
    return compile(Buffer{kRooted.data(), kRooted.size(), kUnknownCodePage}, arguments, &handler);
  };
  const Ref<Result> direct = compile_with({L"-rootsig-define", L"ROOT", L"-Qstrip_reflect"});
  EXPECT_FALSE(driver::part_named(object_of(direct), "RTS0").empty());
  EXPECT_EQ(output(direct, Out::ShaderHash)->size(), 20U);
  const Ref<Result> vulkan = compile_with({L"-spirv", L"-fspv-target-env=vulkan1.3", L"-fvk-use-dx-layout",
                                           L"-fvk-use-dx-position-w", L"-fvk-t-shift", L"1000", L"0"});
  EXPECT_TRUE(driver::is_spirv(object_of(vulkan))) << messages_of(vulkan);
}

}  // namespace
}  // namespace sheen::dxcapi
