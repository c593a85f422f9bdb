#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "interface/root_signature.h"

namespace sheen::iface {
namespace {

constexpr uint32_t kFirstReservedSpace = 0xFFFFFFF0;
constexpr uint32_t kDataFlags = kDataVolatile | kDataStaticWhileSet | kDataStatic;
constexpr uint32_t kMaxAnisotropy = 16;
constexpr float kMinLodBias = -16, kMaxLodBias = 15.99F;
constexpr size_t kVisibilityCount = size_t(Visibility::Mesh) + 1;

// The registers that one range, root descriptor or static sampler serves.
struct Claim {
  char register_class;
  uint32_t space;
  uint32_t first;
  uint32_t last;
  Visibility visibility;
  bool is_in_table;

  auto start() const { return std::tuple(register_class, space, first); }
};

std::vector<Claim> sorted_claims(const RootSignature& signature) {
  std::vector<Claim> claims;
  const auto add = [&](const DescriptorRange& range, Visibility visibility, bool is_in_table) {
    const uint32_t last = range.count == DescriptorRange::kUnbounded ? UINT32_MAX : range.first + (range.count - 1);
    claims.push_back({range.register_class, range.space, range.first, last, visibility, is_in_table});
  };
  for (const RootParameter& parameter : signature.parameters) {
    for (const DescriptorRange& range : parameter.ranges) {
      add(range, parameter.visibility, parameter.kind == RootParameterKind::Table);
    }
  }
  for (const StaticSampler& sampler : signature.samplers) add(sampler.slot, sampler.visibility, false);
  std::stable_sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) { return a.start() < b.start(); });
  return claims;
}

std::string_view problem_with(const DescriptorRange& range) {
  if (range.space >= kFirstReservedSpace) return "is in a space that the system reserves";
  if (range.count == 0) return "has no descriptors";
  if (range.count != DescriptorRange::kUnbounded && range.count - 1 > UINT32_MAX - range.first) {
    return "extends past the last register";
  }
  if (range.register_class == 's' && (range.flags & kDataFlags)) return "is a sampler, which takes no DATA flag";
  if (std::popcount(range.flags & kDataFlags) > 1) return "has more than one DATA flag";
  if ((range.flags & kDescriptorsVolatile) && (range.flags & (kDataStatic | kDescriptorsStaticWithBoundsChecks))) {
    return "has volatile descriptors, so neither they nor their data can be static";
  }
  return {};
}

struct Checker {
  Diagnostics& diags;
  const RootSignature& signature;

  void report(const DescriptorRange& range, std::string_view problem) const {
    if (problem.empty()) return;
    diags.error(signature.loc, "root signature: {}{} of space {} {}", range.register_class, range.first, range.space,
                problem);
  }

  void check_parameter(const RootParameter& parameter) const {
    constexpr uint64_t kTableEnd = uint64_t{1} << 32;
    uint64_t next_offset = 0;
    for (const DescriptorRange& range : parameter.ranges) {
      report(range, problem_with(range));
      if ((range.register_class == 's') != (parameter.ranges[0].register_class == 's')) {
        report(range, "is in a table that mixes samplers with other descriptors");
      }
      if (range.offset != DescriptorRange::kAppend) next_offset = range.offset;
      if (next_offset >= kTableEnd) {
        report(range, "follows an unbounded range, so it needs an offset");
      } else if (range.count == DescriptorRange::kUnbounded) {
        next_offset = kTableEnd;
      } else {
        next_offset += range.count;
        if (next_offset > kTableEnd) report(range, "extends past the end of its table");
      }
    }
  }

  void check_sampler(const StaticSampler& sampler) const {
    report(sampler.slot, problem_with(sampler.slot));
    if (sampler.max_anisotropy > kMaxAnisotropy) report(sampler.slot, "has a maxAnisotropy above 16");
    if (sampler.lod_bias < kMinLodBias || sampler.lod_bias > kMaxLodBias) {
      report(sampler.slot, "has a mipLODBias that is not from -16 to 15.99");
    }
  }

  void check_overlaps() const {
    std::array<const Claim*, kVisibilityCount> latest{};
    const std::vector<Claim> claims = sorted_claims(signature);
    for (const Claim& claim : claims) {
      for (const Claim* other : latest) {
        if (!other || other->register_class != claim.register_class || other->space != claim.space) continue;
        const bool share_a_stage = other->visibility == claim.visibility || other->visibility == Visibility::All ||
                                   claim.visibility == Visibility::All;
        if (!share_a_stage || other->last < claim.first) continue;
        report({claim.register_class, claim.first, claim.space}, "is bound twice");
        return;
      }
      latest[size_t(claim.visibility)] = &claim;
    }
  }
};

struct StageAccess {
  Stage stage;
  Visibility visibility;
  uint32_t deny_flag;
};

constexpr StageAccess kStageAccess[] = {
    {Stage::Vertex, Visibility::Vertex, 0x2}, {Stage::Hull, Visibility::Hull, 0x4},
    {Stage::Domain, Visibility::Domain, 0x8}, {Stage::Geometry, Visibility::Geometry, 0x10},
    {Stage::Pixel, Visibility::Pixel, 0x20},  {Stage::Amplification, Visibility::Amplification, 0x100},
    {Stage::Mesh, Visibility::Mesh, 0x200},
};

// `claims` are sorted and disjoint.
const Claim* find_cover(std::span<const Claim> claims, const RegisterUse& use) {
  const auto after =
      std::upper_bound(claims.begin(), claims.end(), std::tuple(use.register_class, use.space, use.first),
                       [](const auto& start, const Claim& claim) { return start < claim.start(); });
  if (after == claims.begin()) return nullptr;
  const Claim& claim = *(after - 1);
  const bool covers = claim.register_class == use.register_class && claim.space == use.space && claim.last >= use.last;
  return covers ? &claim : nullptr;
}

}  // namespace

void check_root_signature(Diagnostics& diags, const RootSignature& signature) {
  const Checker checker{diags, signature};
  const uint32_t earlier_errors = diags.error_count();
  for (const RootParameter& parameter : signature.parameters) checker.check_parameter(parameter);
  for (const StaticSampler& sampler : signature.samplers) checker.check_sampler(sampler);
  if (diags.error_count() == earlier_errors) checker.check_overlaps();
}

void check_root_bindings(Diagnostics& diags, const RootSignature& signature, Stage stage,
                         std::span<const RegisterUse> uses) {
  StageAccess access{stage, Visibility::All, 0};
  for (const StageAccess& row : kStageAccess) {
    if (row.stage == stage) access = row;
  }
  std::vector<Claim> claims = sorted_claims(signature);
  std::erase_if(claims, [&](const Claim& claim) {
    return claim.visibility != Visibility::All && claim.visibility != access.visibility;
  });
  for (const RegisterUse& use : uses) {
    const Claim* cover = find_cover(claims, use);
    if (signature.flags & access.deny_flag) {
      diags.error(signature.loc, "the root signature denies access to the {} shader, which uses '{}'", name_of(stage),
                  use.name);
    } else if (!cover) {
      diags.error(signature.loc, "the root signature does not bind {}'{}' ({}{}, space {}) for the {} shader",
                  use.first == use.last ? "" : "all of ", use.name, use.register_class, use.first, use.space,
                  name_of(stage));
    } else if (use.needs_table && !cover->is_in_table) {
      diags.error(signature.loc,
                  "'{}' needs a descriptor table: a root descriptor holds only a raw or structured buffer without a "
                  "counter",
                  use.name);
    } else {
      continue;
    }
    if (use.loc) diags.note(use.loc, "'{}' is declared here", use.name);
  }
}

}  // namespace sheen::iface
