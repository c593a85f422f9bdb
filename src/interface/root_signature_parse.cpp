#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/small_vector.h"
#include "interface/root_signature.h"
#include "interface/system_values.h"

namespace sheen::iface {
namespace {

struct Word {
  std::string_view text;
  uint32_t value;
};

constexpr Word kRootFlags[] = {
    {"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1},
    {"DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2},
    {"DENY_HULL_SHADER_ROOT_ACCESS", 0x4},
    {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8},
    {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10},
    {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20},
    {"ALLOW_STREAM_OUTPUT", 0x40},
    {"LOCAL_ROOT_SIGNATURE", kLocalRootSignatureFlag},
    {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100},
    {"DENY_MESH_SHADER_ROOT_ACCESS", 0x200},
    {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400},
    {"SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800},
};
// A root descriptor may have only the first three of these flags.
constexpr Word kRangeFlags[] = {
    {"DATA_VOLATILE", kDataVolatile},
    {"DATA_STATIC_WHILE_SET_AT_EXECUTE", kDataStaticWhileSet},
    {"DATA_STATIC", kDataStatic},
    {"DESCRIPTORS_VOLATILE", kDescriptorsVolatile},
    {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", kDescriptorsStaticWithBoundsChecks},
};
constexpr Word kVisibilities[] = {{"ALL", 0},      {"VERTEX", 1}, {"HULL", 2},          {"DOMAIN", 3},
                                  {"GEOMETRY", 4}, {"PIXEL", 5},  {"AMPLIFICATION", 6}, {"MESH", 7}};
constexpr Word kAddressModes[] = {{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}};
constexpr Word kComparisons[] = {{"NEVER", 1},   {"LESS", 2},      {"EQUAL", 3},         {"LESS_EQUAL", 4},
                                 {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7}, {"ALWAYS", 8}};
constexpr Word kBorderColors[] = {{"TRANSPARENT_BLACK", 0},
                                  {"OPAQUE_BLACK", 1},
                                  {"OPAQUE_WHITE", 2},
                                  {"OPAQUE_BLACK_UINT", 3},
                                  {"OPAQUE_WHITE_UINT", 4}};
constexpr Word kReductions[] = {
    {"FILTER_", 0}, {"FILTER_COMPARISON_", 0x80}, {"FILTER_MINIMUM_", 0x100}, {"FILTER_MAXIMUM_", 0x180}};
constexpr Word kFilters[] = {
    {"MIN_MAG_MIP_POINT", 0x0},         {"MIN_MAG_POINT_MIP_LINEAR", 0x1},  {"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4},
    {"MIN_POINT_MAG_MIP_LINEAR", 0x5},  {"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
    {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15},       {"ANISOTROPIC", 0x55},
};
constexpr Word kViews[] = {{"CBV", 'b'}, {"SRV", 't'}, {"UAV", 'u'}, {"Sampler", 's'}};

std::optional<uint32_t> look_up(std::string_view token, std::string_view prefix, std::span<const Word> words) {
  if (!same_name(token.substr(0, prefix.size()), prefix)) return std::nullopt;
  for (const Word& word : words) {
    if (same_name(token.substr(prefix.size()), word.text)) return word.value;
  }
  return std::nullopt;
}

template <typename Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// Thrown after the first error, since what follows one cannot be trusted.
struct Malformed {};

class Parser {
 public:
  Parser(Diagnostics& diags, std::string_view text, RootSignature& result)
      : diags_(diags), rest_(text), result_(result) {
    advance();
  }

  void parse() {
    bool has_flags = false;
    while (!token_.empty()) {
      if (accept("RootFlags")) {
        if (std::exchange(has_flags, true)) fail("'RootFlags' is given twice");
        expect("(");
        result_.flags = flags(kRootFlags, "a root flag");
        expect(")");
      } else if (accept("StaticSampler")) {
        result_.samplers.push_back(static_sampler());
      } else {
        result_.parameters.push_back(parameter());
      }
      if (!token_.empty()) expect(",");
    }
  }

 private:
  // A token is a mark, or else all up to the next mark or space. It is empty at the end.
  void advance() {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto ends_word = [&](char c) {
      return is_space(c) || c == '(' || c == ')' || c == ',' || c == '=' || c == '|';
    };
    rest_ = {std::ranges::find_if_not(rest_, is_space), rest_.end()};
    token_ = rest_.substr(0, std::max<size_t>(std::ranges::find_if(rest_, ends_word) - rest_.begin(), 1));
    rest_.remove_prefix(token_.size());
  }

  [[noreturn]] void fail(std::string_view problem) {
    diags_.error(result_.loc, "root signature: {}", problem);
    throw Malformed{};
  }

  [[noreturn]] void fail_expecting(std::string_view what) {
    fail(token_.empty() ? fmt::format("expected {} at its end", what)
                        : fmt::format("expected {}, not '{}'", what, token_));
  }

  bool accept(std::string_view text) {
    if (!same_name(token_, text)) return false;
    advance();
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) fail_expecting(fmt::format("'{}'", text));
  }

  template <typename Value>
  Value take(std::optional<Value> value, std::string_view what) {
    if (!value) fail_expecting(what);
    advance();
    return *value;
  }

  uint32_t integer() { return take(to_number<uint32_t>(token_), "an unsigned 32-bit integer"); }

  float real() {
    const bool has_suffix = token_.ends_with('f') || token_.ends_with('F');
    std::optional<double> value = to_number<double>(token_.substr(0, token_.size() - (has_suffix ? 1 : 0)));
    // Direct3D's own spelling of the largest float lies just below it, and others just above.
    if (value && !(std::abs(*value) <= FLT_MAX * (1 + 1e-8))) value.reset();
    return float(std::clamp<double>(take(value, "a 32-bit float"), -FLT_MAX, FLT_MAX));
  }

  uint32_t choice(std::string_view prefix, std::span<const Word> words) {
    const std::optional<uint32_t> value = look_up(token_, prefix, words);
    if (!value) fail_expecting(fmt::format("a value such as {}{}", prefix, words[0].text));
    advance();
    return *value;
  }

  uint32_t flags(std::span<const Word> words, std::string_view what) {
    if (accept("0")) return 0;
    uint32_t bits = take(look_up(token_, "", words), what);
    while (accept("|")) bits |= take(look_up(token_, "", words), what);
    return bits;
  }

  uint32_t descriptor_flags(std::span<const Word> words) {
    if (result_.version.minor == 0) fail("descriptor flags need version 1.1");
    return flags(words, "a descriptor flag");
  }

  uint32_t filter() {
    std::optional<uint32_t> value;
    for (const Word& reduction : kReductions) {
      if (const auto found = look_up(token_, reduction.text, kFilters)) value = *found | reduction.value;
    }
    return take(value, "a value such as FILTER_ANISOTROPIC");
  }

  // Takes `name =`, which may stand once among the current clause's arguments.
  bool key(std::string_view name) {
    if (!accept(name)) return false;
    if (std::find(keys_.begin(), keys_.end(), name) != keys_.end()) fail(fmt::format("'{}' is given twice", name));
    keys_.push_back(name);
    expect("=");
    return true;
  }

  bool visibility(Visibility& result) {
    if (!key("visibility")) return false;
    result = Visibility(choice("SHADER_VISIBILITY_", kVisibilities));
    return true;
  }

  // Parses `(arguments)` with one register and perhaps a space. `other` takes any further argument that it knows.
  template <typename Other>
  void clause(DescriptorRange& slot, Other other) {
    const SmallVector<std::string_view, 16> outer_keys = std::exchange(keys_, {});
    bool has_register = false;
    expect("(");
    do {
      const std::optional<uint32_t> number = token_.empty() ? std::nullopt : to_number<uint32_t>(token_.substr(1));
      if (number && same_name(token_.substr(0, 1), {&slot.register_class, 1})) {
        if (std::exchange(has_register, true)) fail("a register is given twice");
        slot.first = take(number, "");
      } else if (key("space")) {
        slot.space = integer();
      } else if (!other()) {
        fail_expecting(has_register ? "an argument"
                                    : fmt::format("a '{}' register or an argument", slot.register_class));
      }
    } while (accept(","));
    expect(")");
    if (!has_register) fail(fmt::format("a '{}' register is missing", slot.register_class));
    keys_ = outer_keys;
  }

  DescriptorRange range() {
    DescriptorRange result{.register_class = char(take(look_up(token_, "", kViews), "CBV, SRV, UAV or Sampler"))};
    clause(result, [&] {
      if (key("numDescriptors")) {
        result.count = accept("unbounded") ? DescriptorRange::kUnbounded : integer();
      } else if (key("offset")) {
        result.offset = accept("DESCRIPTOR_RANGE_OFFSET_APPEND") ? DescriptorRange::kAppend : integer();
      } else if (key("flags")) {
        result.flags = descriptor_flags(kRangeFlags);
      } else {
        return false;
      }
      return true;
    });
    return result;
  }

  RootParameter table() {
    RootParameter result;
    keys_.clear();
    expect("(");
    do {
      if (!visibility(result.visibility)) result.ranges.push_back(range());
    } while (accept(","));
    expect(")");
    return result;
  }

  RootParameter constants() {
    RootParameter result{.kind = RootParameterKind::Constants, .ranges = {{.register_class = 'b'}}};
    bool has_count = false;
    clause(result.ranges[0], [&] {
      if (!key("num32BitConstants")) return visibility(result.visibility);
      result.constant_count = integer();
      has_count = true;
      return true;
    });
    if (!has_count) fail("'RootConstants' needs 'num32BitConstants'");
    return result;
  }

  RootParameter parameter() {
    if (accept("DescriptorTable")) return table();
    if (accept("RootConstants")) return constants();
    const auto view = char(take(look_up(token_, "", std::span(kViews).first(3)),
                                "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler"));
    RootParameter result{.kind = view == 'b'   ? RootParameterKind::ConstantBuffer
                                 : view == 't' ? RootParameterKind::ShaderResource
                                               : RootParameterKind::UnorderedAccess,
                         .ranges = {{.register_class = view}}};
    clause(result.ranges[0], [&] {
      if (!key("flags")) return visibility(result.visibility);
      result.ranges[0].flags = descriptor_flags(std::span(kRangeFlags).first(3));
      return true;
    });
    return result;
  }

  bool sampler_argument(StaticSampler& sampler) {
    if (key("filter")) {
      sampler.filter = filter();
    } else if (key("addressU")) {
      sampler.address_u = choice("TEXTURE_ADDRESS_", kAddressModes);
    } else if (key("addressV")) {
      sampler.address_v = choice("TEXTURE_ADDRESS_", kAddressModes);
    } else if (key("addressW")) {
      sampler.address_w = choice("TEXTURE_ADDRESS_", kAddressModes);
    } else if (key("mipLODBias")) {
      sampler.lod_bias = real();
    } else if (key("maxAnisotropy")) {
      sampler.max_anisotropy = integer();
    } else if (key("comparisonFunc")) {
      sampler.comparison = choice("COMPARISON_", kComparisons);
    } else if (key("borderColor")) {
      sampler.border_color = choice("STATIC_BORDER_COLOR_", kBorderColors);
    } else if (key("minLOD")) {
      sampler.min_lod = real();
    } else if (key("maxLOD")) {
      sampler.max_lod = real();
    } else {
      return visibility(sampler.visibility);
    }
    return true;
  }

  StaticSampler static_sampler() {
    StaticSampler result{.slot = {.register_class = 's'}};
    clause(result.slot, [&] { return sampler_argument(result); });
    return result;
  }

  Diagnostics& diags_;
  std::string_view rest_;
  std::string_view token_;
  RootSignature& result_;
  SmallVector<std::string_view, 16> keys_;
};

}  // namespace

std::optional<RootSignature> parse_root_signature(Context& context, std::string_view text, SourceLoc loc,
                                                  bool is_local) {
  RootSignature signature{.loc = loc, .version = context.options.dxil.root_signature_version};
  try {
    Parser(context.diags, text, signature).parse();
  } catch (const Malformed&) {
    return std::nullopt;
  }
  const uint32_t earlier_errors = context.diags.error_count();
  if (is_local) {
    signature.flags |= kLocalRootSignatureFlag;
  } else if (signature.flags & kLocalRootSignatureFlag) {
    context.diags.error(loc, "root signature: only a LocalRootSignature may have the flag LOCAL_ROOT_SIGNATURE");
  }
  check_root_signature(context.diags, signature);
  return context.diags.error_count() == earlier_errors ? std::optional(std::move(signature)) : std::nullopt;
}

}  // namespace sheen::iface
