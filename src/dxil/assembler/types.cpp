// Types, and the rules that constants and instructions share.

#include <charconv>

#include "dxil/assembler/module_parser.h"
#include "dxil/bitcode/read.h"

namespace sheen::dxil::assembly {
namespace {

using bc::TypeKind;
using bc::TypeRef;

constexpr bc::Keyword kPlainTypes[] = {
    {uint32_t(TypeKind::Void), "void"},   {uint32_t(TypeKind::Half), "half"},
    {uint32_t(TypeKind::Float), "float"}, {uint32_t(TypeKind::Double), "double"},
    {uint32_t(TypeKind::Label), "label"}, {uint32_t(TypeKind::Metadata), "metadata"}};

bool has_no_storage(TypeKind kind) {
  return kind == TypeKind::Void || kind == TypeKind::Label || kind == TypeKind::Metadata;
}

// Zero but for a number.
uint32_t scalar_bits(const bc::Type& type) {
  switch (type.kind) {
    case TypeKind::Half: return 16;
    case TypeKind::Float: return 32;
    case TypeKind::Double: return 64;
    default: return type.kind == TypeKind::Integer ? type.count : 0;
  }
}

}  // namespace

TypeRef ModuleParser::make_type(const bc::Type& type) {
  const TypeRef made = module.intern(type);
  type_depths_.resize(module.type_count());
  uint16_t depth = type.element ? type_depths_[type.element.index] : 0;
  for (const TypeRef member : type.members) depth = std::max(depth, type_depths_[member.index]);
  // The reader counts the scalar too, and a pointer to the whole.
  if (depth + 3U > bc::kMaxTreeDepth)
    in.fail(in.peek(), "this type is deeper than the limit of {} levels", bc::kMaxTreeDepth);
  type_depths_[made.index] = depth + 1;
  return made;
}

TypeRef ModuleParser::named_type(Token name) {
  const auto found = types_.find(in.name(name));
  if (found == types_.end()) in.fail_quoting(name, "the type {} is not defined");
  TypeDefinition& definition = found->second;
  if (definition.type) return definition.type;
  if (std::exchange(definition.is_being_parsed, true))
    in.fail_quoting(name, "the type {} refers to itself, which DXIL does not allow");
  const size_t resume = in.position();
  in.seek(definition.start);
  definition.type = parse_struct(found->first);
  definition.end = in.position();
  in.seek(resume);
  return definition.type;
}

TypeRef ModuleParser::parse_struct(std::string_view name) {
  if (!name.empty() && in.accept("opaque"))
    return make_type({.kind = TypeKind::Struct, .count = bc::kOpaqueStruct, .name = name});
  const bool is_packed = in.accept("<");
  std::vector<TypeRef> members;
  in.expect("{");
  in.take_list("}", [&] { members.push_back(parse_value_type()); });
  if (is_packed) in.expect(">");
  return make_type({TypeKind::Struct, is_packed ? bc::kPackedStruct : bc::kPlainStruct, {}, members, name});
}

TypeRef ModuleParser::parse_sequence(TypeKind kind) {
  const Token start = in.take();
  const auto count = uint32_t(in.take_unsigned(UINT32_MAX));
  in.expect("x");
  const TypeRef element = parse_value_type();
  in.expect(kind == TypeKind::Array ? "]" : ">");
  if (kind == TypeKind::Vector && (count == 0 || scalar_bits(module[element]) == 0))
    in.fail(start, "a vector holds one or more numbers");
  return make_type({kind, count, element});
}

TypeRef ModuleParser::parse_signature(TypeRef result) {
  std::vector<TypeRef> parameters;
  in.take_list(")", [&] { parameters.push_back(in.is("metadata") ? parse_plain_type() : parse_value_type()); });
  return make_type({.kind = TypeKind::Function, .element = result, .members = parameters});
}

TypeRef ModuleParser::parse_plain_type() {
  if (in.is(TokenKind::Local)) return named_type(in.take());
  if (in.is("{") || (in.is("<") && in.is("{", 1))) return parse_struct("");
  if (in.is("[") || in.is("<")) return parse_sequence(in.is("[") ? TypeKind::Array : TypeKind::Vector);
  if (const std::optional<uint32_t> kind = in.accept_keyword(kPlainTypes))
    return module.intern(bc::Type{.kind = TypeKind(*kind)});
  const std::string_view word = in.text(in.peek());
  const char* end = word.data() + word.size();
  uint32_t bits = 0;
  if (!word.starts_with('i') || word.size() == 1 || std::from_chars(word.data() + 1, end, bits).ptr != end)
    in.fail_expecting("a type");
  if (bits == 0 || bits > 64) in.fail_quoting(in.peek(), "{} is not supported; an integer has 1 to 64 bits");
  in.take();
  return module.intern(bc::Type{TypeKind::Integer, bits});
}

uint32_t ModuleParser::parse_address_space() {
  if (!in.accept("addrspace")) return 0;
  in.expect("(");
  const auto space = uint32_t(in.take_unsigned((1U << 24) - 1));
  in.expect(")");
  return space;
}

TypeRef ModuleParser::parse_type() {
  const TokenReader::Level level(in);
  for (TypeRef type = parse_plain_type();;) {
    const TypeKind kind = module[type].kind;
    if ((kind == TypeKind::Void || (!has_no_storage(kind) && kind != TypeKind::Function)) && in.accept("(")) {
      type = parse_signature(type);
    } else if (in.is("*") || in.is("addrspace")) {
      if (has_no_storage(kind)) in.fail(in.peek(), "nothing can point to this type");
      type = make_type({TypeKind::Pointer, parse_address_space(), type});
      in.expect("*");
    } else {
      return type;
    }
  }
}

TypeRef ModuleParser::parse_value_type() {
  const Token start = in.peek();
  const TypeRef type = parse_type();
  if (has_no_storage(module[type].kind) || module[type].kind == TypeKind::Function)
    in.fail(start, "no value can have this type");
  return type;
}

TypeRef ModuleParser::scalar_of(TypeRef type) const { return lanes_of(type) != 0 ? module[type].element : type; }

// Members are left out, since a short text can define a type that is long to spell.
std::string ModuleParser::describe(TypeRef type) const {
  const bc::Type& info = module[type];
  switch (info.kind) {
    case TypeKind::Integer: return fmt::format("i{}", info.count);
    case TypeKind::Pointer:
      return describe(info.element) + (info.count != 0 ? fmt::format(" addrspace({})*", info.count) : "*");
    case TypeKind::Array: return fmt::format("[{} x {}]", info.count, describe(info.element));
    case TypeKind::Vector: return fmt::format("<{} x {}>", info.count, describe(info.element));
    case TypeKind::Struct: return info.name.empty() ? "{...}" : fmt::format("%{}", info.name);
    case TypeKind::Function: return describe(info.element) + " (...)";
    default: return std::string(word_for(kPlainTypes, uint32_t(info.kind)));
  }
}

void ModuleParser::require_type(Token at, TypeRef found, TypeRef wanted) const {
  if (found != wanted) in.fail(at, "expected the type '{}', not '{}'", describe(wanted), describe(found));
}

void ModuleParser::require_kind(bool holds, const Operand& operand, std::string_view wanted) const {
  if (!holds) in.fail(operand.start, "expected {}, not a value of type '{}'", wanted, describe(operand.type));
}

void ModuleParser::check_cast(bc::Cast cast, const Operand& source, TypeRef target) const {
  using enum bc::Cast;
  const TypeRef from = scalar_of(source.type);
  const TypeRef to = scalar_of(target);
  const uint64_t from_bits = scalar_bits(module[from]);
  const uint64_t to_bits = scalar_bits(module[to]);
  const bool are_pointers = is_pointer(from) && is_pointer(to);
  bool fits = lanes_of(source.type) == lanes_of(target);
  switch (cast) {
    case Trunc: fits &= is_integer(from) && is_integer(to) && from_bits > to_bits; break;
    case ZExt:
    case SExt: fits &= is_integer(from) && is_integer(to) && from_bits < to_bits; break;
    case FpToUi:
    case FpToSi: fits &= is_real(from) && is_integer(to); break;
    case UiToFp:
    case SiToFp: fits &= is_integer(from) && is_real(to); break;
    case FpTrunc: fits &= is_real(from) && is_real(to) && from_bits > to_bits; break;
    case FpExt: fits &= is_real(from) && is_real(to) && from_bits < to_bits; break;
    case PtrToInt: fits &= is_pointer(from) && is_integer(to); break;
    case IntToPtr: fits &= is_integer(from) && is_pointer(to); break;
    case AddressSpace: fits = are_pointers && module[from].count != module[to].count; break;
    case Bitcast:
      fits = are_pointers ? module[from].count == module[to].count
                          : from_bits != 0 && from_bits * std::max(lanes_of(source.type), 1U) ==
                                                  to_bits * std::max(lanes_of(target), 1U);
      break;
  }
  if (!fits)
    in.fail(source.start, "'{}' cannot turn '{}' into '{}'", word_for(bc::kCasts, uint32_t(cast)),
            describe(source.type), describe(target));
}

TypeRef ModuleParser::element_pointer_type(TypeRef pointee, std::span<const Operand> operands) {
  require_kind(is_pointer(operands[0].type), operands[0], "a pointer");
  require_type(operands[0].start, module[operands[0].type].element, pointee);
  for (const Operand& index : operands.subspan(1)) {
    require_kind(is_integer(index.type), index, "an integer");
    if (&index == &operands[1]) continue;
    const bc::Type& outer = module[pointee];
    const bool is_known =
        index.value.is(bc::ValueKind::Constant) && module.constant(index.value).kind == bc::ConstantKind::Integer;
    const uint64_t field = is_known && index.type == bc::Module::kI32 ? module.constant(index.value).bits : UINT64_MAX;
    const bool exists = outer.kind == TypeKind::Struct
                            ? field < outer.members.size()
                            : outer.kind == TypeKind::Array || outer.kind == TypeKind::Vector;
    if (!exists) in.fail(index.start, "this index names no member of '{}'", describe(pointee));
    pointee = module.member(pointee, uint32_t(field));
  }
  return module.pointer(pointee, module[operands[0].type].count);
}

}  // namespace sheen::dxil::assembly
