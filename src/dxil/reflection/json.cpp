#include <nlohmann/json.hpp>

#include "dxil/reflection/reflection.h"

namespace sheen::dxil {
namespace {

using Json = nlohmann::ordered_json;

// By D3D_SHADER_INPUT_TYPE: its name, and its register class.
constexpr std::pair<std::string_view, std::string_view> kBindingKinds[] = {
    {"constant_buffer", "b"},
    {"texture_buffer", "t"},
    {"texture", "t"},
    {"sampler", "s"},
    {"rw_texture", "u"},
    {"structured_buffer", "t"},
    {"rw_structured_buffer", "u"},
    {"raw_buffer", "t"},
    {"rw_raw_buffer", "u"},
    {"append_buffer", "u"},
    {"consume_buffer", "u"},
    {"rw_structured_buffer_with_counter", "u"},
    {"acceleration_structure", "t"},
    {"feedback_texture", "u"},
};
constexpr std::string_view kDimensions[] = {"",      "buffer",      "1d", "1d_array", "2d",        "2d_array",
                                            "2d_ms", "2d_ms_array", "3d", "cube",     "cube_array"};
constexpr std::string_view kReturnTypes[] = {"", "unorm", "snorm", "int", "uint", "float", "", "double"};
constexpr std::string_view kComponentTypes[] = {"",        "uint",      "int",      "float",   "uint16_t",
                                                "int16_t", "float16_t", "uint64_t", "int64_t", "double"};
constexpr std::string_view kMinPrecisions[] = {"", "min16float", "", "", "min16int", "min16uint"};
constexpr std::string_view kDomains[] = {"", "isoline", "tri", "quad"};
constexpr std::string_view kPartitionings[] = {"", "integer", "pow2", "fractional_odd", "fractional_even"};
constexpr std::string_view kTessellatorPrimitives[] = {"", "point", "line", "triangle_cw", "triangle_ccw"};
constexpr std::string_view kInputPrimitives[] = {"", "point", "line", "triangle", "", "", "lineadj", "triangleadj"};
constexpr std::string_view kStreamTopologies[] = {"", "point", "", "line_strip", "", "triangle_strip"};

void set_name(Json& object, const char* key, std::span<const std::string_view> names, uint32_t value) {
  if (value < names.size() && !names[value].empty()) object[key] = names[value];
}

// Null for what has no register yet.
Json optional_number(uint32_t number) { return number == UINT32_MAX ? Json() : Json(number); }

std::string components(uint32_t mask) {
  std::string letters;
  for (uint32_t i = 0; i < 4; ++i) {
    if (mask >> i & 1) letters += "xyzw"[i];
  }
  return letters;
}

void describe_type(Json& object, const ReflectedType& type) {
  constexpr uint32_t kRowMajor = 2, kColumnMajor = 3, kBitField = 8;
  object["type"] = type.name == "dword" ? "uint" : type.name;
  if (type.elements != 0) object["elements"] = type.elements;
  if (type.variable_class == kRowMajor || type.variable_class == kColumnMajor) {
    object["row_major"] = type.variable_class == kRowMajor;
  }
  if (type.variable_class == kBitField) object["bits"] = type.columns;
  for (const ReflectedType& member : type.members) {
    Json described;
    described["name"] = member.member_name;
    described[member.variable_class == kBitField ? "bit_offset" : "offset"] = member.offset;
    describe_type(described, member);
    object["members"].push_back(std::move(described));
  }
}

void describe_buffer(Json& object, const ReflectedBuffer& buffer) {
  if (buffer.kind == ReflectedBuffer::kStructured) {
    object["stride"] = buffer.size;
    describe_type(object["element"], buffer.variables[0].type);
    return;
  }
  object["size"] = buffer.size;
  for (const ReflectedVariable& variable : buffer.variables) {
    Json described;
    described["name"] = variable.name;
    described["offset"] = variable.offset;
    described["size"] = variable.size;
    described["used"] = variable.is_used;
    describe_type(described, variable.type);
    object["members"].push_back(std::move(described));
  }
}

Json describe(const Reflection& reflection, const ReflectedBinding& binding) {
  Json object;
  object["name"] = binding.name;
  object["kind"] = kBindingKinds[binding.input_type].first;
  object["register_class"] = kBindingKinds[binding.input_type].second;
  object["register"] = optional_number(binding.first_register);
  object["space"] = optional_number(binding.space);
  object["count"] = binding.count;
  set_name(object, "dimension", kDimensions, binding.dimension);
  set_name(object, "component_type", kReturnTypes, binding.return_type);
  if (binding.buffer) describe_buffer(object, reflection.buffers[*binding.buffer]);
  return object;
}

Json describe(std::span<const ReflectedParameter> rows, bool is_input) {
  Json list = Json::array();
  for (const ReflectedParameter& row : rows) {
    Json object;
    object["semantic"] = row.declared_semantic;
    object["index"] = row.index;
    set_name(object, "component_type", kComponentTypes, row.declared_component_type);
    if (!row.is_native) set_name(object, "component_type", kMinPrecisions, row.min_precision);
    object["register"] = optional_number(row.row);
    object["components"] = components(row.mask);
    object["used"] = components(row.mask & (is_input ? row.read_write_mask : ~uint32_t{row.read_write_mask}));
    if (row.stream != 0) object["stream"] = row.stream;
    list.push_back(std::move(object));
  }
  return list;
}

void describe_entry(Json& root, const Reflection& reflection) {
  root["entry"] = reflection.entry;
  if (reflection.threads[0] != 0) root["threads"] = reflection.threads;
  if (reflection.stage == Stage::Geometry) {
    set_name(root, "input_primitive", kInputPrimitives, reflection.input_primitive);
    set_name(root, "output_topology", kStreamTopologies, reflection.output_topology);
    root["max_vertex_count"] = reflection.max_vertex_count;
    root["instances"] = reflection.instance_count;
  }
  if (reflection.domain != 0) root["control_points"] = reflection.control_points;
  set_name(root, "domain", kDomains, reflection.domain);
  set_name(root, "partitioning", kPartitionings, reflection.partitioning);
  set_name(root, "output_topology", kTessellatorPrimitives, reflection.tessellator_primitive);
  root["inputs"] = describe(reflection.inputs, true);
  root["outputs"] = describe(reflection.outputs, false);
  if (!reflection.patch_constants.empty()) {
    root[reflection.stage == Stage::Mesh ? "primitives" : "patch_constants"] =
        describe(reflection.patch_constants, false);
  }
}

Json describe(const Reflection& reflection, const ReflectedFunction& function) {
  Json object;
  // A mangled name begins with a byte that only LLVM needs.
  object["name"] = function.name.substr(function.name.starts_with('\1') ? 1 : 0);
  object["stage"] = name_of(function.stage);
  object["required_features"] = function.required_features;
  object["resources"] = Json::array();
  for (const uint32_t binding : function.bindings) object["resources"].push_back(reflection.bindings[binding].name);
  return object;
}

}  // namespace

std::string to_json(const Reflection& reflection) {
  Json root;
  root["format"] = "dxil";
  root["stage"] = name_of(reflection.stage);
  root["model"] = std::to_string(reflection.model.major) + "." + std::to_string(reflection.model.minor);
  root["required_features"] = reflection.required_features;
  if (reflection.stage != Stage::Library) describe_entry(root, reflection);
  for (const ReflectedFunction& function : reflection.functions)
    root["functions"].push_back(describe(reflection, function));
  root["resources"] = Json::array();
  for (const ReflectedBinding& binding : reflection.bindings)
    root["resources"].push_back(describe(reflection, binding));
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace sheen::dxil
