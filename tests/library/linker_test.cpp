#include <random>
#include <regex>

#include "../fuzz/link_mutant.h"
#include "driver/assembly.h"
#include "driver/files.h"
#include "dxcapi_client.h"
#include "dxil/container/link_data.h"

namespace sheen::dxcapi {
namespace {

constexpr std::string_view kShaderLibrary = R"hlsl(
    float shade(float x);
    [shader("pixel")] [RootSignature("CBV(b0)")] float paint(float x : X) : SV_Target { return shade(x); })hlsl";
constexpr std::string_view kHelper = "float gain; export float shade(float secret_name) { return secret_name * gain; }";

std::string stored(const std::string& name) {
  return driver::read_file(SHEEN_SOURCE_DIR "/tests/library/stored/" + name).bytes;
}

std::string library_of(std::string_view source, std::vector<WideText> arguments = {}) {
  arguments.insert(arguments.begin(), L"-Tlib_6_3");
  return object_of(compile(source, arguments));
}

std::string_view link_data_of(std::string_view library, std::string_view part = "STAT") {
  return driver::as_text(dxil::link_data_in(driver::as_bytes(driver::part_named(library, part))));
}

HRESULT add(const Ref<Linker>& linker, WideText name, const std::string& bytes) {
  return linker->add_library(name, make_blob(bytes).get());
}

Ref<Result> run_link(const Ref<Linker>& linker, WideText profile, std::vector<WideText> names,
                     std::vector<WideText> arguments = {}) {
  Result* result = nullptr;
  EXPECT_EQ(linker->link(L"paint", profile, names.data(), static_cast<uint32_t>(names.size()), arguments.data(),
                         static_cast<uint32_t>(arguments.size()), &result),
            S_OK);
  return Ref<Result>(result);
}

Ref<Result> link_alone(const std::string& library, WideText profile = L"lib_6_8") {
  const auto linker = create<Linker>(kLinkerClass);
  EXPECT_EQ(add(linker, L"only", library), S_OK);
  return run_link(linker, profile, {L"only"});
}

TEST(Linker, GivesWhatACompileOfBothSourcesDoes) {
  const auto linker = create<Linker>(kLinkerClass);
  ASSERT_EQ(add(linker, L"a;b", library_of(kShaderLibrary)), S_OK);
  ASSERT_EQ(add(linker, L"-helper", library_of(kHelper)), S_OK);
  const Ref<Result> linked = run_link(linker, L"ps_6_0", {L"a;b", L"-helper"});
  ASSERT_EQ(messages_of(linked), "");
  const Ref<Result> whole = compile(std::string(kHelper).append(kShaderLibrary), {L"-Tps_6_0", L"-Epaint"});
  EXPECT_EQ(object_of(linked), object_of(whole));
  for (const Out kind : {Out::Reflection, Out::RootSignature, Out::ShaderHash})
    EXPECT_EQ(bytes_of(output(linked, kind).get()), bytes_of(output(whole, kind).get()));

  // The libraries stay registered, and a linked library can be linked again.
  ASSERT_EQ(add(linker, L"both", object_of(run_link(linker, L"lib_6_x", {L"-helper", L"a;b"}))), S_OK);
  EXPECT_EQ(object_of(run_link(linker, L"ps_6_0", {L"both"})), object_of(whole));
}

TEST(Linker, RefusesBadCalls) {
  const auto linker = create<Linker>(kLinkerClass);
  EXPECT_EQ(add(linker, L"shader", library_of(kShaderLibrary)), S_OK);
  EXPECT_EQ(add(linker, L"shader", library_of(kHelper)), E_INVALIDARG);
  EXPECT_EQ(add(linker, nullptr, library_of(kHelper)), E_INVALIDARG);
  EXPECT_EQ(add(linker, L"text", "float4 main();"), kInvalidContainer);
  Result* none = nullptr;
  EXPECT_EQ(linker->link(L"paint", L"ps_6_0", nullptr, 0, nullptr, 0, &none), E_INVALIDARG);
  EXPECT_EQ(status_of(run_link(linker, L"ps_6_0", {L"shader"}, {L"-nonsense"})), E_INVALIDARG);

  const Ref<Result> unresolved = run_link(linker, L"ps_6_0", {L"shader"});
  EXPECT_EQ(status_of(unresolved), E_FAIL);
  EXPECT_EQ(object_of(unresolved), "");
  EXPECT_EQ(messages_of(unresolved), "error: 'shader' calls 'shade' (\\01?shade@@YAMM@Z), which no library exports\n");
}

TEST(Linker, NamesAnotherCompiler) {
  const std::string listing = driver::disassemble(library_of(kHelper));
  const std::string foreign =
      driver::assemble(std::regex_replace(listing, std::regex("\"Sheen\""), "\"dxc 1.8\"")).object;
  EXPECT_EQ(messages_of(link_alone(foreign)),
            "error: 'only' was made by another compiler (\"dxc 1.8\"), and Sheen links only its own libraries\n");
}

TEST(LinkData, OfAnotherVersionOrDamagedIsAnError) {
  const std::string library = library_of(kHelper);
  const auto start = static_cast<size_t>(link_data_of(library).data() - library.data());
  std::string newer = library;
  newer[start + offsetof(link::Header, version)] = 2;
  EXPECT_EQ(messages_of(link_alone(newer)),
            "error: 'only' has link data of version 2, but this Sheen reads version 1; compile the library again\n");
  std::string damaged = library;
  damaged[damaged.find("gain", start)] = 'G';
  EXPECT_EQ(messages_of(link_alone(damaged)), "error: the link data of 'only' is damaged\n");
}

TEST(LinkData, StaysOutOfWhatShips) {
  const std::string library = library_of(kHelper);
  ASSERT_NE(link_data_of(library), "");
  EXPECT_EQ(library.find("secret_name"), std::string::npos);
  EXPECT_EQ(library_of("\n\n// Moved.\n" + std::string(kHelper)), library);
  EXPECT_EQ(link_data_of(library_of(kHelper, {L"-Qstrip_link"})), "");
  EXPECT_EQ(driver::without_link_data(library), library_of(kHelper, {L"-Qstrip_link"}));
  EXPECT_EQ(library_of(kHelper, {L"-Qstrip_reflect"}).find("SHLK"), std::string::npos);
  EXPECT_NE(link_data_of(library_of(kHelper, {L"-Qstrip_reflect", L"-Tlib_6_x"})), "");

  // Nothing of the source is left in a container whose debug info went elsewhere.
  const Ref<Result> apart = compile(kHelper, {L"-Tlib_6_3", L"-Zi", L"-Fd", L"helper.pdb"});
  EXPECT_EQ(link_data_of(object_of(apart)), link_data_of(library));
  EXPECT_EQ(object_of(apart).find("secret_name"), std::string::npos);
  for (const Out kind : {Out::Reflection, Out::Debug})
    EXPECT_EQ(bytes_of(output(apart, kind).get()).find("SHLK"), std::string::npos);
}

TEST(StoredLibrary, OfTheFirstReleaseOpensButDoesNotLink) {
  const std::string library = stored("release_1.dxil");
  EXPECT_EQ(status_of(validate(make_blob(library).get())), S_OK);
  EXPECT_NE(reflect<IUnknown>(library, kLibraryReflectionId), nullptr);
  EXPECT_NE(driver::disassemble(library).find("define void @paint()"), std::string::npos);
  EXPECT_EQ(messages_of(link_alone(library)),
            "error: 'only' has no link data; compile it again, without -Qstrip_reflect and -Qstrip_link\n"
            "note: Sheen's first release, the assembler and DXC's linker write none\n");
}

TEST(StoredShader, OfTheFirstReleaseStillUsesItsTextureBuffer) {
  const auto shader = reflect<ID3D12ShaderReflection>(stored("release_1_texture_buffer.dxil"), kShaderReflectionId);
  ASSERT_TRUE(shader);
  D3D12_SHADER_VARIABLE_DESC variable{};
  ASSERT_EQ(shader->GetVariableByName("scale")->GetDesc(&variable), S_OK);
  EXPECT_EQ(variable.uFlags, UINT{D3D_SVF_USED});
}

// If this fails, the format or the meaning of an operation has changed. Read the old version too.
TEST(StoredLibrary, OfVersionOneLinksAsItsSourceDoes) {
  const auto program_of = [](const std::string& library) {
    const Ref<Result> linked = link_alone(library);
    EXPECT_EQ(messages_of(linked), "");
    return std::string(driver::part_named(object_of(linked), "DXIL"));
  };
  const std::string old = stored("link_data_1.dxil");
  const std::string_view debug_part[] = {"ILDB"};
  EXPECT_EQ(program_of(driver::without_parts(old, debug_part)),
            program_of(library_of(stored("library.hlsl"), {L"-Tlib_6_8"})));
  EXPECT_EQ(program_of(old),
            program_of(library_of(stored("library.hlsl"), {L"library.hlsl", L"-Tlib_6_8", L"-Zi", L"-Qembed_debug"})));
}

TEST(LinkData, IsRefusedOrLinkedWhateverItsBytes) {
  const std::string library = library_of(stored("library.hlsl"), {L"-Tlib_6_8", L"-Zi", L"-Qembed_debug"});
  const char* const wanted = std::getenv("SHEEN_SEEDS");
  const uint32_t seeds = 300 * (wanted != nullptr ? static_cast<uint32_t>(std::stoul(wanted)) : 1);
  uint32_t accepted = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    const std::string_view data = link_data_of(library, seed % 4 == 0 ? "ILDB" : "STAT");
    link::Header header;
    data.copy(reinterpret_cast<char*>(&header), sizeof header);
    std::string mutant(data.substr(sizeof header, header.size));
    std::mt19937 random(seed);
    for (uint32_t edits = 1 + seed % 2; edits > 0; --edits) {
      char& byte = mutant[random() % mutant.size()];
      byte = static_cast<char>(seed % 3 == 0 ? random() : byte + random() % 9 - 4);
    }
    accepted += sheen::testing::link_mutant(mutant) ? 1 : 0;
  }
  EXPECT_GT(accepted, seeds / 10);
  EXPECT_LT(accepted, seeds - seeds / 10);
}

}  // namespace
}  // namespace sheen::dxcapi
