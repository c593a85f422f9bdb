#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "base/small_vector.h"
#include "ir/module.h"
#include "ir/value_table.h"

namespace sheen::ir {

using Values = SmallVector<Value>;

// What an instruction has besides its opcode, type and operands. It fits one register.
struct Extras {
  Flags flags = 0;
  uint16_t mode = 0;
  uint32_t imm = 0;
};

// Emits a body in order. Each instruction is folded and value-numbered first, so what comes back may be a
// constant or an older value. After a terminator, and until a region begins that can be reached, nothing is
// emitted and results are undefined constants. References into `body()` last only until the next emission.
// Constructs that turn out to be needless dissolve when they end, so `finish` renumbers the instructions.
class Builder {
 public:
  explicit Builder(Module& module);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Module& module() { return module_; }
  Types& types() { return module_.types; }
  Constants& constants() { return module_.constants; }
  const Body& body() const { return body_; }
  TypeId type_of(Value value) { return module_.type_of(body_, value); }
  const Type& type(Value value) { return module_.types[type_of(value)]; }
  TypeId pointee(Value pointer) { return type(pointer).element; }

  // These apply to everything emitted from now on.
  Location location() const { return location_; }
  void set_location(Location location) { location_ = location; }
  void set_precise(bool precise) { precise_ = precise; }

  // Makes room for a body of about this size.
  void reserve(size_t instructions, size_t operands);

  void reserve_notes(size_t notes) { body_.notes.reserve(notes); }
  void reserve_numbering(uint32_t instructions) { numbered_.reserve(instructions); }

  Value parameter(TypeId type);  // Of the function; before anything else.
  // Ends the body, with a return (of an undefined value, if need be) where control still reaches.
  Body finish(TypeId result);

  Value emit(Op op, TypeId type, std::span<const Value> operands, Extras extras = {});
  Value emit(Op op, TypeId type, std::initializer_list<Value> operands, Extras extras = {}) {
    return emit(op, type, std::span(operands.begin(), operands.size()), extras);
  }

  // For speed, a pass may write the next instruction's operands where they will stay. It then gives them to `emit`,
  // or appends a copy of `inst` with them, which is not folded and never stands for a later instruction.
  std::span<Value> draft_operands(uint32_t count) { return {room_for_operands(count), count}; }
  Value append_as_drafted(const Inst& inst) {
    assert(reachable_);
    const InstId id(body_.size());
    Inst& added = *new (body_.insts.spare(1)) Inst(inst);
    added.first_operand = static_cast<uint32_t>(body_.operand_pool.size());
    added.location = location_;
    body_.insts.adopt(1);
    body_.operand_pool.adopt(inst.operand_count);
    note_effects(id, traits_of(inst.op));
    return id;
  }
  // Likewise for a run of instructions, which may hold whole constructs if nothing in them leaves the run.
  Inst* draft_instructions(uint32_t count) { return body_.insts.spare(count); }
  void append_as_drafted(uint32_t instructions, uint32_t operands, Traits of_any) {
    assert(reachable_ && instructions != 0);
    body_.insts.adopt(instructions);
    body_.operand_pool.adopt(operands);
    note_effects(InstId(body_.size() - 1), of_any);
  }

  // Puts a note before the next instruction, or before one that was appended as drafted.
  void add_note(Note note) { add_note(note, body_.size()); }
  void add_note(Note note, uint32_t before) {
    note.before = before;
    if (reachable_) body_.notes.push_back(note);
  }

  // ---- Control. A region that is still open when the next begins exits its construct without values.
  bool is_reachable() const { return reachable_; }
  // What is known here of a scalar condition: from its being constant, or from the branches that lead here.
  std::optional<bool> truth_of(Value condition) const;
  InstId begin_block();
  InstId begin_if(Value condition, Hint hint = Hint::None);
  void begin_else();  // Optional before `end`.
  InstId begin_loop(std::span<const Value> initial, uint16_t mode, Values& params);
  InstId begin_switch(Value selector, std::span<const Value> initial, Hint hint = Hint::None);
  Values begin_case(std::span<const Value> labels, bool is_default);
  // Closes the innermost construct and gives its results. A switch without a default gains an empty one.
  // Results that an exit leaves out are undefined.
  Values end();
  void exit(InstId construct, std::span<const Value> results = {});
  void continue_loop(std::span<const Value> next = {});
  void fall_through(std::span<const Value> next = {});
  void return_value(Value result = {});
  void unreachable();

  // ---- Shorthands that work out the result's type.
  Value uint(uint32_t number) { return constants().uint(number); }
  Value unary(Op op, Value a) { return emit(op, type_of(a), {a}); }
  Value binary(Op op, Value a, Value b) { return emit(op, type_of(a), {a, b}); }
  Value compare(Op op, Value a, Value b) { return emit(op, types().with_scalar(type_of(a), Scalar::Bool), {a, b}); }
  Value equals(Value integer, size_t number) {
    return compare(Op::Eq, integer, constants().integer(type_of(integer), static_cast<int64_t>(number)));
  }
  Value select(Value condition, Value a, Value b) { return emit(Op::Select, type_of(a), {condition, a, b}); }
  Value convert(Value a, Scalar to);  // Matrices too, row by row.
  Value bitcast(Value a, Scalar to);  // Between any two types of one width; matrices too.

  Value construct(TypeId type, std::span<const Value> members);  // A scalar is its own only member.
  Value splat(TypeId type, Value scalar);
  Value extract(Value composite, uint32_t member);  // Likewise.
  Value insert(Value composite, Value member, uint32_t position);
  Value swizzle(Value vector_or_scalar, std::span<const uint32_t> components);
  Values components(Value numeric);  // Its scalars, row by row.
  Value from_components(TypeId numeric, std::span<const Value> scalars);

  Value variable(TypeId type, Symbol name = {}, Flags flags = 0);
  Value access(Value pointer, Value index);
  Value access(Value pointer, uint32_t index) { return access(pointer, uint(index)); }
  Value load(Value pointer) { return emit(Op::Load, pointee(pointer), {pointer}); }
  void store(Value pointer, Value value) { emit(Op::Store, Types::kVoid, {pointer, value}); }
  void copy(Value destination, Value source) { emit(Op::Copy, Types::kVoid, {destination, source}); }

 private:
  static constexpr uint32_t kNoExit = UINT32_MAX;

  // An open construct.
  struct Frame {
    Op op = Op::Block;  // As it was asked for; what stands in the body may be a Block.
    InstId construct;
    bool is_live = false;      // Control reaches it, so it stands in the body.
    bool has_other = false;    // Its `else` or default has begun.
    InstId other;              // The Else.
    Value condition;           // Of an `if`; constant if that is known.
    Values values;             // What a switch gives its cases' params.
    Values undefined_results;  // One of each result's type.
    uint32_t last_exit = kNoExit;
    size_t fact_count = 0;
  };

  // One of the exits to a construct, in a list from the last to the first.
  struct ExitLink {
    InstId exit;
    uint32_t previous;
  };

  Value* room_for_operands(size_t count) {
    PlainVector<Value>& pool = body_.operand_pool;
    if (pool.capacity() - pool.size() < count) [[unlikely]]
      grow_pool(count);
    return pool.end();
  }
  InstId append(Op op, TypeId type, std::span<const Value> operands, Extras extras = {}) {
    Value* place = room_for_operands(operands.size());
    for (const Value operand : operands) *place++ = operand;
    const InstId id(body_.size());
    new (body_.insts.spare(1)) Inst{op,
                                    extras.mode,
                                    extras.flags,
                                    Truth::Unknown,
                                    type,
                                    extras.imm,
                                    static_cast<uint32_t>(body_.operand_pool.size()),
                                    static_cast<uint32_t>(operands.size()),
                                    location_};
    body_.insts.adopt(1);
    body_.operand_pool.adopt(operands.size());
    return id;
  }
  void note_effects(InstId id, Traits traits) {
    if ((traits & (kWrites | kBarrier)) != 0) memory_epoch_ = id.index;
    if ((traits & kChangesLanes) != 0) lanes_epoch_ = id.index;
  }
  Value append_numbered(Op op, TypeId type, std::span<const Value> operands, Extras extras);
  [[gnu::noinline]] Value append_unfolded(Op op, TypeId type, std::span<const Value> operands, Extras extras);
  [[gnu::noinline]] bool is_current(InstId older) const;
  [[gnu::noinline]] void grow_pool(size_t more);
  void drop_from(InstId first);

  InstId append_control(Op op, std::span<const Value> operands, Extras extras = {});
  Value append_param(TypeId type, uint32_t position);
  Frame& open(Op op, Op emitted, std::span<const Value> operands, uint16_t mode);
  Frame& frame_of(InstId construct);
  void terminate(Op op, std::span<const Value> operands, InstId target = {});
  void record_exit(Frame& frame, InstId exit);
  void close_region(Frame& frame);
  void forget_facts(size_t kept);
  void complete_regions(Frame& frame);
  void assume(Value condition, bool truth);
  Value exit_operand(const Frame& frame, InstId exit, uint32_t position) const;
  bool dissolve_block(const Frame& frame, Values& results);
  bool dissolve_empty_if(const Frame& frame, Values& results);
  Value common_result(const Frame& frame, uint32_t position) const;
  Values append_results(const Frame& frame);
  void assume_arm_that_exits(const Frame& frame);

  Module& module_;
  Body body_;
  PlainVector<Value> outgrown_pool_;
  Location location_;
  bool precise_ = false;
  bool reachable_ = true;
  bool has_dissolved_blocks_ = false;

  ValueTable numbered_;
  uint32_t memory_epoch_ = 0;  // No read before this instruction stands for a later one.
  uint32_t lanes_epoch_ = 0;   // Likewise for wave operations.

  std::vector<Frame> frames_;
  SmallVector<ExitLink, 16> exits_;
  SmallVector<InstId, 16> facts_;  // The instructions whose truth is known, oldest first.
};

}  // namespace sheen::ir
