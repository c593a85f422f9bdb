// The macros that exist before the first line: DXC's, the command line's, and those that compute their value.

#include <algorithm>

#include "base/dxc_version.h"
#include "base/target.h"
#include "lex/literals.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

constexpr std::pair<std::string_view, BuiltinMacro> kBuiltins[] = {
    {"__FILE__", BuiltinMacro::File},
    {"__BASE_FILE__", BuiltinMacro::BaseFile},
    {"__LINE__", BuiltinMacro::Line},
    {"__COUNTER__", BuiltinMacro::Counter},
    {"__INCLUDE_LEVEL__", BuiltinMacro::IncludeLevel},
    {"_Pragma", BuiltinMacro::Pragma},
    {"__has_include", BuiltinMacro::HasInclude},
    {"__has_feature", BuiltinMacro::HasFeature},
    {"__has_extension", BuiltinMacro::HasFeature},
    {"__has_builtin", BuiltinMacro::HasFeature},
    {"__has_attribute", BuiltinMacro::HasFeature},
    {"__has_cpp_attribute", BuiltinMacro::HasFeature},
    {"__has_declspec_attribute", BuiltinMacro::HasFeature},
    {"__has_warning", BuiltinMacro::HasFeature},
};

// DXC presents itself as Clang 3.7. The date and time are fixed so that output never depends on them.
constexpr std::string_view kFixedMacros = R"(#define __hlsl_dx_compiler 1
#define __sheen__ 1
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __TIMESTAMP__ "Thu Jan  1 00:00:00 1970"
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __clang_version__ "3.7.0"
#define __VERSION__ "Sheen"
#define __llvm__ 1
#define __GXX_ABI_VERSION 1002
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ 1234
#define __LITTLE_ENDIAN__ 1
#define __FLT_RADIX__ 2
#define __FLT_MAX__ 3.40282347e+38F
#define __FLT_MIN__ 1.17549435e-38F
#define __FLT_EPSILON__ 1.19209290e-7F
#define __FLT_DENORM_MIN__ 1.40129846e-45F
#define __FLT_DIG__ 6
#define __FLT_MANT_DIG__ 24
#define __FLT_MAX_EXP__ 128
#define __FLT_MIN_EXP__ (-125)
#define __FLT_MAX_10_EXP__ 38
#define __FLT_MIN_10_EXP__ (-37)
#define __FLT_DECIMAL_DIG__ 9
#define __FLT_HAS_DENORM__ 1
#define __FLT_HAS_INFINITY__ 1
#define __FLT_HAS_QUIET_NAN__ 1
#define __DBL_MAX__ 1.7976931348623157e+308
#define __DBL_MIN__ 2.2250738585072014e-308
#define __DBL_EPSILON__ 2.2204460492503131e-16
#define __DBL_DENORM_MIN__ 4.9406564584124654e-324
#define __DBL_DIG__ 15
#define __DBL_MANT_DIG__ 53
#define __DBL_MAX_EXP__ 1024
#define __DBL_MIN_EXP__ (-1021)
#define __DBL_MAX_10_EXP__ 308
#define __DBL_MIN_10_EXP__ (-307)
#define __DBL_DECIMAL_DIG__ 17
#define __DBL_HAS_DENORM__ 1
#define __DBL_HAS_INFINITY__ 1
#define __DBL_HAS_QUIET_NAN__ 1
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
)";

}  // namespace

void Preprocessor::define_builtins() {
  for (const auto& [name, builtin] : kBuiltins) macros_.set_builtin(context_.symbols.intern(name), builtin);
}

std::string Preprocessor::predefined_text() const {
  const Options& options = context_.options;
  std::string text(kFixedMacros);
  const auto add = [&](std::string_view name, std::string_view value) {
    text.append("#define ").append(name).append(" ").append(value).append("\n");
  };
  const auto add_number = [&](std::string_view name, uint32_t value) { add(name, std::to_string(value)); };
  add_number("__DXC_VERSION_MAJOR", kDxcVersion.major);
  add_number("__DXC_VERSION_MINOR", kDxcVersion.minor);
  add_number("__DXC_VERSION_RELEASE", kDxcRelease);
  add_number("__DXC_VERSION_COMMITS", 0);
  add_number("__HLSL_VERSION", options.language.version);
  add_number("__SHADER_TARGET_STAGE", static_cast<uint32_t>(options.stage));
  add_number("__SHADER_TARGET_MAJOR", options.model.major);
  add_number("__SHADER_TARGET_MINOR", options.model.minor);
  if (options.language.native_16bit) add_number("__HLSL_ENABLE_16_BIT", 1);
  if (info(options.target).has_vulkan_syntax) {
    add_number("__spirv__", 1);
    add_number("__SPIRV_MAJOR_VERSION__", options.spirv.version.major);
    add_number("__SPIRV_MINOR_VERSION__", options.spirv.version.minor);
  }
  for (std::string_view definition : options_.defines) {
    definition = definition.substr(0, definition.find_first_of("\r\n"));
    const size_t equal = definition.find('=');
    add(definition.substr(0, equal), equal == std::string_view::npos ? "1" : definition.substr(equal + 1));
    if (definition.ends_with('\\')) text += '\n';
  }
  return text;
}

void Preprocessor::expand_builtin(const Token& name, BuiltinMacro builtin) {
  if (builtin == BuiltinMacro::Pragma) return pragma_operator(name);
  if (builtin == BuiltinMacro::HasInclude || builtin == BuiltinMacro::HasFeature) {
    const bool has_it = builtin == BuiltinMacro::HasInclude ? has_include(name) : has_feature(name);
    return pending_.push_back(make_token(TokenKind::Number, has_it ? "1" : "0", name));
  }
  const Symbol value = builtin_value(builtin, name.loc);
  if (store_ != nullptr) builtin_values_.push_back({builtin, name.loc, value});
  const std::string_view spelled = context_.symbols[value];
  pending_.push_back(make_token(spelled.starts_with('"') ? TokenKind::String : TokenKind::Number, spelled, name));
}

// For those that take no operand.
Symbol Preprocessor::builtin_value(BuiltinMacro builtin, SourceLoc loc) {
  Symbols& symbols = context_.symbols;
  switch (builtin) {
    case BuiltinMacro::File: return symbols.intern(quote(context_.sources.position(loc).name));
    case BuiltinMacro::BaseFile: return symbols.intern(quote(open_files_.front().path));
    case BuiltinMacro::Line: return symbols.intern(std::to_string(context_.sources.position(loc).line));
    case BuiltinMacro::Counter: return symbols.intern(std::to_string(counter_++));
    default: return symbols.intern(std::to_string(open_files_.size() - 1));
  }
}

bool Preprocessor::has_feature(const Token& name) {
  if (!accept_parenthesis()) diags_.fatal(name.loc, "expected '(' after '{}'", text(name));
  std::string operand;
  for (Token token = next_unexpanded(); token.kind != TokenKind::RightParen; token = next_unexpanded()) {
    if (token.kind == TokenKind::End) diags_.fatal(name.loc, "expected ')' to close '{}'", text(name));
    operand += text(token);
  }
  if (operand == "hlsl_vk_buffer_pointer")
    return (text(name) == "__has_feature" || text(name) == "__has_extension") && context_.target.has_vulkan_syntax;
  if (text(name) == "__has_extension") return operand == "c_static_assert" || operand == "cxx_variable_templates";
  constexpr std::string_view kVulkan = "vk::";
  return text(name) == "__has_cpp_attribute" && operand.starts_with(kVulkan) &&
         options_.is_vulkan_attribute(std::string_view(operand).substr(kVulkan.size()));
}

}  // namespace sheen::lex
