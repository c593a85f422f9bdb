#include "dxil/container/root_check.h"

#include <array>
#include <deque>
#include <string>

#include "dxil/container/format.h"
#include "interface/root_signature.h"

namespace sheen::dxil {
namespace {

// By PipelineResource::type, from one: a sampler, a constant buffer, three kinds of SRV and four of UAV.
constexpr std::string_view kClassOfType = "sbtttuuuu";
constexpr std::array kTypeNeedsTable{false, false, true, false, false, true, false, false, true};

// A container may lack its resources' names, so each is named after its register. `names` owns that text.
std::optional<std::vector<iface::RegisterUse>> read_register_uses(std::span<const uint8_t> state,
                                                                  std::deque<std::string>& names) {
  const uint64_t count_at = uint64_t{read_record<uint32_t>(state, 0).value_or(UINT32_MAX)} + 4;
  const std::optional<uint32_t> count = read_record<uint32_t>(state, count_at);
  const uint64_t stride = read_record<uint32_t>(state, count_at + 4).value_or(0);
  if (!count) return std::nullopt;
  std::vector<iface::RegisterUse> uses;
  for (uint32_t i = 0; i < *count; ++i) {
    const auto record = read_record<std::array<uint32_t, 4>>(state, count_at + 8 + i * stride);
    if (!record || stride < sizeof *record || (*record)[0] - 1 >= kClassOfType.size()) return std::nullopt;
    const auto [type, space, first, last] = *record;
    const char register_class = kClassOfType[type - 1];
    // The root signature decides how long an unbounded array is.
    uses.push_back({names.emplace_back(register_class + std::to_string(first)), SourceLoc(), register_class, space,
                    first, last == UINT32_MAX ? first : last, kTypeNeedsTable[type - 1]});
  }
  return uses;
}

}  // namespace

void check_root_signature_against(Diagnostics& diags, std::span<const uint8_t> root_signature,
                                  std::span<const Part> shader) {
  const std::optional<iface::RootSignature> signature = iface::deserialize(root_signature);
  if (!signature) return diags.error({}, "the root signature is damaged, or of a version after 1.1");
  iface::check_root_signature(diags, *signature);
  const Part* state = find_part(shader, "PSV0");
  const Part* program = find_part(shader, "DXIL");
  // A library is exempt, since linking may still move its registers.
  if (state == nullptr || program == nullptr || diags.has_errors()) return;
  const std::optional<ProgramHeader> header = read_record<ProgramHeader>(program->data, 0);
  std::deque<std::string> names;
  const auto uses = read_register_uses(state->data, names);
  if (!header || header->target >> 16 > uint32_t(Stage::Node) || !uses)
    return diags.error({}, "the shader's container is damaged");
  iface::check_root_bindings(diags, *signature, Stage(header->target >> 16), *uses);
}

}  // namespace sheen::dxil
