// Metadata: tuples, and the nodes of debug information.

#include "dxil/assembler/module_parser.h"

namespace sheen::dxil::assembly {

void ModuleParser::parse_node_definition() {
  const Token name = in.take();
  in.expect("=");
  const bc::Node contents = parse_node_contents();
  module[nodes_[in.name(name)].node] = contents;
}

void ModuleParser::parse_named_metadata() {
  const Token name = in.take();
  define(named_metadata_, name, name);
  for (const std::string_view mark : {"=", "!", "{"}) in.expect(mark);
  std::vector<bc::NodeRef> operands;
  in.take_list("}", [&] { operands.push_back(parse_node()); });
  module.add_named_metadata(in.name(name), operands);
}

bc::NodeRef ModuleParser::parse_node() {
  if (!in.is(TokenKind::NodeNumber)) return module.add_node(parse_node_contents());
  const auto found = nodes_.find(in.name(in.peek()));
  if (found == nodes_.end()) in.fail_quoting(in.peek(), "{} is not defined");
  in.take();
  return found->second.node;
}

bc::NodeRef ModuleParser::parse_metadata() {
  if (in.is("!") && in.peek(1).kind == TokenKind::String) {
    in.take();
    return module.md_string(in.name(in.take()));
  }
  const bool is_node = in.is(TokenKind::NodeNumber) || in.is(TokenKind::NodeName) || in.is("!") || in.is("distinct");
  return is_node ? parse_node() : module.md(parse_typed_constant().value);
}

// The node's lists lie in the module's arena.
bc::Node ModuleParser::parse_node_contents() {
  constexpr uint32_t kMaxInlineDepth = 64;  // A listing numbers its nodes, and so nests none.
  const TokenReader::Level level(in, kMaxInlineDepth);
  const bool is_distinct = in.accept("distinct");
  if (in.is(TokenKind::NodeName)) return parse_debug_node(is_distinct);
  if (!in.accept("!")) in.fail_expecting("a node of metadata");
  in.expect("{");
  std::vector<bc::NodeRef> operands;
  in.take_list("}", [&] { operands.push_back(in.accept("null") ? bc::NodeRef() : parse_metadata()); });
  return {.is_distinct = is_distinct, .operands = module.arena().copy(operands)};
}

uint64_t ModuleParser::parse_debug_number(bc::FieldKind kind) {
  constexpr bc::Keyword kTruths[] = {{0, "false"}, {1, "true"}};
  if (kind == bc::FieldKind::Boolean) return in.expect_keyword(kTruths, "'true' or 'false'");
  if (kind == bc::FieldKind::Count) return in.take_integer();
  if (kind == bc::FieldKind::Signed) return bc::rotate_sign(int64_t(in.take_integer()));
  uint64_t number = 0;
  do {
    const bool is_named = in.is(TokenKind::Word) && !keywords_of(kind).empty();
    number |= is_named ? in.expect_keyword(keywords_of(kind), "a constant that suits this field") : in.take_unsigned();
  } while (kind == bc::FieldKind::Flags && in.accept("|"));
  return number;
}

bc::NodeRef ModuleParser::parse_debug_operand(bc::FieldKind kind) {
  if (kind == bc::FieldKind::Node) return in.accept("null") ? bc::NodeRef() : parse_metadata();
  const std::string text = in.name(in.expect(TokenKind::String, "a string"));
  return text.empty() ? bc::NodeRef() : module.md_string(text);
}

bc::Node ModuleParser::parse_debug_node(bool is_distinct) {
  const Token name = in.take();
  const bc::DebugNodeLayout* layout = bc::find_debug_node(in.text(name).substr(1));
  if (layout == nullptr) in.fail_quoting(name, "{} is no kind of node that DXIL has");
  std::vector<uint64_t> fields{is_distinct ? 1U : 0U};
  for (const bc::DebugField& field : layout->fields) fields.push_back(field.default_value);
  std::vector<bc::NodeRef> by_field(layout->fields.size());
  uint32_t given = 0;
  in.expect("(");
  in.take_list(")", [&] {
    if (layout->fields.empty()) return fields.push_back(parse_debug_number(bc::FieldKind::Operation));
    const Token label = in.expect(TokenKind::Label, "the name of a field");
    const auto at = size_t(std::ranges::find(layout->fields, std::string_view(in.name(label)), &bc::DebugField::name) -
                           layout->fields.begin());
    if (at == layout->fields.size() || (given >> at & 1) != 0)
      in.fail_quoting(label, "this node has no field {}, or has it already");
    given |= 1U << at;
    if (const bc::FieldKind kind = layout->fields[at].kind; refers_to_node(kind)) {
      by_field[at] = parse_debug_operand(kind);
    } else {
      fields[at + 1] = parse_debug_number(kind);
    }
  });

  bc::Node node{bc::NodeKind::Record, is_distinct, layout->code};
  std::vector<bc::NodeRef> operands;
  for (size_t at = 0; at < layout->fields.size(); ++at) {
    const bc::DebugField& field = layout->fields[at];
    // A location's scope is the one reference that cannot be null.
    const bool is_given = layout->code == bc::kLocationNode ? bool(by_field[at]) : (given >> at & 1) != 0;
    if (field.is_required && !is_given) in.fail(name, "this node lacks the field '{}'", field.name);
    if (!refers_to_node(field.kind)) continue;
    operands.push_back(by_field[at]);
    node.node_fields |= 2U << at;
  }
  node.operands = module.arena().copy(operands);
  node.fields = module.arena().copy(fields);
  return node;
}

}  // namespace sheen::dxil::assembly
