// Reads a function's instructions. Operands may point forwards, so they hold the bitcode's numbers until the end.

#include <algorithm>
#include <utility>

#include "base/small_vector.h"
#include "dxil/bitcode/codes.h"
#include "dxil/bitcode/read_state.h"

namespace sheen::dxil::bc {
namespace {

constexpr uint64_t kMaxNumber = 1U << 28;

class BodyReader {
 public:
  BodyReader(ReadState& state, Function& function)
      : state_(state), module_(state.module), function_(function), body_(function.body), record_(state.in.record()) {}

  void run() {
    const size_t module_values = state_.values.size();
    for (uint32_t i = 0; i < module_[function_.type].members.size(); ++i)
      state_.values.emplace_back(ValueKind::Parameter, i);
    BitReader& in = state_.in;
    bool has_constants = false;
    for (BitReader::Entry entry = in.next(); entry != BitReader::Entry::End; entry = in.next()) {
      if (entry == BitReader::Entry::Record) {
        read_record();
      } else if (in.block() == kConstantBlock) {
        require(!std::exchange(has_constants, true));
        read_constants(state_);
      } else if (in.block() == kMetadataBlock) {
        while (in.next_record()) {
          require(record_.code == kValueNode);
          wrapped_values_.push_back(record_[1]);
        }
      } else if (in.block() == kAttachmentBlock) {
        while (in.next_record()) read_attachments();
      } else {
        in.skip_block();
      }
    }
    require(!body_.empty() && body_.insts.back().is_terminator());
    for (Value& operand : body_.operand_pool) {
      if (operand.is(ValueKind::Label)) require(operand.index() < body_.label_blocks.size());
      if (!operand.is(ValueKind::Inst)) continue;
      require(operand.index() < state_.values.size());
      operand = state_.values[operand.index()];
    }
    body_.refers_forwards = true;
    std::ranges::stable_sort(body_.extra_attachments, {}, &ExtraAttachment::inst);
    if (!body_.debug.empty()) body_.debug.resize(body_.insts.size());
    state_.values.resize(module_values);
  }

 private:
  uint64_t take() { return record_[next_field_++]; }
  bool has_more() const { return next_field_ < record_.size(); }

  void add_operand(ValueKind kind, uint64_t number) {
    require(number < kMaxNumber);
    operands_.push_back({kind, uint32_t(number)});
  }
  void take_label() { add_operand(ValueKind::Label, take()); }
  uint32_t take_value() {
    const auto number = uint32_t(state_.values.size() - take());
    add_operand(ValueKind::Inst, number);
    return number;
  }
  // One that points forwards is followed by its type.
  TypeRef take_typed() {
    const uint32_t number = take_value();
    return number < state_.values.size() ? module_.type_of(function_, state_.values[number]) : state_.type(take());
  }

  uint8_t take_mode(auto highest) {
    require(record_[next_field_] <= uint64_t(highest));
    return uint8_t(take());
  }

  TypeRef element_of(TypeRef type, TypeKind kind) const {
    require(module_[type].kind == kind);
    return module_[type].element;
  }

  TypeRef member_of(TypeRef aggregate, uint64_t index) const {
    const Type& type = module_[aggregate];
    require(type.kind == TypeKind::Struct ? index < type.members.size() : bool(type.element));
    return module_.member(aggregate, uint32_t(index));
  }

  Inst read_element_pointer() {
    Inst inst{Opcode::ElementPointer, uint8_t(take() & 1)};
    take();
    const TypeRef pointer = take_typed();
    TypeRef pointee = element_of(pointer, TypeKind::Pointer);
    while (has_more()) {
      take_typed();
      const uint32_t number = operands_.back().index();
      const bool is_constant = number < state_.values.size() && state_.values[number].is(ValueKind::Constant);
      if (operands_.size() > 2)
        pointee = member_of(pointee, is_constant ? module_.constant(state_.values[number]).bits : 0);
    }
    inst.type = module_.pointer(pointee, module_[pointer].count);
    return inst;
  }

  // The function's own nodes, which wrap its values, are numbered after the module's.
  void take_metadata() {
    const auto number = uint32_t(state_.values.size() - take());
    if (number >= module_.node_count()) {
      require(number - module_.node_count() < wrapped_values_.size());
      return add_operand(ValueKind::Inst, wrapped_values_[number - module_.node_count()]);
    }
    const Node& node = module_[NodeRef(number)];
    operands_.push_back(node.kind == NodeKind::Value ? node.value : Value(ValueKind::Node, number));
  }

  Inst read_call() {
    Inst inst{.opcode = Opcode::Call, .imm = state_.attribute_list(take())};
    if (take() & kExplicitCallType) take();
    const TypeRef signature = element_of(take_typed(), TypeKind::Pointer);
    inst.type = element_of(signature, TypeKind::Function);
    require(operands_[0].index() < state_.values.size() && state_.values[operands_[0].index()].is(ValueKind::Function));
    for (const TypeRef parameter : module_[signature].members) {
      if (module_[parameter].kind == TypeKind::Metadata) {
        require(inst.type == Module::kVoid);
        inst.opcode = Opcode::DebugCall;
        take_metadata();
      } else {
        take_value();
      }
    }
    return inst;
  }

  Inst read_shuffle() {
    const TypeRef component = element_of(take_typed(), TypeKind::Vector);
    take_value();
    const Type picks = module_[take_typed()];
    require(picks.kind == TypeKind::Vector);
    return {.opcode = Opcode::Shuffle, .type = module_.vector(component, picks.count)};
  }

  Inst read_phi() {
    const Inst inst{.opcode = Opcode::Phi, .type = state_.type(take())};
    while (has_more()) {
      add_operand(ValueKind::Inst, state_.values.size() - decode_signed(take()));
      take_label();
    }
    return inst;
  }

  Inst read_arithmetic(Opcode opcode) {
    Inst inst{.opcode = opcode, .type = take_typed()};
    take_value();
    inst.mode = opcode == Opcode::Binary ? take_mode(Binary::Xor) : take_mode(Predicate::SLe);
    if (has_more()) inst.flags = uint8_t(take());
    if (opcode == Opcode::Binary) return inst;
    const Type compared = module_[inst.type];
    inst.type = compared.kind == TypeKind::Vector ? module_.vector(Module::kI1, compared.count) : Module::kI1;
    return inst;
  }

  Inst read_terminator() {
    Inst inst{.opcode = Opcode::Unreachable, .type = Module::kVoid};
    if (record_.code == kReturnInst) {
      inst.opcode = Opcode::Return;
      if (has_more()) take_typed();
    } else if (record_.code == kBranchInst) {
      inst.opcode = Opcode::Branch;
      take_label();
      if (has_more()) {
        take_label();
        take_value();
      }
    } else if (record_.code == kSwitchInst) {
      inst.opcode = Opcode::Switch;
      take();
      take_value();
      take_label();
      while (has_more()) {
        add_operand(ValueKind::Inst, take());
        take_label();
      }
    }
    body_.label_blocks.push_back(uint32_t(body_.label_blocks.size()));
    return inst;
  }

  Inst read_memory_access() {
    const TypeRef pointee = element_of(take_typed(), TypeKind::Pointer);
    Inst inst{.type = pointee};
    if (record_.code == kAtomicRmwInst) {
      take_value();
      inst.opcode = Opcode::AtomicRmw;
      inst.mode = take_mode(Rmw::UMin);
    } else if (record_.code == kCompareExchangeInst) {
      take_typed();
      take_value();
      const TypeRef members[] = {pointee, Module::kI1};
      inst.opcode = Opcode::CompareExchange;
      inst.type = module_.intern(Type{.kind = TypeKind::Struct, .members = members});
    } else {
      inst.opcode = Opcode::Load;
      if (record_.code == kStoreInst) {
        take_typed();
        inst = {.opcode = Opcode::Store, .type = Module::kVoid};
      }
      inst.imm = decode_alignment(record_[record_.size() - 2]);
      inst.mode = uint8_t(record_[record_.size() - 1] & 1);
    }
    return inst;
  }

  Inst read_inst() {
    Inst inst;
    switch (record_.code) {
      case kBinaryInst: return read_arithmetic(Opcode::Binary);
      case kCompareInst: return read_arithmetic(Opcode::Compare);
      case kCastInst:
        take_typed();
        inst = {.opcode = Opcode::Cast, .type = state_.type(take())};
        inst.mode = take_mode(Cast::AddressSpace);
        return inst;
      case kSelectInst:
        inst = {.opcode = Opcode::Select, .type = take_typed()};
        take_value();
        take_typed();
        std::rotate(operands_.begin(), operands_.end() - 1, operands_.end());
        return inst;
      case kExtractValueInst:
        inst = {.opcode = Opcode::ExtractValue, .type = take_typed()};
        inst.imm = uint32_t(take());
        inst.type = member_of(inst.type, inst.imm);
        require(!has_more());
        return inst;
      case kInsertValueInst:
        inst = {.opcode = Opcode::InsertValue, .type = take_typed()};
        take_typed();
        inst.imm = uint32_t(take());
        require(!has_more());
        return inst;
      case kExtractElementInst:
        inst = {.opcode = Opcode::ExtractElement, .type = element_of(take_typed(), TypeKind::Vector)};
        take_typed();
        return inst;
      case kInsertElementInst:
        inst = {.opcode = Opcode::InsertElement, .type = take_typed()};
        take_value();
        take_typed();
        return inst;
      case kShuffleInst: return read_shuffle();
      case kAllocaInst:
        require((record_[3] & kExplicitAllocaType) != 0);
        add_operand(ValueKind::Inst, record_[2]);
        return {.opcode = Opcode::Alloca,
                .type = module_.pointer(state_.type(record_[0])),
                .imm = decode_alignment(record_[3])};
      case kElementPointerInst: return read_element_pointer();
      case kLoadInst:
      case kStoreInst:
      case kAtomicRmwInst:
      case kCompareExchangeInst: return read_memory_access();
      case kPhiInst: return read_phi();
      case kCallInst: return read_call();
      case kReturnInst:
      case kBranchInst:
      case kSwitchInst:
      case kUnreachableInst: return read_terminator();
      default: throw Malformed{};
    }
  }

  void read_record() {
    if (record_.code == kBlockCount) return;
    if (record_.code == kLocation || record_.code == kSameLocation) {
      require(!body_.empty());
      if (record_.code == kLocation) {
        location_ = {uint32_t(record_[0]), uint32_t(record_[1]), state_.optional_node(record_[2]),
                     state_.optional_node(record_[3])};
      }
      body_.debug.resize(body_.insts.size());
      body_.debug.back() = location_;
      return;
    }
    next_field_ = 0;
    operands_.clear();
    const Inst inst = read_inst();
    const Value value = body_.append(inst, operands_);
    if (inst.type != Module::kVoid) state_.values.push_back(value);
  }

  // An instruction's position, then pairs of a kind and a node.
  void read_attachments() {
    if (record_.size() % 2 == 0) return;
    require(record_[0] < body_.insts.size());
    for (size_t i = 1; i < record_.size(); i += 2) {
      const auto kind = state_.attachment_kinds.find(record_[i]);
      const NodeRef node = state_.optional_node(record_[i + 1] + 1);
      if (node && kind != state_.attachment_kinds.end()) body_.attach(uint32_t(record_[0]), kind->second, node);
    }
  }

  ReadState& state_;
  Module& module_;
  Function& function_;
  Body& body_;
  const Record& record_;
  size_t next_field_ = 0;
  SmallVector<Value, 16> operands_;
  DebugLocation location_;
  std::vector<uint64_t> wrapped_values_;
};

}  // namespace

void read_body(ReadState& state, Function& function) { BodyReader(state, function).run(); }

}  // namespace sheen::dxil::bc
