#include "sema/builtins/match.h"

#include <algorithm>
#include <array>

#include "sema/constant.h"
#include "sema/constant_number.h"
#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Direction;
using ast::ExprId;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;

constexpr std::string_view kSizeNames = "rckn";
constexpr uint16_t kUnbound = UINT16_MAX;

// The values that integer literals may have.
struct Range {
  int64_t lowest = 0;
  int64_t highest = 0;

  void include(const ast::Ast& ast, ExprId literal) {
    for (SmallVector<ExprId> pending{literal}; !pending.empty();) {
      const ExprId id = pending.back();
      const ast::Expr& expr = ast.exprs[id];
      pending.pop_back();
      if (expr.kind == ast::ExprKind::Conditional) {
        pending.append(expr.operands.subspan(1));
      } else if (expr.kind == ast::ExprKind::Convert || expr.kind == ast::ExprKind::Swizzle) {
        pending.push_back(expr.operands[0]);
      } else {
        const int64_t value = evaluate_integer(ast, id).value_or(-1);
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
      }
    }
  }
};

class Matcher {
 public:
  Matcher(ast::Ast& ast, const LanguageOptions& language, Builtins& builtins, const Overload& overload,
          const BuiltinCall& call)
      : ast_(ast), types_(ast.types), language_(language), builtins_(builtins), overload_(overload), call_(call) {
    if (!call.object) return;
    object_ = ast.exprs[call.object].type;
    resource_ = &types_[object_];
    if (resource_->is_object(ObjectKind::Slice)) resource_ = &types_[resource_->element];
  }

  Match run() {
    Match match;
    const auto count = static_cast<uint32_t>(call_.arguments.size());
    for (uint32_t i = 0; i < count; ++i) {
      if (!bind(pattern_at(i), call_.arguments[i])) return {.bad_argument = i};
    }
    if (variable_ && !settle_variable()) return {};
    const bool changes_object = trait_of(overload_.intrinsic) == ast::IntrinsicTrait::ChangesObject;
    if (object_) match.parameters.push_back({object_, changes_object ? Direction::InOut : Direction::In});
    for (uint32_t i = 0; i < count; ++i) {
      const Pattern& pattern = pattern_at(i);
      if (pattern.direction == Direction::Reference) rests_on_types_ = false;
      const bool is_value = pattern.direction == Direction::Reference && !ast_.exprs[call_.arguments[i]].is_place;
      match.parameters.push_back({type_of(pattern, call_.arguments[i]), is_value ? Direction::In : pattern.direction});
    }
    match.result = type_of(overload_.result, {});
    match.rests_on_types = rests_on_types_;
    return match;
  }

 private:
  const Pattern& pattern_at(uint32_t i) const { return overload_.patterns[std::min(i, overload_.count - 1U)]; }

  // ---- Binding the arguments

  bool bind(const Pattern& pattern, ExprId argument) {
    const Type& type = ast_.type_of(argument);
    const bool is_number = type.is_numeric() || type.kind == TypeKind::Enum;
    if (pattern.is_numeric()) {
      return is_number && bind_shape(pattern, type) &&
             (pattern.word != Word::Variable || bind_variable(pattern, argument));
    }
    switch (pattern.word) {
      case Word::Object:
        if (is_texture(pattern.object)) return type.is_object(pattern.object) && type.access == Access::Read;
        return converts(argument, type_of(pattern, argument));
      case Word::AnySampler: return converts(argument, type_of(pattern, argument));
      case Word::LegacySampler: return type.is_object(ObjectKind::Legacy) || type.is_object(ObjectKind::Sampler);
      case Word::AnyWritable:
        return type.kind == TypeKind::Object &&
               (has_records(type.object) || (is_resource(type.object) && type.access != Access::Read));
      case Word::AnyQuery: return type.is_object(ObjectKind::RayQuery);
      case Word::Struct:
        return type.kind != TypeKind::Void && type.kind != TypeKind::Object ? true : type.is_buffer_view();
      case Word::Pointer: return type.kind == TypeKind::BufferPointer;
      case Word::String: return type.kind == TypeKind::String;
      case Word::Rest: return is_number;
      default: return type.kind != TypeKind::Void && converts(argument, type_of(pattern, argument));
    }
  }

  bool converts(ExprId argument, TypeId to) const {
    return implicit_conversion(ast_, language_, ast_.exprs[argument].type, to).is_valid;
  }

  // A scalar fits any shape. A vector or matrix may be cut down, but never changes its kind.
  bool bind_shape(const Pattern& pattern, const Type& type) {
    if (overload_.intrinsic == ast::Intrinsic::Subscript) {
      // An index is neither repeated nor cut down.
      return type.components() == (pattern.columns == 0 ? 1 : size(pattern.columns));
    }
    if (type.kind == TypeKind::Scalar || type.kind == TypeKind::Enum) return true;
    if (pattern.columns == 0) return type.components() == 1 && overload_.intrinsic != ast::Intrinsic::Mul;
    if (pattern.columns == '*') {
      if (shape_ != TypeKind::Scalar && shape_ != type.kind) return false;
      shape_ = type.kind;
      return bind_size('r', type.rows) && bind_size('c', type.columns);
    }
    if (pattern.rows == 0) return type.kind == TypeKind::Vector && bind_size(pattern.columns, type.columns);
    return type.kind == TypeKind::Matrix && bind_size(pattern.rows, type.rows) &&
           bind_size(pattern.columns, type.columns);
  }

  bool bind_size(char name, uint16_t actual) {
    const size_t at = kSizeNames.find(name);
    if (at == std::string_view::npos) return actual >= size(name);
    sizes_[at] = std::min(sizes_[at], actual);
    return true;
  }

  bool bind_variable(const Pattern& pattern, ExprId argument) {
    const ast::Expr& expr = ast_.exprs[argument];
    const Scalar scalar = types_[expr.type].scalar;
    if (pattern.direction == Direction::Reference) {
      variable_ = scalar;
      is_pinned_ = true;
      return overload_.set.has(scalar) && expr.is_place && expr.is_writable && !is_bit_field(expr);
    }
    if (is_pinned_ || pattern.direction == Direction::Out) return true;
    const Scalar promoted = promoted_scalar(ast_, types_[expr.type]);
    variable_ = variable_ ? common_scalar(*variable_, promoted) : promoted;
    return !overload_.set.is_exact() || is_literal(promoted) || overload_.set.has(promoted);
  }

  bool is_bit_field(const ast::Expr& expr) const {
    if (expr.kind != ast::ExprKind::Member) return false;
    const Type& holder = ast_.type_of(expr.operands[0]);
    return holder.kind == TypeKind::Record && ast_.records[holder.record()].fields[expr.index()].is_bit_field;
  }

  // ---- Choosing `T`

  bool settle_variable() {
    const TypeSet& set = overload_.set;
    if (is_literal(*variable_)) {
      rests_on_types_ = false;
      const bool is_real = *variable_ == Scalar::LiteralFloat || (set.members & kIntegerBits) == 0;
      if (is_real == is_float(*variable_) && stays_literal()) return true;
      // As in DXC, the casts of 16 bits read any literal as a `half`.
      if (set.members == kOnly16Bit.members && set.is_exact()) {
        variable_ = Scalar::Float16;
        return true;
      }
      variable_ = !is_real ? concrete_integer() : set.has(Scalar::Float32) ? Scalar::Float32 : Scalar::Float64;
    }
    if (set.has(*variable_)) return true;
    if (set.is_exact()) return false;
    variable_ = set.fallback;
    return true;
  }

  // A function of literals alone is itself a literal, computed at 64 bits.
  bool stays_literal() const {
    return overload_.result.word == Word::Variable && is_foldable(overload_.intrinsic) &&
           std::all_of(call_.arguments.begin(), call_.arguments.end(), [&](ExprId argument) {
             return ast_.type_of(argument).kind == TypeKind::Scalar && evaluate_float(ast_, argument);
           });
  }

  // The narrowest type that holds the literals; unsigned where it can be, unless it is the result's type.
  Scalar concrete_integer() const {
    Range range;
    for (uint32_t i = 0; i < call_.arguments.size(); ++i) {
      const Pattern& pattern = pattern_at(i);
      if (pattern.word == Word::Variable && pattern.direction == Direction::In) range.include(ast_, call_.arguments[i]);
    }
    const auto [lowest, highest] = range;
    const TypeSet& set = overload_.set;
    const bool prefers_signed = overload_.result.word == Word::Variable || !set.has(Scalar::Uint32);
    const bool is_signed = lowest < 0 && (set.members & bits_of(Scalar::Int32, Scalar::Int64)) != 0;
    if (lowest >= INT32_MIN && highest <= INT32_MAX && (is_signed || (prefers_signed && set.has(Scalar::Int32)))) {
      return Scalar::Int32;
    }
    if (is_signed) return Scalar::Int64;
    return highest <= UINT32_MAX ? Scalar::Uint32 : Scalar::Uint64;
  }

  // ---- Making the types

  uint32_t size(char name) const {
    if (name >= '1' && name <= '4') return static_cast<uint32_t>(name - '0');
    if (const size_t at = kSizeNames.find(name); at != std::string_view::npos) {
      return sizes_[at] == kUnbound ? 1 : sizes_[at];
    }
    const ObjectKind kind = resource_->object;
    return name == 'D' ? dimensions_of(kind) : coordinates_of(kind) + (name == 'M' ? 1 : 0);
  }

  TypeId shaped(const Pattern& pattern, Scalar scalar) {
    if (pattern.columns == '*') {
      if (shape_ == TypeKind::Matrix) return types_.matrix(scalar, size('r'), size('c'));
      return shape_ == TypeKind::Vector ? types_.vector(scalar, size('c')) : types_.scalar(scalar);
    }
    if (pattern.rows != 0) return types_.matrix(scalar, size(pattern.rows), size(pattern.columns));
    if (pattern.columns == 0) return types_.scalar(scalar);
    // One coordinate is a scalar.
    const uint32_t length = size(pattern.columns);
    const bool is_named = kSizeNames.find(pattern.columns) != std::string_view::npos;
    return length == 1 && !is_named ? types_.scalar(scalar) : types_.vector(scalar, length);
  }

  // `argument` is none for the result.
  TypeId type_of(const Pattern& pattern, ExprId argument) {
    switch (pattern.word) {
      case Word::Void: return types_.void_type();
      case Word::Fixed:
        return shaped(pattern,
                      pattern.scalar == Scalar::Float16 && !language_.native_16bit ? Scalar::Half : pattern.scalar);
      case Word::Variable: return shaped(pattern, *variable_);
      case Word::Component: return shaped(pattern, types_[resource_->element].scalar);
      case Word::Element: return resource_->element;
      case Word::Object: return is_texture(pattern.object) ? ast_.exprs[argument].type : object_type(pattern.object);
      case Word::AnySampler:
        return object_type(ast_.type_of(argument).is_object(ObjectKind::ComparisonSampler)
                               ? ObjectKind::ComparisonSampler
                               : ObjectKind::Sampler);
      case Word::Records: return object_type(pattern.object, resource_->element);
      case Word::RayDesc: return builtins_.find_type("RayDesc", call_.loc);
      case Word::Pointer: return argument ? ast_.exprs[argument].type : builtins_.buffer_pointer(call_);
      case Word::Part: return part();
      case Word::Data:
        if (!call_.template_arguments.empty() && call_.template_arguments[0].type)
          return call_.template_arguments[0].type;
        if (!argument || (overload_.intrinsic == ast::Intrinsic::RawStore && !language_.has_typed_raw_access()))
          return types_.scalar(Scalar::Uint32);
        return own_type(argument);
      default: return own_type(argument);
    }
  }

  TypeId object_type(ObjectKind kind, TypeId element = {}) {
    return types_.intern({.kind = TypeKind::Object, .object = kind, .element = element});
  }

  TypeId part() {
    switch (resource_->object) {
      case ObjectKind::ResourceHeap: return object_type(ObjectKind::HeapResource);
      case ObjectKind::SamplerHeap: return object_type(ObjectKind::HeapSampler);
      case ObjectKind::Slices: return object_type(ObjectKind::Slice, resource_->element);
      case ObjectKind::NodeOutputArray: return object_type(ObjectKind::NodeOutput, resource_->element);
      case ObjectKind::EmptyOutputArray: return object_type(ObjectKind::EmptyOutput);
      default: return object_type(ObjectKind::Slices, object_);
    }
  }

  // The type in which an argument is passed when no parameter says.
  TypeId own_type(ExprId argument) {
    const TypeId id = ast_.exprs[argument].type;
    const Type& type = types_[id];
    if (type.is_buffer_view()) return type.element;
    if (!type.is_numeric() || !is_literal(type.scalar)) return id;
    if (type.scalar == Scalar::LiteralFloat) return types_.with_scalar(id, Scalar::Float32);
    // As in DXC, a literal never makes a store wider than one word.
    if (overload_.intrinsic == ast::Intrinsic::RawStore) return types_.with_scalar(id, Scalar::Uint32);
    rests_on_types_ = false;
    Range range;
    range.include(ast_, argument);
    const bool is_wide = range.lowest < INT32_MIN || range.highest > UINT32_MAX;
    return types_.with_scalar(id, is_wide ? Scalar::Int64 : range.lowest < 0 ? Scalar::Int32 : Scalar::Uint32);
  }

  ast::Ast& ast_;
  ast::Types& types_;
  const LanguageOptions& language_;
  Builtins& builtins_;
  const Overload& overload_;
  const BuiltinCall& call_;
  TypeId object_;
  const Type* resource_ = nullptr;  // The object, or the texture that it is a slice of.

  std::optional<Scalar> variable_;
  bool is_pinned_ = false;  // By a reference, which cannot be converted.
  bool rests_on_types_ = true;
  TypeKind shape_ = TypeKind::Scalar;
  std::array<uint16_t, kSizeNames.size()> sizes_{kUnbound, kUnbound, kUnbound, kUnbound};
};

}  // namespace

Match match_overload(ast::Ast& ast, const LanguageOptions& language, Builtins& builtins, const Overload& overload,
                     const BuiltinCall& call) {
  return Matcher(ast, language, builtins, overload, call).run();
}

}  // namespace sheen::sema
