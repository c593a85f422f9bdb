// Inline instructions, and casts of buffer pointers.

#include "spirv/inline_opcodes.h"
#include "spirv/inline_spirv.h"
#include "spirv/select.h"

namespace sheen::spirv {
namespace {

using Role = ir::InlineInstruction::Role;

// A struct or array has another type in a buffer than as a value, so it moves member by member.
SpvId load_members(Emitter& e, const Place& place, TypeId type) {
  Types& types = e.module.types;
  if (!types[type].is_aggregate()) return e.bitcast(load(e, place), types[place.type].scalar, types[type].scalar);
  WordList members;
  for (uint32_t i = 0; i < types.member_count(type); ++i)
    members.push_back(load_members(e, member_of(e, place, i), types.member(type, i)));
  return e.op(spv::OpCompositeConstruct, type, members);
}

void store_members(Emitter& e, const Place& place, TypeId type, SpvId value) {
  Types& types = e.module.types;
  if (!types[type].is_aggregate())
    return store(e, place, e.bitcast(value, types[type].scalar, types[place.type].scalar));
  for (uint32_t i = 0; i < types.member_count(type); ++i) {
    const TypeId member = types.member(type, i);
    const SpvId part = e.shared(spv::OpCompositeExtract, member, {value, i});
    store_members(e, member_of(e, place, i), member, part);
  }
}

void append_constant(Emitter& e, Value value, WordList& words) {
  const ir::Constant* constant = value.is_constant() ? &e.module.constants[value] : nullptr;
  if (constant != nullptr && constant->kind == ir::ConstantKind::Scalar)
    return append_literal(words, e.shape(value).scalar, constant->bits);
  e.environment.error("a literal operand must be one number that is known at compile time");
}

struct InlineCall {
  Emitter& e;
  const Inst& inst;
  const ir::InlineInstruction& declared = e.module.inline_instructions[inst.imm];
  const ast::InlineSpirv& spirv = *declared.spirv;
  const uint32_t opcode = spirv.opcode.value_or(0);
  const OpcodeRule rule = rule_of(spirv);
  const std::span<const Value> operands = e.body->operands(inst);

  std::optional<Place> referenced_place(Value pointer) {
    const ir::PointerPath path = e.module.trace(*e.body, pointer);
    std::optional<Place> place = is_stage_space(path.space) ? direct_place(e, path) : place_of(e, path);
    if (place && !place->is_scattered) return place;
    e.environment.error("SPIR-V keeps this argument of '{}' in pieces, so it has no address", declared.name);
    return std::nullopt;
  }

  SpvId address_of(Value pointer) {
    if (const Inst* texel = e.body->match(pointer, Op::TexelPointer)) return texel_pointer(e, *texel);
    const std::optional<Place> place = referenced_place(pointer);
    return place ? pointer_to(e, *place) : 0;
  }

  SpvId object(Value handle, Role role) {
    if (!is_resource(e.shape(handle).object)) return e.id(handle);
    const Resolved resource = resolve_handle(e, handle);
    const bool is_buffer = resource.descriptor.storage != spv::StorageClassUniformConstant;
    return is_buffer || role == Role::Reference ? descriptor_pointer(e, resource) : load_descriptor(e, resource);
  }

  SpvId operand_id(uint32_t position) {
    const Value value = operands[position];
    if (rule.kind == OpcodeKind::TakesType) return e.types.of(e.type_of(value));
    if (position == rule.memory_scope && e.known(value) == spv::ScopeDevice) return e.device_scope();
    if (e.shape(value).kind == TypeKind::Pointer) return address_of(value);
    return e.shape(value).kind == TypeKind::Object ? object(value, declared.roles[position]) : e.id(value);
  }

  // For an OpLoad or OpStore of data that has another form in memory than as a value: where that lies.
  std::optional<Place> converted_place() {
    if (!spirv.instruction_set.empty() || (opcode != spv::OpLoad && opcode != spv::OpStore)) return std::nullopt;
    const uint32_t mask_position = opcode == spv::OpLoad ? 1 : 2;
    if (operands.size() < mask_position) return std::nullopt;
    std::optional<Place> place;
    if (const std::optional<PointerShape> pointer = e.types.pointer_shape(e.type_of(operands[0]))) {
      place = Place{.base = e.id(operands[0]),
                    .storage = pointer->storage,
                    .memory = pointer->memory(),
                    .type = pointer->pointee,
                    .row_major = true};
    } else if (e.shape(operands[0]).kind == TypeKind::Pointer) {
      place = referenced_place(operands[0]);
    }
    if (!place || e.types.is_like_value(place->type, place->memory, place->row_major)) return std::nullopt;
    if (operands.size() == mask_position) return place;
    const uint32_t mask = e.known(operands[mask_position]).value_or(0);
    const std::span<const Value> details = operands.subspan(mask_position + 1);
    const size_t alignments = (mask & spv::MemoryAccessAlignedMask) != 0 && !details.empty() ? 1 : 0;
    if (alignments != 0) place->alignment = e.known(details[0]).value_or(1);
    if (details.size() > alignments) place->given_scope = e.id(details.back());
    place->given_access = mask & ~uint32_t{spv::MemoryAccessAlignedMask};
    return place;
  }

  SpvId move_converted(const Place& place) {
    if (opcode == spv::OpLoad) return load_members(e, place, place.type);
    store_members(e, place, place.type, e.id(operands[1]));
    return 0;
  }

  SpvId extended(WordList words) {
    const std::string_view set = spirv.instruction_set;
    if (set == "GLSL.std.450" && opcode < GLSLstd450Count)
      return e.glsl(static_cast<GLSLstd450>(opcode), inst.type, words);
    if (set.starts_with("NonSemantic.")) e.environment.require(Extension::NonSemanticInfo);
    if (set.starts_with("SPV_")) e.environment.require_by_name(set);
    WordList all{e.writer.import(set), opcode};
    all.append(words);
    return e.op(spv::OpExtInst, inst.type, all);
  }

  // The IR goes on behind it, so it stands in a selection that is always taken.
  void terminate(spv::Op core, Words words) {
    const SpvId inside = e.writer.new_id(), merge = e.writer.new_id();
    e.code.select(merge, spv::SelectionControlMaskNone, spv::OpBranchConditional,
                  {e.id(e.module.constants.boolean(true)), inside, merge});
    e.code.begin_block(inside);
    e.code.terminate(core, words);
    e.code.begin_merge(merge);
  }

  SpvId run() {
    const bool has_result = inst.type != Types::kVoid;
    declare_requirements(spirv, e.environment);
    if (rule.capability != spv::CapabilityMax) e.environment.require(rule.capability);
    check_against_grammar(declared, has_result, e.environment);
    if (const std::optional<Place> place = converted_place()) return move_converted(*place);

    WordList words;
    for (uint32_t i = 0; i < operands.size(); ++i) {
      if (declared.roles[i] == Role::Literal) {
        append_constant(e, operands[i], words);
      } else {
        words.push_back(operand_id(i));
      }
    }
    if (!spirv.instruction_set.empty()) return extended(words);
    const auto core = static_cast<spv::Op>(opcode & spv::OpCodeMask);
    if (core == spv::OpTraceRayKHR || core == spv::OpExecuteCallableKHR) e.needs.shader_call = e.environment.location();
    if (rule.kind == OpcodeKind::Constant) return e.writer.constant(core, e.types.of(inst.type), words);
    if (e.shape(inst).kind == TypeKind::Object) return e.code.op(core, e.types.of_operand(inst.type), words);
    if (has_result) return e.op(core, inst.type, words);
    if (rule.kind == OpcodeKind::Terminator) {
      terminate(core, words);
    } else {
      e.code.effect(core, words);
    }
    return 0;
  }
};

}  // namespace

SpvId emit_inline(Emitter& e, const Inst& inst) { return InlineCall{e, inst}.run(); }

SpvId emit_unbundle(Emitter& e, const Inst& inst) {
  return e.op(spv::OpCompositeExtract, inst.type, {e.id(inst, 0), inst.imm});
}

SpvId emit_cast_address(Emitter& e, const Inst& inst) {
  const TypeId from = e.type_of(e.operand(inst, 0));
  if (e.module.types[from].is_numeric()) return e.op(spv::OpConvertUToPtr, inst.type, {e.id(inst, 0)});
  if (e.shape(inst).is_numeric()) return e.op(spv::OpConvertPtrToU, inst.type, {e.id(inst, 0)});
  const SpvId source = e.types.of(from);
  return source == e.types.of(inst.type) ? e.id(inst, 0) : e.op(spv::OpBitcast, inst.type, {e.id(inst, 0)});
}

void emit_execution_mode(Emitter& e, const Inst& inst) {
  AskedMode asked{.takes_ids = inst.mode != 0, .location = e.environment.location()};
  append_constant(e, e.operand(inst, 0), asked.words);
  if (asked.words.empty()) return;
  for (const Value operand : e.body->operands(inst).subspan(1)) {
    if (asked.takes_ids && (operand.is_constant() || e.body->match(operand, Op::SpecConstant) != nullptr)) {
      asked.words.push_back(e.id(operand));
    } else {
      append_constant(e, operand, asked.words);
    }
  }
  e.needs.modes.push_back(asked);
}

}  // namespace sheen::spirv
