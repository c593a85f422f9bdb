// What a declaration's `register` annotations mean. An application binds by them, so each rule here is DXC's, and
// differs by target where DXC's does.

#include "sema/variables.h"

namespace sheen::sema {
namespace {

constexpr uint32_t kRegisterBytes = 16;

// The register class that a variable of this type is bound to; zero if any is tolerated.
char register_class_of(const Type& element) {
  if (element.kind != TypeKind::Object) return element.kind == TypeKind::Record ? 0 : 'c';
  return is_resource(element.object) ? sheen::register_class_of(element.object, element.access) : 0;
}

bool takes_register_class(const Type& element, char given) {
  const char wanted = register_class_of(element);
  if (given == wanted || given == 0) return true;
  // In Direct3D 9 a texture and its sampler shared a register, so each may still be written with the other's letter.
  if (wanted == 't') return given == 's' && is_texture(element.object);
  return wanted == 's' ? given == 't' : wanted == 'c' && (given == 'b' || given == 'i');
}

// That of any field, at any depth; none if there is none.
SourceLoc field_register_in(Checker& c, TypeId id) {
  const Type& element = c.type(c.types.innermost(id));
  return element.kind == TypeKind::Record ? c.info(element.record()).field_register : SourceLoc();
}

}  // namespace

const ast::Annotations* settle_registers(Checker& c, const ast::Annotations* written, TypeId id) {
  if (written->registers.empty() || id == c.error_type) return written;
  const Type& element = c.type(c.types.innermost(id));
  const char wanted = register_class_of(element);
  if (wanted == 0) return written;
  std::optional<ast::Register> settled;
  for (const ast::Register& given : written->registers) {
    if (!takes_register_class(element, given.register_class)) continue;
    if (c.target.first_register_wins) {
      if (!settled) settled = given;
    } else if (settled && given.register_class == 0) {
      settled->space = given.space;
    } else {
      settled = given;
      if (given.register_class != 0) settled->register_class = wanted;
    }
  }
  if (!settled) c.diags.error(written->registers.front().loc, "this declaration takes a '{}' register", wanted);
  if (!settled || wanted == 'c') return written;
  ast::Annotations* annotations = c.ast.arena.make(*written);
  annotations->registers = {c.ast.arena.make(*settled), 1};
  return annotations;
}

void place_uniform(Checker& c, ast::Variable& variable) {
  const Type& element = c.type(c.types.innermost(variable.type));
  const TargetInfo& target = c.target;
  if (const SourceLoc loc = target.refuses_stray_registers ? field_register_in(c, variable.type) : SourceLoc()) {
    c.diags.error(loc, "a field cannot have a register; give it to the variable '{}'", c.text(variable.name));
  }
  const std::span<const ast::Register> registers = variable.annotations->registers;
  if (registers.empty() || variable.buffer || element.kind == TypeKind::Object) return;
  const ast::Register& given = target.first_register_wins ? registers.front() : registers.back();
  if (target.any_register_places_uniform ? given.register_class == 0 : given.register_class != 'c') return;
  ast::Annotations* annotations = c.ast.arena.make(*variable.annotations);
  annotations->pack_offset = given.number * kRegisterBytes;
  variable.annotations = annotations;
}

void note_field_register(Checker& c, RecordInfo& owner, const ast::Field& field) {
  const std::span<const ast::Register> registers = field.annotations->registers;
  if (!owner.field_register)
    owner.field_register = registers.empty() ? field_register_in(c, field.type) : registers[0].loc;
}

}  // namespace sheen::sema
