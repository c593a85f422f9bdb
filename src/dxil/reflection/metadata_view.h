#pragma once

#include <cstdint>
#include <string_view>

#include "dxil/bitcode/module.h"

namespace sheen::dxil {

// The fields of an entry point's record, and of a signature element's.
enum EntryField : uint8_t { kFunction, kEntryName, kSignatures, kResources, kProperties };
enum ElementField : uint8_t {
  kSemanticName = 1,
  kComponent,
  kSystemValue,
  kIndices,
  kInterpolation,
  kRows,
  kColumns,
  kStartRow,
  kStartColumn,
  kElementTags,
};

// The fields of a resource's record. From kIsCoherent on, they are a UAV's.
enum ResourceField : uint8_t {
  kId,
  kSymbol,
  kName,
  kSpace,
  kLowerBound,
  kCount,
  kShape,
  kSampleCount,
  kIsCoherent = kSampleCount,
  kHasCounter,
  kIsRasterizerOrdered,
  kUavTags,
};

// A metadata node, valid until the module gains another. Whatever is missing or of another kind reads as empty.
class MetadataView {
 public:
  explicit MetadataView(const bc::Module& module, bc::NodeRef node = {})
      : module_(&module), id_(node), node_(node ? &module[node] : nullptr) {}

  // Operand `position` of the named metadata.
  static MetadataView named(const bc::Module& module, std::string_view name, size_t position = 0) {
    for (const bc::NamedMetadata& list : module.named_metadata) {
      if (list.name == name && position < list.operands.size()) return MetadataView(module, list.operands[position]);
    }
    return MetadataView(module);
  }

  explicit operator bool() const { return node_ != nullptr; }
  bc::NodeRef id() const { return id_; }
  size_t size() const { return is(bc::NodeKind::Tuple) ? node_->operands.size() : 0; }
  MetadataView operator[](size_t position) const {
    return MetadataView(*module_, position < size() ? node_->operands[position] : bc::NodeRef());
  }
  // In a list of tags and values.
  MetadataView tagged(uint32_t tag) const {
    for (size_t i = 0; i + 1 < size(); i += 2) {
      if ((*this)[i].number() == tag) return (*this)[i + 1];
    }
    return MetadataView(*module_);
  }

  std::string_view text() const { return is(bc::NodeKind::String) ? node_->text : std::string_view(); }
  bc::Value value() const { return is(bc::NodeKind::Value) ? node_->value : bc::Value(); }
  bc::TypeRef type() const { return value() ? module_->type_of(value()) : bc::TypeRef(); }
  uint64_t bits() const { return value().is(bc::ValueKind::Constant) ? module_->constant(value()).bits : 0; }
  uint32_t number() const { return uint32_t(bits()); }

 private:
  bool is(bc::NodeKind kind) const { return node_ && node_->kind == kind; }

  const bc::Module* module_;
  bc::NodeRef id_;
  const bc::Node* node_;
};

}  // namespace sheen::dxil
