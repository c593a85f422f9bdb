#pragma once

// What a module's metadata declares, which the validator checks against the code and the container's parts.

#include <array>
#include <optional>
#include <vector>

#include "base/diagnostics.h"
#include "dxil/container/container.h"
#include "dxil/container/parts.h"
#include "dxil/op_table.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxil {

struct DeclaredResource : UsedResource {
  std::string_view name;
};

struct DeclaredEntry {
  bc::Value function;
  std::string_view name;
  Stage stage;
  MetadataView properties;
  std::array<std::vector<DescribedElement>, 3> signatures;  // Input, output, and patch constant or primitive.
};

struct DeclaredShader {
  bc::Module& module;
  Stage stage = Stage::Library;
  Version model;
  Version validator;
  ShaderFlags flags;
  std::array<std::vector<DeclaredResource>, 4> resources;  // By ResourceClass, and then by id.
  std::vector<DeclaredEntry> entries;                      // Exactly one outside libraries.
  // By the index of a function: the entry point that it is, or whose patch constants it computes.
  std::vector<const DeclaredEntry*> entry_of;
  // By the index of a global: the resource that it stands for in a library.
  std::vector<const DeclaredResource*> resource_of;

  bool is_library() const { return stage == Stage::Library; }
  // In the order of PSV0 and RDAT.
  std::vector<const DeclaredResource*> listed_resources() const;
  // Null if the range is not declared.
  const DeclaredResource* resource_at(uint64_t resource_class, uint64_t id) const {
    return resource_class < resources.size() && id < resources[resource_class].size() ? &resources[resource_class][id]
                                                                                      : nullptr;
  }
  // None unless the value is a constant number.
  std::optional<uint64_t> number(bc::Value value) const;
  // A member of a constant struct; zero if it has none.
  uint64_t field(bc::Value record, size_t position) const;
  // The operation of a call that `check_code` has accepted, or null for any other instruction.
  const OpRecord* operation(const bc::Body& body, const bc::Inst& inst) const;
};

inline bool is_operation(const bc::Function& function) { return function.name.starts_with("dx.op."); }

// These run in this order. Each relies on those before it having reported nothing.
void read_declarations(Diagnostics& diags, DeclaredShader& shader);
void check_code(Diagnostics& diags, const DeclaredShader& shader);
void check_flags(Diagnostics& diags, const DeclaredShader& shader);
void check_parts(Diagnostics& diags, const DeclaredShader& shader, std::span<const Part> parts);

// PSV0 and RDAT, for `check_parts`.
void check_pipeline_state(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part);
void check_runtime_data(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part);

}  // namespace sheen::dxil
