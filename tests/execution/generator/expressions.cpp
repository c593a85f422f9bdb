// A generated program's expressions.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "execution/generator/generator.h"
#include "execution/machine/machine.h"

namespace sheen::execution {
namespace {

// What a rule can give: a set of bases, and a set of shapes.
enum Kinds : uint16_t {
  kBool = 1 << 0,
  kInt = 1 << 1,
  kUint = 1 << 2,
  kFloat = 1 << 3,
  kInt16 = 1 << 4,
  kUint16 = 1 << 5,
  kHalf = 1 << 6,
  kInt64 = 1 << 7,
  kUint64 = 1 << 8,
  kDouble = 1 << 9,
  kScalar = 1 << 10,
  kVector = 1 << 11,
  kMatrix = 1 << 12,
  kUnsigned = kUint | kUint16 | kUint64,
  kSigned = kInt | kFloat,
  kAnySigned = kSigned | kInt16 | kHalf | kInt64 | kDouble,
  kNumber = kUnsigned | kAnySigned,
  kLanes = kScalar | kVector,
  kAnyShape = kLanes | kMatrix,
};

// In a pattern, `$` and a letter stand for an expression, unless noted:
//   s      of the wanted type          e      a scalar of its base         c  a scalar bool
//   b i u f  of its shape, with that base    n  of its shape, with one base for the whole pattern
//   v      a vector of its base, of one length for the whole pattern       t  of the transposed type
//   m      a matrix that turns a `v` into the wanted vector     q  a square matrix with as many columns
//   r      the first `s` again         k      a constant of the wanted type
//   w x    from kProducts and from kSums, which may be out of range
//   I U F  of its shape, with the 16-bit base     L Z D  of its shape, with int64_t, uint64_t or double
//   T      the wanted type's name      d      a small count
struct Rule {
  std::string_view pattern;
  uint16_t kinds;
};

constexpr Rule kRules[] = {
    {"($c ? $s : $s)", kBool | kNumber | kLanes},
    {"($T)($c ? $s : $s)", kNumber | kMatrix},  // To DXC, the choice of two thin matrices is a vector.
    {"($c ? $k : $k)", kNumber | kLanes},
    {"select($b, $s, $s)", kBool | kNumber | kLanes},
    {"choose<$d % 2, $T>($s, $s)", kBool | kNumber | kAnyShape},
    {"second<$T>($s, $s)", kNumber | kAnyShape},  // With bool vectors, DXC's DXIL is invalid.
    {"larger<$T>($s, $s)", kNumber | kLanes},
    {"min($s, $s)", kNumber | kAnyShape},
    {"max($s, $k)", kNumber | kLanes},
    {"($T)$b", kNumber | kLanes},
    {"($T)$e", kBool | kNumber | kVector | kMatrix},
    {"(-$s)", kAnySigned | kAnyShape},
    {"abs($s)", kAnySigned | kLanes},

    {"($n < $n)", kBool | kLanes},
    {"($n >= $n)", kBool | kLanes},
    {"($n == $n)", kBool | kLanes},
    {"($n != $n)", kBool | kLanes},
    {"($i > 0)", kBool | kLanes},
    {"($u <= $du)", kBool | kLanes},
    {"(($u & $du) == 0u)", kBool | kLanes},
    {"($u % 3u != 1u)", kBool | kLanes},
    {"($T)$n", kBool | kLanes},
    {"(!$s)", kBool | kLanes},
    {"($s == $s)", kBool | kLanes},
    {"and($s, $s)", kBool | kLanes},
    {"or($s, !$r)", kBool | kLanes},
    {"($s && $s)", kBool | kScalar},
    {"($s || $s)", kBool | kScalar},
    {"any($v)", kBool | kScalar},
    {"all($v)", kBool | kScalar},

    {"($s + $s)", kUnsigned | kAnyShape},
    {"($s - $s)", kUnsigned | kAnyShape},
    {"($s * $s)", kUnsigned | kAnyShape},
    {"($s * $k + $k)", kUnsigned | kLanes},
    {"($k - ($s + $k))", kUnsigned | kLanes},
    {"(($s + $s) - $r)", kUnsigned | kLanes},
    {"($s ^ $s)", kUnsigned | kLanes},
    {"($s | $s)", kUnsigned | kLanes},
    {"($s & $k)", kUnsigned | kLanes},
    {"(($s | $k) & ($r ^ $s))", kUnsigned | kLanes},
    {"(($s & 255u | $s << 8u) >> $du)", kUint | kLanes},
    {"(~$s)", kUnsigned | kLanes},
    // DXC does not mask a count that is constant.
    {"($s << ($s + ($T)thread))", kUnsigned | kLanes},
    {"($s << ($T)$d)", kUnsigned | kLanes},
    {"($s >> ($T)$d)", kUnsigned | kLanes},
    {"($s >> ($s + ($T)thread))", kUnsigned | kLanes},
    {"($s / ($s | ($T)1))", kUnsigned | kLanes},
    {"($s / ($T)($d + 1))", kUnsigned | kLanes},
    {"($s % ($T)($d + 1))", kUnsigned | kLanes},
    {"($T)$i", kUnsigned | kLanes},
    {"($T)abs($f)", kUint | kLanes},
    {"countbits($s)", kUint | kLanes},
    {"reversebits($s)", kUint | kLanes},
    {"firstbitlow($s)", kUint | kLanes},
    {"firstbithigh($s)", kUint | kLanes},
    {"mad($s, $s, $s)", kUnsigned | kLanes},
    {"dot($v, $v)", kUint | kScalar},

    {"($x % 1000)", kInt | kLanes},
    {"($w % 512)", kInt | kLanes},
    {"($w & 1023)", kInt | kLanes},
    {"clamp($x, -900, 900)", kInt | kLanes},
    {"(($T)$u >> 22)", kInt | kLanes},
    {"($s >> $d)", kInt | kLanes},
    {"($s / ($d + 1))", kInt | kLanes},
    {"($s / (abs($s) + 1))", kInt | kLanes},
    {"($s % (abs($s) + 1))", kInt | kLanes},
    {"($T)$f", kInt | kLanes},
    {"sign($f)", kInt | kLanes},
    {"sign($s)", kInt | kLanes},

    {"clamp(floor($x), -16.0f, 16.0f)", kFloat | kAnyShape},
    {"clamp(round($w * 2.0f) * 0.5f, -16.0f, 16.0f)", kFloat | kAnyShape},
    {"(floor(frac(abs($x) / 16.0f) * 32.0f) / 2.0f - 8.0f)", kFloat | kLanes},
    {"(($T)($i % 32) * 0.5f)", kFloat | kLanes},
    {"($T)($u & 15u)", kFloat | kLanes},
    {"ceil($s)", kFloat | kLanes},
    {"trunc($s)", kFloat | kLanes},
    {"frac(abs($s))", kFloat | kLanes},  // DXC folds the fraction of a negative constant wrongly.
    {"saturate($s)", kFloat | kLanes},
    {"step($s, $s)", kFloat | kLanes},
    {"transpose($t)", kNumber | kMatrix},

    {"($T)$I", kInt | kUnsigned | kInt64 | kDouble | kLanes},
    {"($T)$U", kUnsigned | kInt64 | kDouble | kLanes},
    {"($T)$F", kFloat | kInt | kInt16 | kDouble | kLanes},
    {"($T)$u", kUint16 | kUint64 | kInt64 | kAnyShape},
    {"($T)$i", kInt16 | kInt64 | kDouble | kAnyShape},
    {"($T)$f", kHalf | kDouble | kAnyShape},
    {"(($s + $s) % ($T)1000)", kInt16 | kLanes},
    {"(($T)$U >> ($T)6)", kInt16 | kLanes},
    {"($s >> ($T)$d)", kInt16 | kInt64 | kLanes},
    {"($s / (abs($s) + ($T)1))", kInt16 | kInt64 | kLanes},
    {"clamp($s - $s, ($T)-16, ($T)16)", kHalf | kAnyShape},
    {"clamp(floor($s * $s + $s), ($T)-16, ($T)16)", kHalf | kLanes},
    {"saturate($s)", kHalf | kLanes},
    {"($T)($U & (uint16_t)15)", kHalf | kLanes},

    {"($T)$L", kUnsigned | kLanes},
    {"($T)($Z >> 29)", kUnsigned | kInt64 | kLanes},
    {"($T)($L % 1000)", kInt | kInt16 | kDouble | kLanes},
    {"($T)($D / 4096.0L)", kInt | kLanes},
    {"($T)($D * 4096.0L)", kInt64 | kLanes},
    {"countbits($Z)", kUint | kLanes},
    {"(($s * ($T)$i + $s) % 1099511627689ll)", kInt64 | kLanes},
    {"(($T)$Z >> 24)", kInt64 | kLanes},
    {"(($T)$u << 32 | ($T)$u)", kUint64 | kLanes},
    {"(($T)$u / 1048576.0L)", kDouble | kLanes},
    {"clamp($s * ($T)$i + $s, -2000000.0L, 2000000.0L)", kDouble | kLanes},
    {"clamp($s - $s, -2000000.0L, 2000000.0L)", kDouble | kLanes},
};

constexpr Rule kProducts[] = {
    {"($s + $s)", kSigned | kAnyShape},
    {"($s - $s)", kSigned | kAnyShape},
    {"($s * $s)", kSigned | kAnyShape},
    {"($s * $k)", kSigned | kAnyShape},
    {"($k - $s)", kSigned | kLanes},
    {"($s * $e)", kSigned | kVector | kMatrix},
    {"($s - ($r + $s))", kSigned | kLanes},
    {"mad($s, $s, $s)", kSigned | kLanes},
    {"dot($v, $v)", kSigned | kScalar},
    {"lerp($s, $s, saturate($s))", kFloat | kLanes},
    {"($s / 4.0f)", kFloat | kLanes},
    {"mul($v, $m)", kFloat | kVector},
    {"mul(transpose($m), $v)", kFloat | kVector},
    {"mul($s, $q)", kFloat | kMatrix},
};

constexpr Rule kSums[] = {
    {"($w + $w)", kSigned | kAnyShape},   {"($w - $s)", kSigned | kAnyShape}, {"(($w + $k) * $d)", kSigned | kLanes},
    {"($k - $w * $d)", kSigned | kLanes}, {"(-$w + $k)", kSigned | kLanes},   {"abs($w)", kSigned | kLanes},
};

constexpr uint32_t kEdgeWords[] = {0,   1,   2,      3,          4,          8,          31,        32,
                                   255, 256, 0xFFFF, 0xFFFF0000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};

bool mentions(std::string_view pattern, std::string_view codes) {
  return std::any_of(codes.begin(), codes.end(), [&](char code) {
    return pattern.find(std::string{'$', code}) != std::string_view::npos;
  });
}

std::vector<std::string_view> patterns_for(std::span<const Rule> rules, DataType type, const Features& features) {
  const uint32_t shape = type.rows != 0 ? kMatrix : type.columns == 1 ? kScalar : kVector;
  const uint32_t wanted = 1U << static_cast<uint32_t>(type.base) | shape;
  std::vector<std::string_view> patterns;
  for (const Rule& rule : rules) {
    if (type.columns == 1 && mentions(rule.pattern, "q")) continue;  // DXC's SPIR-V cannot multiply by a 1x1 matrix.
    if ((rule.kinds & wanted) != wanted || (!features.narrow_types && mentions(rule.pattern, "IUF"))) continue;
    if (features.wide_types || !mentions(rule.pattern, "LZD")) patterns.push_back(rule.pattern);
  }
  return patterns;
}

}  // namespace

std::string Generator::constant(DataType type) {
  if (!type.is_scalar()) {
    std::vector<std::string> components(scalar_count(type), constant({type.base}));
    if (one_in(2)) std::generate(components.begin(), components.end(), [&] { return constant({type.base}); });
    return fmt::format("{}({})", type_name(type), fmt::join(components, ", "));
  }
  const int small = one_in(2) ? static_cast<int>(below(5)) - 2 : static_cast<int>(below(65)) - 32;
  const uint32_t word = one_in(4) ? static_cast<uint32_t>(random_()) : any_of(kEdgeWords);
  switch (type.base) {
    case Base::Bool: return small % 2 == 0 ? "true" : "false";
    case Base::Int:
    case Base::Int16: return fmt::format("{}({})", type_name(type), small);
    case Base::Int64: return fmt::format("int64_t({}ll)", int64_t{small} * word);
    case Base::Uint: return fmt::format("{}u", word);
    case Base::Uint16: return fmt::format("uint16_t({})", word & 0xFFFF);
    case Base::Uint64: return fmt::format("uint64_t({}ull)", uint64_t{any_of(kEdgeWords)} << 32 | word);
    case Base::Half: return fmt::format("float16_t({:.1f}f)", small * 0.5);
    case Base::Double: return fmt::format("({:.4f}L)", small * 4097.0625);
    default: return fmt::format("({:.1f}f)", small * 0.5);
  }
}

// All are elements of one array, so that any may take the place of another.
std::string Generator::resource(bool is_constant) {
  if (is_constant || one_in(6)) return fmt::format("Banks[{}]", below(kArrayLength));
  if (features_.chooses_resources && one_in(6)) {
    const std::string condition = expression({Base::Bool}, 1);
    const std::string first = resource(false);
    return fmt::format("({} ? {} : {})", condition, first, resource(false));
  }
  if (const Place place = place_of({Base::Resource}, Access::Read, 1); !place.text.empty() && !one_in(4))
    return place.text;
  if (one_in(4)) return fmt::format("Banks[Counting[{}]]", below(kArrayLength));
  return fmt::format("Banks[NonUniformResourceIndex((thread + {}) % {}u)]", expression({}, 0), kArrayLength);
}

std::string Generator::initializer(DataType type, bool is_constant) {
  if (type.is_numeric()) return is_constant ? constant(type) : expression(type);
  if (!type.is_aggregate()) return resource(is_constant);
  std::vector<Place> leaves;
  for_each_leaf({"", type}, leaves);
  std::vector<std::string> items;
  items.reserve(leaves.size());
  for (const Place& item : leaves) {
    if (!item.type.is_numeric()) {
      items.push_back(resource(is_constant || features_.spirv_witness));  // DXC's SPIR-V refuses a parameter here.
    } else {
      items.push_back(is_constant || one_in(3) ? constant(item.type) : expression(item.type, below(2)));
    }
  }
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string Generator::leaf(DataType type, uint32_t depth) {
  if (one_in(8)) return constant(type);
  if (const Place place = place_of(type, Access::Read, depth); !place.text.empty() && !one_in(8)) return place.text;
  if (!type.is_scalar()) return constructor(type, 0);
  switch (type.base) {
    case Base::Bool: return fmt::format("(thread {} 1u)", one_in(2) ? ">" : "!=");
    case Base::Uint: return one_in(2) ? "thread" : fmt::format("Counting[thread + {}]", below(100));
    default: return fmt::format("{}(thread % 8u + {})", type_name(type), below(9));
  }
}

// A uint that depends on every scalar, but not on the sign of a zero.
std::string Generator::digest(const Place& place) const {
  const DataType type = place.type;
  if (type.base == Base::Resource) return element_of_resource(place).text;
  std::string text = place.text;
  if (type.rows != 0) {
    text.clear();
    for (uint32_t row = 0; row < type.rows; ++row) {
      const std::string part = fmt::format("{}[{}]{}", place.text, row, type.columns == 1 ? "[0]" : "");
      text += fmt::format("{}{}u * {}", row == 0 ? "" : " + ", 1 + 16 * row, digest({part, {type.base, type.columns}}));
    }
    return text;
  }
  const auto convert = [&](Base base) { text = fmt::format("{}({})", type_name({base, type.columns}), text); };
  if (type.is_real()) {
    text += type.base == Base::Double ? " * 1048576.0L" : " * 2.0f";
    convert(type.base == Base::Double ? Base::Int64 : Base::Int);
  }
  if (type.base == Base::Int64 || type.base == Base::Uint64 || type.base == Base::Double)
    text = fmt::format("{0} + ({0} >> 27) + ({0} >> 53)", text);
  if (type.base != Base::Uint) convert(Base::Uint);
  if (type.columns == 1) return text;
  return fmt::format("dot({}, uint4(3, 5, 7, 11).{})", text, std::string_view("xyzw", type.columns));
}

std::string Generator::constructor(DataType type, uint32_t depth) {
  std::vector<std::string> parts;
  parts.reserve(std::max(type.rows, type.columns));
  for (uint32_t row = 0; row < type.rows; ++row) parts.push_back(expression({type.base, type.columns}, depth));
  for (uint32_t left = type.rows == 0 ? type.columns : 0; left > 0;) {
    const uint32_t taken = 1 + below(std::min(left, type.columns - 1));
    parts.push_back(expression({type.base, taken}, depth));
    left -= taken;
  }
  return fmt::format("{}({})", type_name(type), fmt::join(parts, ", "));
}

std::string Generator::pure_call(DataType type, uint32_t depth) {
  constexpr uint32_t kMostCost = 10;
  for (const Routine& callee : routines_) {
    if (!callee.is_pure || callee.result != type || callee.cost > kMostCost || one_in(4)) continue;
    routine_.cost += callee.cost;
    std::vector<std::string> arguments;
    arguments.reserve(callee.parameters.size());
    for (const Parameter& parameter : callee.parameters) arguments.push_back(expression(parameter.type, depth));
    return fmt::format("{}({})", callee.name, fmt::join(arguments, ", "));
  }
  return leaf(type, depth);
}

std::string Generator::expression(DataType type, uint32_t depth) {
  if (depth == 0 || one_in(5)) return leaf(type, depth);
  if (one_in(8)) return pure_call(type, depth - 1);
  if (features_.inline_spirv && one_in(4)) return inline_instruction(type, depth - 1);
  if (!type.is_scalar() && one_in(6)) return constructor(type, depth - 1);
  if (type.rows == 0 && one_in(10)) {
    const uint32_t length = 2 + below(3);
    std::string text = fmt::format("({}).", expression({type.base, length}, depth - 1));
    for (uint32_t lane = 0; lane < type.columns; ++lane) text += "xyzw"[below(length)];
    return text;
  }
  return expand(any_of(patterns_for(kRules, type, features_)), type, depth - 1);
}

std::string Generator::expand(std::string_view pattern, DataType type, uint32_t depth) {
  const auto with_base = [&](Base base) { return expression({base, type.columns, type.rows}, depth); };
  const Base shared_base = std::max(any_base(), Base::Int);
  const uint32_t shared_length = 2 + below(3);
  std::string first;
  const auto fill = [&](char code) -> std::string {
    switch (code) {
      case 'r': return first;
      case 'e': return expression({type.base}, depth);
      case 'c': return expression({Base::Bool}, depth);
      case 'b': return with_base(Base::Bool);
      case 'i': return with_base(Base::Int);
      case 'u': return with_base(Base::Uint);
      case 'f': return with_base(Base::Float);
      case 'I': return with_base(Base::Int16);
      case 'U': return with_base(Base::Uint16);
      case 'F': return with_base(Base::Half);
      case 'L': return with_base(Base::Int64);
      case 'Z': return with_base(Base::Uint64);
      case 'D': return with_base(Base::Double);
      case 'n': return with_base(shared_base);
      case 'v': return expression({type.base, shared_length}, depth);
      case 't': return expression({type.base, type.rows, type.columns}, depth);
      case 'm': return expression({type.base, type.columns, shared_length}, 0);
      case 'q': return expression({type.base, type.columns, type.columns}, 0);
      case 'k': return constant(type);
      case 'w': return expand(any_of(patterns_for(kProducts, type, features_)), type, depth / 2);
      case 'x': return expand(any_of(patterns_for(kSums, type, features_)), type, depth);
      case 'T': return type_name(type);
      case 'd': return std::to_string(below(9));
      default: return expression(type, depth);
    }
  };
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      text += pattern[at];
      continue;
    }
    const std::string filling = fill(pattern[++at]);
    if (pattern[at] == 's' && first.empty()) first = filling;
    text += filling;
  }
  return text;
}

}  // namespace sheen::execution
