#include "dxil/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <vector>

#include "dxil/passes/passes.h"
#include "opt/cloner.h"

namespace sheen::dxil {
namespace {

using ir::InstId;
using ir::Op;
using ir::TypeKind;

constexpr uint32_t kConstantBufferBytes = 65536;
constexpr uint32_t kStructuredStrideBytes = 2048;
constexpr std::string_view kReorderCoherenceNeedsModel = "'reordercoherent' needs shader model 6.9";

bool leads_to_resource(const ir::Types& types, ir::TypeId type) {
  if (types[type].kind == TypeKind::Pointer) type = types[type].element;
  const ir::Type& leaf = types[types.innermost(type)];
  return types.holds_object(type) && !is_ray_query(types[type]) && leaf.object != ObjectKind::HitObject;
}

class RuleChecker {
 public:
  explicit RuleChecker(Unit& unit)
      : unit_(unit),
        module_(unit.module),
        diags_(module_.context.diags),
        counter_uses_(unit.summary.resources.size()) {}

  void run() {
    for (const FunctionSummary& function : unit_.summary.functions) {
      if (opt::is_defined(module_[function.source])) check_body(function.source);
    }
    for (const ir::Entry& entry : module_.entries) check_barriers(entry);
    for (const UsedResource& resource : unit_.summary.resources) check_resource(resource);
    if (unit_.is_library()) check_subobject_names();
  }

 private:
  // ---- Instructions

  void check_body(ir::FunctionId function) {
    const ir::Body& body = module_[function].body;
    const FunctionRole& role = unit_.functions[function.index];
    // What is not an entry point serves the only one, or in a library any.
    const iface::EntryPoint* entry =
        role.stage == Stage::Library ? nullptr : &module_.entries[role.entry.value_or(0)].interface_data;
    const Landmarks& landmarks = unit_.landmarks[function.index];
    for (const InstId id : landmarks.operations) {
      switch (body[id].op) {
        case Op::Access: check_access(body, id); break;
        case Op::Dimensions: check_dimensions(body, id); break;
        case Op::HeapHandle:
          if (!unit_.has_model(9) && unit_.resources.shape_of(body[id]).is_reorder_coherent)
            unit_.error(body[id].location, kReorderCoherenceNeedsModel);
          break;
        case Op::UpdateCounter: check_counter(body, id); break;
        case Op::ConstantRow: check_constant_row(body, id); break;
        default: break;
      }
    }
    if (entry != nullptr && !entry->has_group()) check_no_group_shared(body, landmarks, *entry);
    if (role.stage == Stage::Node) check_completed_records(unit_, body);
    check_loops_end(body, landmarks);
  }

  // What a barrier may do depends on the shader that reaches it, also through a call.
  void check_barriers(const ir::Entry& entry) {
    for (const ir::FunctionId root : {entry.function, entry.patch_function}) {
      for (const ir::FunctionId function : root ? functions_reached(unit_, root) : std::vector<ir::FunctionId>()) {
        for (const InstId id : unit_.landmarks[function.index].operations) {
          const ir::Inst& inst = module_[function].body[id];
          if (inst.op == Op::Barrier) check_barrier(inst, entry.interface_data);
        }
      }
    }
  }

  void check_barrier(const ir::Inst& inst, const iface::EntryPoint& entry) {
    if (!entry.has_group() && barrier_needs_group(inst.mode)) {
      unit_.error(inst.location,
                  fmt::format("a {} shader has no thread group, so its barriers can only order device memory",
                              stage_name(entry)));
    } else if (entry.stage != Stage::Node && barrier_needs_node(inst.mode)) {
      unit_.error(inst.location, fmt::format("a {} shader has no node memory to order", stage_name(entry)));
    } else if (entry.stage != Stage::RayGeneration && (inst.mode & ir::kBarrierReorderScope) != 0) {
      unit_.error(inst.location, "only a raygeneration shader has a REORDER_SCOPE");
    }
  }

  void check_access(const ir::Body& body, InstId id) {
    if (!unit_.is_library() || !body.operand(id, 1).is_constant()) return;
    const ir::Type& array = module_.types[module_.types[module_.type_of(body, body.operand(id, 0))].element];
    if (array.kind == TypeKind::Array && array.count == ir::Type::kUnbounded) {
      unit_.error(body[id].location,
                  "a constant index into an exported function's array needs that array to have a size");
    }
  }

  void check_dimensions(const ir::Body& body, InstId id) {
    const ObjectKind object = module_.types[module_.type_of(body, body.operand(id, 0))].object;
    if (is_feedback_texture(object)) {
      unit_.error(body[id].location, "DXIL cannot query the size of a feedback texture");
    }
  }

  void check_counter(const ir::Body& body, InstId id) {
    const ir::Inst* handle = body.match(body.operand(id, 0), Op::Handle);
    if (handle == nullptr || unit_.is_library() || unit_.has_model(6)) return;
    uint8_t& uses = counter_uses_[unit_.resources.position_of(iface::ResourceId(handle->imm))];
    const uint8_t use = body[id].mode == 0 ? 1 : 2;
    if (uses != 0 && (uses & use) == 0) {
      unit_.error(body[id].location, fmt::format("the counter of '{}' may be incremented or decremented, but not both",
                                                 module_.resources[handle->imm].name));
    }
    uses |= use;
  }

  void check_constant_row(const ir::Body& body, InstId id) {
    const ResourceShape shape = unit_.resources.shape_of(body[body.operand(id, 0).inst()]);
    const auto row = module_.constants.as_integer(body.operand(id, 1));
    if (shape.kind == ResourceKind::ConstantBuffer && row && *row * kRowBytes >= shape.size) {
      unit_.error(body[id].location, "this index lies beyond the end of the constant buffer");
    }
  }

  void check_no_group_shared(const ir::Body& body, const Landmarks& landmarks, const iface::EntryPoint& entry) {
    for (const InstId id : landmarks.operations) {
      const ir::Inst& inst = body[id];
      if (!accesses_memory(inst.op)) continue;
      if (module_.space_of(body, body.operand(id, 0)) != ir::Space::GroupShared) continue;
      unit_.error(inst.location, fmt::format("groupshared memory is not available in {} shaders", stage_name(entry)));
    }
  }

  void check_loops_end(const ir::Body& body, const Landmarks& landmarks) {
    struct OpenLoop {
      InstId id;
      uint32_t outermost_exit;  // One more than the least construct that is left from inside it; zero for a return.
    };
    std::vector<OpenLoop> loops;
    const auto leave = [&](uint32_t target) {
      if (!loops.empty()) loops.back().outermost_exit = std::min(loops.back().outermost_exit, target);
    };
    for (const InstId id : landmarks.control) {
      const ir::Inst& inst = body[id];
      if (inst.op == Op::Loop) loops.push_back({id, UINT32_MAX});
      if (inst.op == Op::Exit) leave(inst.imm + 1);
      if (inst.op == Op::Return || ends_shader(body, id)) leave(0);
      if (inst.op != Op::End || body[inst.target()].op != Op::Loop) continue;
      const OpenLoop loop = loops.back();
      loops.pop_back();
      if (loop.outermost_exit > loop.id.index + 1) return unit_.error(body[loop.id].location, "this loop never ends");
      leave(loop.outermost_exit);
    }
  }

  // ---- Resources

  void check_subobject_names() {
    std::unordered_set<std::string_view> names;
    for (const iface::Subobject& subobject : module_.subobjects) {
      if (names.insert(subobject.name).second) continue;
      diags_.error(subobject.loc, "another subobject is named '{}', and namespaces do not tell them apart",
                   subobject.name);
    }
  }

  // The validator sees a constant buffer's offsets only if the program keeps its reflection.
  void check_offsets(ir::TypeId record) {
    const ir::Types& types = module_.types;
    if (types[record].kind != TypeKind::Struct || !checked_structs_.insert(record.index).second) return;
    const std::span<const iface::Field> fields = types.fields(record);
    std::multimap<uint32_t, const iface::Field*> by_offset;
    for (size_t i = 0; i < fields.size(); ++i) {
      if (!is_object_field(types, fields[i])) by_offset.emplace(layout_.of(record).field_offsets[i], &fields[i]);
    }
    uint32_t end = 0;
    for (const auto& [offset, field] : by_offset) {
      const ir::Type& type = types[field->type];
      const uint32_t size = layout_.of(field->type, field->row_major).size;
      const bool needs_row = type.kind == TypeKind::Array || (type.kind == TypeKind::Struct && size != 0) ||
                             (type.kind == TypeKind::Matrix && (field->row_major ? type.rows : type.columns) > 1);
      if (needs_row && offset % kRowBytes != 0) {
        diags_.error(field->loc, "with -Qkeep_reflect_in_dxil, '{}' must start a row of 16 bytes", field->name);
      } else if (size != 0 && offset < end) {
        diags_.error(field->loc, "with -Qkeep_reflect_in_dxil, '{}' cannot overlap another member", field->name);
      }
      end = std::max(end, offset + size);
      check_offsets(types.innermost(field->type));
    }
  }

  void check_resource(const UsedResource& resource) {
    const iface::Resource& source = module_.resources[resource.source.index];
    const ResourceShape& shape = resource.shape;
    if (shape.is_rasterizer_ordered && unit_.options().stage != Stage::Pixel && !unit_.is_library()) {
      diags_.error(source.loc, "'{}' is rasterizer-ordered, which only pixel shaders allow", source.name);
    }
    if (shape.has_counter && (shape.is_globally_coherent || shape.is_reorder_coherent)) {
      diags_.error(source.loc, "'{}' uses its counter, so it cannot be '{}coherent'", source.name,
                   shape.is_globally_coherent ? "globally" : "reorder");
    }
    if (shape.is_reorder_coherent && !unit_.has_model(9)) diags_.error(source.loc, "{}", kReorderCoherenceNeedsModel);
    if (shape.component == ComponentType::SnormF16 || shape.component == ComponentType::UnormF16) {
      diags_.error(source.loc, "DXIL has no 16-bit 'unorm' or 'snorm' texels; declare '{}' with 'float' components",
                   source.name);
    }
    if (shape.kind == ResourceKind::ConstantBuffer && shape.size > kConstantBufferBytes) {
      diags_.error(source.loc, "constant buffer '{}' has {} bytes, but the limit is {}", source.name, shape.size,
                   kConstantBufferBytes);
    }
    if (shape.kind == ResourceKind::ConstantBuffer && unit_.options().dxil.keeps_reflection) {
      check_offsets(module_.types[module_.types.innermost(source.type)].element);
    }
    if (shape.kind == ResourceKind::StructuredBuffer && shape.size > kStructuredStrideBytes) {
      diags_.error(source.loc, "the elements of '{}' have {} bytes, but the limit is {}", source.name, shape.size,
                   kStructuredStrideBytes);
    }
  }

  Unit& unit_;
  ir::Module& module_;
  Diagnostics& diags_;
  iface::LayoutEngine layout_ = constant_layout(module_);
  std::unordered_set<uint32_t> checked_structs_;  // By TypeId.
  std::vector<uint8_t> counter_uses_;             // By resource: bit 0 if it is incremented, bit 1 if decremented.
};

}  // namespace

void check_linkage(ir::Module& module) {
  Diagnostics& diags = module.context.diags;
  // A function that takes an unsized array has a copy for each size, under one symbol.
  std::unordered_set<std::string_view> symbols;
  for (const ir::Function& function : module.functions) {
    if (function.is_dead) continue;
    const auto is_resource = [&](ir::TypeId type) { return leads_to_resource(module.types, type); };
    const bool passes_too_much =
        module.context.options.model == kOfflineModel
            ? passes_by_address(module.types[function.result])
            : module.types.holds_object(function.result) || std::ranges::any_of(function.parameters, is_resource);
    if (passes_too_much) {
      diags.error(function.loc,
                  "'{}' is not inlined, so it cannot take a resource or a node's object, or return any object",
                  function.name);
    } else if (module.context.options.stage == Stage::Library && !symbols.insert(function.mangled_name).second) {
      diags.error(function.loc, "'{}' is not inlined, so every call must pass it arrays of the same sizes",
                  function.name);
    }
  }
}

void check_rules(Unit& unit, const FlagCauses& causes) {
  RuleChecker(unit).run();
  check_entry_rules(unit, causes);
}

}  // namespace sheen::dxil
