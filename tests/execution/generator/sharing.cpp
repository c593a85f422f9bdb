// What the threads of a generated program share: groupshared memory, buffers and a mesh's outputs.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr Base kOutputBases[] = {Base::Float, Base::Float, Base::Int, Base::Uint};

}  // namespace

// An object is either named everywhere or passed from `test`, so that no function has two ways to it.
void Generator::add_shared(const SharedObject& object, bool is_global) {
  const bool is_mesh_output = object.own_parts[0].access == Access::Write;
  // DXC's DXIL copies groupshared arguments back whole.
  if (!is_global && (is_mesh_output || !features_.dxil_witness)) return shared_.push_back(object);
  for (const Place& part : object.own_parts)
    variables_.push_back({object.name + part.text, part.type, part.access, object.name, true, true});
}

// Gives the function being written a name for the object, and returns the thread's parts of it.
std::vector<Place> Generator::take_shared(size_t object, const std::string& name) {
  shared_names_[object] = name;
  std::vector<Place> parts = shared_[object].own_parts;
  for (Place& part : parts) {
    part.text.insert(0, name);
    part.object = shared_[object].name;
    part.is_shared = true;
    // A swizzle through a parameter makes DXC's DXIL write every output of the mesh.
    part.may_swizzle = part.access != Access::Write || name == part.object;
  }
  return parts;
}

DataType Generator::shared_type() {
  DataType type = numeric_type();
  if (type.rows != 0 && !type.is_real() && features_.spirv_witness) type.base = Base::Float;  // DXC refuses others.
  return type;
}

// Four threads share each vector or matrix.
void Generator::declare_shared_components() {
  const bool is_matrix = one_in(3);
  const DataType type = is_matrix ? DataType{Base::Float, 2, 2} : DataType{any_base(), 4};
  const Place part{is_matrix ? "[own / 4][own / 2 % 2][own % 2]" : "[own / 4][own % 4]", {type.base}};
  const bool is_buffer = one_in(3);
  line(is_buffer ? fmt::format("[[vk::binding(5)]] RWStructuredBuffer<{}> quads : register(u5);", type_name(type))
                 : fmt::format("groupshared {} quads[THREADS / 4];", type_name(type)));
  add_shared({"quads", type_name(type), "[THREADS / 4]", {part}}, is_buffer || one_in(3));
}

void Generator::declare_shared_memory() {
  const uint32_t first_kind = below(4);
  const auto has = [&](uint32_t kind) { return kind == first_kind || one_in(5); };
  if (has(0)) {
    const DataType type = one_in(2) ? plain_struct() : shared_type();
    line(fmt::format("groupshared {} cells[THREADS];", type_name(type)));
    add_shared({"cells", type_name(type), "[THREADS]", {{"[own]", type}}}, one_in(3));
  }
  if (has(1)) {
    const DataType first = shared_type();
    const DataType second = {any_base()};
    line(fmt::format("struct Tile {{ {} a[THREADS]; {} b[2][THREADS]; }};", type_name(first), type_name(second)));
    line("groupshared Tile tile;");
    add_shared({"tile", "Tile", "", {{".a[own]", first}, {".b[1][own]", second}}}, one_in(3));
  }
  if (has(2)) declare_shared_components();
  if (has(3)) {
    line(fmt::format("[[vk::binding(4)]] RWStructuredBuffer<{}> Slots : register(u4);", type_name(plain_struct())));
    add_shared({"Slots", "", "", {{"[own]", plain_struct()}}}, true);
  }
  if (features_.pointers) declare_pointees();
  if (features_.tally) line("groupshared uint tally[2];");
}

DataType Generator::declare_output_struct(std::vector<DataType> fields) {
  std::vector<std::string> declarations;
  if (!fields.empty()) declarations.emplace_back("float4 m0 : SV_Position");
  for (uint32_t count = 1 + below(2 - fields.size()); count > 0; --count) {
    DataType field{any_of(kOutputBases), 1 + below(3)};
    if (one_in(4)) field.length = 2;
    // Only by rows do both targets list a matrix's scalars in one order.
    if (one_in(6)) field = {Base::Float, 2, 2};
    const std::string name = declarator(field, fmt::format("m{}", fields.size()));
    declarations.push_back(fmt::format("{}{} : {}X", field.rows != 0 ? "row_major " : "", name, fresh_name('A')));
    fields.push_back(field);
  }
  return add_struct(fields, declarations);
}

// Returns the entry point's parameters for them.
std::string Generator::declare_mesh_outputs() {
  std::string parameters;
  const auto add = [&](std::string_view kind, const std::string& name, DataType type) {
    const std::string own = one_in(2) ? "[thread]" : "[thread ^ 1]";
    // Indices are written whole, and DXC's SPIR-V crashes on parts of other vectors.
    const bool is_indivisible = type.is_numeric() || features_.spirv_witness;
    const Place part{.text = own, .type = type, .access = Access::Write, .is_indivisible = is_indivisible};
    add_shared({name, type_name(type), "[THREADS]", {part}}, false);
    parameters += fmt::format(", out {} {} {}[THREADS]", kind, type_name(type), name);
  };
  add("vertices", "corners", declare_output_struct({{Base::Float, 4}}));
  if (one_in(2)) add("primitives", "faces", declare_output_struct({}));
  add("indices", "triangles", {Base::Uint, 3});
  return parameters;
}

// A second exchange often hands a thread its first parts back, where a load kept across the barriers would show.
void Generator::exchange_parts() {
  line(one_in(2) ? "AllMemoryBarrierWithGroupSync();" : "DeviceMemoryBarrier(); GroupMemoryBarrierWithGroupSync();");
  line(fmt::format("own ^= {};", one_in(2) ? 1 : 1 + below(features_.threads - 1)));
}

void Generator::synchronize() {
  if (!one_in(5)) return exchange_parts();
  line(fmt::format("for (uint {0} = 0; {0} < Counting[2]; ++{0}) {{", fresh_name('i')));
  block({.repeats = 2}, 1);
  exchange_parts();
  line("}");
}

// The writes that are no assignments.
void Generator::write_shared() {
  if (features_.tally && one_in(2)) {
    const std::string at = index(2, 1);
    return line(fmt::format("InterlockedAdd(tally[{}], {});", at, expression({}, 1)));
  }
  if (!features_.writes_resources) return assign();
  routine_.writes_shared_globals = true;
  const std::string target = resource(false);
  const std::string value = expression({}, 1);
  if (features_.raw_resources) return line(fmt::format("{}.Store(4 * own, {});", target, value));
  line(fmt::format("InterlockedXor({}[own], {});", target, value));
}

}  // namespace sheen::execution
