#include "lower/intrinsics.h"

#include "lower/intrinsics/emitter.h"

namespace sheen::lower {
namespace {

using ast::Intrinsic;

enum class Family : uint8_t {
  Place,
  Math,
  Bits,
  Algebra,
  Pixel,
  Barrier,
  Atomic,
  Wave,
  Tessellation,
  Texture,
  Buffer,
  Ray,
  Node,
  Vulkan,
  Unsupported,
};

constexpr Family kFamilies[] = {
#define SHEEN_INTRINSIC(name, family, ...) Family::family,
#include "ast/intrinsics.def"
#undef SHEEN_INTRINSIC
};

ir::Value report_unsupported(const intrinsics::Emitter& emit) {
  Diagnostics& diags = emit.context().diags;
  if (emit.call.intrinsic == Intrinsic::LegacySample) {
    diags.error(emit.call.loc,
                "Direct3D 9 texture functions are not supported; call a texture's Sample method instead");
  } else {
    diags.error(emit.call.loc, "'{}' is not supported", name_of(emit.call.intrinsic));
  }
  return emit.undefined_result();
}

ir::Value lower_by_family(const intrinsics::Emitter& emit) {
  switch (kFamilies[static_cast<size_t>(emit.call.intrinsic)]) {
    case Family::Math: return intrinsics::lower_math(emit);
    case Family::Bits: return intrinsics::lower_bits(emit);
    case Family::Algebra: return intrinsics::lower_algebra(emit);
    case Family::Pixel: return intrinsics::lower_pixel(emit);
    case Family::Barrier: return intrinsics::lower_barrier(emit);
    case Family::Atomic: return intrinsics::lower_atomic(emit);
    case Family::Wave: return intrinsics::lower_wave(emit);
    case Family::Tessellation: return intrinsics::lower_tessellation(emit);
    case Family::Texture: return intrinsics::lower_texture(emit);
    case Family::Buffer: return intrinsics::lower_buffer(emit);
    case Family::Ray: return intrinsics::lower_ray_tracing(emit);
    case Family::Node: return intrinsics::lower_node(emit);
    case Family::Vulkan: return intrinsics::lower_vulkan(emit);
    case Family::Place:  // The core of lowering has dealt with these.
    case Family::Unsupported: break;
  }
  return report_unsupported(emit);
}

}  // namespace

ir::Value lower_intrinsic(ir::Builder& builder, const IntrinsicCall& call) {
  const ir::Value result = lower_by_family({builder, call});
  return call.result_type == ir::Types::kVoid ? ir::Value() : result;
}

}  // namespace sheen::lower
