// The validator's rules for an entry point as a whole: its outputs, its thread group and all that it calls.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "dxil/rules.h"
#include "interface/signature_steps.h"

namespace sheen::dxil {
namespace {

using ir::InstId;
using ir::Op;

constexpr uint32_t kGroupSharedBytes = 32768;
constexpr uint32_t kMeshGroupSharedBytes = 28672;
constexpr uint32_t kMeshPayloadBytes = 16384;
constexpr uint32_t kMeshPayloadAndOutputBytes = 48128;
constexpr uint32_t kLeastTaskPayloadBytes = 4;

constexpr Warning kPartialTarget{"inline-asm"};  // The name that DXC gives it.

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

class EntryChecker {
 public:
  EntryChecker(Unit& unit, const FlagCauses& causes)
      : unit_(unit), module_(unit.module), diags_(module_.context.diags), causes_(causes) {}

  void check_entry(const ir::Entry& entry, const EntrySummary& summary) {
    const iface::EntryPoint& point = entry.interface_data;
    const FunctionSummary& function = unit_.summary.functions[summary.function];
    const ir::Body& body = module_[entry.function].body;
    check_outputs(point, summary);
    if (point.has_group() || point.stage == Stage::Node) check_group(point, function, body);
    if (unit_.options().stage == Stage::Pixel && function.flags.has(ShaderFlag::ViewId) &&
        iface::registers_in(point, point.inputs) == iface::kSignatureRegisters) {
      diags_.error(causes_[size_t(ShaderFlag::ViewId)],
                   "'SV_ViewID' needs an input register of its own, but all are taken");
    }
    if (point.stage == Stage::Mesh) check_mesh(point, summary, body);
    if (point.stage == Stage::Amplification) check_amplification(point, summary, body);
    if (point.has_group() && summary.payload_bytes > kMeshPayloadBytes) {
      diags_.error(point.loc, "the payload has {} bytes, but the limit is {}", summary.payload_bytes,
                   kMeshPayloadBytes);
    }
    if (function.minimum_model > unit_.options().model) report_later_model(point, function);
    if (unit_.options().dxil.validator < Version{1, 8} && function.callees.empty() && point.has_group() &&
        (function.stages & mask_of(point.stage)) == 0) {
      diags_.error(point.loc, "derivatives in {} shaders need -validator-version 1.8 or later", name_of(point.stage));
    }
    check_callees(point, entry.function);
    if (entry.patch_function) check_callees(point, entry.patch_function);
  }

 private:
  void report_later_model(const iface::EntryPoint& point, const FunctionSummary& function) {
    const uint8_t minor = function.minimum_model.minor;
    diags_.error(point.loc, "'{}' uses a feature that needs shader model 6.{}", point.name, minor);
    for (uint32_t bit = 0; bit < kShaderFlagCount; ++bit) {
      const auto flag = static_cast<ShaderFlag>(bit);
      if (!function.flags.has(flag) || info_of(flag).first_minor != minor) continue;
      diags_.note(causes_[bit], "this needs '{}'", info_of(flag).description);
    }
  }

  void check_callees(const iface::EntryPoint& point, ir::FunctionId caller) {
    const FunctionSummary& function = unit_.summary.functions[unit_.functions[caller.index].position];
    if (function.callees.empty()) return;
    const bool lacks_group =
        !point.has_group() && (function.flags.has(ShaderFlag::RequiresGroup) || group_shared_bytes(unit_, caller) != 0);
    if (lacks_group || (function.stages & mask_of(point.stage)) == 0) {
      diags_.error(module_[caller].loc, "'{}' calls a function that uses what {} shaders do not have",
                   module_[caller].name, stage_name(point));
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
    const uint32_t bytes = group_shared_bytes(unit_, function.source);
    if (bytes > limit) {
      unit_.error(
          first_use_of_largest_shared(body).value_or(ir::Location{point.loc, {}}),
          fmt::format("'{}' uses {} bytes of groupshared memory, but the limit is {}", point.name, bytes, limit));
    }
    if (!point.attributes->threads) return;
    const auto [x, y, z] = *point.attributes->threads;
    const bool has_quads = point.stage != Stage::Node || point.attributes->node->launch == NodeLaunch::Broadcasting;
    if (has_quads && (y == 1 && z == 1 ? x % 4 == 0 : x % 2 == 0 && y % 2 == 0)) return;
    std::optional<ir::Location> location;
    if (function.flags.has(ShaderFlag::UsesDerivatives)) location = {point.loc, {}};
    for (uint32_t at = body.size(); at-- > 0;) {
      if ((module_.traits_of(body, InstId(at)) & ir::kDerivative) != 0) location = body.insts[at].location;
    }
    if (!location) return;
    if (!has_quads) return unit_.error(*location, "among nodes, only a broadcasting one has derivatives");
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
    if (point.payload && module_.types[point.payload].kind != ir::TypeKind::Struct) {
      diags_.error(point.loc, "the payload of '{}' must be a struct", point.name);
    }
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
    if (summary.payload_bytes < kLeastTaskPayloadBytes) {
      unit_.error(dispatch->location,
                  fmt::format("the payload of DispatchMesh must hold at least {} bytes", kLeastTaskPayloadBytes));
    }
    if (!check_at_most_one(body, Op::DispatchMesh, "DispatchMesh")) return;
    visit_after(body, Op::DispatchMesh, [&](InstId id, bool has_passed) {
      if (body[id].op == Op::Return && !has_passed)
        unit_.error(dispatch->location, "DispatchMesh must be called on every path");
    });
  }

  Unit& unit_;
  ir::Module& module_;
  Diagnostics& diags_;
  const FlagCauses& causes_;
};

}  // namespace

void check_entry_rules(Unit& unit, const FlagCauses& causes) {
  EntryChecker checker(unit, causes);
  for (size_t index = 0; index < unit.module.entries.size(); ++index) {
    checker.check_entry(unit.module.entries[index], unit.summary.entries[index]);
  }
}

}  // namespace sheen::dxil
