#include "sema/inline_spirv.h"

#include <unordered_map>

#include "sema/annotations.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

// These three say what HLSL has other words for.
constexpr uint32_t kLocationDecoration = 30, kOffsetDecoration = 35, kFunctionStorageClass = 7;

template <typename T>
void append_item(Arena& arena, std::span<const T>& items, T added) {
  SmallVector<T> all(items);
  all.push_back(added);
  items = arena.copy(all);
}

ast::Decoration read_decoration(Checker& c, const Attribute& attribute) {
  ast::Decoration decoration{.form = static_cast<ast::Decoration::Form>(attribute.rule->detail),
                             .number = attribute_number(c, attribute, 0)};
  for (size_t i = 1; i < attribute.arguments.size(); ++i) {
    if (decoration.form == ast::Decoration::Form::Strings) {
      append_item(c.ast.arena, decoration.strings, attribute_text(c, attribute, i));
    } else {
      append_item(c.ast.arena, decoration.numbers, attribute_number(c, attribute, i));
    }
  }
  return decoration;
}

void add_decoration(Checker& c, const Attribute& attribute, ast::VulkanAnnotations& vk, ast::InlineSpirv& spirv) {
  const ast::Decoration decoration = read_decoration(c, attribute);
  const bool has_one_literal = decoration.form == ast::Decoration::Form::Literals && decoration.numbers.size() == 1;
  if (has_one_literal && decoration.number == kOffsetDecoration) {
    vk.offset = decoration.numbers[0];
    return;
  }
  if (has_one_literal && decoration.number == kLocationDecoration) vk.location = decoration.numbers[0];
  append_item(c.ast.arena, spirv.decorations, decoration);
}

}  // namespace

void apply_inline_attribute(Checker& c, const Attribute& attribute, ast::VulkanAnnotations& vk) {
  Arena& arena = c.ast.arena;
  ast::InlineSpirv& spirv = *arena.make(*vk.spirv);
  vk.spirv = &spirv;
  spirv.loc = attribute.loc;
  const auto number = [&](size_t position) { return attribute_number(c, attribute, position); };
  switch (attribute.rule->kind) {
    case AttributeKind::BuiltinInput: spirv.builtin_input = number(0); break;
    case AttributeKind::BuiltinOutput: spirv.builtin_output = number(0); break;
    case AttributeKind::StorageClass:
      if (const uint32_t storage = number(0); storage != kFunctionStorageClass) spirv.storage_class = storage;
      break;
    case AttributeKind::Capability: append_item(arena, spirv.capabilities, number(0)); break;
    case AttributeKind::Extension: append_item(arena, spirv.extensions, attribute_text(c, attribute)); break;
    case AttributeKind::ExecutionMode: append_item(arena, spirv.execution_modes, number(0)); break;
    case AttributeKind::Decoration: add_decoration(c, attribute, vk, spirv); break;
    case AttributeKind::Instruction:
      spirv.opcode = number(0);
      if (attribute.arguments.size() > 1) spirv.instruction_set = attribute_text(c, attribute, 1);
      break;
    case AttributeKind::TypeDefinition:
      spirv.type_number = number(0);
      spirv.opcode = number(1);
      break;
    case AttributeKind::Literal: spirv.is_literal = true; break;
    case AttributeKind::Reference: spirv.is_reference = true; break;
    default: break;
  }
}

void annotate_alias(Checker& c, TypeId type, std::span<const Attribute> attributes) {
  ast::VulkanAnnotations vk;
  for (const Attribute& attribute : attributes) {
    if (attribute.rule->kind != AttributeKind::Modifier && check_attribute(c, attribute, kAlias))
      apply_inline_attribute(c, attribute, vk);
  }
  if (!vk.spirv->has_requirements() || c.in_pattern() || c.is_unknown(type)) return;
  ++c.tally.outside_declarations;
  c.ast.marked_types.push_back({c.types.canonical(type), vk.spirv});
}

void check_inline_global(Checker& c, const ast::Variable& variable, const Declaration& declaration) {
  const ast::InlineSpirv& spirv = *variable.annotations->vk.spirv;
  const bool is_static = declaration.modifiers.has(Modifier::Static);
  if (spirv.builtin_input && spirv.builtin_output) {
    c.diags.error(variable.loc, "a variable is a built-in input or a built-in output, but not both");
  } else if (spirv.builtin_input && (!is_static || !c.is_const(variable.type) || declaration.is_definition)) {
    c.diags.error(variable.loc, "a built-in input must be 'static const', without an initializer");
  } else if (spirv.builtin_output && !is_static) {
    c.diags.error(variable.loc, "a built-in output must be 'static'");
  }
}

void check_builtin_directions(Checker& c) {
  std::unordered_map<uint32_t, bool> is_output;
  for (const VarId id : c.ast.globals) {
    const ast::InlineSpirv& spirv = *c.ast.variables[id].annotations->vk.spirv;
    const std::optional<uint32_t> number = spirv.builtin_output ? spirv.builtin_output : spirv.builtin_input;
    const bool writes = spirv.builtin_output.has_value();
    if (number && is_output.emplace(*number, writes).first->second != writes)
      c.diags.error(spirv.loc, "built-in {} is already declared as an {}", *number, writes ? "input" : "output");
  }
}

ExprId pass_reference(Checker& c, ExprId argument, TypeId to) {
  const Expr& given = c.expr(argument);
  if (given.type == c.error_type) return argument;
  const bool is_object = c.type(to).kind == TypeKind::Object;
  if ((!given.is_place && !is_object) || !c.types.same(given.type, to)) {
    return c.fail(given.loc, "[[vk::ext_reference]] passes an address, so this must be a variable of type '{}'",
                  c.spell(c.types.canonical(to)));
  }
  if (!is_object) note_write(c, argument);
  return argument;
}

void complete_pointees(Checker& c, TypeId type, SourceLoc loc) {
  const Type& pointer = c.type(type);
  if (pointer.kind == TypeKind::BufferPointer) try_complete(c, pointer.element, loc);
  if (pointer.kind != TypeKind::Opaque) return;
  for (const ast::TemplateArgument& operand : c.ast.opaques[pointer.opaque()].operands())
    try_complete(c, operand.type, loc);
}

}  // namespace sheen::sema
