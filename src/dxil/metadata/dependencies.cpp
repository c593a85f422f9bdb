// Spreads sets of sources forwards through values, memory and control until nothing changes. Memory is tracked by
// variable, without regard to order or index.

#include "dxil/metadata/dependencies.h"

#include <algorithm>
#include <utility>

#include "dxil/stage_io.h"

namespace sheen::dxil {
namespace {

using ir::InstId;
using ir::Op;
using ir::Value;
// One run of the analysis follows a word's worth of the sources, which is all that most shaders have.
using Sources = uint64_t;
constexpr uint32_t kSourcesPerRun = 64;

// A loop is read again until its sources settle, and the whole body until those of memory do. Once that has cost as
// much as this many sweeps over the body, every value is taken to depend on all that was read.
constexpr uint32_t kMaxSweeps = 32;

uint32_t scalars_in(const iface::EntryPoint& entry, std::span<const uint32_t> signature, uint32_t stream = 0) {
  uint32_t count = 0;
  for (uint32_t id = 0; id < signature.size(); ++id) {
    const iface::SignatureElement element = iface::listed_element(entry, signature, id);
    if (!element.is_packed() || element.stream != stream) continue;
    const uint32_t last_row = uint32_t(element.start_row) + element.rows - 1;
    count = std::max(count, 4 * last_row + uint32_t(element.start_column) + element.columns);
  }
  return count;
}

struct OpenConstruct {
  InstId id;
  Sources before = 0;        // The sources that decide whether control reaches it.
  Sources beyond = 0;        // Those that decide whether control leaves it for somewhere past its end.
  bool has_changed = false;  // Of a loop: its start has new sources since it was read.
};

struct Analysis {
  ir::Module& module;
  const iface::EntryPoint& entry;
  const ir::Body& body;
  Dependencies& result;
  uint32_t first_source;

  // For a variable, also its contents; for a loop, what decides whether it goes on.
  std::vector<Sources> values = std::vector<Sources>(body.size());

  std::vector<Sources> globals = std::vector<Sources>(module.globals.size());
  std::vector<OpenConstruct> open;
  Sources control = 0;
  Sources passed_to_calls = 0;  // A callee may store these in any global.
  Sources in_globals = 0;
  Sources all_read = 0;
  Sources assumed = 0;
  bool needs_sweep = false;
  int64_t budget = int64_t{kMaxSweeps} * body.size();  // Of instructions to read again.

  // Gives whether that adds any.
  static bool merge(Sources& into, Sources sources) { return (sources & ~std::exchange(into, into | sources)) != 0; }

  // For memory, which this sweep may have read already.
  void merge_back(Sources& into, Sources sources) { needs_sweep |= merge(into, sources); }

  Sources sources_of(Value value) const { return value.is_inst() ? control | values[value.inst().index] : control; }

  template <typename Visit>
  void for_each_scalar(const StageSlot& slot, Visit visit) const {
    const iface::SignatureElement& element = entry.elements[slot.element];
    if (!element.is_packed() || slot.column >= element.columns) return;
    const uint32_t column = uint32_t(element.start_column) + slot.column;
    const bool is_target = element.treatment == iface::Treatment::Target;
    for (uint32_t row = 0; row < element.rows; ++row) {
      if (row != slot.row && slot.dynamic_rows.empty()) continue;
      visit(4 * (is_target ? element.indices[row] : uint32_t(element.start_row) + row) + column);
    }
  }

  Sources only(uint32_t source) const {
    return source - first_source < kSourcesPerRun ? Sources{1} << (source - first_source) : 0;
  }

  Sources read_input(Value pointer) {
    const StageSlot slot = locate_stage_slot(module, body, pointer);
    const iface::SignatureElement& element = entry.elements[slot.element];
    Sources sources = element.system_value == iface::SystemValue::ViewID ? only(Dependencies::kViewId) : 0;
    for_each_scalar(slot, [&](uint32_t scalar) {
      if (element.signature == iface::SignatureKind::Output) {
        sources |= (result.outputs[0][scalar] >> first_source & Dependencies::Sources(UINT64_MAX)).to_ullong();
      } else {
        const bool is_constant = element.signature == iface::SignatureKind::PatchOrPrimitive;
        sources |= only(scalar + (is_constant ? Dependencies::kFirstPatchConstant : Dependencies::kFirstInput));
      }
    });
    all_read |= sources;
    return sources;
  }

  void write_output(Value pointer, Sources sources) {
    const StageSlot slot = locate_stage_slot(module, body, pointer);
    const iface::SignatureElement& element = entry.elements[slot.element];
    std::vector<Dependencies::Sources>& scalars =
        element.signature == iface::SignatureKind::Output ? result.outputs[element.stream] : result.patch_or_primitive;
    for_each_scalar(slot, [&](uint32_t scalar) { scalars[scalar] |= Dependencies::Sources(sources) << first_source; });
  }

  // What a variable holds is among the sources of its pointers already.
  Sources read(Value pointer) {
    const Value root = body.root_of(pointer);
    if (!root.is_global()) return sources_of(root);
    if (module.globals[root.global()].space == ir::Space::Input) return read_input(pointer);
    return globals[root.global().index] | passed_to_calls;
  }

  void write(Value pointer, Sources sources) {
    const Value root = body.root_of(pointer);
    if (body.match(root, Op::Variable) || body.match(root, Op::NewRayQuery)) {
      merge_back(values[root.inst().index], sources);
    } else if (root.is_global() && module.globals[root.global()].space == ir::Space::Output) {
      write_output(pointer, sources);
    } else if (root.is_global()) {
      merge_back(globals[root.global().index], sources);
      in_globals |= sources;
    }
  }

  // Gives whether a param gained a source.
  bool pass(std::span<const Value> operands, InstId marker) {
    if (operands.empty()) return false;
    const IdRange<InstId> params = body.params_after(marker);
    bool has_changed = false;
    for (uint32_t i = 0; i < params.size() && i < operands.size(); ++i) {
      has_changed |= merge(values[params[i].index], sources_of(operands[i]));
    }
    return has_changed;
  }

  // With no target, it leaves the function.
  void leave(InstId target) {
    for (size_t i = open.size(); i-- > 0;) {
      if (body[open[i].id].op == Op::Loop) open[i].has_changed |= merge(values[open[i].id.index], control);
      if (open[i].id == target) return;
      open[i].beyond |= control;
    }
  }

  void visit_control(InstId id, const ir::Inst& inst, std::span<const Value> operands) {
    if (ir::has_trait(inst.op, ir::kOpens)) {
      if (inst.op == Op::Loop) pass(operands, id);
      if (inst.op == Op::If || inst.op == Op::Switch) values[id.index] |= sources_of(operands[0]);
      open.push_back({id, control});
      control |= values[id.index];
    } else if (inst.op == Op::End) {
      control = open.back().before | open.back().beyond;
      open.pop_back();
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      control = open.back().before | values[inst.imm] | values[id.index];
      if (inst.op == Op::Case) pass(body.operands(inst.target()).subspan(1), id);
    } else if (inst.op == Op::Exit) {
      pass(operands, body[inst.target()].target());
      leave(inst.target());
    } else if (inst.op == Op::Continue) {
      open.back().has_changed |= pass(operands, inst.target());
    } else if (inst.op == Op::Fallthrough) {
      pass(operands, InstId(id.index + 1));
      values[id.index + 1] |= control;
    } else if (inst.op == Op::Return) {
      leave({});
    }
  }

  void visit_effect(InstId id, const ir::Inst& inst, std::span<const Value> operands) {
    Sources& sources = values[id.index];
    switch (inst.op) {
      case Op::Load: sources |= read(operands[0]); break;
      case Op::Copy: write(operands[0], sources | read(operands[1])); break;
      case Op::Atomic:
      case Op::AtomicCompareExchange: sources |= read(operands[0]); [[fallthrough]];
      case Op::Store:
      case Op::RayQueryTrace:
      case Op::RayQueryCommit: write(operands[0], sources); break;
      case Op::Call:
        sources |= in_globals | passed_to_calls;
        merge_back(passed_to_calls, sources);
        for (const Value operand : operands) write(operand, sources);
        break;
      default: break;
    }
  }

  // Gives the next instruction to read.
  uint32_t visit_straight_code(uint32_t first) {
    const Sources given = control | assumed;
    const std::span<Sources> known = values;
    uint32_t at = first;
    for (const ir::Inst* inst = &body.insts[at]; !is_control(inst->op); ++inst, ++at) {
      Sources sources = known[at] | given;
      for (const Value operand : body.operands(*inst)) {
        if (operand.is_inst()) sources |= known[operand.inst().index];
      }
      if (inst->op != Op::Variable) known[at] = sources;
      if (!is_calculation(inst->op)) visit_effect(InstId(at), *inst, body.operands(*inst));
    }
    return at;
  }

  // Gives whether there was enough left.
  bool spend(uint32_t instructions) { return (budget -= instructions) >= 0; }

  void sweep() {
    needs_sweep = false;
    control = 0;
    for (uint32_t at = 0; at < body.size();) {
      at = visit_straight_code(at);
      const ir::Inst& inst = body.insts[at];
      if (inst.op == Op::End && open.back().has_changed && spend(at - inst.imm)) {
        control = open.back().before;
        open.pop_back();
        at = inst.imm;
      } else {
        visit_control(InstId(at++), inst, body.operands(inst));
      }
    }
  }

  void run() {
    do sweep();
    while (needs_sweep && spend(body.size()));
    if (budget >= 0) return;
    assumed = all_read;
    sweep();
  }
};

}  // namespace

Dependencies find_dependencies(const Program& program) {
  ir::Module& module = program.module;
  const ir::Entry& source = module.entries[0];
  const iface::EntryPoint& entry = source.interface_data;
  Dependencies result{.input_scalars = scalars_in(entry, entry.inputs),
                      .uses_view_id = program.summary.flags.has(ShaderFlag::ViewId)};
  for (uint32_t stream = 0; stream < Dependencies::kStreams; ++stream) {
    result.outputs[stream].resize(scalars_in(entry, entry.outputs, stream));
  }
  result.patch_or_primitive.resize(scalars_in(entry, entry.patch_or_primitive));
  if (entry.outputs.empty() && entry.patch_or_primitive.empty()) return result;
  const auto follow = [&](uint32_t first, size_t count) {
    for (uint32_t at = first; at < first + count; at += kSourcesPerRun) {
      for (const ir::FunctionId function : {source.function, source.patch_function}) {
        if (function) Analysis{module, entry, module[function].body, result, at}.run();
      }
    }
  };
  follow(Dependencies::kFirstInput, result.input_scalars);
  if (entry.stage == Stage::Domain) follow(Dependencies::kFirstPatchConstant, result.patch_or_primitive.size());
  if (result.uses_view_id) follow(Dependencies::kViewId, 1);
  return result;
}

void append_masks(std::vector<uint32_t>& words, std::span<const Dependencies::Sources> outputs, uint32_t first_source,
                  uint32_t source_count) {
  const size_t first_word = words.size();
  const size_t mask_words = (outputs.size() + 31) / 32;
  words.resize(first_word + mask_words * source_count);
  for (size_t output = 0; output < outputs.size(); ++output) {
    for (uint32_t i = 0; i < source_count; ++i) {
      if (outputs[output][first_source + i]) words[first_word + i * mask_words + output / 32] |= 1U << output % 32;
    }
  }
}

}  // namespace sheen::dxil
