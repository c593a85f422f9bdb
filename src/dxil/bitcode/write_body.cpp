#include "dxil/bitcode/write_body.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sheen::dxil::bc {
namespace {

// Whether this operand, where it names a later instruction, is followed by its type.
bool spells_type_ahead(Opcode opcode, size_t position) {
  using enum Opcode;
  switch (opcode) {
    case Binary:
    case Compare:
    case Shuffle:
    case AtomicRmw: return position == 0;
    case Select:
    case CompareExchange: return position != 2;
    case InsertElement: return position != 1;
    case Phi:
    case Call:
    case DebugCall:
    case Alloca:
    case Branch:
    case Switch: return false;
    default: return true;
  }
}

class BodyWriter {
 public:
  BodyWriter(BitWriter& out, const Module& module, const Numbering& numbers, const Function& function)
      : out_(out), module_(module), numbers_(numbers), function_(function), body_(function.body) {}

  void run(bool with_locations) {
    out_.enter(kFunctionBlock);
    out_.record(kBlockCount, {number_results()});
    gather_tables();
    if (with_locations) write_wrapped_values();
    DebugLocation last;
    SmallVector<Attached> attached;
    uint32_t position = 0;
    for (size_t at = 0; at < body_.insts.size(); ++at) {
      const Inst& inst = body_.insts[at];
      if (!numbers_.is_written(inst)) continue;
      here_ = results_[at];
      if (body_.refers_forwards) [[unlikely]]
        find_types_ahead(inst);
      write_inst(inst, body_.operands(inst));
      if (inst.attachment) attached.push_back({static_cast<uint32_t>(at), position});
      ++position;
      if (with_locations && !body_.debug.empty()) write_location(body_.debug[at], last);
    }
    write_attachments(attached);
    out_.leave();
  }

 private:
  struct Attached {
    uint32_t inst;
    uint32_t position;  // Among the instructions that are written.
  };

  // Gives the number of blocks.
  uint32_t number_results() {
    auto next = static_cast<uint32_t>(numbers_.value_count() + module_[function_.type].members.size());
    uint32_t blocks = 0;
    uint32_t* result = results_.spare(body_.insts.size());
    results_.adopt(body_.insts.size());
    for (const Inst& inst : body_.insts) {
      *result++ = next;
      next += uint32_t{inst.opcode != Opcode::Removed} & uint32_t{inst.type != Module::kVoid};
      blocks += uint32_t{inst.is_terminator()};
    }
    return blocks;
  }

  // Looking a value up in the table for its kind needs no branch.
  void gather_tables() {
    for (size_t at = 0; at < module_[function_.type].members.size(); ++at)
      parameters_.push_back(numbers_.value_count() + static_cast<uint32_t>(at));
    for (const ValueKind kind : {ValueKind::Constant, ValueKind::Global, ValueKind::Function})
      tables_[static_cast<size_t>(kind)] = numbers_.of_kind(kind);
    tables_[static_cast<size_t>(ValueKind::Inst)] = results_.data();
    tables_[static_cast<size_t>(ValueKind::Parameter)] = parameters_.data();
  }

  uint32_t absolute(Value value) const { return tables_[static_cast<size_t>(value.kind())][value.index()]; }
  uint32_t relative(Value value) const { return here_ - absolute(value); }
  uint32_t block(Value label) const { return body_.label_blocks[label.index()]; }
  uint32_t type_of(Value value) const { return numbers_[module_.type_of(function_, value)]; }
  uint32_t pointee(TypeRef pointer) const { return numbers_[module_[pointer].element]; }

  // The compiler lays blocks out so that only a phi refers forwards. Other modules need this.
  void find_types_ahead(const Inst& inst) {
    types_ahead_.clear();
    const std::span<const Value> operands = body_.operands(inst);
    for (size_t at = 0; at < operands.size(); ++at) {
      if (operands[at].is(ValueKind::Inst) && absolute(operands[at]) >= here_ && spells_type_ahead(inst.opcode, at))
        types_ahead_.push_back(&operands[at]);
    }
  }

  // These take operands where they lie in the body.
  void write_operand(const Value& operand) {
    out_.variable(relative(operand));
    if (!types_ahead_.empty()) [[unlikely]]
      write_type_ahead(operand);
  }
  [[gnu::noinline]] void write_type_ahead(const Value& operand) {
    if (std::ranges::binary_search(types_ahead_, &operand)) out_.variable(type_of(operand));
  }
  void write_operands(std::span<const Value> operands) {
    for (const Value& operand : operands) write_operand(operand);
  }
  void begin_inst(FunctionCode code, size_t fields) { out_.begin_record(code, fields + types_ahead_.size()); }

  // A record of the operands and then `tail`.
  void write_plain(FunctionCode code, std::span<const Value> operands, std::initializer_list<uint64_t> tail = {}) {
    begin_inst(code, operands.size() + tail.size());
    write_operands(operands);
    for (const uint64_t field : tail) out_.short_variable(field);
  }

  void begin_call(const Inst& inst, std::span<const Value> operands) {
    out_.begin_record(kCallInst, operands.size() + 3);
    out_.short_variable(inst.imm);
    out_.variable(kExplicitCallType, 6);
    out_.variable(numbers_[module_.signature_of(operands[0])]);
  }

  bool is_wrapped(std::span<const Value> operands, size_t at) const {
    return at != 0 && !operands[at].is(ValueKind::Node) &&
           module_[module_[module_.signature_of(operands[0])].members[at - 1]].kind == TypeKind::Metadata;
  }

  // Each value that a DebugCall passes as metadata becomes a node of the function's own.
  void write_wrapped_values() {
    bool has_any = false;
    for (const Inst& inst : body_.insts) {
      if (inst.opcode != Opcode::DebugCall) continue;
      const std::span<const Value> operands = body_.operands(inst);
      for (size_t at = 1; at < operands.size(); ++at) {
        if (!is_wrapped(operands, at)) continue;
        if (!std::exchange(has_any, true)) out_.enter(kMetadataBlock);
        out_.record(kValueNode, {type_of(operands[at]), absolute(operands[at])});
      }
    }
    if (has_any) out_.leave();
  }

  void write_debug_call(const Inst& inst, std::span<const Value> operands) {
    begin_call(inst, operands);
    for (size_t at = 0; at < operands.size(); ++at) {
      if (operands[at].is(ValueKind::Node)) {
        out_.variable(here_ - numbers_[NodeRef(operands[at].index())]);
      } else {
        out_.variable(is_wrapped(operands, at) ? here_ - next_wrapper_++ : relative(operands[at]));
      }
    }
  }

  void write_arithmetic(FunctionCode code, const Inst& inst, std::span<const Value> operands) {
    begin_inst(code, inst.flags != 0 ? 4 : 3);
    write_operand(operands[0]);
    out_.variable(relative(operands[1]));
    out_.short_variable(inst.mode);
    if (inst.flags != 0) out_.short_variable(inst.flags);
  }

  void write_inst(const Inst& inst, std::span<const Value> operands) {
    switch (inst.opcode) {
      case Opcode::Removed: return;
      case Opcode::Binary: return write_arithmetic(kBinaryInst, inst, operands);
      case Opcode::Compare: return write_arithmetic(kCompareInst, inst, operands);
      case Opcode::Cast: return write_plain(kCastInst, operands, {numbers_[inst.type], inst.mode});
      case Opcode::Select:
        begin_inst(kSelectInst, 3);
        write_operands(operands.subspan(1));
        return write_operand(operands[0]);
      case Opcode::InsertValue: return write_plain(kInsertValueInst, operands, {inst.imm});
      case Opcode::ExtractValue: return write_plain(kExtractValueInst, operands, {inst.imm});
      case Opcode::ExtractElement: return write_plain(kExtractElementInst, operands);
      case Opcode::InsertElement: return write_plain(kInsertElementInst, operands);
      case Opcode::Shuffle: return write_plain(kShuffleInst, operands);
      case Opcode::ElementPointer:
        begin_inst(kElementPointerInst, operands.size() + 2);
        out_.variable(inst.mode);
        out_.variable(pointee(module_.type_of(function_, operands[0])));
        return write_operands(operands);
      case Opcode::Alloca:
        return out_.record(kAllocaInst, {pointee(inst.type), type_of(operands[0]), absolute(operands[0]),
                                         encode_alignment(inst.imm) | kExplicitAllocaType});
      case Opcode::Load:
        return write_plain(kLoadInst, operands, {numbers_[inst.type], encode_alignment(inst.imm), inst.mode});
      case Opcode::Store: return write_plain(kStoreInst, operands, {encode_alignment(inst.imm), inst.mode});
      case Opcode::AtomicRmw:
        return write_plain(kAtomicRmwInst, operands, {inst.mode, 0, kSequentiallyConsistent, kAcrossThreads});
      case Opcode::CompareExchange:
        return write_plain(kCompareExchangeInst, operands,
                           {0, kSequentiallyConsistent, kAcrossThreads, kSequentiallyConsistent, 0});
      case Opcode::Phi: return write_phi(inst, operands);
      case Opcode::Call:
        begin_call(inst, operands);
        for (const Value operand : operands) out_.variable(relative(operand));
        return;
      case Opcode::DebugCall: return write_debug_call(inst, operands);
      case Opcode::Branch:
        if (operands.size() == 1) return out_.record(kBranchInst, {block(operands[0])});
        return out_.record(kBranchInst, {block(operands[0]), block(operands[1]), relative(operands[2])});
      case Opcode::Switch: return write_switch(operands);
      case Opcode::Return: return write_plain(kReturnInst, operands);
      case Opcode::Unreachable: return write_plain(kUnreachableInst, operands);
    }
  }

  void write_phi(const Inst& inst, std::span<const Value> operands) {
    out_.begin_record(kPhiInst, operands.size() + 1);
    out_.variable(numbers_[inst.type]);
    for (size_t at = 0; at < operands.size(); at += 2) {
      out_.variable(encode_signed(int64_t{here_} - absolute(operands[at])));
      out_.variable(block(operands[at + 1]));
    }
  }

  void write_switch(std::span<const Value> operands) {
    out_.begin_record(kSwitchInst, operands.size() + 1);
    out_.variable(type_of(operands[0]));
    out_.variable(relative(operands[0]));
    for (const Value operand : operands.subspan(1)) {
      out_.variable(operand.is(ValueKind::Label) ? block(operand) : absolute(operand));
    }
  }

  void write_location(const DebugLocation& location, DebugLocation& last) {
    if (!location.scope) return;
    if (location == last) return out_.begin_record(kSameLocation, 0);
    out_.record(kLocation, {location.line, location.column, numbers_.optional(location.scope),
                            numbers_.optional(location.inlined_at)});
    last = location;
  }

  void write_attachments(std::span<const Attached> attached) {
    if (attached.empty()) return;
    out_.enter(kAttachmentBlock);
    const auto number = [](Attachment kind) { return kFirstAttachmentKind + static_cast<uint32_t>(kind); };
    for (const auto& [at, position] : attached) {
      const Inst& inst = body_.insts[at];
      SmallVector<uint64_t> fields{position, number(inst.attachment_kind), numbers_[inst.attachment]};
      for (const ExtraAttachment& extra : body_.extra_attachments_of(at)) {
        fields.push_back(number(extra.kind));
        fields.push_back(numbers_[extra.node]);
      }
      out_.record(kAttachment, fields);
    }
    out_.leave();
  }

  BitWriter& out_;
  const Module& module_;
  const Numbering& numbers_;
  const Function& function_;
  const Body& body_;
  PlainVector<uint32_t> results_;  // For each instruction, the number that its result has or would have.
  SmallVector<uint32_t> parameters_;
  std::array<const uint32_t*, kValueKindCount> tables_{};
  uint32_t here_ = 0;
  uint32_t next_wrapper_ = static_cast<uint32_t>(numbers_.nodes.size());
  SmallVector<const Value*> types_ahead_;  // The operands of this instruction that their types follow.
};

}  // namespace

void write_body(BitWriter& out, const Module& module, const Numbering& numbers, const Function& function,
                bool with_locations) {
  BodyWriter(out, module, numbers, function).run(with_locations);
}

}  // namespace sheen::dxil::bc
