#include "ir/parse.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "ir/syntax.h"
#include "ir/text_reader.h"

namespace sheen::ir {
namespace {

using NameTable = std::unordered_map<std::string_view, uint32_t>;

class Parser {
 public:
  Parser(Module& module, std::string_view text) : module_(module), in_(module, text) {}

  void parse() {
    while (in_.next_line()) parse_declaration();
    for (const PendingCall& call : calls_) {
      const auto found = functions_.find(call.callee);
      if (found == functions_.end())
        throw SyntaxError{fmt::format("line {}: unknown function '{}'", call.line, call.callee)};
      module_[call.caller].body[call.inst].imm = found->second;
    }
  }

 private:
  // A callee may be declared after its call.
  struct PendingCall {
    FunctionId caller;
    InstId inst;
    std::string_view callee;
    uint32_t line;
  };

  std::string_view kept(std::string_view name) { return module_.context.arena.copy_text(name); }

  std::string_view declare(NameTable& table, char sigil, size_t index) {
    in_.expect(sigil);
    const std::string_view name = in_.word();
    if (!table.emplace(name, static_cast<uint32_t>(index)).second)
      in_.fail(fmt::format("'{}{}' is declared twice", sigil, name));
    return name;
  }

  uint32_t look_up(const NameTable& table, char sigil) {
    in_.expect(sigil);
    const std::string_view name = in_.word();
    const auto found = table.find(name);
    if (found == table.end()) in_.fail(fmt::format("'{}{}' is not declared", sigil, name));
    return found->second;
  }

  TypeId annotation() {
    in_.expect(':');
    return in_.type();
  }

  uint32_t setting(std::string_view name) {
    if (!in_.accept_word(name)) return 0;
    in_.expect('=');
    return in_.number();
  }

  Flags flags() {
    Flags result = 0;
    while (in_.accept('!')) {
      const auto bit = in_.accept_one_of(kFlagWords);
      if (!bit) in_.fail("unknown flag");
      result |= static_cast<Flags>(1U << *bit);
    }
    return result;
  }

  // ---- Declarations

  void parse_declaration() {
    if (const auto linkage = in_.accept_one_of(kLinkageWords)) return parse_function(static_cast<Linkage>(*linkage));
    const std::string_view keyword = in_.word();
    if (keyword == "struct") return parse_struct();
    if (keyword == "global") return parse_global();
    if (keyword == "resource") {
      const std::string_view name = kept(declare(resources_, '&', module_.resources.size()));
      module_.resources.push_back({.name = name, .type = annotation()});
    } else if (keyword == "precise_is_pending") {
      module_.precise_is_pending = true;
    } else if (keyword == "scalarized") {
      module_.is_scalarized = true;
    } else {
      in_.fail(fmt::format("'{}' begins no declaration", keyword));
    }
  }

  void parse_struct() {
    in_.expect('$');
    const std::string_view name = in_.word();
    in_.expect('{');
    std::vector<iface::Field> fields;
    while (!in_.accept('}')) {
      if (!fields.empty()) in_.expect(',');
      iface::Field& field = fields.emplace_back();
      field.name = kept(in_.word());
      field.type = annotation();
      const Flags marks = flags();
      field.row_major = (marks & kRowMajor) != 0;
      field.is_precise = (marks & kPrecise) != 0;
    }
    in_.name_struct(name, module_.types.add_struct({.name = kept(name), .fields = module_.context.arena.copy(fields)}));
  }

  void parse_global() {
    const auto space = in_.accept_one_of(kSpaceWords);
    if (!space) in_.fail("expected the global's space");
    Global global;
    global.space = static_cast<Space>(*space);
    global.name = kept(declare(globals_, '@', module_.globals.size()));
    global.type = annotation();
    if (global.space == Space::Resource) global.resource = iface::ResourceId(look_up(resources_, '&'));
    global.entry = setting("entry");
    global.element = setting("element");
    global.is_precise = (flags() & kPrecise) != 0;
    if (in_.accept('=')) global.initializer = in_.constant_of(global.type);
    module_.globals.add(global);
  }

  void parse_stage(FunctionId id) {
    in_.expect('=');
    Entry& entry = module_.entries.emplace_back();
    entry.function = id;
    entry.interface_data.name = module_[id].name;
    for (uint32_t stage = 0; stage < kStageCount; ++stage) {
      entry.interface_data.stage = static_cast<Stage>(stage);
      if (in_.accept_word(name_of(entry.interface_data.stage))) return;
    }
    in_.fail("unknown stage");
  }

  void parse_function(Linkage linkage) {
    function_ = module_.add_function({.linkage = linkage});
    Function& function = module_[function_];
    function.name = kept(declare(functions_, '@', function_.index));
    values_.clear();
    labels_.clear();
    in_.expect('(');
    while (!in_.accept(')')) {
      if (!function.parameters.empty()) in_.expect(',');
      declare(values_, '%', function.parameters.size());
      function.parameters.push_back(annotation());
    }
    if (in_.peek() == ':') function.result = annotation();
    if (in_.accept_word("stage")) parse_stage(function_);
    function.is_noinline = in_.accept('!');
    if (function.is_noinline && !in_.accept_word("noinline")) in_.fail("unknown flag");
    if (linkage != Linkage::Imported) parse_body(function);
  }

  // ---- Instructions

  void parse_body(Function& function) {
    Body& body = function.body;
    for (const TypeId type : function.parameters)
      body.insts.push_back({.op = Op::Param, .type = type, .imm = body.size()});
    in_.expect('{');
    while (true) {
      if (!in_.next_line()) in_.fail("the function has no closing brace");
      if (in_.accept('}')) break;
      parse_instruction(body);
    }
    if (!open_.empty()) in_.fail("a construct has no end");
  }

  Op opcode() {
    const std::string_view text = in_.word();
    const auto* found =
        std::find_if(std::begin(kOpTable), std::end(kOpTable), [&](const OpInfo& op) { return op.text == text; });
    if (found == std::end(kOpTable)) in_.fail(fmt::format("unknown operation '{}'", text));
    return static_cast<Op>(found - std::begin(kOpTable));
  }

  Value value() {
    if (in_.peek() == '%') return InstId(look_up(values_, '%'));
    if (in_.peek() == '@') return GlobalId(look_up(globals_, '@'));
    return in_.accept_word("_") ? Value() : in_.constant();
  }

  // Tells whether the instruction's list has begun.
  bool parse_named_immediate(Inst& inst, InstId id) {
    switch (info(inst.op).immediate) {
      case Immediate::Construct: inst.imm = look_up(labels_, '^'); return true;
      case Immediate::Resource: inst.imm = look_up(resources_, '&'); return true;
      case Immediate::Function:
        in_.expect('@');
        calls_.push_back({function_, id, in_.word(), in_.line_number()});
        return true;
      case Immediate::Text:
        inst.imm = in_.peek() == '"' ? module_.context.symbols.intern(in_.quoted()).index : Symbol::kNone;
        return inst.imm != Symbol::kNone;
      default: return false;
    }
  }

  bool has_operand(bool list_has_begun) {
    if (list_has_begun) return in_.accept(',');
    return in_.peek() != 0 && in_.peek() != '[' && in_.peek() != '!' && in_.peek_word() != "mode";
  }

  void parse_operands(Body& body, Inst& inst, bool list_has_begun) {
    PlainVector<Value>& pool = body.operand_pool;
    inst.first_operand = static_cast<uint32_t>(pool.size());
    if (takes_texture_operands(inst.op)) pool.resize(pool.size() + kTextureOperandCount);
    for (; has_operand(list_has_begun); list_has_begun = true) {
      if (!takes_texture_operands(inst.op)) {
        pool.push_back(value());
        continue;
      }
      const auto position = in_.accept_one_of(kTextureOperandWords);
      if (!position) in_.fail("expected the name of a texture operand");
      in_.expect('=');
      pool[inst.first_operand + *position] = value();
    }
    inst.operand_count = static_cast<uint32_t>(pool.size()) - inst.first_operand;
  }

  void parse_numeric_immediate(Inst& inst) {
    const Immediate kind = info(inst.op).immediate;
    const bool is_numeric = kind == Immediate::Picks || kind == Immediate::Position || kind == Immediate::Number;
    if (!is_numeric || !in_.accept('[')) return;
    inst.imm = in_.number();
    for (uint32_t lane = 1; lane < 4 && in_.accept(','); ++lane) inst.imm |= in_.number() << (8 * lane);
    in_.expect(']');
  }

  void link(Body& body, Inst& inst, InstId id) {
    if (inst.op == Op::Param) {
      inst.imm = id.index != 0 && body.insts.back().op == Op::Param ? body.insts.back().imm + 1 : 0;
    } else if (has_trait(inst.op, kOpens)) {
      open_.push_back(id);
    } else if (info(inst.op).immediate == Immediate::Marker) {
      if (open_.empty()) in_.fail(fmt::format("'{}' stands outside any construct", info(inst.op).text));
      inst.imm = open_.back().index;
      if (inst.op != Op::End) return;
      body[open_.back()].imm = id.index;
      open_.pop_back();
    }
  }

  void parse_instruction(Body& body) {
    const InstId id(body.size());
    Inst inst;
    if (in_.peek() == '%') {
      declare(values_, '%', id.index);
      inst.type = annotation();
      in_.expect('=');
    } else if (in_.peek() == '^') {
      declare(labels_, '^', id.index);
      in_.expect(':');
    }
    inst.op = opcode();
    parse_operands(body, inst, parse_named_immediate(inst, id));
    parse_numeric_immediate(inst);
    inst.mode = static_cast<uint16_t>(setting("mode"));
    inst.flags = flags();
    link(body, inst, id);
    body.insts.push_back(inst);
  }

  Module& module_;
  TextReader in_;
  NameTable resources_, globals_, functions_, values_, labels_;
  std::vector<PendingCall> calls_;
  FunctionId function_;
  std::vector<InstId> open_;
};

}  // namespace

std::string parse(Module& module, std::string_view text) {
  try {
    Parser(module, text).parse();
    return {};
  } catch (const SyntaxError& error) {
    return error.message;
  }
}

}  // namespace sheen::ir
