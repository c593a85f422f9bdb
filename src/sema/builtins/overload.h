#pragma once

// A built-in function or method is one line of text, parsed at compile time:
//
//   T<*> modf(T<*> x, out T<*> whole)
//   E Sample(SamplerState s, float<L> location, int<D> offset?, float clamp?, out uint status?)
//
// A parameter may be `out`, `inout` or `ref` (never copied), and the parameters marked `?` may be left out from the
// right. `kTypeWords` lists the types. A number's shape follows it:
//
//   <3>  <3,4>   a vector or matrix of that size
//   <n>  <r,c>   sizes named r, c, k and n, each the smallest among the arguments
//   <*>          a scalar, vector or matrix, likewise
//   <L> <M> <D>  as many as the object's coordinates with its layer; those and a mip level; its dimensions

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "ast/ast.h"
#include "ast/intrinsics.h"

namespace sheen::sema {

// ---- The component types that `T` may be

constexpr uint32_t bit_of(Scalar s) { return 1U << static_cast<uint32_t>(s); }

struct TypeSet {
  uint32_t members = 0;
  Scalar fallback = Scalar::Bool;  // What any other type converts to. Bool if others do not match.

  constexpr bool has(Scalar s) const { return (members & bit_of(s)) != 0; }
  constexpr bool is_exact() const { return fallback == Scalar::Bool; }
};

template <typename... Scalars>
constexpr uint32_t bits_of(Scalars... scalars) {
  return (bit_of(scalars) | ...);
}

inline constexpr uint32_t kFloat32Bits = bits_of(Scalar::Float32, Scalar::Half);
inline constexpr uint32_t kInt32Bits = bits_of(Scalar::Int32, Scalar::Uint32);
inline constexpr uint32_t kInt64Bits = bits_of(Scalar::Int64, Scalar::Uint64);
inline constexpr uint32_t kInt16Bits = bits_of(Scalar::Int16, Scalar::Uint16);
inline constexpr uint32_t kPackedBits = bits_of(Scalar::PackedInt8, Scalar::PackedUint8);
inline constexpr uint32_t kFloatBits = kFloat32Bits | bits_of(Scalar::Float16, Scalar::MinFloat16, Scalar::MinFloat10);
inline constexpr uint32_t kIntegerBits =
    kInt16Bits | kInt32Bits | kInt64Bits | bits_of(Scalar::MinInt16, Scalar::MinUint16, Scalar::MinInt12);

inline constexpr TypeSet kFloats{kFloatBits, Scalar::Float32};
inline constexpr TypeSet kReals{kFloatBits | bit_of(Scalar::Float64), Scalar::Float32};
inline constexpr TypeSet kIntegers{kIntegerBits, Scalar::Int32};
inline constexpr TypeSet kNumbers{kReals.members | kIntegerBits, Scalar::Float32};
inline constexpr TypeSet kScalars{kNumbers.members | kPackedBits | bit_of(Scalar::Bool), Scalar::Float32};
inline constexpr TypeSet kIntegers32{kInt32Bits, Scalar::Int32};
inline constexpr TypeSet kIntegers64{kInt64Bits, Scalar::Int64};
inline constexpr TypeSet kIntegers16Or32{kInt16Bits | kInt32Bits, Scalar::Int32};
inline constexpr TypeSet kOnly16Bit{kInt16Bits | bit_of(Scalar::Float16)};
inline constexpr TypeSet kOnly32Bit{kFloat32Bits | kInt32Bits};
inline constexpr TypeSet kOnlyFloat{kFloat32Bits};
inline constexpr TypeSet kOnlyDouble{bit_of(Scalar::Float64)};
inline constexpr TypeSet kOnlyUnsigned{bits_of(Scalar::Uint32, Scalar::Uint64)};
inline constexpr TypeSet kOnlySigned16Or32{bits_of(Scalar::Int16, Scalar::Int32)};
inline constexpr TypeSet kAtomicIntegers{kInt32Bits | kInt64Bits};
inline constexpr TypeSet kAtomicValues{kAtomicIntegers.members | kFloat32Bits};

// ---- The objects that have a method

using Receivers = uint64_t;

template <typename... Kinds>
constexpr Receivers receivers(Kinds... kinds) {
  return ((Receivers{1} << static_cast<uint32_t>(kinds)) | ...);
}

inline constexpr Receivers kBufferPointers = Receivers{1} << 60;
inline constexpr Receivers kArrays = Receivers{1} << 61;
inline constexpr Receivers kIfReadOnly = Receivers{1} << 62;
inline constexpr Receivers kIfWritable = Receivers{1} << 63;

// ---- Patterns

enum class Word : uint8_t {
  Void,
  Fixed,      // Numbers whose component type is given.
  Variable,   // Numbers of `T`.
  Component,  // Numbers of the component type of the object's element.
  Element,    // The object's element.
  Object,     // An object of the given kind.
  AnySampler,
  LegacySampler,
  AnyWritable,  // A writable resource, or a work graph's records.
  AnyQuery,
  Records,  // An object of the given kind, with the element of the object.
  RayDesc,
  Struct,
  Data,     // The template argument; else the argument's type; else uint.
  Pointer,  // A buffer pointer. As the result, the one that the template arguments describe.
  Part,     // What subscripting the object gives when that is another object.
  String,
  Rest,  // Any further numbers.
};

struct Pattern {
  Word word = Word::Void;
  Scalar scalar = Scalar::Bool;
  ObjectKind object = ObjectKind::Sampler;
  ast::Direction direction = ast::Direction::In;
  char rows = 0;     // Of a matrix, as written.
  char columns = 0;  // Of a vector or matrix, as written.

  constexpr bool is_numeric() const { return word == Word::Fixed || word == Word::Variable || word == Word::Component; }
};

struct TypeWord {
  std::string_view text;
  Pattern pattern;
};

inline constexpr TypeWord kTypeWords[] = {
    {"T", {Word::Variable}},
    {"float", {Word::Fixed, Scalar::Float32}},
    {"uint", {Word::Fixed, Scalar::Uint32}},
    {"int", {Word::Fixed, Scalar::Int32}},
    {"void", {Word::Void}},
    {"bool", {Word::Fixed, Scalar::Bool}},
    {"E", {Word::Element}},
    {"C", {Word::Component}},
    {"double", {Word::Fixed, Scalar::Float64}},
    {"half", {Word::Fixed, Scalar::Float16}},
    {"int16_t", {Word::Fixed, Scalar::Int16}},
    {"uint16_t", {Word::Fixed, Scalar::Uint16}},
    {"uint64_t", {Word::Fixed, Scalar::Uint64}},
    {"int8_t4_packed", {Word::Fixed, Scalar::PackedInt8}},
    {"uint8_t4_packed", {Word::Fixed, Scalar::PackedUint8}},
    {"SamplerState", {.word = Word::Object, .object = ObjectKind::Sampler}},
    {"SamplerComparisonState", {.word = Word::Object, .object = ObjectKind::ComparisonSampler}},
    {"RaytracingAccelerationStructure", {.word = Word::Object, .object = ObjectKind::AccelerationStructure}},
    {"Texture2D", {.word = Word::Object, .object = ObjectKind::Texture2D}},
    {"Texture2DArray", {.word = Word::Object, .object = ObjectKind::Texture2DArray}},
    {"HitObject", {.word = Word::Object, .object = ObjectKind::HitObject}},
    {"GroupNodeOutputRecords", {.word = Word::Records, .object = ObjectKind::GroupOutputRecords}},
    {"ThreadNodeOutputRecords", {.word = Word::Records, .object = ObjectKind::ThreadOutputRecords}},
    {"RayQuery", {Word::AnyQuery}},
    {"Sampler", {Word::AnySampler}},
    {"sampler", {Word::LegacySampler}},
    {"UAV", {Word::AnyWritable}},
    {"RayDesc", {Word::RayDesc}},
    {"Struct", {Word::Struct}},
    {"Data", {Word::Data}},
    {"Pointer", {Word::Pointer}},
    {"Part", {Word::Part}},
    {"string", {Word::String}},
    {"...", {Word::Rest}},
};

struct Overload {
  static constexpr uint32_t kMaxParameters = 8;

  consteval Overload(ast::Intrinsic operation, std::string_view line, TypeSet variable = {})
      : Overload(operation, 0, line, variable) {}

  consteval Overload(ast::Intrinsic operation, Receivers objects, std::string_view line, TypeSet variable = {})
      : intrinsic(operation), set(variable), owners(objects), text(line) {
    result = take_type(line);
    name = take(line, "(");
    while (!line.empty() && line != ")") {
      std::string_view parameter = take(line, ")", true);
      if (!parameter.ends_with('?') && parameter != "...") ++required;
      const ast::Direction direction = take_direction(parameter);
      patterns[count] = take_type(parameter);
      patterns[count++].direction = direction;
    }
  }

  std::span<const Pattern> parameters() const { return {patterns.data(), count}; }
  bool is_variadic() const { return count != 0 && patterns[count - 1].word == Word::Rest; }
  bool takes(size_t arguments) const { return arguments >= required && (arguments <= count || is_variadic()); }

  // The method as a texture with a sampler of its own has it.
  Overload without_sampler() const {
    Overload method = *this;
    const Pattern& first = patterns[0];
    if (first.word != Word::AnySampler && (first.word != Word::Object || !is_sampler(first.object))) return method;
    std::copy(patterns.begin() + 1, patterns.end(), method.patterns.begin());
    --method.count;
    --method.required;
    return method;
  }

  ast::Intrinsic intrinsic;
  uint8_t count = 0;
  uint8_t required = 0;
  TypeSet set;
  Receivers owners;
  std::string_view text;
  std::string_view name;
  Pattern result;
  std::array<Pattern, kMaxParameters> patterns{};

 private:
  // Takes the text before `end`, or before the next parameter, and drops what divides it from the rest.
  static consteval std::string_view take(std::string_view& line, std::string_view end, bool is_parameter = false) {
    size_t length = 0;
    while (length < line.size() && line[length] != end[0] &&
           !(is_parameter && line[length] == ',' && line[length + 1] == ' ')) {
      ++length;
    }
    const std::string_view taken = line.substr(0, length);
    line.remove_prefix(length == line.size() ? length : length + (line[length] == ',' ? 2 : 1));
    return taken;
  }

  static consteval ast::Direction take_direction(std::string_view& parameter) {
    const ast::Direction direction = parameter.starts_with("out ")     ? ast::Direction::Out
                                     : parameter.starts_with("inout ") ? ast::Direction::InOut
                                     : parameter.starts_with("ref ")   ? ast::Direction::Reference
                                                                       : ast::Direction::In;
    if (direction != ast::Direction::In) take(parameter, " ");
    return direction;
  }

  static consteval Pattern take_type(std::string_view& line) {
    std::string_view shape = take(line, " ");
    const std::string_view word = take(shape, "<");
    size_t at = 0;
    while (kTypeWords[at].text != word) ++at;  // An unknown word runs off the table, and fails the build.
    Pattern pattern = kTypeWords[at].pattern;
    if (shape.size() > 2) pattern.rows = shape[0];
    if (!shape.empty()) pattern.columns = shape[shape.size() - 2];
    return pattern;
  }
};

// The overloads of one name stand together, and the first that matches is chosen.
std::span<const Overload> all_functions();
std::span<const Overload> all_methods();
const Overload* first_function(std::string_view name);
const Overload* first_method(std::string_view name);
// These take the position of a name's first overload.
std::span<const Overload> functions_from(size_t first);
std::span<const Overload> methods_from(size_t first);

}  // namespace sheen::sema
