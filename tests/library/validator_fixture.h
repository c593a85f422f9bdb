#pragma once

// Valid containers, ways to damage them, and what the validator then says.

#include <algorithm>
#include <functional>

#include "driver/binary.h"
#include "dxcapi_client.h"
#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/container/format.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxcapi {

namespace bc = dxil::bc;
using driver::as_bytes;
using driver::as_text;

inline constexpr std::string_view kValidatedSource = R"hlsl(
#define FULL "DescriptorTable(SRV(t3)), StaticSampler(s0)"
#define LACKING "StaticSampler(s0)"
Texture2D<float4> albedo : register(t3);
SamplerState smooth : register(s0);
float4 main(float2 uv : UV) : SV_Target { return WaveActiveSum(sin(albedo.Sample(smooth, uv))); }
RWBuffer<float4> hits : register(u1);
struct Payload { float4 colour; };
[shader("miss")] void missed(inout Payload payload) { payload.colour = hits[0]; }
)hlsl";

inline std::string pixel_shader() { return object_of(compile(kValidatedSource, {L"-T", L"ps_6_0"})); }
inline std::string library() { return object_of(compile(kValidatedSource, {L"-T", L"lib_6_6"})); }
inline std::string root_signature(WideText macro) {
  return std::string(
      driver::part_named(object_of(compile(kValidatedSource, {L"-T", L"rootsig_1_1", L"-E", macro})), "RTS0"));
}

inline std::string without_hash(std::string container) { return container.replace(4, 16, 16, '\0'); }

// Edits a part, or adds it.
inline std::string with_part(const std::string& container, std::string_view name,
                             const std::function<void(std::string&)>& edit) {
  std::vector<dxil::Part> parts = *dxil::read_container(as_bytes(container));
  std::string data(driver::part_named(container, name));
  edit(data);
  std::erase_if(parts, [&](const dxil::Part& part) { return part.name == name; });
  parts.push_back({name, as_bytes(data)});
  return std::string(as_text(dxil::make_container(parts)));
}

inline std::string with_flipped_bit(const std::string& container, std::string_view name, size_t offset) {
  return with_part(container, name, [&](std::string& data) { data.at(offset) ^= 1; });
}

inline std::string with_module(const std::string& container, const std::function<void(bc::Module&)>& edit) {
  return with_part(container, "DXIL", [&](std::string& data) {
    Arena arena;
    bc::Module module(arena);
    ASSERT_TRUE(bc::read(dxil::program_bitcode(as_bytes(data)), module, bc::Bodies::Read));
    edit(module);
    const std::vector<uint8_t> bitcode = bc::write(module, bc::kProgram);
    auto header = *dxil::read_record<dxil::ProgramHeader>(as_bytes(data), 0);
    header.bitcode_size = static_cast<uint32_t>(bitcode.size());
    header.size_in_words = static_cast<uint32_t>((sizeof header + bitcode.size()) / 4);
    data.assign(reinterpret_cast<const char*>(&header), sizeof header).append(as_text(bitcode));
  });
}

// Sets an argument of each call of the function; the opcode is argument zero.
inline std::string with_argument(const std::string& container, std::string_view callee, size_t position,
                                 uint32_t number) {
  return with_module(container, [&](bc::Module& module) {
    for (bc::Function& function : module.functions) {
      for (const bc::Inst& inst : function.body.insts) {
        const std::span<bc::Value> operands = function.body.operands(inst);
        if (inst.opcode == bc::Opcode::Call && module.function(operands[0]).name == callee)
          operands[position + 1] = module.i32(number);
      }
    }
  });
}

// Empty if the container is valid. One that is not must stay unsigned.
inline std::string faults_of(const std::string& container, uint32_t flags = 0) {
  const Ref<TextBlob> blob = make_blob(without_hash(container));
  const Ref<Result> result = validate(blob.get(), flags | Validator::kInPlace);
  const bool is_valid = status_of(result) == S_OK;
  EXPECT_EQ(messages_of(result).empty(), is_valid);
  EXPECT_EQ(result->has_output(Out::Object) != 0, is_valid);
  EXPECT_EQ(bytes_of(blob.get()) != without_hash(container), is_valid);
  return messages_of(result);
}

}  // namespace sheen::dxcapi
