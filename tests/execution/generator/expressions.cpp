// A generated program's expressions.

#include <fmt/format.h>

#include <algorithm>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

// What a rule can give: a set of bases, and a set of shapes.
enum Kinds : uint8_t {
  kBool = 1,
  kInt = 2,
  kUint = 4,
  kFloat = 8,
  kScalar = 16,
  kVector = 32,
  kMatrix = 64,
  kInteger = kInt | kUint,
  kSigned = kInt | kFloat,
  kNumber = kInteger | kFloat,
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
//   T      the wanted type's name      d      a small count
struct Rule {
  std::string_view pattern;
  uint8_t kinds;
};

constexpr Rule kRules[] = {
    {"($c ? $s : $s)", kBool | kNumber | kAnyShape},
    {"($c ? $k : $k)", kNumber | kLanes},
    {"select($b, $s, $s)", kBool | kNumber | kLanes},
    {"choose<$d % 2, $T>($s, $s)", kBool | kNumber | kAnyShape},
    {"second<$T>($s, $s)", kBool | kNumber | kAnyShape},
    {"larger<$T>($s, $s)", kNumber | kLanes},
    {"min($s, $s)", kNumber | kAnyShape},
    {"max($s, $k)", kNumber | kLanes},
    {"($T)$b", kNumber | kLanes},
    {"($T)$e", kBool | kNumber | kVector | kMatrix},
    {"(-$s)", kSigned | kAnyShape},
    {"abs($s)", kSigned | kLanes},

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

    {"($s + $s)", kUint | kLanes},
    {"($s - $s)", kUint | kLanes},
    {"($s * $s)", kUint | kLanes},
    {"($s * $k + $k)", kUint | kLanes},
    {"($k - ($s + $k))", kUint | kLanes},
    {"(($s + $s) - $r)", kUint | kLanes},
    {"($s ^ $s)", kUint | kLanes},
    {"($s | $s)", kUint | kLanes},
    {"($s & $k)", kUint | kLanes},
    {"(($s | $k) & ($r ^ $s))", kUint | kLanes},
    {"(($s & 255u | $s << 8u) >> $du)", kUint | kLanes},
    {"(~$s)", kUint | kLanes},
    // DXC does not mask a count that is constant.
    {"($s << ($s + thread))", kUint | kLanes},
    {"($s << $du)", kUint | kLanes},
    {"($s >> $du)", kUint | kLanes},
    {"($s >> ($s + thread))", kUint | kLanes},
    {"($s / ($s | 1u))", kUint | kLanes},
    {"($s / ($du + 1u))", kUint | kLanes},
    {"($s % ($du + 1u))", kUint | kLanes},
    {"($T)$i", kUint | kLanes},
    {"($T)abs($f)", kUint | kLanes},
    {"countbits($s)", kUint | kLanes},
    {"reversebits($s)", kUint | kLanes},
    {"firstbitlow($s)", kUint | kLanes},
    {"firstbithigh($s)", kUint | kLanes},
    {"mad($s, $s, $s)", kUint | kLanes},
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
    {"transpose($t)", kFloat | kMatrix},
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
constexpr uint32_t kAttempts = 8;

std::vector<std::string_view> patterns_for(std::span<const Rule> rules, DataType type) {
  const uint32_t shape = type.rows != 0 ? kMatrix : type.columns == 1 ? kScalar : kVector;
  const uint32_t wanted = 1U << static_cast<uint32_t>(type.base) | shape;
  std::vector<std::string_view> patterns;
  for (const Rule& rule : rules) {
    if ((rule.kinds & wanted) == wanted) patterns.push_back(rule.pattern);
  }
  return patterns;
}

}  // namespace

std::string Generator::constant(DataType type) {
  if (type.columns > 1) {
    std::vector<std::string> components(size_t{type.columns} * std::max(type.rows, 1U), constant({type.base}));
    if (one_in(2)) std::generate(components.begin(), components.end(), [&] { return constant({type.base}); });
    return fmt::format("{}({})", type_name(type), fmt::join(components, ", "));
  }
  const int small = one_in(2) ? static_cast<int>(below(5)) - 2 : static_cast<int>(below(65)) - 32;
  switch (type.base) {
    case Base::Bool: return small % 2 == 0 ? "true" : "false";
    case Base::Int: return fmt::format("int({})", small);
    case Base::Uint: return fmt::format("{}u", one_in(4) ? static_cast<uint32_t>(random_()) : any_of(kEdgeWords));
    default: return fmt::format("({:.1f}f)", small * 0.5);
  }
}

std::string Generator::initializer(DataType type, bool is_constant) {
  if (type.is_numeric()) return is_constant ? constant(type) : expression(type);
  std::vector<Place> leaves;
  for_each_leaf({"", type}, leaves);
  std::vector<std::string> items;
  items.reserve(leaves.size());
  for (const Place& item : leaves)
    items.push_back(is_constant || one_in(2) ? constant(item.type) : expression(item.type, 1));
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string Generator::index(uint32_t length, uint32_t depth) {
  if (depth == 0 || one_in(2)) return std::to_string(below(length));
  return fmt::format("{} % {}u", expression({}, std::min(depth - 1, 1U)), length);
}

Place Generator::member_of(const Place& whole, uint32_t depth) {
  Place part = whole;
  DataType& type = part.type;
  if (type.length != 0) {
    part.text += fmt::format("[{}]", index(type.length, depth));
    type.length = 0;
  } else if (type.record != 0) {
    const std::vector<DataType>& fields = structs_[type.record - 1];
    const uint32_t field = below(fields.size());
    part.text += fmt::format(".m{}", field);
    type = fields[field];
  } else if (type.rows != 0) {
    part.text += fmt::format("[{}]", index(type.rows, depth));
    type.rows = 0;
  } else if (one_in(3)) {
    part.text += fmt::format("[{}]", index(type.columns, depth));
    type.columns = 1;
  } else {
    std::string unused = std::string("xyzw").substr(0, type.columns);
    part.text += '.';
    type.columns = 1 + below(type.columns);
    for (uint32_t count = 0; count < type.columns; ++count) {
      const uint32_t pick = below(unused.size());
      part.text += unused[pick];
      unused.erase(pick, 1);
    }
  }
  return part;
}

// No text if none is found.
Place Generator::any_place(bool must_be_writable, uint32_t depth) {
  for (uint32_t attempt = 0; attempt < kAttempts; ++attempt) {
    Place place = any_of(variables_);
    if (must_be_writable && !place.is_writable) continue;
    while (!place.type.is_numeric() && !one_in(8)) place = member_of(place, depth);
    if (place.type.is_numeric() && place.type.rows != 0 && one_in(2)) place = member_of(place, depth);
    if (place.type.is_numeric() && place.type.rows == 0 && place.type.columns > 1 && one_in(2))
      place = member_of(place, depth);
    return place;
  }
  return {};
}

Place Generator::place_of(DataType type, bool must_be_writable, uint32_t depth) {
  for (uint32_t attempt = 0; attempt < 2 * kAttempts; ++attempt) {
    Place place = any_place(must_be_writable, depth);
    if (place.type == type) return place;
  }
  return {};
}

std::string Generator::leaf(DataType type, uint32_t depth) {
  if (one_in(8)) return constant(type);
  if (const Place place = place_of(type, false, depth); !place.text.empty() && !one_in(8)) return place.text;
  if (type.columns > 1) return constructor(type, 0);
  switch (type.base) {
    case Base::Bool: return fmt::format("(thread {} 1u)", one_in(2) ? ">" : "!=");
    case Base::Uint: return one_in(2) ? "thread" : fmt::format("Counting[thread + {}]", below(100));
    default: return fmt::format("({}(thread) + {})", type_name(type), below(9));
  }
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
  constexpr uint32_t kMostCost = 20;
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
  if (type.columns > 1 && one_in(6)) return constructor(type, depth - 1);
  if (type.rows == 0 && one_in(10)) {
    const uint32_t length = 2 + below(3);
    std::string text = fmt::format("({}).", expression({type.base, length}, depth - 1));
    for (uint32_t lane = 0; lane < type.columns; ++lane) text += "xyzw"[below(length)];
    return text;
  }
  return expand(any_of(patterns_for(kRules, type)), type, depth - 1);
}

std::string Generator::expand(std::string_view pattern, DataType type, uint32_t depth) {
  const auto with_base = [&](Base base) { return expression({base, type.columns, type.rows}, depth); };
  const auto shared_base = static_cast<Base>(1 + below(3));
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
      case 'n': return with_base(shared_base);
      case 'v': return expression({type.base, shared_length}, depth);
      case 't': return expression({type.base, type.rows, type.columns}, depth);
      case 'm': return expression({type.base, type.columns, shared_length}, 0);
      case 'q': return expression({type.base, type.columns, type.columns}, 0);
      case 'k': return constant(type);
      case 'w': return expand(any_of(patterns_for(kProducts, type)), type, depth / 2);
      case 'x': return expand(any_of(patterns_for(kSums, type)), type, depth);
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
