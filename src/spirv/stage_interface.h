#pragma once

// The input and output variables of one entry point. Outputs are all declared; inputs, and the built-in outputs of a
// mesh shader, at their first use.

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "interface/entry_point.h"
#include "spirv/backend.h"
#include "spirv/locations.h"

namespace sheen::spirv {

struct StageVariable {
  SpvId id = 0;
  spv::StorageClass storage = spv::StorageClassInput;
  std::optional<spv::BuiltIn> builtin;
  TypeId type;                // Without the array by vertex or primitive.
  uint32_t outer_length = 0;  // The length of that array; zero if there is none.
  bool is_volatile = false;
  std::vector<SpvId> rows;  // In place of `id`, where the placement splits an array or matrix.

  Memory memory() const { return builtin ? Memory::Internal : Memory::Stage; }
};

class StageInterface {
 public:
  StageInterface(Backend& backend, const iface::EntryPoint& entry);

  const iface::EntryPoint& entry() const { return entry_; }
  // Makes a pixel input an array of the values at three vertices. Must come before its first use.
  void read_per_vertex(uint32_t element) { is_per_vertex_[element] = true; }
  void declare_outputs();
  // As in DXC, an array of vertices that is indexed at run time keeps all its members in the interface.
  void declare_whole_parameter(uint32_t element);

  const StageVariable& of(uint32_t element);
  SpvId row(uint32_t element, uint32_t index);  // Of one that packing has split.
  // Where an element begins among the clip or cull distances. Zero for others.
  uint32_t offset_of(uint32_t element) const { return offsets_[element]; }
  // Declares it with that type, unless it is there already.
  StageVariable& builtin(spv::BuiltIn builtin, spv::StorageClass storage, TypeId type, uint32_t outer_length = 0);
  const StageVariable& mesh_indices();

  const std::vector<SpvId>& ids() const { return ids_; }

 private:
  void check_shared_builtins();
  void gather_distances(spv::BuiltIn builtin, bool outputs);
  uint32_t outer_length(uint32_t element) const;
  TypeId builtin_type(uint32_t element);
  SpvId add_variable(const StageVariable& variable, TypeId type);
  SpvId add_located(uint32_t element, const StageVariable& variable, TypeId type, uint32_t location);
  StageVariable& declare_located(uint32_t element);
  void decorate(SpvId id, uint32_t element);
  void decorate_interpolation(SpvId id, uint32_t element);

  Backend& backend_;
  Types& types_;
  const iface::EntryPoint& entry_;
  std::vector<Placement> placements_;
  std::vector<StageVariable*> by_element_;
  std::vector<uint32_t> offsets_, distance_counts_;
  std::vector<bool> is_per_vertex_;
  std::deque<StageVariable> located_, builtins_;
  std::vector<SpvId> ids_;
};

}  // namespace sheen::spirv
