// Splits stage parameters into their leaves. Semantic indices count the rows under one semantic in memory order, so
// a field of an array of structs has indices with gaps.

#include <algorithm>
#include <charconv>

#include "base/small_vector.h"
#include "interface/signature_steps.h"
#include "interface/system_values.h"

namespace sheen::iface {
namespace {

// DXC reports this under the name of clang's inline assembly warnings.
constexpr Warning kOverriddenSemantic{"inline-asm"};

// Far above what any device accepts; they bound the work on absurd types.
constexpr uint32_t kMaxFields = 4096;
constexpr uint32_t kMaxRows = 65'536;

struct Semantic {
  std::string_view name;
  SourceLoc loc;
  uint32_t next_index = 0;
  uint32_t next_leaf = 0;
  std::string_view text;
};

// What a field inherits from the parameter and the fields that enclose it.
struct Inherited {
  Semantic* semantic = nullptr;
  ast::Interpolation interpolation;
  bool is_precise = false;
  bool has_builtin = false;
};

bool has_outer_array(Port port) {
  return port == Port::VertexInput || port == Port::VertexOutput || port == Port::PrimitiveOutput;
}

// A leaf, and its semantic if a declaration inside the type gives it one.
struct Leaf {
  TypeId type;
  std::string_view semantic;
  bool row_major = false;
};

void append_leaves(const Types& types, const Leaf& whole, SmallVector<Leaf>& leaves) {
  if (types[whole.type].kind != TypeKind::Struct) return leaves.push_back(whole);
  for (const Field& field : types.fields(whole.type)) {
    const std::string_view semantic = whole.semantic.empty() ? field.annotations->semantic : whole.semantic;
    append_leaves(types, {field.type, semantic, field.row_major}, leaves);
  }
}

std::string_view without_zero_index(std::string_view semantic) {
  const size_t digits = semantic.find_last_not_of("0123456789") + 1;
  return semantic.find_first_not_of('0', digits) == std::string_view::npos ? semantic.substr(0, digits) : semantic;
}

bool is_same_leaf(const Leaf& a, const Leaf& b) {
  if (a.type != b.type) return false;
  if (a.semantic.empty() || b.semantic.empty()) return true;
  return a.row_major == b.row_major && same_name(without_zero_index(a.semantic), without_zero_index(b.semantic));
}

struct Flattener {
  Context& context;
  Types& types;
  EntryPoint& entry;
  SignatureElement prototype;
  SmallVector<uint32_t> dimensions;  // Of the arrays around the current declaration, outermost first.
  // For each element: how many indices its semantic takes up. In an enclosing array, each copy starts that far on.
  std::vector<uint32_t> periods;
  uint32_t field_count = 0;
  uint64_t row_count = 0;

  const StageParameter& parameter() const { return entry.parameters[prototype.parameter]; }

  void count_rows(uint64_t rows) {
    row_count += rows;
    if (row_count > kMaxRows || field_count > kMaxFields) {
      context.diags.fatal(parameter().declaration.loc, "the inputs and outputs of '{}' have over {} fields or {} rows",
                          entry.name, kMaxFields, kMaxRows);
    }
  }

  Semantic parse_semantic(const Field& field) const {
    const std::string_view text = field.annotations->semantic;
    const size_t digits = text.find_last_not_of("0123456789") + 1;
    Semantic semantic{text.substr(0, digits), field.annotations->semantic_loc};
    if (!semantic.loc) semantic.loc = field.loc;
    const auto parsed = std::from_chars(text.data() + digits, text.data() + text.size(), semantic.next_index);
    if (parsed.ec == std::errc::result_out_of_range || semantic.next_index > UINT32_MAX - kMaxRows) {
      context.diags.error(semantic.loc, "the index of semantic '{}' is too large", text);
    }
    semantic.next_leaf = semantic.next_index;
    semantic.text = text;
    return semantic;
  }

  void report_missing_semantic(const Field& field) const {
    const SourceLoc loc = context.target.blames_entry_for_semantics || !field.loc ? entry.loc : field.loc;
    if (field.name.empty() || (parameter().is_return_value && field.type == parameter().declaration.type)) {
      context.diags.error(loc, "the return value of '{}' needs a semantic", entry.name);
      return;
    }
    context.diags.error(loc, "{} '{}' of '{}' needs a semantic", is_output(prototype.port) ? "output" : "input",
                        field.name, entry.name);
    if (loc != field.loc) context.diags.note(field.loc, "'{}' is declared here", field.name);
  }

  std::string_view next_leaf_name(Semantic& semantic) const {
    const uint32_t index = semantic.next_leaf++;
    return index == 0 ? semantic.text : context.arena.copy_text(fmt::format("{}{}", semantic.name, index));
  }

  void add_leaf(const Field& field, TypeId leaf, const Inherited& inherited) {
    const Type& type = types[leaf];
    SignatureElement element = prototype;
    element.field = &field;
    element.loc = inherited.semantic ? inherited.semantic->loc : field.loc;
    element.declared_interpolation = inherited.interpolation;
    element.is_precise = inherited.is_precise;
    element.type = leaf;
    for (size_t i = dimensions.size(); i-- > 0;) element.type = types.array(element.type, dimensions[i]);
    element.scalar = type.scalar;
    const bool is_transposed = type.kind == TypeKind::Matrix && !field.row_major;
    element.rows = is_transposed ? type.columns : type.rows;
    element.columns = is_transposed ? type.rows : type.columns;
    count_rows(element.rows);

    const std::span<uint32_t> indices = context.arena.make_array<uint32_t>(element.rows);
    element.indices = indices;
    if (!type.is_numeric()) {
      context.diags.error(field.loc, "'{}' has type '{}', which cannot pass between stages", field.name,
                          types.name(leaf));
    } else if (inherited.semantic) {
      element.name = inherited.semantic->name;
      if (context.target.numbers_semantics_by_leaf) element.vulkan_semantic = next_leaf_name(*inherited.semantic);
      for (uint32_t& index : indices) index = inherited.semantic->next_index++;
    } else if (!inherited.has_builtin) {
      report_missing_semantic(field);
    }
    entry.elements.push_back(element);
    periods.push_back(0);
  }

  void repeat_element(size_t position, uint32_t count, uint32_t stride) {
    SignatureElement& element = entry.elements[position];
    count_rows(uint64_t{element.rows} * std::max(count, 1U) - element.rows);
    const std::span<uint32_t> indices = context.arena.make_array<uint32_t>(size_t{element.rows} * count);
    for (uint32_t i = 0; i < indices.size(); ++i) {
      indices[i] = element.indices[i % element.rows] + i / element.rows * stride;
    }
    element.indices = indices;
    element.rows *= count;
  }

  void flatten_array(const Field& field, const Type& array, const Inherited& inherited) {
    if (array.count == Type::kUnbounded) {
      context.diags.fatal(field.loc, "'{}' passes between stages, so its array needs a size", field.name);
    }
    const size_t first = entry.elements.size();
    const uint32_t first_index = inherited.semantic ? inherited.semantic->next_index : 0;
    dimensions.push_back(array.count);
    flatten_type(field, array.element, inherited);
    dimensions.pop_back();
    const uint32_t stride = inherited.semantic ? inherited.semantic->next_index - first_index : 0;
    for (size_t i = first; i < entry.elements.size(); ++i) {
      repeat_element(i, array.count, inherited.semantic ? stride : periods[i]);
      periods[i] *= array.count;
    }
    if (inherited.semantic) inherited.semantic->next_index = first_index + stride * array.count;
  }

  void flatten_type(const Field& field, TypeId type, const Inherited& inherited) {
    if (types[type].kind == TypeKind::Array) {
      flatten_array(field, types[type], inherited);
    } else if (types[type].kind == TypeKind::Struct) {
      for (const Field& member : types.fields(type)) flatten_declaration(member, member.type, inherited);
    } else {
      add_leaf(field, type, inherited);
    }
  }

  void flatten_declaration(const Field& field, TypeId type, Inherited inherited) {
    ++field_count;
    count_rows(0);
    const ast::Annotations& annotations = *field.annotations;
    if (annotations.interpolation.any()) inherited.interpolation = annotations.interpolation;
    inherited.is_precise |= field.is_precise;
    inherited.has_builtin |= context.target.has_vulkan_builtins && !annotations.vk.builtin.empty();
    if (annotations.semantic.empty() || inherited.semantic) {
      if (!annotations.semantic.empty() && context.target.warns_of_outer_semantics) {
        context.diags.warn(kOverriddenSemantic, inherited.semantic->loc,
                           "semantic '{}' on field '{}' is overridden by the one around it", annotations.semantic,
                           field.name);
      }
      flatten_type(field, type, inherited);
      return;
    }
    Semantic semantic = parse_semantic(field);
    const uint32_t first_index = semantic.next_index;
    const size_t first = entry.elements.size();
    inherited.semantic = &semantic;
    flatten_type(field, type, inherited);
    std::fill(periods.begin() + std::ptrdiff_t(first), periods.end(), semantic.next_index - first_index);
  }

  void flatten_parameter(uint32_t position) {
    StageParameter& flattened = entry.parameters[position];
    flattened.first_element = uint32_t(entry.elements.size());
    prototype = {.port = flattened.port, .parameter = position, .stream = flattened.stream};
    // Elements point to their declarations, so this one is copied to the arena, where it cannot move.
    const Field& declaration = *context.arena.make(flattened.declaration);
    TypeId type = declaration.type;
    if (has_outer_array(flattened.port) && types[type].kind == TypeKind::Array) {
      prototype.outer_length = types[type].count;
      type = types[type].element;
    }
    flatten_declaration(declaration, type, {});
  }
};

}  // namespace

bool have_same_leaves(const Types& types, TypeId first, TypeId second) {
  SmallVector<Leaf> left;
  SmallVector<Leaf> right;
  append_leaves(types, {first}, left);
  append_leaves(types, {second}, right);
  return std::ranges::equal(left, right, is_same_leaf);
}

void flatten_parameters(Context& context, Types& types, EntryPoint& entry) {
  Flattener flattener{context, types, entry};
  for (uint32_t i = 0; i < entry.parameters.size(); ++i) flattener.flatten_parameter(i);
}

}  // namespace sheen::iface
