#include "link/variables.h"

#include <algorithm>

#include "base/limits.h"
#include "base/scoped_value.h"

namespace sheen::link {

using DebugKind = ir::DebugType::Kind;
using NoteKind = ir::Note::Kind;

static_assert(int(DebugKind::Record) == 6 && int(ir::DebugVariable::Kind::Uniform) == 6 && int(NoteKind::Pointer) == 3,
              "libraries store these by number, so add new ones last");

// ---- Writing

void VariableWriter::type(ir::DebugTypeId id) {
  if (!id) return put(kNothing);
  if (const auto known = types_.find(id.index); known != types_.end()) return put(known->second + kFirstKnown);
  put(kDefinedHere);
  ir::DebugType written = debug_.types[id];
  put(static_cast<uint64_t>(written.kind));
  coder_(written.name, written.loc, written.scalar, written.rows, written.columns, written.length);
  type(written.element);
  if (written.kind == DebugKind::Enum) put(written.enumerators.size());
  for (ir::DebugEnumerator enumerator : written.enumerators) {
    coder_(enumerator.name);
    put(static_cast<uint64_t>(enumerator.value));
  }
  if (written.kind == DebugKind::Record) put(written.members.size());
  for (ir::DebugMember member : written.members) {
    coder_(member.name, member.loc, member.bit_offset, member.bit_width);
    type(member.type);
  }
  if (written.kind == DebugKind::Record) put(written.arguments.size());
  for (const ir::DebugArgument& argument : written.arguments) {
    type(argument.type);
    put(argument.value ? 1 : 0);
    if (argument.value) put(static_cast<uint64_t>(*argument.value));
  }
  types_.emplace(id.index, static_cast<uint32_t>(types_.size()));
}

void VariableWriter::variable(ir::DebugVariable written) {
  put(static_cast<uint64_t>(written.kind));
  coder_(written.name, written.loc, written.argument, written.has_initializer);
  type(written.type);
}

// DXIL describes a buffer only by its members.
void VariableWriter::globals() {
  std::vector<ir::DebugVariableId> ids = debug_.globals;
  std::erase_if(ids, [&](auto id) { return debug_.variables[id].kind == ir::DebugVariable::Kind::Buffer; });
  put(ids.size());
  for (const ir::DebugVariableId id : ids) {
    const ir::DebugVariable& global = debug_.variables[id];
    globals_.emplace(id.index, static_cast<uint32_t>(globals_.size()));
    variable(global);
    const bool has_memory = global.kind == ir::DebugVariable::Kind::GroupShared && global.global;
    operand_(has_memory ? ir::Value(global.global) : global.constant, 0);
  }
}

void VariableWriter::function(ir::FunctionId id) {
  ir::DebugFunction& described = debug_.function(id);
  put(described.scopes.size());
  if (described.scopes.empty()) return;
  coder_(described.name);
  type(described.result);
  const auto position_of = [&](ir::DebugScopeId scope) { return scope ? debug_.scopes[scope].position : 0; };
  for (const ir::DebugScopeId scope : described.scopes) {
    coder_(debug_.scopes[scope].loc);
    if (debug_.scopes[scope].parent) put(position_of(debug_.scopes[scope].parent));
  }
  put(described.variables.size());
  for (const ir::DebugVariableId each : described.variables) {
    const ir::DebugVariable& local = debug_.variables[each];
    variable(local);
    put(position_of(local.scope));
    if (local.kind == ir::DebugVariable::Kind::StaticView) put(globals_.at(local.origin.index));
  }
  const ir::Body& body = module_[id].body;
  for (const ir::Inst& inst : body.insts) put(position_of(debug_.scope_at(id, inst.location.source)));
  // Until the optimiser begins, each note is about a whole variable.
  put(body.notes.size());
  uint32_t reached = 0;
  for (const ir::Note& note : body.notes) {
    put(note.before - std::exchange(reached, note.before));
    put(static_cast<uint64_t>(note.kind));
    put(debug_.variables[note.variable].position);
    operand_(note.value, note.before);
  }
}

// ---- Reading

namespace {

ir::DebugInfo& debug_info_of(ir::Module& module) {
  if (!module.debug) module.debug = std::make_shared<ir::DebugInfo>(module);
  return *module.debug;
}

}  // namespace

VariableReader::VariableReader(ir::Module& module, Coder& coder, ReadOperand operand)
    : module_(module), debug_(debug_info_of(module)), coder_(coder), operand_(std::move(operand)) {}

uint32_t VariableReader::get(uint64_t limit) {
  uint32_t number = 0;
  coder_(number);
  require(number < limit);
  return number;
}

int64_t VariableReader::get_signed() {
  uint64_t bits = 0;
  coder_(bits);
  return static_cast<int64_t>(bits);
}

ir::DebugTypeId VariableReader::type(bool may_be_none) {
  const uint32_t reference = get(types_.size() + kFirstKnown);
  require(reference != kNothing || may_be_none);
  if (reference == kNothing) return {};
  if (reference == kDefinedHere) {
    require(nesting_ < kDeepestType);
    const ScopedValue deeper(nesting_, nesting_ + 1);
    const ScopedValue own_parts(deepest_, 0U);
    const ir::DebugTypeId id = new_type();
    require(deepest_ < kDeepestType);
    types_.push_back({id, deepest_ + 1});
  }
  const KnownType known = reference == kDefinedHere ? types_.back() : types_[reference - kFirstKnown];
  deepest_ = std::max(deepest_, known.depth);
  return known.id;
}

ir::DebugTypeId VariableReader::new_type() {
  ir::DebugType read{.kind = static_cast<DebugKind>(get(int(DebugKind::Record) + 1))};
  coder_(read.name, read.loc, read.scalar, read.rows, read.columns, read.length);
  read.element = type(true);
  const bool has_components = read.kind == DebugKind::Vector || read.kind == DebugKind::Matrix;
  const bool has_scalar_element = has_components || read.kind == DebugKind::Enum;
  require(bool{read.element} == (has_scalar_element || read.kind == DebugKind::Array));
  require(!has_scalar_element || debug_.types[read.element].kind == DebugKind::Scalar);
  require(read.rows != 0 && read.columns != 0);
  require(uint64_t{read.rows} * read.columns <= (has_components ? limits::kVectorLength : 1));
  if (read.kind == DebugKind::Record) return new_record(read);
  SmallVector<ir::DebugEnumerator> enumerators;
  for (uint32_t count = read.kind == DebugKind::Enum ? get() : 0; count > 0; --count) {
    std::string_view name;
    coder_(name);
    enumerators.push_back({name, get_signed()});
  }
  read.enumerators = module_.context.arena.copy(enumerators);
  return debug_.add_type(read);
}

ir::DebugTypeId VariableReader::new_record(ir::DebugType record) {
  SmallVector<ir::DebugMember> members;
  for (uint32_t count = get(); count > 0; --count) {
    ir::DebugMember member;
    coder_(member.name, member.loc, member.bit_offset, member.bit_width);
    member.type = type();
    require(member.bit_width == 0 || !debug_.types[member.type].is_aggregate());
    require(member.bit_offset == 0 || (member.bit_width != 0 && !members.empty() && members.back().bit_width != 0));
    members.push_back(member);
  }
  SmallVector<ir::DebugArgument> arguments;
  for (uint32_t count = get(); count > 0; --count) {
    arguments.push_back({type()});
    if (get(2) != 0) arguments.back().value = get_signed();
  }
  record.members = members;
  record.arguments = module_.context.arena.copy(arguments);
  return debug_.add_type(record);
}

// A variable gets no value from what has another shape. So does an unsized array, which each copy gives a length.
bool VariableReader::fits(ir::DebugTypeId id, ir::TypeId held) {
  const ir::DebugType& described = debug_.types[id];
  const ir::Type& shape = module_.types[held];
  if (described.kind == DebugKind::Object) return shape.kind == ir::TypeKind::Object;
  if (described.kind == DebugKind::Array)
    return shape.kind == ir::TypeKind::Array && shape.count == described.length &&
           fits(described.element, shape.element);
  if (described.kind != DebugKind::Record) return shape.is_numeric() && shape.components() == described.scalars;
  if (shape.kind != ir::TypeKind::Struct) return false;
  if (fitting_.contains({id.index, held.index})) return true;
  std::span<const iface::Field> fields = module_.types.fields(held);
  for (const ir::DebugMember& member : described.members) {
    if (member.bit_offset != 0) continue;
    if (fields.empty() || !fits(member.type, fields[0].type)) return false;
    fields = fields.subspan(1);
  }
  if (fields.empty()) fitting_.emplace(id.index, held.index);
  return fields.empty();
}

ir::DebugVariable VariableReader::variable(Kind first, Kind last) {
  ir::DebugVariable read{.kind = static_cast<Kind>(get(int(last) + 1))};
  require(read.kind >= first);
  coder_(read.name, read.loc, read.argument, read.has_initializer);
  read.type = type();
  return read;
}

void VariableReader::globals() {
  for (uint32_t count = get(); count > 0; --count) {
    ir::DebugVariable global = variable(Kind::Static, Kind::Uniform);
    const ir::Value contents = operand_(0);
    if (contents.is_constant()) global.constant = contents;
    if (contents.is_global()) {
      const ir::Global& memory = module_.globals[contents.global()];
      if (memory.space == ir::Space::GroupShared && fits(global.type, memory.type)) global.global = contents.global();
    }
    globals_.push_back(debug_.globals.emplace_back(debug_.variables.add(global)));
  }
}

Description VariableReader::function(ir::Body& body) {
  Description read;
  ir::DebugFunction& described = read.function;
  const uint32_t scopes = get();
  if (scopes == 0) return read;
  coder_(described.name);
  described.result = type(true);
  const auto get_scope = [&] { return described.scopes[get(described.scopes.size())]; };
  for (uint32_t position = 0; position < scopes; ++position) {
    ir::DebugScope scope{.position = position};
    coder_(scope.loc);
    if (position != 0) scope.parent = get_scope();
    described.scopes.push_back(debug_.scopes.add(scope));
  }
  for (uint32_t position = 0, count = get(); position < count; ++position) {
    ir::DebugVariable local = variable(Kind::Local, Kind::StaticView);
    local.position = position;
    local.scope = get_scope();
    if (local.kind == Kind::StaticView) local.origin = globals_[get(globals_.size())];
    described.variables.push_back(debug_.variables.add(local));
  }
  for (const ir::Inst& inst : body.insts) read.places.emplace_back(inst.location.source, get_scope());
  for (uint32_t count = get(), before = 0; count > 0; --count) {
    before += get(body.size() - before);
    note(described, body, before);
  }
  return read;
}

void VariableReader::note(const ir::DebugFunction& function, ir::Body& body, uint32_t before) {
  ir::Note read{.before = before};
  read.kind = static_cast<NoteKind>(get(int(NoteKind::Pointer) + 1));
  read.variable = function.variables[get(function.variables.size())];
  read.value = operand_(read.before);
  require(!read.value.is_inst() || read.value.inst().index < read.before);
  const ir::DebugTypeId described = debug_.variables[read.variable].type;
  bool is_usable = false;
  if (read.kind != NoteKind::Pointer) {
    require(!debug_.types[described].is_aggregate() && !read.value.is_global());
    read.count = debug_.types[described].scalars;
    is_usable = !read.value || fits(described, module_.type_of(body, read.value));
  } else if (read.value.is_global()) {
    const ir::Global& memory = module_.globals[read.value.global()];
    is_usable = !is_stage_memory(memory.space) && memory.space != ir::Space::Resource && fits(described, memory.type);
  } else if (read.value.is_inst()) {
    const ir::Type& pointer = module_.types[body[read.value.inst()].type];
    is_usable = pointer.kind == ir::TypeKind::Pointer && fits(described, pointer.element);
  }
  if (is_usable) body.notes.push_back(read);
}

// ---- The linked program

void settle_variables(ir::Module& module) {
  ir::DebugInfo& debug = *module.debug;
  debug.keeps_values = module.context.options.debug_info && module.context.options.optimization == 0;
  debug.find_wrappers();
  // Each library that includes a header declares its uniforms.
  std::set<std::pair<std::string_view, uint32_t>> uniforms;
  std::erase_if(debug.globals, [&](ir::DebugVariableId id) {
    const ir::DebugVariable& global = debug.variables[id];
    return global.kind == ir::DebugVariable::Kind::Uniform && !uniforms.emplace(global.name, global.loc.index).second;
  });
}

}  // namespace sheen::link
