// Many SPIR-V instructions take more than their counterparts in the IR: integers of either signedness, a scalar
// beside a vector, whole vectors as constituents, several indices. What that makes idle is not emitted.

#include <cstddef>
#include <utility>

#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

struct Fuser {
  ir::Module& module;
  ir::Body& body;

  // How the later instructions take each value.
  struct Uses {
    uint8_t members = 0;
    bool needs_value = false;  // Not merely stored in raw buffers.
  };
  std::vector<Uses> uses = std::vector<Uses>(body.size());

  const Type& shape(Value value) { return module.types[module.type_of(body, value)]; }
  Value& operand(const Inst& inst, uint32_t position) { return body.operand_pool[inst.first_operand + position]; }

  void drop_sign_cast(Value& value) {
    if (!value.is_inst()) return;
    const Inst& cast = body[value.inst()];
    if (cast.op != Op::Convert && cast.op != Op::Bitcast) return;
    const Scalar from = shape(operand(cast, 0)).scalar, to = module.types[cast.type].scalar;
    if (is_integer(from) && is_integer(to) && storage_bits(from) == storage_bits(to)) value = operand(cast, 0);
  }

  // The scalar that fills a vector, or none.
  Value splat_of(Value vector) {
    const Inst* construct = body.match(vector, Op::Construct);
    if (construct == nullptr || shape(operand(*construct, 0)).kind != TypeKind::Scalar) return {};
    for (const Value member : body.operands(*construct)) {
      if (member != operand(*construct, 0)) return {};
    }
    return operand(*construct, 0);
  }

  void scale_by_scalar(const Inst& multiply) {
    if (const Value right = splat_of(operand(multiply, 1))) {
      operand(multiply, 1) = right;
    } else if (const Value left = splat_of(operand(multiply, 0))) {
      operand(multiply, 0) = std::exchange(operand(multiply, 1), left);
    }
  }

  // The vector whose components are the operands from `first` on, or none.
  Value whole_vector(const Inst& construct, uint32_t first) {
    Value source;
    for (uint32_t i = 0; first + i < construct.operand_count; ++i) {
      const Inst* extract = body.match(operand(construct, first + i), Op::Extract);
      if (extract == nullptr || extract->imm != i || extract->mode != 0) return {};
      if (i == 0) source = operand(*extract, 0);
      if (operand(*extract, 0) != source || shape(source).kind != TypeKind::Vector) return {};
      if (i + 1 == shape(source).columns) return source;
    }
    return {};
  }

  void join_components(Inst& construct) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < construct.operand_count;) {
      const Value vector = whole_vector(construct, i);
      operand(construct, count++) = vector ? vector : operand(construct, i);
      i += vector ? shape(vector).columns : 1;
    }
    construct.operand_count = count;
  }

  // A matrix's component: `mode` becomes its row, plus one.
  void join_indices(Inst& extract) {
    const Inst* row = body.match(operand(extract, 0), Op::Extract);
    if (row == nullptr || !is_true_matrix(shape(operand(*row, 0)))) return;
    extract.mode = static_cast<uint16_t>(row->imm + 1);
    operand(extract, 0) = operand(*row, 0);
  }

  bool is_raw(Value pointer) const { return body.match(pointer, Op::RawPointer) != nullptr; }

  uint32_t members_taken(const Inst& inst, uint32_t position) {
    if (inst.op == Op::Extract) return 1U << (inst.mode != 0 ? inst.mode - 1U : inst.imm);
    if (inst.op != Op::Shuffle) return kUnusedMembers;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < module.types[inst.type].columns; ++i) picked |= 1U << (inst.imm >> i * 8 & 7);
    return (position == 0 ? picked : picked >> shape(operand(inst, 0)).columns) & kUnusedMembers;
  }

  void note_use(const Inst& inst, uint32_t position) {
    const InstId used = operand(inst, position).inst();
    if (body[used].op != Op::Load) return;
    uses[used.index].members |= static_cast<uint8_t>(members_taken(inst, position));
    uses[used.index].needs_value |= inst.op != Op::Store || !is_raw(operand(inst, 0));
  }

  void narrow_load(Inst& load, Uses taken) {
    load.mode = static_cast<uint16_t>(~taken.members & kUnusedMembers);
    const bool keeps_its_bits = module.types[load.type].scalar != Scalar::Bool;
    if (!taken.needs_value && keeps_its_bits && is_raw(operand(load, 0)) &&
        !module.context.options.spirv.flatten_resource_arrays) {
      load.mode |= kOnlyCopied;
    }
  }

  void fuse(Inst& inst) {
    const Type& result = module.types[inst.type];
    switch (inst.op) {
      case Op::Mul:
        if (is_float(result.scalar) && result.kind == TypeKind::Vector) return scale_by_scalar(inst);
        [[fallthrough]];
      case Op::Add:
      case Op::Sub:
      case Op::Neg:
      case Op::And:
      case Op::Or:
      case Op::Xor:
      case Op::Not:
      case Op::Shl:
      case Op::Shr:
      case Op::Eq:
      case Op::Ne:
      case Op::Access:
      case Op::BufferElement:
      case Op::RawPointer:
      case Op::Handle:
      case Op::HeapHandle:
      case Op::Fetch:
      case Op::Read:
        for (uint32_t i = 0; i < inst.operand_count; ++i) drop_sign_cast(operand(inst, i));
        return;
      case Op::Write: return drop_sign_cast(operand(inst, offsetof(ir::TextureOperands, coordinates) / sizeof(Value)));
      case Op::Select:
        if (module.context.options.spirv.version < Version{1, 4}) return;
        if (const Value condition = splat_of(operand(inst, 0))) operand(inst, 0) = condition;
        return;
      case Op::Construct:
        if (result.kind == TypeKind::Vector) join_components(inst);
        return;
      case Op::Extract: return join_indices(inst);
      default: return;
    }
  }
};

}  // namespace

std::vector<bool> fuse_operands(ir::Module& module, ir::Body& body) {
  constexpr ir::Traits kStays = ir::kWrites | ir::kBarrier | ir::kOpens | ir::kDivides | ir::kTerminates;
  Fuser fuser{module, body};
  std::vector<bool> is_needed(body.size());
  // Backwards, so that each instruction sees its operands as the IR left them.
  for (uint32_t i = body.size(); i-- > 0;) {
    Inst& inst = body.insts[i];
    if (!is_needed[i] && !ir::has_trait(inst.op, kStays)) continue;
    is_needed[i] = true;
    fuser.fuse(inst);
    if (inst.op == Op::Load) fuser.narrow_load(inst, fuser.uses[i]);
    for (uint32_t position = 0; position < inst.operand_count; ++position) {
      const Value value = fuser.operand(inst, position);
      if (!value.is_inst()) continue;
      is_needed[value.inst().index] = true;
      fuser.note_use(inst, position);
    }
  }
  return is_needed;
}

}  // namespace sheen::spirv
