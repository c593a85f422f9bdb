// What stands at the top level of the text, but for types and metadata: targets, globals, functions and attributes.

#include <bit>

#include "dxil/assembler/module_parser.h"

namespace sheen::dxil::assembly {
namespace {

// Every call may copy a group, so this keeps the work in proportion to the text.
constexpr uint32_t kMaxGroupBytes = 4096;

// A symbol such as `@0` has no name.
std::string_view symbol_name(ModuleParser& parser, Token name) {
  const bool is_numbered = parser.in.text(name).find_first_not_of("@0123456789") == std::string_view::npos;
  return is_numbered ? "" : parser.module.arena().copy_text(parser.in.name(name));
}

}  // namespace

void ModuleParser::parse_module() {
  find_definitions();
  for (in.seek(0); !in.is(TokenKind::End);) parse_top_level_entity();
  for (const Declaration* function : bodies_) {
    in.seek(function->end);
    parse_body(*this, module.function(function->symbol), function->parameters);
  }
}

SourceLoc ModuleParser::location_of(bc::NodeRef node) const {
  const auto found = std::ranges::find(nodes_, node, [](const auto& entry) { return entry.second.node; });
  return SourceLoc(found == nodes_.end() ? 0 : found->second.name.offset);
}

void ModuleParser::find_definitions() {
  std::vector<size_t> symbols;
  while (!in.is(TokenKind::End)) {
    if (in.is("attributes")) {
      parse_attribute_group();
      continue;
    }
    const bool is_definition = in.is("=", 1);
    if (in.is("declare") || in.is("define") || (is_definition && in.is(TokenKind::Global))) {
      symbols.push_back(in.position());
    } else if (is_definition && in.is(TokenKind::Local) && in.is("type", 2)) {
      define(types_, in.peek(), {.start = in.position() + 3});
    } else if (is_definition && in.is(TokenKind::NodeNumber)) {
      define(nodes_, in.peek(), {module.add_node({}), in.peek()});
    }
    in.take();
  }
  for (const size_t start : symbols) {
    in.seek(start);
    declarations_[start] = in.is(TokenKind::Global) ? declare_global() : declare_function();
  }
}

void ModuleParser::parse_top_level_entity() {
  if (const auto found = declarations_.find(in.position()); found != declarations_.end()) {
    const Declaration& declaration = found->second;
    in.seek(declaration.end);
    if (declaration.symbol.is(bc::ValueKind::Global)) return parse_global_tail(declaration);
    if (!declaration.is_defined) return;
    bodies_.push_back(&declaration);
    skip_body();
  } else if (in.accept("target")) {
    parse_target();
  } else if (in.accept("attributes")) {
    while (in.text(in.take()) != "}") continue;
  } else if (in.is(TokenKind::Local) && in.is("=", 1) && in.is("type", 2)) {
    const Token name = in.peek();
    named_type(name);
    in.seek(types_[in.name(name)].end);
  } else if (in.is(TokenKind::NodeNumber)) {
    parse_node_definition();
  } else if (in.is(TokenKind::NodeName)) {
    parse_named_metadata();
  } else if (in.is(TokenKind::Comdat)) {
    in.take();
    for (const std::string_view word : {"=", "comdat", "any"}) in.expect(word);
  } else {
    in.fail_expecting("a type, a global, a function or metadata");
  }
}

void ModuleParser::parse_target() {
  const bool is_layout = in.accept("datalayout");
  if (!is_layout) in.expect("triple");
  in.expect("=");
  const Token token = in.expect(TokenKind::String, "a string");
  const std::string value = in.name(token);
  if (!is_layout) {
    if (value != bc::kTargetTriple) in.fail_quoting(token, "{} is not DXIL's target");
    return;
  }
  // DXC has changed other entries of the layout over the years.
  if (value.find("p:32:32") == std::string::npos) in.fail_quoting(token, "{} is not DXIL's data layout");
  module.native_16bit = value.find("f16:32") == std::string::npos;
}

// ---- Globals and functions

uint32_t ModuleParser::parse_alignment() {
  const Token token = in.peek();
  const auto bytes = uint32_t(in.take_unsigned(1U << 29));
  if (!std::has_single_bit(bytes)) in.fail_quoting(token, "the alignment {} is not a power of two");
  return bytes;
}

// These two mean nothing to a driver, though DXC's optimiser may leave them behind.
void ModuleParser::skip_calling_convention() { in.accept_any({"ccc", "fastcc"}); }

void ModuleParser::skip_comdat() {
  if (!in.accept("comdat") || !in.accept("(")) return;
  in.expect(TokenKind::Comdat, "the name of a comdat");
  in.expect(")");
}

ModuleParser::Declaration ModuleParser::declare_global() {
  const Token name = in.take();
  in.expect("=");
  const std::optional<uint32_t> linkage = in.accept_keyword(bc::kLinkages);
  bc::Global global{.name = symbol_name(*this, name), .linkage = bc::Linkage(linkage.value_or(0))};
  global.unnamed_address = in.accept("unnamed_addr");
  global.address_space = parse_address_space();
  global.is_constant = in.accept("constant");
  if (!global.is_constant && !in.accept("global")) in.fail_expecting("'global' or 'constant'");
  global.type = parse_value_type();
  const bc::Value symbol = module.add_global(global);
  define(symbols_, name, symbol);
  const bool is_imported =
      linkage && (global.linkage == bc::Linkage::External || global.linkage == bc::Linkage::ExternalWeak);
  return {symbol, in.position(), !is_imported};
}

void ModuleParser::parse_global_tail(const Declaration& global) {
  if (global.is_defined) module.global(global.symbol).initializer = parse_constant(module.global(global.symbol).type);
  while (in.accept(",")) {
    if (in.is("comdat")) {
      skip_comdat();
    } else {
      in.expect("align");
      module.global(global.symbol).alignment = parse_alignment();
    }
  }
}

ModuleParser::Declaration ModuleParser::declare_function() {
  Declaration declaration{.is_defined = in.text(in.take()) == "define"};
  const auto linkage = bc::Linkage(in.accept_keyword(bc::kLinkages).value_or(0));
  skip_calling_convention();
  AttributeDraft draft;
  parse_attributes(draft, 0);
  const bc::TypeRef result = in.accept("void") ? bc::Module::kVoid : parse_value_type();
  const Token name = in.expect(TokenKind::Global, "the function's name");
  std::vector<bc::TypeRef> parameters;
  in.expect("(");
  in.take_list(")", [&] {
    parameters.push_back(in.is("metadata") && !declaration.is_defined ? parse_type() : parse_value_type());
    parse_attributes(draft, uint32_t(parameters.size()));
    declaration.parameters.push_back(in.is(TokenKind::Local) ? in.take() : Token{.offset = in.peek().offset});
  });
  in.accept("unnamed_addr");
  parse_attributes(draft, bc::kFunctionAttributeSlot);
  skip_comdat();
  if (in.accept("align")) parse_alignment();
  declaration.symbol = module.add_function(
      {.name = symbol_name(*this, name),
       .type = make_type({.kind = bc::TypeKind::Function, .element = result, .members = parameters}),
       .linkage = linkage,
       .attribute_list = attribute_list_of(draft)});
  define(symbols_, name, declaration.symbol);
  declaration.end = in.position();
  return declaration;
}

void ModuleParser::skip_body() {
  const Token opener = in.peek();
  in.expect("{");
  for (size_t depth = 1; depth != 0; in.take()) {
    if (in.is(TokenKind::End)) in.fail(opener, "this function's body never ends");
    if (in.is("{")) ++depth;
    if (in.is("}")) --depth;
  }
}

// ---- Attributes

bool ModuleParser::parse_attribute(AttributeDraft& draft, uint32_t slot) {
  const auto take_text = [&] {
    const Token token = in.expect(TokenKind::String, "a string");
    const std::string text = in.name(token);
    if (text.find('\0') != std::string::npos) in.fail(token, "an attribute may not hold a zero byte");
    return module.arena().copy_text(text);
  };
  bc::Attribute attribute{.slot = slot};
  if (in.is(TokenKind::String)) {
    attribute.key = take_text();
    if (in.accept("=")) attribute.value = take_text();
    attribute.form = attribute.value.empty() ? bc::kKeyAttribute : bc::kKeyValueAttribute;
  } else if (const std::optional<uint32_t> flag = in.accept_keyword(bc::kFlagAttributes)) {
    attribute.kind = uint8_t(*flag);
  } else {
    const auto kind = slot == bc::kFunctionAttributeSlot ? std::nullopt : in.accept_keyword(bc::kNumberAttributes);
    if (!kind) return false;
    attribute.form = bc::kNumberAttribute;
    attribute.kind = uint8_t(*kind);
    const bool is_alignment = *kind == bc::kAlignAttribute;
    if (!is_alignment) in.expect("(");
    attribute.number = is_alignment ? parse_alignment() : in.take_unsigned();
    if (!is_alignment) in.expect(")");
  }
  draft.attributes.push_back(attribute);
  return true;
}

void ModuleParser::parse_attributes(AttributeDraft& draft, uint32_t slot) {
  const size_t start = in.position();
  for (bool has_more = true; has_more;) {
    if (slot == bc::kFunctionAttributeSlot && in.is(TokenKind::GroupNumber) && !draft.group) {
      draft.group = in.take();
    } else {
      has_more = parse_attribute(draft, slot);
    }
  }
  const size_t end = in.position();
  if (end != start) draft.spelling += std::to_string(slot) + ": ";
  for (in.seek(start); in.position() != end;) draft.spelling.append(in.text(in.take())).push_back(' ');
}

uint32_t ModuleParser::attribute_list_of(AttributeDraft& draft) {
  const auto [known, is_new] = attribute_lists_.try_emplace(draft.spelling);
  if (!is_new) return known->second;
  if (draft.group) {
    const auto group = groups_.find(in.name(*draft.group));
    if (group == groups_.end()) in.fail_quoting(*draft.group, "{} is not defined");
    draft.attributes.insert(draft.attributes.end(), group->second.begin(), group->second.end());
  }
  return known->second = module.add_attribute_list(draft.attributes);
}

void ModuleParser::parse_attribute_group() {
  in.expect("attributes");
  const Token name = in.expect(TokenKind::GroupNumber, "a group's number");
  in.expect("=");
  in.expect("{");
  AttributeDraft draft;
  while (parse_attribute(draft, bc::kFunctionAttributeSlot)) continue;
  if (in.peek().offset - name.offset > kMaxGroupBytes)
    in.fail(name, "this group is longer than the limit of {} bytes", kMaxGroupBytes);
  if (!in.accept("}")) in.fail_expecting("an attribute of a function");
  define(groups_, name, std::move(draft.attributes));
}

}  // namespace sheen::dxil::assembly
