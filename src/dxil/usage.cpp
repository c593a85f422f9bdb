// What each function of the finished bitcode reads, writes and calls.

#include <algorithm>
#include <vector>

#include "dxil/passes/passes.h"
#include "dxil/unit.h"

namespace sheen::dxil {
namespace {

using bc::Opcode;
using bc::Value;

// The signature whose element an operation uses. As in DXC, evaluating an input elsewhere does not count.
const std::vector<uint32_t>* signature_of(DxOp op, const iface::EntryPoint& entry) {
  switch (op) {
    case DxOp::LoadInput: return &entry.inputs;
    case DxOp::StoreOutput:
    case DxOp::StoreVertexOutput: return &entry.outputs;
    case DxOp::LoadPatchConstant:
    case DxOp::StorePatchConstant:
    case DxOp::StorePrimitiveOutput: return &entry.patch_or_primitive;
    default: return nullptr;
  }
}

template <typename T, typename Key>
void sort_uniquely(std::vector<T>& items, Key key) {
  std::ranges::sort(items, {}, key);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

class UsageScanner {
 public:
  UsageScanner(Unit& unit, FunctionSummary& function, std::span<const uint32_t> entries)
      : unit_(unit),
        function_(function),
        source_(unit.module[function.source].body),
        body_(unit.bitcode.function(function.symbol).body),
        entries_(entries),
        used_fields_(body_.insts.size()),
        is_counted_(unit.bitcode.globals.size()) {}

  // Backwards, so that the fields of a call's result are known when the call is reached.
  void run() {
    for (size_t at = body_.insts.size(); at-- > 0;) {
      const bc::Inst& inst = body_.insts[at];
      if (inst.opcode == Opcode::ExtractValue) {
        used_fields_[body_.operands(inst)[0].index()] |= 1U << inst.imm;
      } else if (const OpCall call = unit_.op_call(body_, inst)) {
        note_operation(inst, call, used_fields_[at]);
      } else if (inst.opcode == Opcode::Call) {
        function_.callees.emplace_back(source_.insts[inst.origin].imm);
      } else if (inst.opcode == Opcode::Load) {
        note_resource(source_.insts[inst.origin]);
      }
    }
    find_group_shared();
    sort_uniquely(function_.resources, std::identity());
    sort_uniquely(function_.callees, &ir::FunctionId::index);
  }

 private:
  void find_group_shared() {
    const auto is_shared = [](const bc::Global& global) { return global.address_space == kGroupSharedSpace; };
    if (std::ranges::none_of(unit_.bitcode.globals, is_shared)) return;
    for (const bc::Inst& inst : body_.insts) {
      if (inst.is_any_of<Opcode::Binary, Opcode::Compare, Opcode::Select, Opcode::ExtractValue, Opcode::Phi>())
        continue;
      for (const Value operand : body_.operands(inst)) note_group_shared(operand);
    }
  }

  void note_group_shared(Value value) {
    const bc::Module& bitcode = unit_.bitcode;
    if (value.is(bc::ValueKind::Constant) && bitcode.constant(value).kind == bc::ConstantKind::ElementPointer) {
      value = bitcode.constant(value).operands[0];
    }
    if (!value.is(bc::ValueKind::Global) || is_counted_[value.index()]) return;
    is_counted_[value.index()] = true;
    if (bitcode.global(value).address_space == kGroupSharedSpace) function_.group_shared.push_back(value);
  }

  // An offline library may load a resource only to pass it on.
  void note_resource(const ir::Inst& origin) {
    if (origin.op == ir::Op::Handle)
      function_.resources.push_back(unit_.resources.position_of(iface::ResourceId(origin.imm)));
  }

  void note_operation(const bc::Inst& inst, const OpCall& call, uint8_t fields) {
    const ir::Inst& origin = source_.insts[inst.origin];
    const DxOp op = call.record->op;
    note_resource(origin);
    if (origin.op == ir::Op::ConstantRow) {
      note_constant_row(origin, fields);
    } else if (op == DxOp::RawBufferLoad) {
      constexpr size_t kMaskOperand = 5;
      body_.operands(inst)[kMaskOperand] = unit_.bitcode.i8(std::max(fields & 15U, 1U));
    } else {
      for (const uint32_t entry : entries_) note_element(entry, op, call.arguments);
    }
  }

  void note_constant_row(const ir::Inst& load, uint8_t fields) {
    const ir::Inst* handle = source_.match(source_.operands(load)[0], ir::Op::Handle);
    if (handle == nullptr) return;
    const ir::Value row = source_.operands(load)[1];
    const auto start = static_cast<uint32_t>(unit_.module.constants.as_integer(row).value_or(load.imm)) * kRowBytes;
    const uint32_t count = unit_.module.types[load.type].columns;
    for (uint32_t field = 0; field < count; ++field) {
      if ((fields >> field & 1) != 0)
        unit_.resources.used(*handle).read_offsets.push_back(start + field * kRowBytes / count);
    }
  }

  void note_element(uint32_t entry, DxOp op, std::span<const Value> arguments) {
    const std::vector<uint32_t>* signature = signature_of(op, unit_.module.entries[entry].interface_data);
    if (signature == nullptr || *unit_.number(arguments[0]) >= signature->size()) return;
    ElementUsage& usage = unit_.summary.entries[entry].elements[(*signature)[*unit_.number(arguments[0])]];
    const auto column = static_cast<uint8_t>(1U << *unit_.number(arguments[2]));
    usage.mask |= column;
    if (!unit_.number(arguments[1])) usage.dynamic_mask |= column;
  }

  Unit& unit_;
  FunctionSummary& function_;
  const ir::Body& source_;
  bc::Body& body_;
  std::span<const uint32_t> entries_;  // Several may share a patch function.
  std::vector<uint8_t> used_fields_;   // By instruction.
  std::vector<bool> is_counted_;       // By global.
};

uint32_t bytes_of(Unit& unit, ir::TypeId type) {
  return type ? static_cast<uint32_t>(std::min<uint64_t>(unit.bitcode.size_of(unit.data_types.of(type)), UINT32_MAX))
              : 0;
}

ir::TypeId payload_of(ir::Module& module, const ir::Entry& entry) {
  if (entry.interface_data.stage != Stage::Amplification) return entry.interface_data.payload;
  const ir::Body& body = module[entry.function].body;
  const auto dispatch = std::ranges::find(body.insts, ir::Op::DispatchMesh, &ir::Inst::op);
  return dispatch == body.insts.end() ? ir::TypeId()
                                      : module.types[module.type_of(body, body.operands(*dispatch)[3])].element;
}

}  // namespace

void summarize_usage(Unit& unit) {
  Summary& summary = unit.summary;
  std::vector<std::vector<uint32_t>> entries_of(unit.functions.size());
  for (const ir::Entry& entry : unit.module.entries) {
    for (const ir::FunctionId id : {entry.function, entry.patch_function}) {
      if (id) entries_of[id.index].push_back(static_cast<uint32_t>(summary.entries.size()));
    }
    summary.entries.push_back({
        .function = unit.functions[entry.function.index].position,
        .patch_function = entry.patch_function ? unit.functions[entry.patch_function.index].symbol : Value(),
        .elements = std::vector<ElementUsage>(entry.interface_data.elements.size()),
        .payload_bytes = bytes_of(unit, payload_of(unit.module, entry)),
        .attribute_bytes = bytes_of(unit, entry.interface_data.hit_attributes),
    });
  }
  for (FunctionSummary& function : summary.functions) {
    UsageScanner(unit, function, entries_of[function.source.index]).run();
  }
  for (const DeclaredStruct& declared : unit.data_types.structs()) {
    if (unit.module.types.struct_of(declared.source).is_ray_payload) summary.structs.push_back(declared);
  }
  if (!unit.is_library()) summary.group_shared_bytes = group_shared_bytes(unit, unit.module.entries[0].function);
}

std::vector<ir::FunctionId> functions_reached(const Unit& unit, ir::FunctionId root) {
  std::vector<ir::FunctionId> reached{root};
  std::vector<bool> is_reached(unit.functions.size());
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const ir::FunctionId callee : unit.summary.functions[unit.functions[reached[next].index].position].callees) {
      if (!is_reached[callee.index]) reached.push_back(callee);
      is_reached[callee.index] = true;
    }
  }
  return reached;
}

uint32_t group_shared_bytes(const Unit& unit, ir::FunctionId root) {
  std::vector<Value> variables;
  for (const ir::FunctionId id : functions_reached(unit, root)) {
    const FunctionSummary& function = unit.summary.functions[unit.functions[id.index].position];
    variables.insert(variables.end(), function.group_shared.begin(), function.group_shared.end());
  }
  sort_uniquely(variables, [](Value variable) { return variable.index(); });
  uint64_t bytes = 0;
  for (const Value variable : variables) bytes += unit.bitcode.size_of(unit.bitcode.global(variable).type);
  return static_cast<uint32_t>(std::min<uint64_t>(bytes, UINT32_MAX));
}

}  // namespace sheen::dxil
