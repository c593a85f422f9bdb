#include "execution/debugger/dxil_nodes.h"

#include <llvm-c/DebugInfo.h>

#include <sstream>

namespace sheen::execution {
namespace {

// The places of operands.
constexpr size_t kScope = 1, kTypeName = 2, kBaseType = 3, kElements = 4, kVariableType = 3;

}  // namespace

std::vector<LLVMValueRef> DebugNodes::operands(Node node) const {
  LLVMValueRef value = LLVMMetadataAsValue(context_, node);
  std::vector<LLVMValueRef> all(LLVMGetMDNodeNumOperands(value));
  LLVMGetMDNodeOperands(value, all.data());
  return all;
}

DebugNodes::Node DebugNodes::child(Node node, size_t position) const {
  LLVMValueRef operand = operands(node).at(position);
  return operand != nullptr ? LLVMValueAsMetadata(operand) : nullptr;
}

std::vector<DebugNodes::Node> DebugNodes::list(Node node, size_t position) const {
  std::vector<Node> members;
  if (Node tuple = child(node, position)) {
    for (LLVMValueRef member : operands(tuple)) members.push_back(LLVMValueAsMetadata(member));
  }
  return members;
}

std::string DebugNodes::text(Node node, size_t position) const {
  unsigned length = 0;
  const char* characters = LLVMGetMDString(operands(node).at(position), &length);
  return {characters, length};
}

// LLVM's C interface has no other way to tags, encodings and expressions.
const std::string& DebugNodes::printed(Node node) {
  std::string& known = printed_[node];
  if (known.empty()) {
    char* characters = LLVMPrintValueToString(LLVMMetadataAsValue(context_, node));
    known = characters;
    LLVMDisposeMessage(characters);
  }
  return known;
}

std::vector<DebugNodes::Node> DebugNodes::scopes_around(Node scope) const {
  std::vector<Node> scopes{scope};
  while (LLVMGetMetadataKind(scopes.back()) != LLVMDISubprogramMetadataKind)
    scopes.push_back(child(scopes.back(), kScope));
  return scopes;
}

DebugNodes::Piece DebugNodes::piece_of(LLVMValueRef expression) {
  const std::string& words = printed(LLVMValueAsMetadata(expression));
  Piece piece;
  if (const size_t start = words.find("fragment,"); start != std::string::npos) {
    char comma = 0;
    std::istringstream(words.substr(words.find(',', start) + 1)) >> piece.offset >> comma >> piece.size;
  }
  return piece;
}

const std::vector<TypedScalar>& DebugNodes::scalars_of(Node variable) {
  Node type = child(variable, kVariableType);
  if (!scalars_.contains(type)) flatten(type, {}, scalars_[type]);
  return scalars_[type];
}

// `at` has the offset and the fields so far, and the width of a member.
void DebugNodes::flatten(Node type, TypedScalar at, std::vector<TypedScalar>& scalars) {
  const auto is = [&](std::string_view word) { return printed(type).find(word) != std::string::npos; };
  if (is("DIBasicType")) {
    if (at.bits == 0) at.bits = static_cast<uint32_t>(LLVMDITypeGetSizeInBits(type));
    at.number_class = is("DW_ATE_float")    ? TypedScalar::Class::Float
                      : is("DW_ATE_signed") ? TypedScalar::Class::Signed
                                            : TypedScalar::Class::Unsigned;
    return scalars.push_back(at);
  }
  if (is("DW_TAG_typedef") || is("DW_TAG_enumeration_type")) return flatten(child(type, kBaseType), at, scalars);
  at.bits = 0;
  if (is("DW_TAG_array_type")) {
    Node element = child(type, kBaseType), sized = element;
    while (printed(sized).find("DW_TAG_typedef") != std::string::npos) sized = child(sized, kBaseType);
    const uint64_t stride = std::max<uint64_t>(LLVMDITypeGetSizeInBits(sized), LLVMDITypeGetAlignInBits(sized));
    for (const uint64_t end = at.offset + LLVMDITypeGetSizeInBits(type); at.offset < end; at.offset += stride)
      flatten(element, at, scalars);
    return;
  }
  for (Node member : list(type, kElements)) {
    TypedScalar inner = at;
    inner.offset += LLVMDITypeGetOffsetInBits(member);
    inner.bits = static_cast<uint32_t>(LLVMDITypeGetSizeInBits(member));
    if (is("DW_TAG_structure_type")) inner.fields += "." + text(member, kTypeName);
    flatten(child(member, kBaseType), inner, scalars);
  }
}

}  // namespace sheen::execution
