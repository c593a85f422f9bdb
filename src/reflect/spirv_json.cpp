#include "reflect/spirv_json.h"

#include <bit>

#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "base/half.h"
#include "base/limits.h"
#include "base/shader.h"
#include "reflect/spirv_module.h"

namespace sheen::reflect {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::pair<uint32_t, Stage> kStages[] = {
    {spv::ExecutionModelVertex, Stage::Vertex},
    {spv::ExecutionModelTessellationControl, Stage::Hull},
    {spv::ExecutionModelTessellationEvaluation, Stage::Domain},
    {spv::ExecutionModelGeometry, Stage::Geometry},
    {spv::ExecutionModelFragment, Stage::Pixel},
    {spv::ExecutionModelGLCompute, Stage::Compute},
    {spv::ExecutionModelTaskNV, Stage::Amplification},
    {spv::ExecutionModelMeshNV, Stage::Mesh},
    {spv::ExecutionModelTaskEXT, Stage::Amplification},
    {spv::ExecutionModelMeshEXT, Stage::Mesh},
    {spv::ExecutionModelRayGenerationKHR, Stage::RayGeneration},
    {spv::ExecutionModelIntersectionKHR, Stage::Intersection},
    {spv::ExecutionModelAnyHitKHR, Stage::AnyHit},
    {spv::ExecutionModelClosestHitKHR, Stage::ClosestHit},
    {spv::ExecutionModelMissKHR, Stage::Miss},
    {spv::ExecutionModelCallableKHR, Stage::Callable},
};

class Reflector {
 public:
  explicit Reflector(std::span<const uint32_t> words) : module_(words) {}

  Json run() {
    Json json = {{"format", "spirv"}};
    for (const char* list :
         {"entry_points", "inputs", "outputs", "bindings", "push_constants", "specialization_constants"}) {
      json[list] = Json::array();
    }
    for (const Instruction& entry : module_.entry_points) json["entry_points"].push_back(entry_point(entry));
    for (const Instruction& variable : module_.variables) add_variable(variable, json);
    for (const Instruction& constant : module_.specialization_constants) {
      json["specialization_constants"].push_back(specialization_constant(constant));
    }
    return json;
  }

 private:
  void copy_number(Json& json, const char* key, spv::Decoration kind, uint32_t id,
                   uint32_t member = SpirvModule::kWhole) const {
    if (const std::optional<uint32_t> number = module_.number(kind, id, member)) json[key] = *number;
  }

  // Null if it is computed from specialisation constants.
  Json constant_value(uint32_t id) const {
    const Instruction& constant = module_.definition(id);
    return constant.op == spv::OpSpecConstantOp ? Json() : Json(constant[2]);
  }

  Json entry_point(const Instruction& entry) const {
    Json json = {{"name", entry.text_at(2)}};
    for (const auto& [model, stage] : kStages) {
      if (model == entry[0]) json["stage"] = name_of(stage);
    }
    for (const Instruction& mode : module_.execution_modes) {
      if (mode[0] != entry[1]) continue;
      if (mode[1] == spv::ExecutionModeLocalSize) json["threads"] = {mode[2], mode[3], mode[4]};
      if (mode[1] == spv::ExecutionModeLocalSizeId) {
        json["threads"] = {constant_value(mode[2]), constant_value(mode[3]), constant_value(mode[4])};
      }
    }
    return json;
  }

  void add_variable(const Instruction& variable, Json& root) {
    const uint32_t id = variable[1];
    const uint32_t storage = variable[2];
    const bool is_bound = module_.decoration(spv::DecorationBinding, id) != nullptr;
    const bool is_stage = storage == spv::StorageClassInput || storage == spv::StorageClassOutput;
    if (!is_bound && !is_stage && storage != spv::StorageClassPushConstant) return;
    const uint32_t pointee = module_.definition(variable[0])[2];
    Json json = {{"name", module_.name(id)}};
    if (is_bound) {
      add_binding(id, storage, pointee, json);
      return root["bindings"].push_back(std::move(json));
    }
    if (const Instruction* semantic = module_.decoration(spv::DecorationUserSemantic, id))
      json["semantic"] = semantic->text_at(0);
    copy_number(json, "location", spv::DecorationLocation, id);
    copy_number(json, "component", spv::DecorationComponent, id);
    copy_number(json, "index", spv::DecorationIndex, id);
    copy_number(json, "built_in", spv::DecorationBuiltIn, id);
    json["type"] = type(pointee, 0);
    const char* stage_list = storage == spv::StorageClassInput ? "inputs" : "outputs";
    root[is_stage ? stage_list : "push_constants"].push_back(std::move(json));
  }

  void add_binding(uint32_t id, uint32_t storage, uint32_t element, Json& json) {
    copy_number(json, "set", spv::DecorationDescriptorSet, id);
    copy_number(json, "binding", spv::DecorationBinding, id);
    uint64_t count = 1;
    for (uint32_t depth = 0;; ++depth) {
      const Instruction& array = module_.definition(element);
      if (array.op != spv::OpTypeArray && array.op != spv::OpTypeRuntimeArray) break;
      if (depth == limits::kTypeDepth) throw Malformed{};
      const Json length = array.op == spv::OpTypeArray ? constant_value(array[2]) : Json();
      count *= length.is_null() ? 0 : length.get<uint64_t>();
      element = array[1];
    }
    json["count"] = count;
    json["kind"] = descriptor_kind(storage, element);
    copy_number(json, "input_attachment_index", spv::DecorationInputAttachmentIndex, id);
    json["type"] = type(element, 0);
  }

  // As VkDescriptorType names them.
  std::string_view descriptor_kind(uint32_t storage, uint32_t id) const {
    const Instruction& declared = module_.definition(id);
    switch (declared.op) {
      case spv::OpTypeSampler: return "sampler";
      case spv::OpTypeSampledImage: return "combined_image_sampler";
      case spv::OpTypeAccelerationStructureKHR: return "acceleration_structure";
      case spv::OpTypeImage: {
        const bool is_storage = declared[6] == 2;
        if (declared[2] == spv::DimSubpassData) return "input_attachment";
        if (declared[2] == spv::DimBuffer) return is_storage ? "storage_texel_buffer" : "uniform_texel_buffer";
        return is_storage ? "storage_image" : "sampled_image";
      }
      default: {
        const bool is_storage =
            storage == spv::StorageClassStorageBuffer || module_.decoration(spv::DecorationBufferBlock, id) != nullptr;
        return is_storage ? "storage_buffer" : "uniform_buffer";
      }
    }
  }

  // Types share their members, so printing each in full can take exponential room. A budget bounds the total.
  Json type(uint32_t id, uint32_t depth) {
    if (depth > limits::kTypeDepth || ++types_ > limits::kFlatComponents) throw Malformed{};
    const Instruction& declared = module_.definition(id);
    switch (declared.op) {
      case spv::OpTypeBool: return {{"kind", "bool"}};
      case spv::OpTypeInt: return {{"kind", declared[2] != 0 ? "int" : "uint"}, {"bits", declared[1]}};
      case spv::OpTypeFloat: return {{"kind", "float"}, {"bits", declared[1]}};
      case spv::OpTypeVector:
      case spv::OpTypeMatrix: {
        Json json = type(declared[1], depth + 1);
        json[declared.op == spv::OpTypeVector ? "components" : "columns"] = declared[2];
        return json;
      }
      case spv::OpTypeArray:
      case spv::OpTypeRuntimeArray: {
        Json json = {{"kind", "array"},
                     {"count", declared.op == spv::OpTypeArray ? constant_value(declared[2]) : Json(0)}};
        copy_number(json, "stride", spv::DecorationArrayStride, id);
        json["element"] = type(declared[1], depth + 1);
        return json;
      }
      case spv::OpTypeStruct: return structure(declared, depth);
      case spv::OpTypeImage: return image(declared, depth);
      case spv::OpTypeSampledImage: return type(declared[1], depth + 1);
      case spv::OpTypeSampler: return {{"kind", "sampler"}};
      case spv::OpTypePointer: return {{"kind", "pointer"}};
      default: return {{"kind", "opaque"}};
    }
  }

  Json structure(const Instruction& declared, uint32_t depth) {
    const uint32_t id = declared[0];
    Json members = Json::array();
    for (uint32_t i = 0; i + 1 < declared.operands.size(); ++i) {
      Json member = {{"name", module_.name(id, i)}};
      copy_number(member, "offset", spv::DecorationOffset, id, i);
      copy_number(member, "matrix_stride", spv::DecorationMatrixStride, id, i);
      if (member.contains("matrix_stride"))
        member["row_major"] = module_.decoration(spv::DecorationRowMajor, id, i) != nullptr;
      if (module_.decoration(spv::DecorationNonWritable, id, i) != nullptr) member["read_only"] = true;
      member["type"] = type(declared[i + 1], depth + 1);
      members.push_back(std::move(member));
    }
    return {{"kind", "struct"}, {"name", module_.name(id)}, {"members", std::move(members)}};
  }

  Json image(const Instruction& declared, uint32_t depth) {
    constexpr std::string_view kDimensions[] = {"1d", "2d", "3d", "cube", "rect", "buffer", "subpass"};
    if (declared[2] >= std::size(kDimensions)) throw Malformed{};
    return {{"kind", "image"},
            {"dimension", kDimensions[declared[2]]},
            {"arrayed", declared[4] != 0},
            {"multisampled", declared[5] != 0},
            {"format", declared[7]},
            {"element", type(declared[1], depth + 1)}};
  }

  Json specialization_constant(const Instruction& constant) {
    Json json = {{"name", module_.name(constant[1])}};
    copy_number(json, "id", spv::DecorationSpecId, constant[1]);
    json["type"] = type(constant[0], 0);
    json["default"] =
        constant.op == spv::OpSpecConstant ? scalar_value(constant) : Json(constant.op == spv::OpSpecConstantTrue);
    return json;
  }

  // A narrow integer's word is already extended by its sign.
  Json scalar_value(const Instruction& constant) const {
    const Instruction& scalar = module_.definition(constant[0]);
    const bool is_wide = scalar[1] == 64;
    const uint64_t bits = constant[2] | (is_wide ? uint64_t{constant[3]} << 32 : 0);
    if (scalar.op == spv::OpTypeFloat) {
      if (scalar[1] == 16) return half_to_double(static_cast<uint16_t>(bits));
      return is_wide ? std::bit_cast<double>(bits) : std::bit_cast<float>(constant[2]);
    }
    if (scalar[2] == 0) return bits;
    return is_wide ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits);
  }

  SpirvModule module_;
  uint32_t types_ = 0;
};

}  // namespace

std::optional<std::string> spirv_json(std::span<const uint32_t> words) {
  try {
    return Reflector(words).run().dump(2, ' ', false, Json::error_handler_t::replace);
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

}  // namespace sheen::reflect
