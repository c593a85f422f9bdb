#include "lower/mangle.h"

#include <algorithm>
#include <array>
#include <vector>

namespace sheen::lower {
namespace {

// In the order of Scalar.
constexpr std::array<std::string_view, 20> kScalarCodes{
    "_N", "F", "H",        "_J",      "$min16i@", "G",        "I",    "_K",   "$min16ui@", "$f16@",
    "M",  "N", "$min16f@", "$halff@", "$min10f@", "$min12i@", "$Li@", "$Lf@", "$i8_4pk@",  "$ui8_4pk@"};

// The first ten names, and the first ten parameter types, are written as a digit when they come again.
constexpr size_t kMaxBackReferences = 10;

class Mangler {
 public:
  explicit Mangler(const ast::Ast& ast) : ast_(ast) {}

  std::string function(const ast::Function& declaration, std::string_view name) {
    out_ = "\x01?";
    if (declaration.template_arguments.empty()) {
      source_name(std::string(name) + '@');
    } else {
      out_ += instance_name(name, declaration.template_arguments);
    }
    scope(declaration.scope);
    const bool is_member = declaration.scope && ast_.scopes[declaration.scope].record;
    out_ += declaration.this_type ? "QAA" : is_member ? "SA" : "YA";

    const ast::TypeKind result = ast_.types[declaration.result].kind;
    if (result == ast::TypeKind::Array) out_ += "$$B";
    if (result != ast::TypeKind::Void && result != ast::TypeKind::Scalar && result != ast::TypeKind::Array)
      out_ += "?A";
    type(declaration.result);
    for (const ast::VarId id : declaration.parameters) parameter(ast_.variables[id]);
    out_ += declaration.parameters.empty() ? "XZ" : "@Z";
    return std::move(out_);
  }

 private:
  struct SeenParameter {
    ast::TypeId type;
    bool is_output;
    bool operator==(const SeenParameter&) const = default;
  };

  void parameter(const ast::Variable& variable) {
    const ast::Type& declared = ast_.types[variable.type];
    const bool is_output = variable.direction == ast::Direction::Out || variable.direction == ast::Direction::InOut;
    const SeenParameter key{ast_.types.canonical(variable.type), is_output};
    if (const auto seen = std::find(parameters_.begin(), parameters_.end(), key); seen != parameters_.end()) {
      out_ += static_cast<char>('0' + (seen - parameters_.begin()));
      return;
    }
    const size_t before = out_.size();
    if (is_output && (declared.is_numeric() || declared.kind == ast::TypeKind::Enum)) out_ += "AIA";
    type(variable.type, variable.direction == ast::Direction::In ? "" : "$$CA");
    if (out_.size() > before + 1 && parameters_.size() < kMaxBackReferences) parameters_.push_back(key);
  }

  void type(ast::TypeId id, std::string_view element_prefix = "") {
    const ast::Type& t = ast_.types[id];
    switch (t.kind) {
      case ast::TypeKind::Scalar: out_ += kScalarCodes[static_cast<size_t>(t.scalar)]; break;
      case ast::TypeKind::Vector:
      case ast::TypeKind::Matrix: numeric(t); break;
      case ast::TypeKind::Array: array(id, element_prefix); break;
      case ast::TypeKind::Record: {
        const ast::Record& record = ast_.records[t.record()];
        const std::string_view name = ast_.symbols[record.name];
        out_ += record.is_class ? 'V' : 'U';
        source_name(record.template_arguments.empty() ? std::string(name) + '@'
                                                      : instance_name(name, record.template_arguments));
        scope(record.scope);
        break;
      }
      case ast::TypeKind::Enum:
        out_ += "W4";
        source_name(std::string(ast_.symbols[ast_.enums[t.enumeration()].name]) + '@');
        scope(ast_.enums[t.enumeration()].scope);
        break;
      case ast::TypeKind::Object: object(t); break;
      default: out_ += 'X'; break;
    }
  }

  void numeric(const ast::Type& t) {
    Mangler inner(ast_);
    inner.out_ = t.kind == ast::TypeKind::Matrix ? "?$matrix@" : "?$vector@";
    inner.out_ += kScalarCodes[static_cast<size_t>(t.scalar)];
    if (t.kind == ast::TypeKind::Matrix) inner.argument({.is_value = true, .value = t.rows});
    inner.argument({.is_value = true, .value = t.columns});
    out_ += 'V';
    source_name(inner.out_ + '@');
    out_ += '@';
  }

  void array(ast::TypeId id, std::string_view element_prefix) {
    std::vector<uint32_t> dimensions;
    for (; ast_.types[id].kind == ast::TypeKind::Array; id = ast_.types[id].element)
      dimensions.push_back(ast_.types[id].count);
    out_ += 'Y';
    number(static_cast<int64_t>(dimensions.size()));
    for (const uint32_t length : dimensions) number(length == ast::Type::kUnbounded ? 0 : length);
    out_ += ast_.types[id].qualifiers.is_const ? "$$CB" : element_prefix;
    type(id);
  }

  void object(const ast::Type& t) {
    std::vector<ast::TemplateArgument> arguments;
    if (t.element) arguments.push_back({t.element});
    if (is_patch(t.object) || is_multisampled(t.object)) arguments.push_back({.is_value = true, .value = t.count});
    if (t.object == ObjectKind::RayQuery) {
      arguments.push_back({.is_value = true, .value = ray_flags_of(t.count)});
      arguments.push_back({.is_value = true, .value = query_flags_of(t.count)});
    }
    const std::string name = object_name(t.object, t.access);
    const bool is_hit = t.object == ObjectKind::HitObject;
    out_ += arguments.empty() && !is_hit ? 'U' : 'V';
    source_name(arguments.empty() ? name + '@' : instance_name(name, arguments));
    if (is_hit) source_name("dx@");
    out_ += '@';
  }

  // A template's arguments have back references of their own.
  std::string instance_name(std::string_view name, std::span<const ast::TemplateArgument> arguments) const {
    Mangler inner(ast_);
    inner.out_ = "?$";
    inner.source_name(std::string(name) + '@');
    for (const ast::TemplateArgument& each : arguments) inner.argument(each);
    return inner.out_ + '@';
  }

  void argument(const ast::TemplateArgument& given) {
    if (given.is_value) {
      out_ += "$0";
      number(given.value);
      return;
    }
    if (ast_.types[given.type].kind == ast::TypeKind::Array) out_ += "$$B";
    type(given.type);
  }

  void scope(ast::ScopeId id) {
    for (; id; id = ast_.scopes[id].parent) source_name(std::string(ast_.symbols[ast_.scopes[id].name]) + '@');
    out_ += '@';
  }

  void source_name(const std::string& name) {
    if (const auto seen = std::find(names_.begin(), names_.end(), name); seen != names_.end()) {
      out_ += static_cast<char>('0' + (seen - names_.begin()));
      return;
    }
    if (names_.size() < kMaxBackReferences) names_.push_back(name);
    out_ += name;
  }

  // One to ten are a digit, one less than the number. Others are hexadecimal, written with A to P.
  void number(int64_t value) {
    if (value < 0) out_ += '?';
    uint64_t rest = value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
    if (rest >= 1 && rest <= 10) {
      out_ += static_cast<char>('0' + rest - 1);
      return;
    }
    const size_t first = out_.size();
    do {
      out_.insert(first, 1, static_cast<char>('A' + rest % 16));
      rest /= 16;
    } while (rest != 0);
    out_ += '@';
  }

  const ast::Ast& ast_;
  std::string out_;
  std::vector<std::string> names_;
  std::vector<SeenParameter> parameters_;
};

}  // namespace

std::string mangle(const ast::Ast& ast, ast::FunctionId function, std::string_view name) {
  return Mangler(ast).function(ast.functions[function], name);
}

}  // namespace sheen::lower
