// The reverse of root_signature_write.cpp.

#include <bit>
#include <cstring>

#include "interface/root_signature.h"

namespace sheen::iface {
namespace {

// Reads words. Past the end it gives zeros, and notes that the part is malformed.
class WordReader {
 public:
  explicit WordReader(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  bool is_whole() const { return is_whole_; }
  void require(bool holds) { is_whole_ &= holds; }
  uint64_t position() const { return position_; }
  void seek(uint64_t position) { position_ = position; }
  uint32_t next() {
    uint32_t word = 0;
    require(position_ + sizeof word <= bytes_.size());
    if (is_whole_) std::memcpy(&word, &bytes_[position_], sizeof word);
    position_ += sizeof word;
    return word;
  }
  float next_float() { return std::bit_cast<float>(next()); }
  template <typename Enum>
  Enum next_up_to(Enum last) {
    const uint32_t word = next();
    require(word <= static_cast<uint32_t>(last));
    return is_whole_ ? static_cast<Enum>(word) : Enum();
  }

 private:
  std::span<const uint8_t> bytes_;
  uint64_t position_ = 0;
  bool is_whole_ = true;
};

void read_payload(WordReader& in, RootParameter& parameter, bool has_flags, size_t& most_ranges) {
  if (parameter.kind != RootParameterKind::Table) {
    DescriptorRange& slot = parameter.ranges.emplace_back();
    slot.register_class = " bbtu"[static_cast<size_t>(parameter.kind)];
    slot.first = in.next();
    slot.space = in.next();
    if (parameter.kind == RootParameterKind::Constants) {
      parameter.constant_count = in.next();
    } else if (has_flags) {
      slot.flags = in.next();
    }
    return;
  }
  const uint32_t count = in.next();
  in.seek(in.next());
  for (uint32_t i = 0; i < count && in.is_whole(); ++i) {
    in.require(most_ranges-- != 0);
    DescriptorRange& range = parameter.ranges.emplace_back();
    range.register_class = "tubs"[in.next_up_to(3U)];
    range.count = in.next();
    range.first = in.next();
    range.space = in.next();
    if (has_flags) range.flags = in.next();
    range.offset = in.next();
  }
}

StaticSampler read_sampler(WordReader& in) {
  StaticSampler sampler{.slot = {.register_class = 's'}};
  for (uint32_t* field : {&sampler.filter, &sampler.address_u, &sampler.address_v, &sampler.address_w})
    *field = in.next();
  sampler.lod_bias = in.next_float();
  for (uint32_t* field : {&sampler.max_anisotropy, &sampler.comparison, &sampler.border_color}) *field = in.next();
  sampler.min_lod = in.next_float();
  sampler.max_lod = in.next_float();
  sampler.slot.first = in.next();
  sampler.slot.space = in.next();
  sampler.visibility = in.next_up_to(Visibility::Mesh);
  return sampler;
}

}  // namespace

std::optional<RootSignature> deserialize(std::span<const uint8_t> part) {
  WordReader in(part);
  RootSignature signature;
  const uint32_t version = in.next();
  in.require(version == 1 || version == 2);
  signature.version.minor = version == 1 ? 0 : 1;
  const uint32_t parameter_count = in.next();
  const uint32_t parameters_at = in.next();
  const uint32_t sampler_count = in.next();
  const uint32_t samplers_at = in.next();
  signature.flags = in.next();

  size_t most_ranges = part.size();  // Tables that share their ranges could otherwise take quadratic time.
  in.seek(parameters_at);
  for (uint32_t i = 0; i < parameter_count && in.is_whole(); ++i) {
    RootParameter& parameter = signature.parameters.emplace_back();
    parameter.kind = in.next_up_to(RootParameterKind::UnorderedAccess);
    parameter.visibility = in.next_up_to(Visibility::Mesh);
    const uint32_t payload_at = in.next();
    const uint64_t next_parameter = in.position();
    in.seek(payload_at);
    read_payload(in, parameter, version == 2, most_ranges);
    in.seek(next_parameter);
  }
  in.seek(samplers_at);
  for (uint32_t i = 0; i < sampler_count && in.is_whole(); ++i) signature.samplers.push_back(read_sampler(in));
  return in.is_whole() ? std::optional(signature) : std::nullopt;
}

}  // namespace sheen::iface
