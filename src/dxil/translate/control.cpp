// Structured control flow becomes branches.

#include <algorithm>
#include <vector>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Edges;
using bc::Opcode;
using bc::Value;
using ir::InstId;

// By ir::Hint: what `dx.controlflow.hints` calls it, or zero.
constexpr uint32_t kBranchHints[] = {0, 1, 2, 5, 0, 0, 0, 0};

struct Frame {
  InstId construct;
  Edges exits;
  Edges onward;  // To the `else`, the next case or the loop's header.
  // A switch's edges: the default's, and then one for each label in order.
  Edges cases;
  uint32_t next_case = 1;
  bc::Emitter::Header header;
  size_t outer_loop = 0;
};

class ControlTranslator {
 public:
  explicit ControlTranslator(Translator& translator)
      : t_(translator), body_(translator.body), stranded_exits_(find_stranded_exits(body_, translator.landmarks)) {}

  void run() {
    begin_memory(t_);
    begin_calls(t_);
    begin_resources(t_);
    begin_stage(t_);
    if (!stranded_exits_.empty()) load_break_condition();
    const uint32_t prologue_end = t_.instruction_count();
    uint32_t next = 0;
    for (const InstId id : t_.landmarks.control) {
      translate_operations(t_, {next, id.index});
      t_.begin(id);
      translate_control(id);
      next = id.index + 1;
    }
    if (t_.unit.options().debug_info) record_notes(t_, prologue_end);
  }

 private:
  static constexpr size_t kNoLoop = SIZE_MAX;

  void translate_control(InstId id) {
    switch (t_.inst().op) {
      case Op::Block:
        t_.settle();
        frames_.push_back({.construct = id});
        return;
      case Op::If: return open_if(id);
      case Op::Loop: return open_loop(id);
      case Op::Switch: return open_switch(id);
      case Op::Else: return arrive(id, frames_.back().onward);
      case Op::Case: return begin_case(id);
      case Op::End: return close(id);
      case Op::Exit: return exit();
      case Op::Continue:
      case Op::Fallthrough: return t_.jump(frames_.back().onward, passed_values(0));
      case Op::Return: return return_value(body_.operands(id).empty() ? ir::Value() : t_.operand(0));
      default: return unreachable(id);
    }
  }

  bc::Values passed_values(uint32_t first) {
    bc::Values values;
    for (const ir::Value value : body_.operands(t_.current).subspan(first)) values.push_back(t_.raw(value));
    return values;
  }

  void define_params(InstId marker, std::span<const Value> values) {
    const IdRange<InstId> params = body_.params_after(marker);
    for (uint32_t position = 0; position < params.size(); ++position) {
      const ir::Type& type = t_.module.types[body_[params[position]].type];
      if (type.kind != ir::TypeKind::Scalar && !type.is_long_vector() && !is_opaque_handle(type)) {
        t_.error("in DXIL, which object this is cannot depend on control flow");
        throw CompileAborted{};
      }
      const Value value = values.empty() ? t_.undefined(t_.held_type(type)) : values[position];
      t_.define(params[position], value);
    }
  }

  void arrive(InstId marker, const Edges& edges) {
    define_params(marker, t_.arrive(edges, body_.params_after(marker).size()));
  }

  // LLVM wants such metadata to have itself as its first operand, so that it never merges with an equal node.
  bc::NodeRef self_referring(std::initializer_list<bc::NodeRef> rest) {
    SmallVector<bc::NodeRef> operands{bc::NodeRef(t_.bitcode.node_count())};
    operands.append({rest.begin(), rest.size()});
    return t_.bitcode.add_node({.is_distinct = true, .operands = operands});
  }

  void attach_branch_hint(const bc::Edge& edge) {
    uint32_t hint = kBranchHints[static_cast<size_t>(ir::hint_of(t_.inst().mode))];
    const FlowPreference preference = t_.unit.options().flow;
    if (hint == 0 && preference != FlowPreference::None) {
      hint = kBranchHints[static_cast<size_t>(preference == FlowPreference::Prefer ? ir::Hint::Branch
                                                                                   : ir::Hint::Flatten)];
    }
    if (hint == 0) return;
    t_.attach(edge, bc::Attachment::ControlFlowHints,
              self_referring({t_.bitcode.md_string("dx.controlflow.hints"), t_.bitcode.md_i32(hint)}));
  }

  Edges branch(Value condition) { return t_.fork(Opcode::Branch, bc::Values{Value(), Value(), condition}); }

  void open_if(InstId id) {
    const Edges edges = branch(t_.argument(0));
    attach_branch_hint(edges[0]);
    frames_.push_back({.construct = id, .onward = {edges[1]}});
    t_.arrive({edges[0]});
  }

  void open_loop(InstId id) {
    frames_.push_back({.construct = id, .header = t_.begin_loop(passed_values(0)), .outer_loop = loop_});
    loop_ = frames_.size() - 1;
    define_params(id, frames_.back().header.phis);
  }

  void open_switch(InstId id) {
    bc::Values operands{t_.argument(0), Value()};
    for (InstId at(id.index + 1); body_[at].op == Op::Case; at = body_.region_end(at)) {
      if (body_[at].mode != 0) continue;
      for (const ir::Value label : body_.operands(at)) {
        operands.push_back(t_.scalar(label));
        operands.push_back(Value());
      }
    }
    Edges edges = t_.fork(Opcode::Switch, operands);
    attach_branch_hint(edges[0]);
    const bc::Values initial = passed_values(1);
    for (bc::Edge& edge : edges) t_.carry(edge, initial);
    frames_.push_back({.construct = id, .cases = edges});
  }

  void begin_case(InstId id) {
    Frame& frame = frames_.back();
    Edges edges = std::exchange(frame.onward, {});
    if (t_.inst().mode != 0) {
      edges.push_back(frame.cases[0]);
    } else {
      edges.append(std::span(frame.cases).subspan(frame.next_case, t_.inst().operand_count));
      frame.next_case += t_.inst().operand_count;
    }
    arrive(id, edges);
  }

  void close(InstId end) {
    const Frame& frame = frames_.back();
    const ir::Inst& construct = body_[frame.construct];
    if (construct.op == Op::Loop) {
      const Edges latch = t_.end_loop(frame.header, frame.onward);
      if (!latch.empty() && ir::hint_of(construct.mode) == ir::Hint::Loop) {
        const bc::NodeRef rolled = t_.bitcode.md_tuple({t_.bitcode.md_string("llvm.loop.unroll.disable")});
        t_.attach(latch[0], bc::Attachment::Loop, self_referring({rolled}));
      }
      loop_ = frame.outer_loop;
    }
    arrive(end, frame.exits);
    frames_.pop_back();
  }

  void exit() {
    const auto target =
        std::ranges::lower_bound(frames_, t_.inst().imm, {}, [](const Frame& frame) { return frame.construct.index; });
    if (loop_ != kNoLoop && static_cast<size_t>(target - frames_.begin()) <= loop_) keep_in_loop();
    t_.jump(target->exits, passed_values(0));
  }

  void return_value(ir::Value value) {
    if (loop_ != kNoLoop) keep_in_loop();
    if (!value || !t_.is_reachable()) return t_.end_block(Opcode::Return);
    t_.end_block(Opcode::Return, bc::Values{pack(t_, value)});
  }

  // DXIL has `unreachable` only after an operation that does not return.
  void unreachable(InstId id) {
    if (ends_shader(body_, id)) return t_.end_block(Opcode::Unreachable);
    const ir::TypeId result = t_.function.result;
    return_value(result == ir::Types::kVoid ? ir::Value() : t_.module.constants.zero(result));
  }

  // ---- To a driver, a block that can only leave its loop is no part of that loop. It may run that block once for
  // all lanes, after the loop, which changes what wave operations see. So the block gains a branch back to the header.
  // That is never taken, but the driver cannot see through its condition.

  void load_break_condition() {
    bc::Module& bitcode = t_.bitcode;
    if (!t_.unit.break_condition) {
      const bc::TypeRef type = bitcode.array(bc::Module::kI32, 1);
      t_.unit.break_condition = bitcode.add_global({.name = "dx.break.cond",
                                                    .type = type,
                                                    .linkage = bc::Linkage::Internal,
                                                    .is_constant = true,
                                                    .initializer = bitcode.null(type)});
    }
    const Value zero = t_.i32(0);
    always_ = t_.compare(bc::Predicate::Eq, {t_.load(t_.element_pointer(t_.unit.break_condition, {&zero, 1})), zero});
  }

  void keep_in_loop() {
    if (!std::ranges::binary_search(stranded_exits_, t_.current.index, {}, &InstId::index) || !t_.is_reachable())
      return;
    Frame& loop = frames_[loop_];
    Edges edges = branch(always_);
    t_.carry(edges[1], loop.header.phis);
    loop.onward.push_back(edges[1]);
    t_.arrive({edges[0]});
  }

  Translator& t_;
  const ir::Body& body_;
  std::vector<InstId> stranded_exits_;
  std::vector<Frame> frames_;
  size_t loop_ = kNoLoop;  // The innermost loop's frame.
  Value always_;
};

}  // namespace

void translate_body(Translator& t) { ControlTranslator(t).run(); }

}  // namespace sheen::dxil
