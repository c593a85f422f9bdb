#include "dxil/bitcode/write_body.h"

namespace sheen::dxil::bc {
namespace {

class BodyWriter {
 public:
  BodyWriter(BitWriter& out, const Module& module, const Numbering& numbers, const Function& function)
      : out_(out), module_(module), numbers_(numbers), function_(function), body_(function.body) {}

  void run(bool with_locations) {
    out_.enter(kFunctionBlock);
    out_.record(kBlockCount, {number_results()});
    DebugLocation last;
    SmallVector<Attached> attached;
    uint32_t position = 0;
    for (size_t at = 0; at < body_.insts.size(); ++at) {
      const Inst& inst = body_.insts[at];
      if (inst.opcode == Opcode::Removed) continue;
      here_ = results_[at];
      write_inst(inst, body_.operands(inst));
      if (inst.attachment) attached.push_back({&inst, position});
      ++position;
      if (with_locations && !body_.debug.empty()) write_location(body_.debug[at], last);
    }
    write_attachments(attached);
    out_.leave();
  }

 private:
  struct Attached {
    const Inst* inst;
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
      if (inst.opcode != Opcode::Removed && inst.type != Module::kVoid) ++next;
      if (inst.is_terminator()) ++blocks;
    }
    return blocks;
  }

  uint32_t absolute(Value value) const {
    if (value.is(ValueKind::Inst)) return results_[value.index()];
    return value.is(ValueKind::Parameter) ? numbers_.value_count() + value.index() : numbers_[value];
  }
  // Blocks are laid out so that only a phi refers forwards, and no operand needs its type spelt out.
  uint32_t relative(Value value) const { return here_ - absolute(value); }
  uint32_t block(Value label) const { return body_.label_blocks[label.index()]; }
  uint32_t type_of(Value value) const { return numbers_[module_.type_of(function_, value)]; }
  uint32_t pointee(TypeRef pointer) const { return numbers_[module_[pointer].element]; }

  void write_operands(std::span<const Value> operands) {
    for (const Value operand : operands) out_.variable(relative(operand));
  }

  // A record of the operands and then `tail`.
  void write_plain(FunctionCode code, std::span<const Value> operands, std::initializer_list<uint64_t> tail = {}) {
    out_.begin_record(code, operands.size() + tail.size());
    write_operands(operands);
    for (const uint64_t field : tail) out_.short_variable(field);
  }

  void write_arithmetic(FunctionCode code, const Inst& inst, std::span<const Value> operands) {
    out_.begin_record(code, inst.flags != 0 ? 4 : 3);
    out_.variable(relative(operands[0]));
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
      case Opcode::Select: return write_plain(kSelectInst, operands.subspan(1), {relative(operands[0])});
      case Opcode::ExtractValue: return write_plain(kExtractValueInst, operands, {inst.imm});
      case Opcode::ExtractElement: return write_plain(kExtractElementInst, operands);
      case Opcode::InsertElement: return write_plain(kInsertElementInst, operands);
      case Opcode::Shuffle: return write_plain(kShuffleInst, operands);
      case Opcode::ElementPointer:
        out_.begin_record(kElementPointerInst, operands.size() + 2);
        out_.variable(inst.mode);
        out_.variable(pointee(module_.type_of(function_, operands[0])));
        return write_operands(operands);
      case Opcode::Alloca:
        return out_.record(kAllocaInst, {pointee(inst.type), type_of(operands[0]), absolute(operands[0]),
                                         encode_alignment(inst.imm) | kExplicitAllocaType});
      case Opcode::Load: return write_plain(kLoadInst, operands, {numbers_[inst.type], encode_alignment(inst.imm), 0});
      case Opcode::Store: return write_plain(kStoreInst, operands, {encode_alignment(inst.imm), 0});
      case Opcode::AtomicRmw:
        return write_plain(kAtomicRmwInst, operands, {inst.mode, 0, kSequentiallyConsistent, kAcrossThreads});
      case Opcode::CompareExchange:
        return write_plain(kCompareExchangeInst, operands,
                           {0, kSequentiallyConsistent, kAcrossThreads, kSequentiallyConsistent, 0});
      case Opcode::Phi: return write_phi(inst, operands);
      case Opcode::Call:
        out_.begin_record(kCallInst, operands.size() + 3);
        out_.short_variable(0);  // No attributes.
        out_.variable(kExplicitCallType, 6);
        out_.variable(numbers_[module_.signature_of(operands[0])]);
        return write_operands(operands);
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
    for (const auto& [inst, position] : attached) {
      const uint32_t kind = kFirstAttachmentKind + static_cast<uint32_t>(inst->attachment_kind);
      out_.record(kAttachment, {position, kind, numbers_[inst->attachment]});
    }
    out_.leave();
  }

  BitWriter& out_;
  const Module& module_;
  const Numbering& numbers_;
  const Function& function_;
  const Body& body_;
  PlainVector<uint32_t> results_;  // For each instruction, the number that its result has or would have.
  uint32_t here_ = 0;
};

}  // namespace

void write_body(BitWriter& out, const Module& module, const Numbering& numbers, const Function& function,
                bool with_locations) {
  BodyWriter(out, module, numbers, function).run(with_locations);
}

}  // namespace sheen::dxil::bc
