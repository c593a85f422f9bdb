#include "dxil/assembler/locals.h"

namespace sheen::dxil::assembly {

uint32_t Locals::find(std::string name, Token token, bc::TypeRef type) {
  const auto [entry, is_new] = positions_.try_emplace(std::move(name), uint32_t(locals_.size()));
  if (is_new) locals_.push_back({type, {}, token});
  return entry->second;
}

bc::Value Locals::use(Token name, bc::TypeRef type) {
  const uint32_t position = find(parser_.in.name(name), name, type);
  parser_.require_type(name, locals_[position].type, type);
  return {bc::ValueKind::Inst, position};
}

void Locals::define(Token name, bc::TypeRef type, bc::Value value) {
  const TokenReader& in = parser_.in;
  const bool is_given = name.kind == TokenKind::Local || name.kind == TokenKind::Label;
  const std::string text = is_given ? in.name(name) : std::to_string(next_number_);
  // A block's number often stands only in a comment, so a gap would silently move the branches to other blocks.
  if (!text.empty() && text.find_first_not_of("0123456789") == std::string::npos) {
    if (text != std::to_string(next_number_))
      in.fail(name, "the next number is %{}; name the value, or renumber what follows", next_number_);
    ++next_number_;
  }
  Local& local = locals_[find(text, name, type)];
  if (local.value) in.fail_quoting(name, "{} is defined twice");
  parser_.require_type(local.first_use, type, local.type);
  local.value = value;
}

void Locals::resolve(std::span<bc::Value> operands) const {
  for (const Local& local : locals_) {
    if (!local.value) parser_.in.fail_quoting(local.first_use, "{} is not defined");
  }
  for (bc::Value& operand : operands) {
    if (operand.is(bc::ValueKind::Inst)) operand = locals_[operand.index()].value;
  }
}

}  // namespace sheen::dxil::assembly
