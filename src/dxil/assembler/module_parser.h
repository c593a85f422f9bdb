#pragma once

// Parses LLVM 3.7's assembly into a module. Anything at the top level may be used before it is defined, so the parser
// first finds each definition among the tokens, then declares the symbols, then reads the rest, and the bodies last.
// It checks every type, so the module is fit to be written. It knows nothing of DXIL's own rules.

#include <string>
#include <unordered_map>
#include <vector>

#include "dxil/assembler/tokens.h"
#include "dxil/bitcode/debug_nodes.h"
#include "dxil/bitcode/module.h"

namespace sheen::dxil::assembly {

struct Operand {
  bc::TypeRef type;
  bc::Value value;
  Token start;
};

// The attributes of a function or a call, while they are being parsed.
struct AttributeDraft {
  std::vector<bc::Attribute> attributes;
  std::optional<Token> group;
  std::string spelling;  // Equal only for equal lists.
};

class ModuleParser {
 public:
  ModuleParser(std::string_view text, bc::Module& parsed, Diagnostics& diags) : in(text, diags), module(parsed) {}

  // ---- top_level.cpp
  void parse_module();
  // Of the node's definition; for any other node, the start of the text.
  SourceLoc location_of(bc::NodeRef node) const;
  // Gives the attributes that follow to that slot.
  void parse_attributes(AttributeDraft& draft, uint32_t slot);
  uint32_t attribute_list_of(AttributeDraft& draft);
  uint32_t parse_alignment();  // After `align`.
  void skip_calling_convention();

  // ---- types.cpp
  bc::TypeRef parse_type();
  // One that a value may have.
  bc::TypeRef parse_value_type();
  uint32_t parse_address_space();
  // What a vector holds; any other type is its own.
  bc::TypeRef scalar_of(bc::TypeRef type) const;
  bool is_integer(bc::TypeRef type) const { return module[type].kind == bc::TypeKind::Integer; }
  bool is_pointer(bc::TypeRef type) const { return module[type].kind == bc::TypeKind::Pointer; }
  static bool is_real(bc::TypeRef type) {
    return type == bc::Module::kHalf || type == bc::Module::kFloat || type == bc::Module::kDouble;
  }
  // Zero for a type that is no vector.
  uint32_t lanes_of(bc::TypeRef type) const {
    return module[type].kind == bc::TypeKind::Vector ? module[type].count : 0;
  }
  // For a message.
  std::string describe(bc::TypeRef type) const;
  void require_type(Token at, bc::TypeRef found, bc::TypeRef wanted) const;
  // `wanted` says what the operand should be.
  void require_kind(bool holds, const Operand& operand, std::string_view wanted) const;
  void check_cast(bc::Cast cast, const Operand& source, bc::TypeRef target) const;
  // The result of `getelementptr`, whose first operand points to `pointee`.
  bc::TypeRef element_pointer_type(bc::TypeRef pointee, std::span<const Operand> operands);

  // ---- constants.cpp
  bc::Value parse_constant(bc::TypeRef type);  // Globals and functions are constants too.
  Operand parse_typed_constant();
  bc::Value symbol_named(Token name) const;

  // ---- nodes.cpp
  bc::NodeRef parse_metadata();  // Of any kind, but not `null`.
  bc::NodeRef parse_node();      // A tuple or a node of debug information.

  TokenReader in;
  bc::Module& module;

 private:
  struct TypeDefinition {
    size_t start = 0;
    size_t end = 0;
    bc::TypeRef type;
    bool is_being_parsed = false;
  };
  struct Declaration {
    bc::Value symbol;
    size_t end = 0;  // Where the initialiser or the body would begin.
    bool is_defined = false;
    std::vector<Token> parameters;  // A Local for each that has a name.
  };
  struct NodeDefinition {
    bc::NodeRef node;
    Token name;
  };

  void find_definitions();
  void parse_top_level_entity();
  void parse_target();
  Declaration declare_global();
  Declaration declare_function();
  void parse_global_tail(const Declaration& global);
  void parse_attribute_group();
  void skip_comdat();
  void skip_body();
  bool parse_attribute(AttributeDraft& draft, uint32_t slot);
  template <typename Definition>
  void define(std::unordered_map<std::string, Definition>& definitions, Token name, Definition definition) {
    if (!definitions.try_emplace(in.name(name), std::move(definition)).second)
      in.fail_quoting(name, "{} is defined twice");
  }

  bc::TypeRef parse_plain_type();
  bc::TypeRef parse_struct(std::string_view name);
  bc::TypeRef parse_sequence(bc::TypeKind kind);
  bc::TypeRef parse_signature(bc::TypeRef result);
  bc::TypeRef named_type(Token name);
  bc::TypeRef make_type(const bc::Type& type);

  bc::Value parse_number(bc::TypeRef type);
  bc::Value parse_aggregate(bc::TypeRef type);
  bc::Value parse_bytes(bc::TypeRef type);
  bc::Value parse_element_pointer(bc::TypeRef type);
  bc::Value parse_cast(bc::Cast cast, bc::TypeRef type);

  void parse_node_definition();
  void parse_named_metadata();
  bc::Node parse_node_contents();
  bc::Node parse_debug_node(bool is_distinct);
  uint64_t parse_debug_number(bc::FieldKind kind);
  bc::NodeRef parse_debug_operand(bc::FieldKind kind);

  // These five are by name.
  std::unordered_map<std::string, TypeDefinition> types_;
  std::unordered_map<std::string, bc::Value> symbols_;
  std::unordered_map<std::string, NodeDefinition> nodes_;
  std::unordered_map<std::string, Token> named_metadata_;
  std::unordered_map<std::string, std::vector<bc::Attribute>> groups_;
  std::unordered_map<std::string, uint32_t> attribute_lists_;  // By a draft's spelling.
  std::unordered_map<size_t, Declaration> declarations_;       // By the position of the first token.
  std::vector<const Declaration*> bodies_;
  std::vector<uint16_t> type_depths_;
};

// instructions.cpp. The next token is the opening brace.
void parse_body(ModuleParser& parser, bc::Function& function, std::span<const Token> parameters);

}  // namespace sheen::dxil::assembly
