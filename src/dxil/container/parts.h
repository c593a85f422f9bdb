#pragma once

// The parts that describe a program to the Direct3D runtime. DXC's validator derives each from the metadata and
// compares, so the order of every table here is part of the format.

#include <cstdint>
#include <string>
#include <vector>

#include "base/small_vector.h"
#include "dxil/container/container.h"
#include "dxil/container/declared.h"
#include "dxil/container/format.h"

namespace sheen::dxil {

// A subobject as RDAT has it.
struct DescribedSubobject {
  SubobjectKind kind = SubobjectKind::StateObjectConfig;  // Every hit group is a TriangleHitGroup.
  std::string_view name;
  std::vector<uint8_t> root_signature;
  std::vector<uint32_t> numbers;  // A configuration's fields, or a hit group's type.
  // An association's subobject and then its exports, or a hit group's any-hit, closest-hit and intersection shaders.
  std::vector<std::string_view> strings;
};

// What a container says that its module's metadata does not.
struct Undeclared {
  uint32_t group_shared_bytes = 0;
  std::span<const uint8_t> root_signature;
  // Only a library needs these two.
  std::span<const FunctionSummary> functions;
  std::span<const DescribedSubobject> subobjects;
};

// The parts of a container in the making.
struct PartList {
  std::vector<std::pair<std::string_view, std::vector<uint8_t>>> parts;

  void add(std::string_view name, std::vector<uint8_t> data) { parts.emplace_back(name, std::move(data)); }
  SmallVector<Part, 12> views() const;
};

// Adds SFI0, then VERS and RDAT for a library, or else the signatures, PSV0 and RTS0.
void add_interface_parts(const DeclaredShader& shader, const Undeclared& undeclared, PartList& list);

// How a module becomes the parts ILDB, STAT, ILDN, HASH and DXIL.
struct ProgramForm {
  bc::Variants variant = bc::kProgram;  // For DXIL.
  bool has_debug_module = false;
  bool embeds_debug_module = false;
  std::span<const uint8_t> source_info;  // The SRCI part of a debug file that has no module.
  bool hash_covers_source = false;
  std::string_view debug_name;  // If it is empty, the hash names the debug file.
};
// Adds those parts. Gives the debug file, which is empty without a debug module or sources.
std::vector<uint8_t> add_program_parts(const DeclaredShader& shader, const ProgramForm& form, PartList& list);

// If not, HASH must be stripped from the finished container.
bool allows_hash_part(Version validator);

// ISG1, OSG1 or PSG1, by position in `DeclaredEntry::signatures`.
inline constexpr std::string_view kSignaturePartNames[] = {"ISG1", "OSG1", "PSG1"};
std::vector<uint8_t> write_signature_part(const DeclaredShader& shader, size_t signature);

// PSV0.
std::vector<uint8_t> write_pipeline_state(const DeclaredShader& shader, uint32_t group_shared_bytes);

// PSV0's records, and their sizes under each validator version. Offsets of names and indices are left to the caller.
PipelineInfo pipeline_info(const DeclaredShader& shader, uint32_t group_shared_bytes);
PipelineResource pipeline_resource(const UsedResource& resource);
PipelineElement pipeline_element(const DescribedElement& element, Version validator);
uint32_t pipeline_info_size(Version validator);
uint32_t pipeline_resource_size(Version validator);
// The tables that end PSV0.
std::vector<uint32_t> pipeline_dependencies(const DeclaredShader& shader, const PipelineInfo& info);

// RDAT.
std::vector<uint8_t> write_runtime_data(const DeclaredShader& shader, const Undeclared& undeclared);
// `name` is an offset in its strings.
RuntimeResource runtime_resource(const UsedResource& resource, uint32_t name);

}  // namespace sheen::dxil
