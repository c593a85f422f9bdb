#include <bit>

#include "interface/byte_writer.h"
#include "interface/root_signature.h"

namespace sheen::iface {
namespace {

constexpr uint32_t kHeaderBytes = 24;
constexpr uint32_t kParameterBytes = 12;
constexpr std::string_view kRangeTypes = "tubs";

void write_payload(ByteWriter& out, const RootParameter& parameter, bool has_flags) {
  if (parameter.kind != RootParameterKind::Table) {
    const DescriptorRange& slot = parameter.ranges[0];
    out.words({slot.first, slot.space});
    if (parameter.kind == RootParameterKind::Constants) {
      out.word(parameter.constant_count);
    } else if (has_flags) {
      out.word(slot.flags);
    }
    return;
  }
  out.words({uint32_t(parameter.ranges.size()), out.size() + 8});
  for (const DescriptorRange& range : parameter.ranges) {
    out.words({uint32_t(kRangeTypes.find(range.register_class)), range.count, range.first, range.space});
    if (has_flags) out.word(range.flags);
    out.word(range.offset);
  }
}

}  // namespace

std::vector<uint8_t> serialize(const RootSignature& signature) {
  const auto count = uint32_t(signature.parameters.size());
  ByteWriter out;
  out.words(
      {signature.version.minor + 1U, count, kHeaderBytes, uint32_t(signature.samplers.size()), 0, signature.flags});
  for (const RootParameter& parameter : signature.parameters) {
    out.words({uint32_t(parameter.kind), uint32_t(parameter.visibility), 0});
  }
  for (uint32_t i = 0; i < count; ++i) {
    out.set_word(kHeaderBytes + i * kParameterBytes + 8, out.size());
    write_payload(out, signature.parameters[i], signature.version.minor > 0);
  }
  out.set_word(16, out.size());
  for (const StaticSampler& sampler : signature.samplers) {
    out.words({sampler.filter, sampler.address_u, sampler.address_v, sampler.address_w,
               std::bit_cast<uint32_t>(sampler.lod_bias), sampler.max_anisotropy, sampler.comparison,
               sampler.border_color, std::bit_cast<uint32_t>(sampler.min_lod), std::bit_cast<uint32_t>(sampler.max_lod),
               sampler.slot.first, sampler.slot.space, uint32_t(sampler.visibility)});
  }
  return std::move(out.bytes);
}

}  // namespace sheen::iface
