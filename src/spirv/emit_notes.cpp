#include "spirv/emit_notes.h"

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

bool has_rows(const ir::DebugType& type) { return type.rows > 1 && type.columns > 1; }
// Other matrices are arrays of rows in SPIR-V.
bool is_float_matrix(const ir::DebugType& type) { return has_rows(type) && is_float(type.scalar); }

}  // namespace

// A debugger stops only where something runs.
SpvId emit_stop(Emitter& e, const Inst& /*inst*/) { return e.op(spv::OpCopyObject, Types::kUint, {e.uint(0)}); }

NoteEmitter::NoteEmitter(Emitter& emitter) : e_(emitter), debug_(*emitter.module.debug), cursor_(*e_.body, e_.notes) {
  for (const InstId id : e_.body->ids()) {
    const Type& type = e_.shape((*e_.body)[id]);
    if (e_.survey.is_needed[id.index] != 0 && type.is_numeric())
      computed_scalars_.set(static_cast<size_t>(type.scalar));
  }
  for (const ir::Note& note : e_.notes) {
    if (debug_.keeps_values && note.kind != ir::Note::Kind::Home && gives_part_of_matrix(note))
      told_by_scalar_.insert(note.variable.index);
    if (note.kind != ir::Note::Kind::Home || !note.value.is_global() || note.first != ir::Note::kEveryLeaf) continue;
    const ir::DebugVariableId origin = debug_.variables[note.variable].origin;
    e_.backend.globals_with_homes.insert(origin ? origin.index : note.variable.index);
  }
}

bool NoteEmitter::gives_part_of_matrix(const ir::Note& note) const {
  const ir::DebugTypeId whole = debug_.variables[note.variable].type;
  const ir::DebugCell first = debug_.find_cell(whole, note.first),
                      last = debug_.find_cell(whole, note.first + note.count - 1);
  const ir::DebugType& type = debug_.types[first.type];
  if (is_float_matrix(type) && (first.lane != 0 || (note.value && !is_given_whole(note, type)))) return true;
  return is_float_matrix(debug_.types[last.type]) && last.lane + 1 != debug_.types[last.type].scalars;
}

// Whether the note's value has the very shape of this scalar, vector or matrix.
bool NoteEmitter::is_given_whole(const ir::Note& note, const ir::DebugType& type) const {
  if (!note.value.is_inst() || note.lane != 0 || note.count < type.scalars) return false;
  const Type& shape = e_.shape(note.value);
  return (shape.is_numeric() ? shape.components() : 1) == type.scalars &&
         (has_rows(type) ? shape.rows == type.rows : !is_true_matrix(shape));
}

// A type of 16 or 64 bits needs a capability, which optimised code must not gain for a debugger's sake.
bool NoteEmitter::can_name(const ir::DebugType& type) const {
  return debug_.keeps_values || storage_bits(type.scalar) == 32 || computed_scalars_[static_cast<size_t>(type.scalar)];
}

void NoteEmitter::emit(const ir::Note& note) {
  if (note.kind == ir::Note::Kind::Home) return emit_home(note);
  for (ir::Note rest = note; rest.count != 0;) {
    const uint32_t written = emit_start(rest);
    rest.first += written;
    rest.lane = static_cast<uint16_t>(rest.lane + written);
    rest.count -= written;
  }
}

void NoteEmitter::emit_home(const ir::Note& note) {
  if (!note.value.is_inst() || e_.survey.is_needed[note.value.inst().index] == 0) return;
  if (note.first == ir::Note::kEveryLeaf) return e_.code.locate_variable(note, e_.id(note.value), {});
  const std::optional<ir::DebugLeaf> leaf = held_leaf(debug_, note);
  if (leaf && !leaf->is_under_array && !leaf->holds_bit_fields)
    e_.code.locate_variable(note, e_.id(note.value), leaf->fields);
}

uint32_t NoteEmitter::emit_start(const ir::Note& note) {
  ir::DebugCell cell = debug_.find_cell(debug_.variables[note.variable].type, note.first);
  const ir::DebugType& type = debug_.types[cell.type];
  if (!can_name(type)) return 1;
  if (!cell.bit_fields.empty()) {
    emit_bit_fields(note, cell);
    return 1;
  }
  // RenderDoc loses the rest of a matrix when one part follows the whole, and misreads a row that stands alone.
  const bool may_be_whole = !is_float_matrix(type) || !told_by_scalar_.contains(note.variable.index);
  if (cell.lane == 0 && note.count >= type.scalars && may_be_whole) {
    const SpvId whole = is_given_whole(note, type) ? whole_value(note.value) : 0;
    if (whole != 0 || !note.value) {
      e_.code.locate_variable(note, whole != 0 ? whole : unknown(type, true), cell.path);
      return type.scalars;
    }
  }
  if (has_rows(type)) {
    cell.path.push_back(cell.lane / type.columns);
    cell.lane %= type.columns;
    const ir::DebugType row{.scalars = type.columns};
    if (const SpvId whole =
            cell.lane == 0 && !is_float(type.scalar) && is_given_whole(note, row) ? whole_value(note.value) : 0) {
      e_.code.locate_variable(note, whole, cell.path);
      return type.columns;
    }
  }
  if (type.scalars > 1) cell.path.push_back(cell.lane);
  const SpvId scalar = scalar_value(note);
  e_.code.locate_variable(note, scalar != 0 ? scalar : unknown(type, false), cell.path);
  return 1;
}

// Each is a member of its own, so it needs a value of its own.
void NoteEmitter::emit_bit_fields(const ir::Note& note, ir::DebugCell cell) {
  const SpvId unit = debug_.keeps_values ? scalar_value(note) : 0;
  for (const ir::DebugMember& field : cell.bit_fields) {
    const ir::DebugType& type = debug_.types[field.type];
    SpvId value = 0;
    if (unit != 0) {
      const Scalar scalar = widened(e_.shape(note.value).scalar);
      const SpvId held = e_.types.vector(scalar);
      const uint32_t width = storage_bits(scalar);
      const SpvId raised =
          e_.code.unmarked(spv::OpShiftLeftLogical, held, {unit, e_.uint(width - field.bit_offset - field.bit_width)});
      value = e_.code.unmarked(is_signed(type.scalar) ? spv::OpShiftRightArithmetic : spv::OpShiftRightLogical, held,
                               {raised, e_.uint(width - field.bit_width)});
    }
    e_.code.locate_variable(note, value != 0 ? value : unknown(type, false), cell.path);
    ++cell.path.back();
  }
}

// Zero if the code does not have all of it. A resource is shown as its variable.
SpvId NoteEmitter::whole_value(Value value) {
  const Inst& inst = e_.definition(value);
  if (e_.survey.is_needed[value.inst().index] == 0 || (inst.op == Op::Load && is_narrowed(e_.module, inst))) return 0;
  if (inst.op != Op::Handle)
    return e_.shape(inst).kind == TypeKind::Object && is_resource(e_.shape(inst).object) ? 0 : e_.id(value);
  const iface::ResourceId resource(inst.imm);
  if (e_.backend.descriptors.is_flattened(resource)) return 0;
  if (debug_.keeps_values) return descriptor_pointer(e_, resolve_handle(e_, value));
  return e_.module.resources[inst.imm].type == inst.type ? e_.backend.descriptors.variable_of(resource) : 0;
}

SpvId NoteEmitter::scalar_value(const ir::Note& note) {
  if (!note.value.is_inst()) return note.value ? e_.id(note.value) : 0;
  const Type& shape = e_.shape(note.value);
  const SpvId whole = whole_value(note.value);
  if (!shape.is_numeric() || shape.components() == 1) return whole;
  if (whole == 0 || !debug_.keeps_values) return 0;
  WordList operands{whole};
  if (is_true_matrix(shape)) operands.push_back(note.lane / shape.columns);
  operands.push_back(is_true_matrix(shape) ? note.lane % shape.columns : note.lane);
  return e_.code.unmarked(spv::OpCompositeExtract, e_.types.vector(widened(shape.scalar)), operands);
}

SpvId NoteEmitter::unknown(const ir::DebugType& type, bool is_whole) {
  if (is_whole && has_rows(type))
    return e_.writer.undefined(e_.types.of(e_.module.types.matrix(type.scalar, type.rows, type.columns)));
  return e_.writer.undefined(e_.types.vector(widened(type.scalar), is_whole ? type.scalars : 1));
}

void describe_globals(Backend& backend, const GlobalRoots& roots) {
  using Kind = ir::DebugVariable::Kind;
  ir::Module& module = backend.module;
  const ir::DebugInfo& debug = *module.debug;
  for (const ir::DebugVariableId id : debug.globals) {
    const ir::DebugVariable& global = debug.variables[id];
    if (global.kind == Kind::Uniform && global.origin) continue;  // It is a member of its buffer.
    SpvId variable = 0;
    if (const iface::ResourceId resource =
            global.global ? module.globals[global.global].resource : iface::ResourceId()) {
      variable = backend.descriptors.variable_of(resource);
    } else if (global.global && (global.constant || backend.globals_with_homes.contains(id.index))) {
      variable = global.has_stale_memory ? 0 : roots[global.global.index].id;
    }
    if (variable == 0 && global.constant && debug.keeps_values && !module.constants.is_undefined(global.constant)) {
      const SpvId initializer = backend.types.constant(global.constant);
      variable = backend.writer.variable(spv::StorageClassPrivate,
                                         backend.types.of(module.constants[global.constant].type), initializer);
    }
    backend.debug.describe_global(global, variable);
  }
  if (debug.keeps_values) backend.debug.describe_the_rest();
}

}  // namespace sheen::spirv
