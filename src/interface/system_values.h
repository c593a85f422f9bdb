#pragma once

// The system-value semantics, and what each means at each point of the pipeline.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "interface/entry_point.h"

namespace sheen::iface {

// A stage's port. Numbered as DXIL numbers them.
enum class SignaturePoint : uint8_t {
  VertexIn,
  VertexOut,
  PatchFunctionIn,
  HullIn,
  HullPatchIn,
  HullOut,
  PatchFunctionOut,
  DomainIn,
  DomainPatchIn,
  DomainOut,
  GeometryVertexIn,
  GeometryIn,
  GeometryOut,
  PixelIn,
  PixelOut,
  ComputeIn,
  MeshIn,
  MeshVertexOut,
  MeshPrimitiveOut,
  AmplificationIn,
};

enum class Packing : uint8_t { None, InputAssembler, Vertex, PatchConstant, Target };

struct SignaturePointInfo {
  std::string_view description;
  SignatureKind signature = SignatureKind::None;
  Packing packing = Packing::None;
};

using TypeClasses = uint8_t;
inline constexpr TypeClasses kFloats = 1, kUints = 2, kInts = 4, kBools = 8, kAnyType = 15;

struct SystemValueInfo {
  std::string_view name;
  std::string_view treatments;
  uint8_t minor_model;  // The first 6.x that has it.
  TypeClasses types;
  uint8_t min_columns;
  uint8_t max_columns;

  Treatment treatment_at(SignaturePoint point) const { return Treatment(treatments[size_t(point)]); }
};

std::span<const SystemValueInfo> all_system_values();
const SystemValueInfo& info(SystemValue value);
const SignaturePointInfo& info(SignaturePoint point);

// None if the stage has no such port.
std::optional<SignaturePoint> signature_point(Stage stage, Port port);

// SystemValue::None for a user's semantic, and none for an unknown name that begins with `SV_`.
std::optional<SystemValue> find_system_value(std::string_view name);

// Semantics, like the words of a root signature, ignore letter case.
bool same_name(std::string_view a, std::string_view b);
uint64_t hash_name(std::string_view name);

}  // namespace sheen::iface
