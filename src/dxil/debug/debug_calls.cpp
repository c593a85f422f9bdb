#include "dxil/debug/debug_calls.h"

#include "ir/notes.h"

namespace sheen::dxil {
namespace {

using bc::Opcode;

bc::Value as_value(bc::NodeRef node) { return {bc::ValueKind::Node, node.index}; }

// Whether a debugger can stop there. A jump that has a block to itself only carries values along an edge.
bool is_step(const bc::Inst& inst, const ir::Inst& origin, bool begins_block) {
  if (inst.is_any_of<Opcode::Removed, Opcode::Alloca, Opcode::Phi>() || has_trait(origin.op, ir::kDivides))
    return false;
  return !begins_block || inst.opcode != Opcode::Branch || inst.operand_count != 1;
}

}  // namespace

void DebugCalls::add_to(const FunctionSummary& function) {
  Unit& unit = records_.unit;
  const ir::Body& source = unit.module[function.source].body;
  function_ = &out_.function(function.symbol);
  bc::Body& body = function_->body;
  if (body.empty()) return;
  scopes_.enter(function.source);

  const TranslatedNotes& translated = unit.notes[function.source.index];
  ir::NoteCursor cursor(source, translated.notes);
  const PlainVector<bc::Inst> insts = std::move(body.insts);
  const size_t old_operands = body.operand_pool.size();
  body.insts.reserve(insts.size() + translated.notes.size());
  body.debug.reserve(body.insts.capacity());
  PlainVector<bc::Value> moved(insts.size());
  const auto renamed = [&](bc::Value old) { return old.is(bc::ValueKind::Inst) ? moved[old.index()] : old; };

  ir::Location last{unit.module[function.source].loc};
  bc::DebugLocation located = scopes_.locate(last);
  bool begins_block = false;
  for (uint32_t at = 0; at < insts.size(); ++at) {
    const bc::Inst& inst = insts[at];
    const ir::Inst& origin = source.insts[inst.origin];
    const bool is_located = is_step(inst, origin, begins_block);
    // What the translator put at the function's start belongs to no later line.
    if (is_located && at >= translated.prologue_end) {
      for (const ir::Note& note : cursor.take_until(inst.origin)) {
        const bc::Value held = translated.values[&note - translated.notes.data()];
        const bool is_gone = held.is(bc::ValueKind::Inst) && insts[held.index()].opcode == Opcode::Removed;
        write_note(note, is_gone ? bc::Value() : renamed(held));
      }
      const ir::Location next = origin.location;
      if (next.source != last.source || next.inlined_at != last.inlined_at)
        located = next.source ? scopes_.locate(next) : bc::DebugLocation();
      last = next;
    }
    moved[at] = {bc::ValueKind::Inst, static_cast<uint32_t>(body.insts.size())};
    body.insts.push_back(inst);
    body.debug.push_back(is_located ? located : bc::DebugLocation());
    if (inst.opcode != Opcode::Removed) begins_block = inst.is_terminator();
  }
  for (bc::Value& operand : std::span(body.operand_pool).first(old_operands)) operand = renamed(operand);
}

bc::Value DebugCalls::append(bc::Inst inst, std::span<const bc::Value> operands, const bc::DebugLocation& location) {
  function_->body.debug.push_back(location);
  return function_->body.append(inst, operands);
}

bc::Value DebugCalls::intrinsic(bc::Value& known, std::string_view name, bool takes_offset) {
  if (known) return known;
  const bc::TypeRef metadata = out_.intern(bc::Type{.kind = bc::TypeKind::Metadata});
  SmallVector<bc::TypeRef> parameters(takes_offset ? 4 : 3, metadata);
  if (takes_offset) parameters[1] = bc::Module::kI64;
  return known = out_.add_function({.name = name,
                                    .type = out_.function_type(bc::Module::kVoid, parameters),
                                    .attributes = bc::kNoUnwind | bc::kReadNone});
}

// LLVM forbids a piece that is the whole.
bc::Value DebugCalls::piece(const ir::Note& note, uint64_t offset, uint64_t size) {
  constexpr uint64_t kBitPiece = 0x9D;
  const bool is_whole = size >= records_.debug.type_of(note.variable).size;
  bc::NodeRef& known = pieces_[is_whole ? 0 : offset << 32 | size];
  if (!known) {
    known =
        is_whole ? records_.add(bc::kExpressionNode, {}) : records_.add(bc::kExpressionNode, {kBitPiece, offset, size});
  }
  return as_value(known);
}

void DebugCalls::write_value(const ir::Note& note, bc::Value value, uint64_t offset, uint64_t size) {
  const ScopeNodes::Local local = scopes_.local(note.variable, note.call);
  const bc::Value operands[] = {intrinsic(value_function_, "llvm.dbg.value", true), value, out_.i64(0),
                                as_value(local.node), piece(note, offset, size)};
  append({.opcode = Opcode::DebugCall, .type = bc::Module::kVoid}, operands, local.declaration);
}

void DebugCalls::write_note(const ir::Note& note, bc::Value held) {
  if (note.kind == ir::Note::Kind::Home) return held.is(bc::ValueKind::Inst) ? write_home(note, held) : void();
  const ir::DebugType& whole = records_.debug.type_of(note.variable);
  if (!held && note.count == whole.scalars && note.count > 1)
    return write_value(note, out_.undefined(bc::Module::kI32), 0, whole.size);
  if (held && note.count > 1) {
    const ir::DebugCell cell = records_.debug.find_cell(records_.debug.variables[note.variable].type, note.first);
    const ir::DebugType& vector = records_.debug.types[cell.type];
    const bc::Type& type = out_[out_.type_of(*function_, held)];
    // A vector of booleans or of minimum precision is denser than the variable.
    const bool is_alike = vector.scalar != Scalar::Bool && !is_min_precision(vector.scalar);
    if (is_alike && cell.lane == 0 && note.count == vector.scalars && note.count == type.count)
      return write_value(note, held, cell.offset, vector.size);
  }
  for (ir::Note one = note; one.first < note.first + note.count; ++one.first, ++one.lane) write_scalar(one, held);
}

void DebugCalls::write_scalar(const ir::Note& note, bc::Value held) {
  const ir::DebugInfo& debug = records_.debug;
  const ir::DebugCell cell = debug.find_cell(debug.variables[note.variable].type, note.first);
  const ir::DebugType& around = debug.types[cell.type];
  const ir::DebugType& scalar = around.element ? debug.types[around.element] : around;
  const bc::TypeRef type = stored_type(scalar.scalar);
  bc::Value value;
  if (note.value.is_constant()) {
    value = out_.number(type, out_.constant(records_.unit.constant(note.value)).bits);
  } else if (held) {
    value = readable(note, held);
  }
  write_value(note, value ? value : out_.undefined(type), cell.offset, scalar.size);
}

// The scalar that a debugger wants, as far as it takes no instruction or one may be added.
bc::Value DebugCalls::readable(const ir::Note& note, bc::Value held) {
  const bool may_add_code = records_.debug.keeps_values;
  if (const bc::Type type = out_[out_.type_of(*function_, held)]; type.kind == bc::TypeKind::Vector) {
    if (!may_add_code) return {};
    const bc::Value operands[] = {held, out_.i32(note.lane)};
    held = append({.opcode = Opcode::ExtractElement, .type = type.element}, operands);
  }
  if (!may_add_code || out_.type_of(*function_, held) != bc::Module::kI1) return held;
  // PIX takes a value only if it is as wide as its variable.
  return append({.opcode = Opcode::Cast, .mode = static_cast<uint8_t>(bc::Cast::ZExt), .type = bc::Module::kI32},
                {&held, 1});
}

// Memory that is one part of a split variable has a layout: where its first element lies in the variable, and then the
// stride and length of each dimension.
void DebugCalls::write_home(const ir::Note& note, bc::Value memory) {
  const ir::DebugInfo& debug = records_.debug;
  const ir::DebugVariable& variable = debug.variables[note.variable];
  const std::optional<ir::DebugLeaf> leaf = held_leaf(debug, note);
  const bc::Type& array = out_[out_[function_->body[memory].type].element];
  const bc::Type& element = array.kind == bc::TypeKind::Array ? out_[array.element] : array;
  if (!leaf || element.kind == bc::TypeKind::Array || element.kind == bc::TypeKind::Struct) return;

  const ir::DebugType& cell = debug.types[leaf->cell];
  const uint64_t component_stride = cell.stride() / cell.scalars;
  const bool is_one_lane = note.lane != ir::Note::kEveryLane;
  const uint64_t offset = leaf->offset + (is_one_lane ? note.lane * component_stride : 0);
  const bool holds_vectors = element.kind == bc::TypeKind::Vector;
  const uint64_t element_size = holds_vectors ? cell.size : (cell.element ? debug.types[cell.element] : cell).size;
  SmallVector<ir::DebugLeaf::Dimension> dimensions = leaf->dimensions;
  if (!is_one_lane && !holds_vectors && cell.scalars > 1) dimensions.push_back({component_stride, cell.scalars});
  // The innermost dimensions may be one run.
  uint64_t size = element_size;
  for (; !dimensions.empty() && dimensions.back().stride == size; dimensions.pop_back())
    size *= dimensions.back().length;
  if (debug.types[variable.type].size > UINT32_MAX) return;

  const ScopeNodes::Local local = scopes_.local(note.variable, note.call);
  const bc::Value operands[] = {intrinsic(declare_function_, "llvm.dbg.declare", false), memory, as_value(local.node),
                                piece(note, offset, size)};
  const bc::Value call = append({.opcode = Opcode::DebugCall, .type = bc::Module::kVoid}, operands, local.declaration);
  if (dimensions.empty()) return;
  SmallVector<bc::NodeRef> layout{out_.md_i32(static_cast<uint32_t>(offset))};
  for (const ir::DebugLeaf::Dimension& dimension : dimensions) {
    layout.push_back(out_.md_i32(static_cast<uint32_t>(dimension.stride)));
    layout.push_back(out_.md_i32(dimension.length));
  }
  if (const auto kind = out_.attachment_named(bc::kVariableLayoutAttachment))
    function_->body.attach(call.index(), *kind, out_.md_tuple(layout));
}

}  // namespace sheen::dxil
