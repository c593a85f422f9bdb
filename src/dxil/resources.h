#pragma once

// The resources that the final IR uses: their shapes, registers and symbols.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "dxil/data_types.h"
#include "dxil/landmarks.h"
#include "dxil/op_builder.h"
#include "dxil/summary.h"
#include "interface/layout.h"

namespace sheen::dxil {

class Resources {
 public:
  // Binds every used resource, and fills in `summary.resources` and `summary.structs`.
  Resources(ir::Module& module, std::span<const Landmarks> landmarks, bc::Module& bitcode, OpBuilder& ops,
            Summary& summary);

  // The position in the summary of a used resource.
  uint32_t position_of(iface::ResourceId resource) const { return positions_[resource.index]; }
  // These take a Handle; the second also a HeapHandle, for which it cannot know of a counter.
  UsedResource& used(const ir::Inst& handle) { return summary_.resources[positions_[handle.imm]]; }
  ResourceShape shape_of(const ir::Inst& handle);
  // In a library, the global that a handle is made from.
  bc::Value global_of(const ir::Inst& handle) const { return globals_[positions_[handle.imm]]; }

 private:
  ResourceShape shape_of(const iface::Type& object, Normalization normalization);
  void bind(std::span<const Landmarks> landmarks);
  void note_uses(const ir::Body& body, const Landmarks& landmarks);
  bc::TypeRef type_of(const iface::Resource& resource, DataTypes& types);
  void make_symbol(UsedResource& resource, OpBuilder& ops);

  ir::Module& module_;
  bc::Module& bitcode_;
  Summary& summary_;
  iface::LayoutEngine constant_layout_;
  iface::LayoutEngine structured_layout_;
  std::vector<uint32_t> positions_;
  std::vector<bc::Value> globals_;
};

// The two words that `annotateHandle` takes.
std::array<uint32_t, 2> properties_of(const ResourceShape& shape);

// Whether it holds texels, which have a format.
constexpr bool is_typed(ResourceKind kind) {
  using enum ResourceKind;
  constexpr ResourceKind kTyped[] = {Texture1D,      Texture2D,      Texture2DMS,      Texture3D,        TextureCube,
                                     Texture1DArray, Texture2DArray, Texture2DMSArray, TextureCubeArray, TypedBuffer};
  return std::ranges::count(kTyped, kind) != 0;
}

}  // namespace sheen::dxil
