#include "dxil/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "dxil/passes/passes.h"
#include "opt/cloner.h"

namespace sheen::dxil {
namespace {

using ir::InstId;
using ir::Op;
using ir::TypeKind;

constexpr uint32_t kGroupSharedBytes = 32768;
constexpr uint32_t kMeshGroupSharedBytes = 28672;
constexpr uint32_t kMeshPayloadBytes = 16384;
constexpr uint32_t kMeshPayloadAndOutputBytes = 48128;
constexpr uint32_t kConstantBufferBytes = 65536;
constexpr uint32_t kStructuredStrideBytes = 2048;

constexpr Warning kPartialTarget{"inline-asm"};  // The name that DXC gives it.

bool leads_to_object(const ir::Types& types, ir::TypeId type) {
  if (types[type].kind == TypeKind::Pointer) type = types[type].element;
  return types.holds_object(type);
}

bool has_group(Stage stage) { return stage == Stage::Library || (mask_of(stage) & kGroupStages) != 0; }

// Calls `visit(id, has_passed)` for each instruction, saying whether every path to it passes an `op`.
template <typename Visit>
void visit_after(const ir::Body& body, Op op, Visit visit) {
  std::vector<bool> on_entry(body.size()), on_exit(body.size(), true);
  bool has_passed = false;
  for (const InstId id : body.ids()) {
    const ir::Inst& inst = body[id];
    visit(id, has_passed);
    if (inst.op == op) has_passed = true;
    if (ir::has_trait(inst.op, ir::kOpens)) on_entry[id.index] = has_passed;
    if (inst.op == Op::Else || inst.op == Op::Case) has_passed = on_entry[inst.imm];
    if (inst.op == Op::Exit && !has_passed) on_exit[inst.imm] = false;
    if (inst.op == Op::End) has_passed = on_exit[inst.imm];
  }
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
    for (const UsedResource& resource : unit_.summary.resources) check_resource(resource);
    for (size_t index = 0; index < module_.entries.size(); ++index) {
      check_entry(module_.entries[index], unit_.summary.entries[index]);
    }
  }

 private:
  // ---- Instructions

  void check_body(ir::FunctionId function) {
    const ir::Body& body = module_[function].body;
    const Stage stage = unit_.functions[function.index].stage;
    for (const InstId id : body.ids()) {
      switch (body[id].op) {
        case Op::Variable: check_variable(body[id]); break;
        case Op::Barrier: check_barrier(body[id], stage); break;
        case Op::UpdateCounter: check_counter(body, id); break;
        case Op::ConstantRow: check_constant_row(body, id); break;
        default: break;
      }
    }
    if (!has_group(stage)) check_no_group_shared(body, stage);
    check_loops_end(body);
  }

  void check_variable(const ir::Inst& inst) {
    const ir::Type& type = module_.types[module_.types[inst.type].element];
    if (type.kind == TypeKind::Array && module_.types[type.element].kind == TypeKind::Array) {
      unit_.error(inst.location, "an array of arrays cannot be passed to a function that is not inlined");
    }
  }

  void check_barrier(const ir::Inst& inst, Stage stage) {
    if (!has_group(stage) && barrier_needs_group(inst.mode)) {
      unit_.error(
          inst.location,
          fmt::format("a {} shader has no thread group, so its barriers can only order device memory", name_of(stage)));
    }
  }

  void check_counter(const ir::Body& body, InstId id) {
    const ir::Inst* handle = body.match(body.operand(id, 0), Op::Handle);
    if (handle == nullptr) return;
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

  void check_no_group_shared(const ir::Body& body, Stage stage) {
    for (const InstId id : body.ids()) {
      const ir::Inst& inst = body[id];
      if (inst.op < Op::Load || inst.op > Op::AtomicCompareExchange) continue;
      if (module_.space_of(body, body.operand(id, 0)) != ir::Space::GroupShared) continue;
      unit_.error(inst.location, fmt::format("groupshared memory is not available in {} shaders", name_of(stage)));
    }
  }

  void check_loops_end(const ir::Body& body) {
    struct OpenLoop {
      InstId id;
      uint32_t outermost_exit;  // One more than the least construct that is left from inside it; zero for a return.
    };
    std::vector<OpenLoop> loops;
    const auto leave = [&](uint32_t target) {
      if (!loops.empty()) loops.back().outermost_exit = std::min(loops.back().outermost_exit, target);
    };
    for (const InstId id : body.ids()) {
      const ir::Inst& inst = body[id];
      if (inst.op == Op::Loop) loops.push_back({id, UINT32_MAX});
      if (inst.op == Op::Exit) leave(inst.imm + 1);
      if (inst.op == Op::Return || inst.op == Op::IgnoreHit || inst.op == Op::AcceptHit) leave(0);
      if (inst.op != Op::End || body[inst.target()].op != Op::Loop) continue;
      const OpenLoop loop = loops.back();
      loops.pop_back();
      if (loop.outermost_exit > loop.id.index + 1) return unit_.error(body[loop.id].location, "this loop never ends");
      leave(loop.outermost_exit);
    }
  }

  // ---- Resources

  void check_resource(const UsedResource& resource) {
    const iface::Resource& source = module_.resources[resource.source.index];
    const ResourceShape& shape = resource.shape;
    if (shape.is_rasterizer_ordered && unit_.options().stage != Stage::Pixel && !unit_.is_library()) {
      diags_.error(source.loc, "'{}' is rasterizer-ordered, which only pixel shaders allow", source.name);
    }
    if (shape.kind == ResourceKind::ConstantBuffer && shape.size > kConstantBufferBytes) {
      diags_.error(source.loc, "constant buffer '{}' has {} bytes, but the limit is {}", source.name, shape.size,
                   kConstantBufferBytes);
    }
    if (shape.kind == ResourceKind::StructuredBuffer && shape.size > kStructuredStrideBytes) {
      diags_.error(source.loc, "the elements of '{}' have {} bytes, but the limit is {}", source.name, shape.size,
                   kStructuredStrideBytes);
    }
  }

  // ---- Entry points

  void check_entry(const ir::Entry& entry, const EntrySummary& summary) {
    const iface::EntryPoint& point = entry.interface_data;
    const FunctionSummary& function = unit_.summary.functions[summary.function];
    const ir::Body& body = module_[entry.function].body;
    check_outputs(point, summary);
    if (has_group(point.stage)) check_group(point, function, body);
    if (point.stage == Stage::Mesh) check_mesh(point, summary, body);
    if (point.stage == Stage::Amplification) check_amplification(point, summary, body);
    if (has_group(point.stage) && summary.payload_bytes > kMeshPayloadBytes) {
      diags_.error(point.loc, "the payload has {} bytes, but the limit is {}", summary.payload_bytes,
                   kMeshPayloadBytes);
    }
    if (function.callees.empty()) return;
    if ((function.stages & mask_of(point.stage)) == 0 ||
        (function.flags.has(ShaderFlag::RequiresGroup) && !has_group(point.stage))) {
      diags_.error(point.loc, "'{}' calls a function that uses what {} shaders do not have", point.name,
                   name_of(point.stage));
    }
  }

  void check_outputs(const iface::EntryPoint& point, const EntrySummary& summary) {
    for (size_t at = 0; at < point.elements.size(); ++at) {
      const iface::SignatureElement& element = point.elements[at];
      const bool is_output = (element.port == iface::Port::Output && point.stage != Stage::Hull) ||
                             element.port == iface::Port::PatchOutput || element.port == iface::Port::VertexOutput;
      if (!is_output || element.system_value == iface::SystemValue::None) continue;
      if (summary.elements[at].mask == (1U << element.columns) - 1) continue;
      if (element.system_value == iface::SystemValue::Target) {
        diags_.warn(kPartialTarget, element.loc, "not every component of SV_Target{} is written", element.indices[0]);
      } else {
        diags_.error(element.loc, "not every component of the output {} is written", element.name);
      }
    }
  }

  std::optional<ir::Location> first_use_of_largest_shared(const ir::Body& body) {
    std::optional<ir::Location> use;
    uint64_t most = 0;
    for (const ir::Inst& inst : body.insts) {
      if (inst.operand_count == 0 || !body.operands(inst)[0].is_global()) continue;
      const ir::Global& global = module_.globals[body.operands(inst)[0].global()];
      const uint64_t bytes =
          global.space == ir::Space::GroupShared ? unit_.bitcode.size_of(unit_.data_types.of(global.type)) : 0;
      if (bytes > most) use = inst.location;
      most = std::max(most, bytes);
    }
    return use;
  }

  void check_group(const iface::EntryPoint& point, const FunctionSummary& function, const ir::Body& body) {
    const uint32_t limit = point.stage == Stage::Mesh ? kMeshGroupSharedBytes : kGroupSharedBytes;
    const uint32_t bytes = unit_.is_library() ? function.group_shared_bytes : unit_.summary.group_shared_bytes;
    if (bytes > limit) {
      unit_.error(
          first_use_of_largest_shared(body).value_or(ir::Location{point.loc, {}}),
          fmt::format("'{}' uses {} bytes of groupshared memory, but the limit is {}", point.name, bytes, limit));
    }
    if (!point.attributes->threads) return;
    const auto [x, y, z] = *point.attributes->threads;
    if (y == 1 && z == 1 ? x % 4 == 0 : x % 2 == 0 && y % 2 == 0) return;
    std::optional<ir::Location> location;
    if (function.flags.has(ShaderFlag::UsesDerivatives)) location = {point.loc, {}};
    for (uint32_t at = body.size(); at-- > 0;) {
      if ((module_.traits_of(body, InstId(at)) & ir::kDerivative) != 0) location = body.insts[at].location;
    }
    if (!location) return;
    unit_.error(*location, "derivatives need a thread group of 4n by 1 by 1 threads, or with even width and height");
  }

  // Gives whether there is exactly one.
  bool check_at_most_one(const ir::Body& body, Op op, std::string_view name) {
    uint32_t count = 0;
    for (const ir::Inst& inst : body.insts) {
      if (inst.op == op && ++count == 2) unit_.error(inst.location, fmt::format("{} may be called only once", name));
    }
    return count == 1;
  }

  void check_mesh(const iface::EntryPoint& point, const EntrySummary& summary, const ir::Body& body) {
    check_at_most_one(body, Op::SetMeshOutputCounts, "SetMeshOutputCounts");
    // The validator is content if the call comes later in the same basic block.
    const ir::Inst* early_write = nullptr;
    visit_after(body, Op::SetMeshOutputCounts, [&](InstId id, bool has_passed) {
      const Op op = body[id].op;
      const bool writes = op == Op::EmitIndices ||
                          (op == Op::Store && module_.space_of(body, body.operand(id, 0)) == ir::Space::Output);
      if (writes && !has_passed && early_write == nullptr) early_write = &body[id];
      if (op == Op::SetMeshOutputCounts) early_write = nullptr;
      if (early_write == nullptr || !ir::has_trait(op, ir::kOpens | ir::kTerminates)) return;
      unit_.error(early_write->location,
                  "SetMeshOutputCounts must be called on every path before an output is written");
      early_write = nullptr;
    });
    const uint64_t bytes = iface::mesh_output_bytes(point) + summary.payload_bytes;
    if (bytes > kMeshPayloadAndOutputBytes) {
      diags_.error(point.loc, "the payload and outputs have {} bytes, but the limit is {}", bytes,
                   kMeshPayloadAndOutputBytes);
    }
  }

  void check_amplification(const iface::EntryPoint& point, const EntrySummary& summary, const ir::Body& body) {
    const auto dispatch = std::ranges::find(body.insts, Op::DispatchMesh, &ir::Inst::op);
    if (dispatch == body.insts.end()) return diags_.error(point.loc, "an amplification shader must call DispatchMesh");
    if (summary.payload_bytes == 0) unit_.error(dispatch->location, "the payload of DispatchMesh cannot be empty");
    if (!check_at_most_one(body, Op::DispatchMesh, "DispatchMesh")) return;
    visit_after(body, Op::DispatchMesh, [&](InstId id, bool has_passed) {
      if (body[id].op == Op::Return && !has_passed)
        unit_.error(dispatch->location, "DispatchMesh must be called on every path");
    });
  }

  Unit& unit_;
  ir::Module& module_;
  Diagnostics& diags_;
  std::vector<uint8_t> counter_uses_;  // By resource: bit 0 if it is incremented, bit 1 if decremented.
};

}  // namespace

void check_linkage(ir::Module& module) {
  Diagnostics& diags = module.context.diags;
  for (const ir::Function& function : module.functions) {
    if (function.is_dead) continue;
    const auto is_object = [&](ir::TypeId type) { return leads_to_object(module.types, type); };
    if (function.linkage == ir::Linkage::Imported && module.context.options.stage != Stage::Library) {
      diags.error(function.loc, "'{}' has no definition, which only a library allows", function.name);
    } else if (is_object(function.result) || std::ranges::any_of(function.parameters, is_object)) {
      diags.error(function.loc, "'{}' is not inlined, so it cannot take or return a resource or ray query",
                  function.name);
    }
  }
}

void check_rules(Unit& unit) { RuleChecker(unit).run(); }

}  // namespace sheen::dxil
