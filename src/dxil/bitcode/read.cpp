// Reads the module-level blocks of the bitcode.

#include "dxil/bitcode/read.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/small_vector.h"
#include "dxil/bitcode/codes.h"
#include "dxil/bitcode/debug_nodes.h"
#include "dxil/bitcode/read_state.h"

namespace sheen::dxil::bc {
namespace {

constexpr uint64_t kMaxTreeNodes = limits::kArrayElements;
constexpr uint64_t kMaxListedAttributes = 1U << 20;

struct TreeSize {
  uint64_t nodes = 1;
  uint32_t depth = 1;

  void add(TreeSize member, Trees trees) {
    if (trees == Trees::Walkable) nodes += member.nodes;
    depth = std::max(depth, member.depth + 1);
    require(nodes <= kMaxTreeNodes && depth <= kMaxTreeDepth);
  }
};

// A constant may refer to later ones, so a block's records are all read before any is made.
struct ConstantReader {
  struct Pending {
    TypeRef type;
    Record record;
    TreeSize size;
  };

  ReadState& state;
  Module& module = state.module;
  const size_t first = state.values.size();
  std::vector<Pending> pending;

  Value resolve(uint64_t number, TreeSize& user, uint32_t depth) {
    require(number < state.values.size() && depth < kMaxTreeDepth);
    if (!state.values[number]) state.values[number] = make(pending[number - first], depth + 1);
    const Value value = state.values[number];
    require(value.is(ValueKind::Constant) || value.is(ValueKind::Global) || value.is(ValueKind::Function));
    // Those of earlier blocks are within the bounds already, and only two blocks are ever visible.
    user.add(number < first ? TreeSize() : pending[number - first].size, state.trees);
    return value;
  }

  bool is_number(TypeRef type) const {
    return (type != Module::kVoid && Module::is_basic(type)) || module[type].kind == TypeKind::Integer;
  }

  Value make_data(TypeRef type, const Record& record) {
    const TypeRef element = module[type].element;
    require(element && is_number(element));
    SmallVector<Value, 64> members;
    for (const uint64_t field : record.fields) members.push_back(module.number(element, field));
    if (record.code == kTerminatedStringConstant) members.push_back(module.number(element, 0));
    return module.aggregate(type, members);
  }

  Value make(Pending& constant, uint32_t depth) {
    const Record& record = constant.record;
    SmallVector<Value> operands;
    switch (record.code) {
      case kNullConstant: return module.null(constant.type);
      case kUndefinedConstant: return module.undefined(constant.type);
      case kIntegerConstant:
      case kRealConstant:
        require(is_number(constant.type));
        return module.number(constant.type, record.code == kRealConstant ? record[0] : decode_signed(record[0]));
      case kStringConstant:
      case kTerminatedStringConstant:
      case kDataConstant: return make_data(constant.type, record);
      case kAggregateConstant:
        for (const uint64_t field : record.fields) operands.push_back(resolve(field, constant.size, depth));
        return module.intern(Constant{ConstantKind::Aggregate, constant.type, 0, operands});
      case kCastConstant:
        require(record[0] <= uint64_t(Cast::AddressSpace));
        operands.push_back(resolve(record[2], constant.size, depth));
        return module.intern(Constant{ConstantKind::Cast, constant.type, record[0], operands});
      case kElementPointerConstant:
      case kInBoundsPointerConstant:
        for (size_t i = record.size() % 2 + 1; i < record.size(); i += 2) {
          operands.push_back(resolve(record[i], constant.size, depth));
        }
        require(!operands.empty() && module[module.type_of(operands[0])].kind == TypeKind::Pointer);
        return module.intern(Constant{ConstantKind::ElementPointer, constant.type,
                                      record.code == kElementPointerConstant ? 1U : 0U, operands});
      default: throw Malformed{};
    }
  }

  void read() {
    TypeRef type = Module::kI32;
    while (state.in.next_record()) {
      if (state.in.record().code == kSetType) {
        type = state.type(state.in.record()[0]);
      } else {
        pending.push_back({type, state.in.record()});
      }
    }
    state.values.resize(first + pending.size());
    for (size_t i = 0; i < pending.size(); ++i) {
      if (!state.values[first + i]) state.values[first + i] = make(pending[i], 0);
    }
  }
};

class ModuleReader {
 public:
  ModuleReader(std::span<const uint8_t> bitcode, Module& module, Bodies bodies, Trees trees)
      : state_{BitReader(bitcode), module, trees}, module_(module), bodies_(bodies) {}

  void run() {
    BitReader& in = state_.in;
    require(in.next() == BitReader::Entry::Block && in.block() == kModuleBlock);
    for (BitReader::Entry entry = in.next(); entry != BitReader::Entry::End; entry = in.next()) {
      if (entry == BitReader::Entry::Block) {
        read_block(in.block());
      } else {
        read_declaration(in.record());
      }
    }
    for (const auto& [global, number] : initializers_) module_.global(global).initializer = value(number);
    require(highest_node_ <= module_.node_count());
  }

 private:
  Value value(uint64_t number) const {
    require(number < state_.values.size());
    return state_.values[number];
  }

  std::string_view keep(std::string_view text) { return module_.arena().copy_text(text); }

  void read_block(uint64_t block) {
    if (block == kConstantBlock) {
      require(!std::exchange(has_constants_, true));
      read_constants(state_);
    } else if (block == kFunctionBlock && bodies_ == Bodies::Read) {
      require(next_body_ < defined_.size());
      read_body(state_, module_.function(defined_[next_body_++]));
    } else if (block == kFunctionBlock) {
      state_.in.skip_block();
    } else {
      while (state_.in.next_record()) read_record(block, state_.in.record());
    }
  }

  void read_record(uint64_t block, const Record& record) {
    if (block == kTypeBlock) read_type(record);
    if (block == kMetadataBlock) read_metadata(record);
    if (block == kAttributeGroupBlock) read_attribute_group(record);
    if (block == kAttributeBlock) read_attribute_list(record);
    if (block == kSymbolBlock && record.code == kValueSymbol) {
      const Value named = value(record[0]);
      if (named.is(ValueKind::Global)) module_.global(named).name = keep(record.text(1));
      if (named.is(ValueKind::Function)) module_.function(named).name = keep(record.text(1));
    }
  }

  void read_attribute_group(const Record& record) {
    size_t at = 2;
    const auto take_text = [&] {
      std::string text;
      while (record[at++] != 0) text += char(record[at - 1]);
      return keep(text);
    };
    std::vector<Attribute>& group = groups_[record[0]];
    while (at < record.size()) {
      require(record[at] <= kKeyValueAttribute);
      Attribute attribute{uint32_t(record[1]), AttributeForm(record[at++])};
      if (attribute.form == kFlagAttribute || attribute.form == kNumberAttribute) {
        attribute.kind = uint8_t(record[at++]);
      } else {
        attribute.key = take_text();
      }
      if (attribute.form == kNumberAttribute) attribute.number = record[at++];
      if (attribute.form == kKeyValueAttribute) attribute.value = take_text();
      group.push_back(attribute);
    }
  }

  void read_attribute_list(const Record& record) {
    std::vector<Attribute> list;
    for (const uint64_t group : record.fields) {
      // Lists share groups, so the size of the input does not bound the work by itself.
      require((listed_attributes_ += groups_[group].size()) <= kMaxListedAttributes);
      list.insert(list.end(), groups_[group].begin(), groups_[group].end());
    }
    state_.attribute_lists.push_back(module_.add_attribute_list(list));
  }

  void read_type(const Record& record) {
    if (record.code == kTypeCount) return;
    if (record.code == kStructName) {
      name_ = record.text();
      return;
    }
    TreeSize size;
    const auto member = [&](size_t position) {
      const TypeRef type = state_.type(record[position]);
      size.add(type_sizes_[record[position]], state_.trees);
      return type;
    };
    Type type;
    SmallVector<TypeRef, 16> members;
    switch (record.code) {
      case kVoidType: break;
      case kHalfType: type.kind = TypeKind::Half; break;
      case kFloatType: type.kind = TypeKind::Float; break;
      case kDoubleType: type.kind = TypeKind::Double; break;
      case kLabelType: type.kind = TypeKind::Label; break;
      case kMetadataType: type.kind = TypeKind::Metadata; break;
      case kIntegerType:
        require(record[0] >= 1 && record[0] <= 64);
        type = {TypeKind::Integer, uint32_t(record[0])};
        break;
      case kPointerType: type = {TypeKind::Pointer, uint32_t(record[1]), member(0)}; break;
      case kArrayType: type = {TypeKind::Array, uint32_t(record[0]), member(1)}; break;
      case kVectorType: type = {TypeKind::Vector, uint32_t(record[0]), member(1)}; break;
      case kOpaqueType:
      case kNamedStruct: type.name = name_; [[fallthrough]];
      case kLiteralStruct:
        type.kind = TypeKind::Struct;
        if (record[0] != 0) type.count = kPackedStruct;
        if (record.code == kOpaqueType && !name_.empty()) type.count = kOpaqueStruct;
        for (size_t i = 1; i < record.size(); ++i) members.push_back(member(i));
        break;
      case kFunctionType:
        type = {TypeKind::Function, 0, member(1)};
        for (size_t i = 2; i < record.size(); ++i) members.push_back(member(i));
        break;
      default: throw Malformed{};
    }
    type.members = members;
    state_.types.push_back(module_.intern(type));
    type_sizes_.push_back(size);
    name_.clear();
  }

  void read_declaration(const Record& record) {
    if (record.code == kDataLayout) {
      module_.native_16bit = record.text() == data_layout(true);
    } else if (record.code == kGlobalVariable) {
      require((record[1] & kExplicitGlobalType) != 0);
      state_.values.push_back(module_.add_global({.type = state_.type(record[0]),
                                                  .address_space = uint32_t(record[1] >> 2),
                                                  .linkage = Linkage(record[3]),
                                                  .is_constant = (record[1] & 1) != 0,
                                                  .unnamed_address = record.size() > 8 && record[8] != 0,
                                                  .alignment = decode_alignment(record[4])}));
      if (record[2] != 0) initializers_.emplace_back(state_.values.back(), record[2] - 1);
    } else if (record.code == kFunction) {
      Function function{.type = state_.type(record[0]),
                        .linkage = Linkage(record[3]),
                        .attribute_list = state_.attribute_list(record[4])};
      if (module_[function.type].kind == TypeKind::Pointer) function.type = module_[function.type].element;
      require(module_[function.type].kind == TypeKind::Function);
      state_.values.push_back(module_.add_function(std::move(function)));
      if (record[2] == 0) defined_.push_back(state_.values.back());
    }
  }

  // A node's NodeRef is its number, so references may point forwards. `run` checks them all at the end.
  NodeRef reference(uint64_t number_plus_one) {
    highest_node_ = std::max(highest_node_, number_plus_one);
    return NodeRef(uint32_t(number_plus_one - 1));
  }

  void read_debug_node(const Record& record) {
    const DebugNodeLayout* layout = find_debug_node(record.code);
    require(layout != nullptr);
    Node node{NodeKind::Record, record[0] != 0, layout->code};
    SmallVector<NodeRef, 16> operands;
    for (size_t i = 1; i < record.size() && i <= layout->fields.size(); ++i) {
      if (!refers_to_node(layout->fields[i - 1].kind)) continue;
      const bool is_scope = record.code == kLocationNode && operands.empty();
      operands.push_back(reference(record[i] + (is_scope ? 1 : 0)));
      node.node_fields |= 1U << i;
    }
    node.operands = operands;
    node.fields = record.fields;
    module_.add_node(node);
  }

  void read_metadata(const Record& record) {
    SmallVector<NodeRef, 16> operands;
    switch (record.code) {
      case kStringNode: module_.add_node({.kind = NodeKind::String, .text = record.text()}); break;
      case kValueNode: module_.add_node({.kind = NodeKind::Value, .value = value(record[1])}); break;
      case kTupleNode:
      case kDistinctTupleNode:
        for (const uint64_t field : record.fields) operands.push_back(reference(field));
        module_.add_node({.is_distinct = record.code == kDistinctTupleNode, .operands = operands});
        break;
      case kMetadataName: name_ = record.text(); break;
      case kNamedNode:
        for (const uint64_t field : record.fields) operands.push_back(reference(field + 1));
        module_.add_named_metadata(keep(name_), operands);
        break;
      case kAttachmentKind:
        if (const auto kind = module_.attachment_named(record.text(1))) state_.attachment_kinds[record[0]] = *kind;
        break;
      default: read_debug_node(record);
    }
  }

  ReadState state_;
  Module& module_;
  Bodies bodies_;
  std::string name_;  // For the next struct or named metadata.
  std::vector<TreeSize> type_sizes_;
  std::unordered_map<uint64_t, std::vector<Attribute>> groups_;
  uint64_t listed_attributes_ = 0;
  std::vector<std::pair<Value, uint64_t>> initializers_;
  std::vector<Value> defined_;
  size_t next_body_ = 0;
  uint64_t highest_node_ = 0;
  bool has_constants_ = false;
};

}  // namespace

void read_constants(ReadState& state) { ConstantReader{state}.read(); }

bool read(std::span<const uint8_t> bitcode, Module& module, Bodies bodies, Trees trees) {
  try {
    ModuleReader(bitcode, module, bodies, trees).run();
    return true;
  } catch (const Malformed&) {
    return false;
  }
}

}  // namespace sheen::dxil::bc
