// A function's blocks and instructions.

#include "dxil/assembler/locals.h"
#include "dxil/assembler/module_parser.h"

namespace sheen::dxil::assembly {
namespace {

using bc::Inst;
using bc::Opcode;

class BodyParser {
 public:
  BodyParser(ModuleParser& parser, bc::Function& function)
      : parser_(parser),
        in_(parser.in),
        module_(parser.module),
        function_(function),
        body_(function.body),
        locals_(parser) {}

  void run(std::span<const Token> parameters) {
    for (uint32_t at = 0; at < parameters.size(); ++at)
      locals_.define(parameters[at], module_[function_.type].members[at], {bc::ValueKind::Parameter, at});
    in_.expect("{");
    do {
      parse_block();
    } while (!in_.accept("}"));
    locals_.resolve(body_.operand_pool);
    body_.refers_forwards = true;
    if (!body_.debug.empty()) body_.debug.resize(body_.insts.size());
  }

 private:
  void parse_block() {
    const auto block = uint32_t(body_.label_blocks.size());
    locals_.define(in_.is(TokenKind::Label) ? in_.take() : Token{.offset = in_.peek().offset}, label_type_,
                   {bc::ValueKind::Label, block});
    body_.label_blocks.push_back(block);
    do {
      parse_statement();
    } while (!body_.insts.back().is_terminator());
  }

  void parse_statement() {
    const Token start = in_.peek();
    if (start.kind == TokenKind::Label || in_.is("}"))
      in_.fail(start, "the block before this ends without a branch or a return");
    if (start.kind == TokenKind::Local) {
      in_.take();
      in_.expect("=");
    }
    operands_.clear();
    Inst inst = parse_instruction();
    inst.origin = start.offset;
    const bc::Value result = body_.append(inst, operands_);
    if (inst.type != bc::Module::kVoid) {
      locals_.define(start, inst.type, result);
    } else if (start.kind == TokenKind::Local) {
      in_.fail_quoting(start, "this instruction has no result to name {}");
    }
    while (in_.accept(",")) parse_attachment(result.index());
  }

  void parse_attachment(uint32_t inst) {
    const Token name = in_.expect(TokenKind::NodeName, "an attachment, such as '!dbg'");
    const Token target = in_.peek();
    const bc::NodeRef id = parser_.parse_node();
    if (in_.text(name) != "!dbg") {
      const std::optional<bc::Attachment> kind = module_.attachment_named(in_.name(name));
      if (!kind) in_.fail(name, "the module has more than the limit of 256 kinds of attachment");
      return body_.attach(inst, *kind, id);
    }
    const bc::Node& node = module_[id];
    if (node.code != bc::kLocationNode) in_.fail_quoting(target, "{} is no '!DILocation'");
    body_.debug.resize(body_.insts.size());
    body_.debug.back() = {uint32_t(node.fields[1]), uint32_t(node.fields[2]), node.operands[0], node.operands[1]};
  }

  // ---- Operands. Each of these adds to `operands_`.

  Operand take_value(bc::TypeRef type, Token start) {
    operands_.push_back(in_.is(TokenKind::Local) ? locals_.use(in_.take(), type) : parser_.parse_constant(type));
    return {type, operands_.back(), start};
  }
  Operand take_typed() {
    const Token start = in_.peek();
    return take_value(parser_.parse_value_type(), start);
  }
  Operand take_typed(bc::TypeRef wanted) {
    const Operand operand = take_typed();
    parser_.require_type(operand.start, operand.type, wanted);
    return operand;
  }
  // After a comma. Any type will do if none is wanted.
  Operand take_next(bc::TypeRef wanted = {}) {
    in_.expect(",");
    return wanted ? take_typed(wanted) : take_typed();
  }
  void take_block() {
    operands_.push_back(locals_.use(in_.expect(TokenKind::Local, "the name of a block"), label_type_));
  }
  void take_label() {
    in_.expect("label");
    take_block();
  }
  // A comma that begins neither the alignment nor an attachment.
  bool has_more_operands() const {
    return in_.is(",") && in_.peek(1).kind != TokenKind::NodeName && !in_.is("align", 1);
  }

  uint32_t take_alignment() {
    if (!in_.is(",") || !in_.is("align", 1)) return 0;
    in_.expect(",");
    in_.expect("align");
    return parser_.parse_alignment();
  }
  uint8_t take_flags(bc::Keywords keywords) {
    uint32_t flags = 0;
    while (const std::optional<uint32_t> flag = in_.accept_keyword(keywords)) flags |= *flag;
    return uint8_t(flags);
  }

  bc::TypeRef truths_for(bc::TypeRef type) {
    return parser_.lanes_of(type) != 0 ? module_.vector(bc::Module::kI1, parser_.lanes_of(type)) : bc::Module::kI1;
  }
  bc::TypeRef pointee_of(const Operand& pointer) const {
    parser_.require_kind(parser_.is_pointer(pointer.type), pointer, "a pointer");
    return module_[pointer.type].element;
  }

  // ---- Arithmetic

  // Gives the type of both.
  bc::TypeRef take_pair(bool is_real, bool takes_pointers = false) {
    const Operand first = take_typed();
    const bc::TypeRef scalar = parser_.scalar_of(first.type);
    const bool is_integral = parser_.is_integer(scalar) || (takes_pointers && parser_.is_pointer(scalar));
    parser_.require_kind(is_real ? ModuleParser::is_real(scalar) : is_integral, first,
                         is_real ? "a floating-point number" : "an integer");
    in_.expect(",");
    return take_value(first.type, in_.peek()).type;
  }

  Inst parse_binary(uint32_t operation, bc::Keywords flags, bool is_real) {
    Inst inst{Opcode::Binary, uint8_t(operation), take_flags(flags)};
    inst.type = take_pair(is_real);
    return inst;
  }

  Inst parse_comparison(bool is_real) {
    Inst inst{.opcode = Opcode::Compare, .flags = take_flags(is_real ? bc::kFastMathFlags : bc::Keywords())};
    inst.mode = uint8_t(
        in_.expect_keyword(is_real ? bc::Keywords(bc::kRealPredicates) : bc::kIntegerPredicates, "a comparison"));
    inst.type = truths_for(take_pair(is_real, true));
    return inst;
  }

  Inst parse_conversion(uint32_t cast) {
    const Operand source = take_typed();
    in_.expect("to");
    const bc::TypeRef target = parser_.parse_value_type();
    parser_.check_cast(bc::Cast(cast), source, target);
    return {.opcode = Opcode::Cast, .mode = uint8_t(cast), .type = target};
  }

  Inst parse_select() {
    const Operand condition = take_typed();
    const bc::TypeRef type = take_next().type;
    take_next(type);
    if (condition.type != bc::Module::kI1) parser_.require_type(condition.start, condition.type, truths_for(type));
    return {.opcode = Opcode::Select, .type = type};
  }

  // ---- Vectors and aggregates

  Operand take_vector() {
    const Operand vector = take_typed();
    parser_.require_kind(parser_.lanes_of(vector.type) != 0, vector, "a vector");
    return vector;
  }

  Inst parse_element_access(Opcode opcode) {
    const bc::TypeRef vector = take_vector().type;
    if (opcode == Opcode::InsertElement) take_next(module_[vector].element);
    const Operand index = take_next();
    parser_.require_kind(parser_.is_integer(index.type), index, "an integer");
    return {.opcode = opcode, .type = opcode == Opcode::InsertElement ? vector : module_[vector].element};
  }

  Inst parse_shuffle() {
    const bc::TypeRef vector = take_vector().type;
    take_next(vector);
    in_.expect(",");
    const Operand picks = take_vector();
    const auto is_in_range = [&](bc::Value pick) {
      return module_.constant(pick).bits < uint64_t{2} * parser_.lanes_of(vector);
    };
    if (module_[picks.type].element != bc::Module::kI32 || !picks.value.is(bc::ValueKind::Constant) ||
        !std::ranges::all_of(module_.constant(picks.value).operands,
                             [&](bc::Value pick) { return pick.is(bc::ValueKind::Constant) && is_in_range(pick); }))
      in_.fail(picks.start, "a shuffle's picks are constants of the type 'i32' that lie within its two vectors");
    return {.opcode = Opcode::Shuffle, .type = module_.vector(module_[vector].element, parser_.lanes_of(picks.type))};
  }

  Inst parse_member_access(Opcode opcode) {
    const Operand aggregate = take_typed();
    const Operand inserted = opcode == Opcode::InsertValue ? take_next() : Operand();
    in_.expect(",");
    const bc::Type& type = module_[aggregate.type];
    const size_t count = type.kind == bc::TypeKind::Array ? type.count : type.members.size();
    parser_.require_kind(count != 0, aggregate, "a struct or an array with members");
    const auto index = uint32_t(in_.take_unsigned(count - 1));
    if (has_more_operands()) in_.fail(in_.peek(), "more than one index is not supported");
    const bc::TypeRef member = module_.member(aggregate.type, index);
    if (inserted.value) parser_.require_type(inserted.start, inserted.type, member);
    return {.opcode = opcode, .type = inserted.value ? aggregate.type : member, .imm = index};
  }

  // ---- Memory

  Inst parse_allocation() {
    const bc::TypeRef pointer = module_.pointer(parser_.parse_value_type());
    if (has_more_operands()) {
      const Operand count = take_next();
      parser_.require_kind(parser_.is_integer(count.type), count, "an integer");
    } else {
      operands_.push_back(module_.i32(1));
    }
    return {.opcode = Opcode::Alloca, .type = pointer, .imm = take_alignment()};
  }

  Inst parse_address() {
    const bool is_in_bounds = in_.accept("inbounds");
    const bc::TypeRef pointee = parser_.parse_value_type();
    std::vector<Operand> operands{take_next()};
    while (has_more_operands()) operands.push_back(take_next());
    return {.opcode = Opcode::ElementPointer,
            .mode = uint8_t(is_in_bounds),
            .type = parser_.element_pointer_type(pointee, operands)};
  }

  Inst parse_load_or_store(Opcode opcode) {
    if (in_.is("atomic")) in_.fail(in_.peek(), "DXIL has no atomic loads or stores");
    const bool is_volatile = in_.accept("volatile");
    const bool is_load = opcode == Opcode::Load;
    const bc::TypeRef type = is_load ? parser_.parse_value_type() : take_typed().type;
    const Operand pointer = take_next();
    parser_.require_type(pointer.start, pointee_of(pointer), type);
    if (!is_load) std::swap(operands_[0], operands_[1]);
    return {.opcode = opcode,
            .mode = uint8_t(is_volatile),
            .type = is_load ? type : bc::Module::kVoid,
            .imm = take_alignment()};
  }

  // Whatever its ordering, an atomic operation is written with the strongest.
  Inst parse_atomic(Opcode opcode) {
    const bool compares = opcode == Opcode::CompareExchange;
    if (compares) in_.accept("weak");
    in_.accept("volatile");
    const uint32_t operation = compares ? 0 : in_.expect_keyword(bc::kAtomicOperators, "an atomic operation");
    const bc::TypeRef type = pointee_of(take_typed());
    const Operand value = take_next(type);
    parser_.require_kind(parser_.is_integer(type), value, "an integer");
    if (compares) take_next(type);
    in_.accept("singlethread");
    for (int orderings = compares ? 2 : 1; orderings != 0; --orderings) {
      if (!in_.accept_any({"seq_cst", "acq_rel", "acquire", "release", "monotonic"}))
        in_.fail_expecting("an ordering, such as 'seq_cst'");
    }
    const bc::TypeRef outcome[] = {type, bc::Module::kI1};
    return {.opcode = opcode,
            .mode = uint8_t(operation),
            .type = compares ? module_.intern(bc::Type{.kind = bc::TypeKind::Struct, .members = outcome}) : type};
  }

  // ---- Calls and control flow

  // Gives the argument's type.
  bc::TypeRef take_argument(AttributeDraft& attributes) {
    const Token start = in_.peek();
    if (!in_.is("metadata")) {
      const bc::TypeRef type = parser_.parse_value_type();
      parser_.parse_attributes(attributes, uint32_t(operands_.size()));
      return take_value(type, start).type;
    }
    const bc::TypeRef type = parser_.parse_type();
    if (in_.text(in_.peek()).starts_with('!')) {
      operands_.push_back({bc::ValueKind::Node, parser_.parse_metadata().index});
    } else {
      take_typed();
    }
    return type;
  }

  Inst parse_call() {
    parser_.skip_calling_convention();
    AttributeDraft attributes;
    parser_.parse_attributes(attributes, 0);
    const Token stated = in_.peek();
    bc::TypeRef type = parser_.parse_type();
    const Token name = in_.expect(TokenKind::Global, "the name of a function");
    const bc::Value callee = parser_.symbol_named(name);
    if (!callee.is(bc::ValueKind::Function)) in_.fail_quoting(name, "{} is no function");
    const bc::Type signature = module_[module_.function(callee).type];
    // The text may state the callee's whole type.
    if (type == module_.function(callee).type || type == module_.type_of(callee)) type = signature.element;
    parser_.require_type(stated, type, signature.element);

    Opcode opcode = Opcode::Call;
    operands_.push_back(callee);
    in_.expect("(");
    in_.take_list(")", [&] {
      const Token start = in_.peek();
      const size_t at = operands_.size() - 1;
      const bc::TypeRef argument = take_argument(attributes);
      if (at < signature.members.size()) parser_.require_type(start, argument, signature.members[at]);
      if (module_[argument].kind == bc::TypeKind::Metadata) opcode = Opcode::DebugCall;
    });
    if (operands_.size() - 1 != signature.members.size())
      in_.fail(name, "this function takes {} arguments, not {}", signature.members.size(), operands_.size() - 1);
    if (opcode == Opcode::DebugCall && type != bc::Module::kVoid)
      in_.fail(name, "a function that takes metadata cannot have a result");
    parser_.parse_attributes(attributes, bc::kFunctionAttributeSlot);
    return {.opcode = opcode, .type = type, .imm = parser_.attribute_list_of(attributes)};
  }

  Inst parse_phi() {
    const bc::TypeRef type = parser_.parse_value_type();
    do {
      in_.expect("[");
      take_value(type, in_.peek());
      in_.expect(",");
      take_block();
      in_.expect("]");
    } while (in_.is("[", 1) && in_.accept(","));
    return {.opcode = Opcode::Phi, .type = type};
  }

  void take_branch() {
    if (in_.is("label")) return take_label();
    take_typed(bc::Module::kI1);
    for (int target = 0; target < 2; ++target) {
      in_.expect(",");
      take_label();
    }
    std::rotate(operands_.begin(), operands_.begin() + 1, operands_.end());
  }

  void take_switch() {
    const Operand selector = take_typed();
    parser_.require_kind(parser_.is_integer(selector.type), selector, "an integer");
    in_.expect(",");
    take_label();
    for (in_.expect("["); !in_.accept("]");) {
      const Operand choice = take_typed(selector.type);
      if (!choice.value.is(bc::ValueKind::Constant) || module_.constant(choice.value).kind != bc::ConstantKind::Integer)
        in_.fail(choice.start, "a case must be a constant number");
      in_.expect(",");
      take_label();
    }
  }

  void take_returned() {
    const bc::TypeRef result = module_[function_.type].element;
    if (result == bc::Module::kVoid) return in_.expect("void");
    take_typed(result);
  }

  Inst parse_terminator() {
    Inst inst{.opcode = Opcode::Unreachable, .type = bc::Module::kVoid};
    if (in_.accept("br")) {
      inst.opcode = Opcode::Branch;
      take_branch();
    } else if (in_.accept("switch")) {
      inst.opcode = Opcode::Switch;
      take_switch();
    } else if (in_.accept("ret")) {
      inst.opcode = Opcode::Return;
      take_returned();
    } else if (!in_.accept("unreachable")) {
      in_.fail_expecting("an instruction that DXIL has");
    }
    return inst;
  }

  Inst parse_instruction() {
    if (in_.is("call", 1)) in_.accept("tail");
    if (in_.accept("call")) return parse_call();
    const std::string_view word = in_.text(in_.peek());
    if (const auto operation = in_.accept_keyword(bc::kRealOperators))
      return parse_binary(*operation, bc::kFastMathFlags, true);
    if (const auto operation = in_.accept_keyword(bc::kIntegerOperators))
      return parse_binary(*operation, bc::flags_of_operator(word), false);
    if (const auto cast = in_.accept_keyword(bc::kCasts)) return parse_conversion(*cast);
    if (in_.accept_any({"fcmp", "icmp"})) return parse_comparison(word == "fcmp");
    if (in_.accept("select")) return parse_select();
    if (in_.accept("extractvalue")) return parse_member_access(Opcode::ExtractValue);
    if (in_.accept("insertvalue")) return parse_member_access(Opcode::InsertValue);
    if (in_.accept("extractelement")) return parse_element_access(Opcode::ExtractElement);
    if (in_.accept("insertelement")) return parse_element_access(Opcode::InsertElement);
    if (in_.accept("shufflevector")) return parse_shuffle();
    if (in_.accept("alloca")) return parse_allocation();
    if (in_.accept("getelementptr")) return parse_address();
    if (in_.accept("load")) return parse_load_or_store(Opcode::Load);
    if (in_.accept("store")) return parse_load_or_store(Opcode::Store);
    if (in_.accept("atomicrmw")) return parse_atomic(Opcode::AtomicRmw);
    if (in_.accept("cmpxchg")) return parse_atomic(Opcode::CompareExchange);
    return in_.accept("phi") ? parse_phi() : parse_terminator();
  }

  ModuleParser& parser_;
  TokenReader& in_;
  bc::Module& module_;
  bc::Function& function_;
  bc::Body& body_;
  Locals locals_;
  bc::TypeRef label_type_ = module_.intern(bc::Type{.kind = bc::TypeKind::Label});
  SmallVector<bc::Value, 16> operands_;
};

}  // namespace

void parse_body(ModuleParser& parser, bc::Function& function, std::span<const Token> parameters) {
  BodyParser(parser, function).run(parameters);
}

}  // namespace sheen::dxil::assembly
