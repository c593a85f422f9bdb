#pragma once

// What a module's metadata declares. Every part of a container is written from this, whether the module was compiled or
// assembled, and the validator checks the parts against it.

#include <array>
#include <optional>
#include <vector>

#include "dxil/op_table.h"
#include "dxil/reflection/metadata_view.h"
#include "dxil/summary.h"

namespace sheen::dxil {

struct DescribedElement {
  std::string_view name;
  SmallVector<uint32_t> indices;  // One for each row.
  iface::SystemValue system_value = iface::SystemValue::None;
  ComponentType component = ComponentType::Invalid;
  uint8_t interpolation = 0;
  uint8_t columns = 0;
  bool is_packed = false;  // Whether it has a start row and column.
  uint32_t start_row = 0;
  uint8_t start_column = 0;
  uint8_t stream = 0;
  ElementUsage usage;
};

struct DeclaredResource : UsedResource {
  std::string_view name;
};

struct DeclaredEntry {
  bc::Value function;
  std::string_view name;
  Stage stage;
  MetadataView record;
  MetadataView properties;
  std::array<std::vector<DescribedElement>, 3> signatures;  // Input, output, and patch constant or primitive.

  uint32_t property(uint32_t tag, size_t field) const { return properties.tagged(tag)[field].number(); }
  // The least and the most lanes; zeros if it asks for none.
  std::array<uint32_t, 2> wave_sizes() const;
  // None but in a hull shader.
  bc::Value patch_function() const;
};

// Reading takes any module, and what is missing reads as zero. Only one that the compiler made, or in which
// `find_declaration_fault` finds nothing, may be given to the writers of parts.
struct DeclaredShader {
  explicit DeclaredShader(bc::Module& declaring);

  bc::Module& module;
  Stage stage = Stage::Library;
  Version model;
  Version dxil;
  Version validator{1, 0};
  ShaderFlags flags;
  std::array<std::vector<DeclaredResource>, 4> resources;  // By ResourceClass, and then by id.
  std::vector<DeclaredEntry> entries;                      // Exactly one outside libraries.

  bool is_library() const { return stage == Stage::Library; }
  // In the order of PSV0 and RDAT.
  std::vector<const DeclaredResource*> listed_resources() const;
  // Null if the range is not declared.
  const DeclaredResource* resource_at(uint64_t resource_class, uint64_t id) const {
    return resource_class < resources.size() && id < resources[resource_class].size() ? &resources[resource_class][id]
                                                                                      : nullptr;
  }
  // By the index of a function: the entry point that it is, or null.
  std::vector<const DeclaredEntry*> entries_by_function() const;
  // None unless the value is a constant number.
  std::optional<uint64_t> number(bc::Value value) const;
  // A member of a constant struct or array; zero if it has none.
  uint64_t field(bc::Value record, size_t position) const;
  // Null unless the instruction calls an operation of the table, with the right number of arguments.
  const OpRecord* operation(const bc::Body& body, const bc::Inst& inst) const;
};

inline bool is_operation(const bc::Function& function) { return function.name.starts_with("dx.op."); }
inline bool is_built_in(const bc::Function& function) {
  return is_operation(function) || function.name.starts_with("llvm.");
}

}  // namespace sheen::dxil
