// Many SPIR-V instructions take more than their counterparts in the IR: integers of either signedness, a scalar
// beside a vector, whole vectors as constituents, several indices. What that makes idle is not emitted.

#include "spirv/fuse.h"

#include <cstddef>
#include <utility>

#include "ir/debug.h"
#include "spirv/types.h"

namespace sheen::spirv {
namespace {

using ir::Inst;
using ir::InstId;
using ir::Op;
using ir::Value;

struct Fuser {
  ir::Module& module;
  ir::Body& body;

  // How the later instructions take the value of a Load.
  struct Uses {
    uint8_t members = 0;
    bool needs_value = false;  // Not merely stored in raw buffers.
  };
  std::vector<Uses> uses = std::vector<Uses>(body.size());
  Survey survey{.is_needed = std::vector<uint8_t>(body.size())};

  const Type& shape(Value value) { return module.types[module.type_of(body, value)]; }
  Value& operand(const Inst& inst, uint32_t position) { return body.operand_pool[inst.first_operand + position]; }

  // What a cast was applied to, if it changes only the signedness; else the cast.
  Value before_sign_cast(InstId id) {
    const Inst& cast = body[id];
    const Scalar from = shape(operand(cast, 0)).scalar, to = module.types[cast.type].scalar;
    return is_integer(from) && is_integer(to) && storage_bits(from) == storage_bits(to) ? operand(cast, 0) : id;
  }

  void drop_sign_cast(Value& value) {
    if (body.match(value, Op::Convert) != nullptr || body.match(value, Op::Bitcast) != nullptr)
      value = before_sign_cast(value.inst());
  }

  void drop_sign_casts(const Inst& inst) {
    for (Value& value : std::span(&operand(inst, 0), inst.operand_count)) drop_sign_cast(value);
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

  void note_use(const Inst& inst, uint32_t position, Uses& of_load) {
    of_load.members |= static_cast<uint8_t>(members_taken(inst, position));
    of_load.needs_value |= inst.op != Op::Store || !is_raw(operand(inst, 0));
  }

  void narrow_load(Inst& load, Uses taken) {
    load.mode = static_cast<uint16_t>(~taken.members & kUnusedMembers);
    const bool keeps_its_bits = module.types[load.type].scalar != Scalar::Bool;
    if (!taken.needs_value && keeps_its_bits && is_raw(operand(load, 0)) &&
        !module.context.options.spirv.flatten_resource_arrays) {
      load.mode |= kOnlyCopied;
    }
  }

  void fuse(Inst& inst, uint32_t index) {
    const Type& result = module.types[inst.type];
    switch (inst.op) {
      case Op::Mul:
      case Op::Add:
      case Op::Sub:
      case Op::Neg:
        if (!is_float(result.scalar)) return drop_sign_casts(inst);
        if (inst.op == Op::Mul && result.kind == TypeKind::Vector) scale_by_scalar(inst);
        return;
      case Op::Handle:
      case Op::HeapHandle: survey.uses_ordered_views |= result.access == Access::RasterizerOrdered; [[fallthrough]];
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
      case Op::Fetch:
      case Op::Read: return drop_sign_casts(inst);
      case Op::Load: return narrow_load(inst, uses[index]);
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

  void keep_for_debugger(std::span<const ir::Note> notes) {
    for (const InstId id : body.ids()) survey.is_needed[id.index] = body[id].op == Op::Stop ? 1 : 0;
    for (const ir::Note& note : notes) {
      if (!note.value.is_inst()) continue;
      survey.is_needed[note.value.inst().index] = 1;
      uses[note.value.inst().index] = {kUnusedMembers, true};
    }
  }

  // Backwards, so that each instruction sees its operands as the IR left them, and all its own uses.
  void run() {
    const std::span<Inst> insts = body.insts;
    const std::span<uint8_t> is_needed = survey.is_needed;
    for (uint32_t i = body.size(); i-- > 0;) {
      Inst& inst = insts[i];
      if (is_needed[i] == 0 && !ir::has_trait(inst.op, ir::kWrites | ir::kBarrier | ir::kControls)) continue;
      is_needed[i] = 1;
      survey.occurs[static_cast<size_t>(inst.op)] = true;
      fuse(inst, i);
      const std::span<const Value> operands = body.operands(inst);
      for (const Value& value : operands) {
        if (!value.is_inst()) continue;
        const uint32_t used = value.inst().index;
        is_needed[used] = 1;
        if (insts[used].op == Op::Load) note_use(inst, static_cast<uint32_t>(&value - operands.data()), uses[used]);
      }
    }
  }
};

}  // namespace

Survey fuse_operands(ir::Module& module, ir::Body& body, std::span<const ir::Note> notes) {
  Fuser fuser{module, body};
  if (keeps_values(module)) fuser.keep_for_debugger(notes);
  fuser.run();
  return std::move(fuser.survey);
}

}  // namespace sheen::spirv
