#include "lower/intrinsics.h"

#include <cassert>

#include "lower/intrinsics/emitter.h"

namespace sheen::lower {
namespace {

using ast::Intrinsic;

struct Family {
  Intrinsic first;
  ir::Value (*lower)(const intrinsics::Emitter&);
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

// In the order of ast/intrinsics.def.
constexpr Family kFamilies[] = {
    {Intrinsic::Abs, intrinsics::lower_math},
    {Intrinsic::AsDouble, intrinsics::lower_bits},
    {Intrinsic::All, intrinsics::lower_algebra},
    {Intrinsic::Clip, intrinsics::lower_pixel},
    {Intrinsic::AllMemoryBarrier, intrinsics::lower_barrier},
    {Intrinsic::InterlockedAdd, intrinsics::lower_atomic},
    {Intrinsic::WaveIsFirstLane, intrinsics::lower_wave},
    {Intrinsic::ProcessIsolineTessFactors, intrinsics::lower_tessellation},
    {Intrinsic::Sample, intrinsics::lower_texture},
    {Intrinsic::RawLoad, intrinsics::lower_buffer},
    {Intrinsic::TraceRay, intrinsics::lower_ray_tracing},
    {Intrinsic::AddressLoad, intrinsics::lower_vulkan},
    {Intrinsic::Abort, report_unsupported},
};

}  // namespace

ir::Value lower_intrinsic(ir::Builder& builder, const IntrinsicCall& call) {
  assert(call.intrinsic >= kFamilies[0].first);
  const Family* family = std::end(kFamilies) - 1;
  while (call.intrinsic < family->first) --family;
  const ir::Value result = family->lower({builder, call});
  return call.result_type == ir::Types::kVoid ? ir::Value() : result;
}

}  // namespace sheen::lower
