// Derives the shader flags from the code again, and compares them with the metadata's.

#include "dxil/validate/checks.h"
#include "dxil/validate/code_summary.h"

namespace sheen::dxil {

void check_flags(Diagnostics& diags, const DeclaredShader& shader) {
  using enum ShaderFlag;
  const ShaderFlags declared = shader.flags;
  ShaderFlags derived = summarize_code(shader, {}).flags;
  // Options and attributes set these, so the code cannot show them.
  for (const ShaderFlag flag : {DisableOptimizations, EarlyDepthStencil, AllResourcesBound, NativeLowPrecision}) {
    if (declared.has(flag)) derived.set(flag);
  }
  // For older validators, a library's subobjects set it too.
  if (shader.is_library() && shader.validator < Version{1, 8} && declared.has(RaytracingTier11))
    derived.set(RaytracingTier11);

  for (uint32_t bit = 0; bit < kShaderFlagCount; ++bit) {
    const auto flag = ShaderFlag(bit);
    const std::string_view name = info_of(flag).description;
    if (name.empty() || declared.has(flag) == derived.has(flag)) continue;
    if (derived.has(flag)) {
      diags.error({}, "the module lacks the shader flag '{}', which its code needs", name);
    } else {
      diags.error({}, "the module has the shader flag '{}', which its code does not need", name);
    }
  }
}

}  // namespace sheen::dxil
