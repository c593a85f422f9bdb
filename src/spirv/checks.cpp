#include "spirv/checks.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "spirv/builtins.h"
#include "spirv/inline_spirv.h"
#include "spirv/locations.h"

namespace sheen::spirv {
namespace {

using ir::Op;

struct Checker {
  Backend& backend;
  ir::Module& module = backend.module;
  Types& types = module.types;
  Environment& environment = backend.environment;
  std::vector<uint8_t> checked_memories = std::vector<uint8_t>(types.size());  // By struct, a bit for each.

  // An overlap by `packoffset` is an error even in a buffer that nothing reads. LayoutCheck finds the other faults
  // of layout, but only in buffers that are used.
  void check_offsets(TypeId type, Memory memory) {
    type = types.innermost(type);
    const auto bit = static_cast<uint8_t>(1U << static_cast<uint32_t>(memory));
    if (types[type].kind != TypeKind::Struct || (checked_memories[type.index] & bit) != 0) return;
    checked_memories[type.index] |= bit;
    const std::span<const iface::Field> fields = types.fields(type);
    bool has_explicit_offset = false;
    for (const iface::Field& field : fields) {
      check_offsets(field.type, memory);
      has_explicit_offset |= field.annotations->pack_offset.has_value();
    }
    if (!has_explicit_offset) return;
    const std::span<const uint32_t> offsets = backend.types.layout(type, memory, false).field_offsets;
    std::vector<uint32_t> order(fields.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](uint32_t a, uint32_t b) { return offsets[a] != offsets[b] ? offsets[a] < offsets[b] : a > b; });
    for (size_t i = 1; i < order.size(); ++i) {
      const iface::Field &before = fields[order[i - 1]], &field = fields[order[i]];
      if (offsets[order[i - 1]] + backend.types.layout(before.type, memory, before.row_major).size <= offsets[order[i]])
        continue;
      environment.set_location(field.loc);
      environment.error("'{}' at offset {} overlaps '{}'", field.name, offsets[order[i]], before.name);
    }
  }

  void check_resources() {
    for (const iface::Resource& resource : module.resources) {
      environment.set_location(resource.loc);
      const Type& object = types[types.innermost(resource.type)];
      const ast::VulkanAnnotations& vk = resource.annotations->vk;

      if (is_image(object.object)) {
        // As in DXC, an array is checked only where it is used, so a header may declare one for every type of texel.
        if (types[resource.type].kind != TypeKind::Array) describe_image(types, object, vk.image_format, environment);
      } else if (is_structured(object.object) || is_buffer_view(object.object)) {
        check_offsets(object.element, memory_of(resource, object.object));
      }
    }
  }

  void check_element(Stage stage, const iface::SignatureElement& element) {
    environment.set_location(element.loc);
    const Type& leaf = types[types.innermost(element.type)];
    const ast::Interpolation declared = element.declared_interpolation;
    if (stage == Stage::Pixel && !is_output(element.port) && !is_float(leaf.scalar) && declared.any() &&
        !declared.constant) {
      environment.error("an integer input of a pixel shader cannot be interpolated");
    }
    if (const SourceLoc named = element.field->annotations->vk.builtin_loc) environment.set_location(named);
    const std::optional<spv::BuiltIn> builtin = builtin_of(stage, element, environment);
    if (!builtin || decorated_builtin(*element.field->annotations)) return;
    const BuiltInShape shape = shape_of(*builtin);
    const uint32_t count = scalar_count(types, element.type);
    bool fits = count <= shape.components || is_distance(builtin) || builtin == spv::BuiltInViewportMaskNV;
    if (builtin == spv::BuiltInPosition) fits = leaf.components() == 4 && count == 4 && storage_bits(leaf.scalar) == 32;
    const bool is_strict = is_distance(builtin) || builtin == spv::BuiltInFullyCoveredEXT ||
                           !element.field->annotations->vk.builtin.empty();
    if (!fits || is_true_matrix(leaf) || (is_strict && is_float(leaf.scalar) != is_float(shape.scalar))) {
      environment.error("'{}' cannot have the type '{}' in Vulkan", element.vulkan_semantic, types.name(element.type));
    }
  }

  void check_barycentrics(const iface::EntryPoint& point) {
    std::array<bool, 2> is_taken{};  // With and without perspective.
    for (const iface::SignatureElement& element : point.elements) {
      if (element.system_value != iface::SystemValue::Barycentrics) continue;
      environment.set_location(element.loc);
      if (element.declared_interpolation.constant) {
        environment.error("'SV_Barycentrics' varies over the triangle, so remove 'nointerpolation'");
      } else if (element.indices.front() > 1) {
        environment.error("the index of 'SV_Barycentrics' must be 0 or 1");
      } else if (std::exchange(is_taken[element.declared_interpolation.noperspective ? 1 : 0], true)) {
        environment.error("of two 'SV_Barycentrics' inputs, exactly one must be 'noperspective'");
      }
    }
  }

  void check_instruction(const ir::Body& body, const ir::Inst& inst) {
    const Stage stage = module.context.options.stage;
    if (family_of(inst.op) == ir::Family::Wave && !environment.at_least(3)) {
      environment.error("wave operations need -fspv-target-env=vulkan1.1 or later");
    } else if (inst.op == Op::Sample) {
      const auto operands = ir::TextureOperands::from(body.operands(inst));
      if (!operands.level && !operands.ddx && stage != Stage::Pixel && !has_workgroup(stage)) {
        environment.error("a {} shader has no derivatives, so sampling needs a level or gradients", name_of(stage));
      }
    } else if (inst.op == Op::Fetch && stage != Stage::Pixel && stage != Stage::Library) {
      const ObjectKind kind = types[module.type_of(body, body.operands(inst)[0])].object;
      if (is_subpass_input(kind)) {
        environment.error("only a pixel shader can read a subpass input");
      }
    }
  }

  void check_entry_names() {
    std::set<std::pair<std::string_view, Stage>> taken;
    for (const ir::Entry& entry : module.entries) {
      const iface::EntryPoint& point = entry.interface_data;
      if (taken.emplace(point.name, point.stage).second) continue;
      module.context.diags.error(point.loc,
                                 "Vulkan finds a shader by its name and stage, and another {} shader is named '{}'",
                                 name_of(point.stage), point.name);
    }
  }

  void run() {
    check_entry_names();
    declare_source_requirements(module, environment);
    check_resources();
    for (const ir::Entry& entry : module.entries) {
      for (const iface::SignatureElement& element : entry.interface_data.elements)
        check_element(entry.interface_data.stage, element);
      check_barycentrics(entry.interface_data);
    }
    for (const ir::Function& function : module.functions) {
      for (const ir::Inst& inst : function.body.insts) {
        if (!ir::is_in<ir::Family::Wave, ir::Family::Texture, ir::Family::Handle>(inst.op)) continue;
        environment.set_location(inst.location);
        check_instruction(function.body, inst);
        if (inst.op == Op::HeapHandle) backend.descriptors.reserve_heap(inst);
      }
    }
  }
};

}  // namespace

void check_module(Backend& backend) { Checker{backend}.run(); }

}  // namespace sheen::spirv
