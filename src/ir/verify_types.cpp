#include "ir/verify_types.h"

#include <algorithm>

namespace sheen::ir {
namespace {

class TypeChecker {
 public:
  TypeChecker(Module& module, const Body& body, InstId id)
      : module_(module),
        types_(module.types),
        body_(body),
        inst_(body[id]),
        operands_(body.operands(id)),
        result_(types_[inst_.type]),
        rule_(info(inst_.op).type_rule) {}

  std::string_view find_fault() {
    require(info(inst_.op).immediate != Immediate::None || inst_.imm == 0, "it takes no immediate");
    switch (rule_) {
      case TypeRule::Own: break;
      case TypeRule::Call: check_call(); break;
      case TypeRule::Memory: check_memory(); break;
      case TypeRule::Members: check_composite(); break;
      case TypeRule::Select: check_select(); break;
      case TypeRule::Alike:
      case TypeRule::Product: check_across(); break;
      case TypeRule::Handle:
      case TypeRule::SameResource:
      case TypeRule::OnResource:
      case TypeRule::IntoResource:
      case TypeRule::Status: check_resource(); break;
      case TypeRule::Condition: require(id_of(0) == Types::kBool, "the condition is not a boolean"); break;
      default: check_lanewise();
    }
    return fault_;
  }

 private:
  bool require(bool holds, std::string_view otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
    return holds;
  }
  TypeId id_of(size_t operand) const { return module_.type_of(body_, operands_[operand]); }
  const Type& type_of(size_t operand) const { return types_[id_of(operand)]; }
  static bool is_lanes(const Type& type) { return type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector; }
  static bool is_whole_number(const Type& type) { return type.kind == TypeKind::Scalar && is_integer(type.scalar); }

  void check_call() {
    if (!require(inst_.imm < module_.functions.size(), "the callee does not exist")) return;
    const Function& callee = module_[FunctionId(inst_.imm)];
    require(!callee.is_dead, "the callee is dead");
    require(inst_.type == callee.result, "the result's type is not the callee's");
    if (!require(operands_.size() == callee.parameters.size(), "the callee takes another number of arguments")) return;
    for (size_t at = 0; at < operands_.size(); ++at)
      require(id_of(at) == callee.parameters[at], "an argument has the wrong type");
  }

  void check_access(TypeId whole) {
    require(id_of(1) == Types::kInt || id_of(1) == Types::kUint, "the index is not a 32-bit integer");
    uint32_t field = 0;
    if (types_[whole].kind == TypeKind::Struct) {
      const auto index = module_.constants.as_integer(operands_[1]);
      if (!require(index && *index >= 0 && *index < types_.member_count(whole), "the index names no field")) return;
      field = static_cast<uint32_t>(*index);
    } else if (!require(types_[whole].kind == TypeKind::Array || types_.member_count(whole) != 0,
                        "the pointee has no members")) {
      return;
    }
    require(inst_.type == types_.pointer(types_.member(whole, field)), "the result does not point to the member");
  }

  void check_memory() {
    if (inst_.op == Op::Variable) {
      require(result_.kind == TypeKind::Pointer, "the result is not a pointer");
      return;
    }
    if (!require(type_of(0).kind == TypeKind::Pointer, "the first operand is not a pointer")) return;
    const TypeId pointee = type_of(0).element;
    if (inst_.op == Op::Access) return check_access(pointee);
    if (inst_.op == Op::Copy) {
      require(id_of(0) == id_of(1), "the pointers differ in type");
      return;
    }
    require(!types_[pointee].is_aggregate(), "structs and arrays live only in memory");
    require(inst_.type == (inst_.op == Op::Store ? Types::kVoid : pointee), "the result's type is not the pointee's");
    for (size_t at = 1; at < operands_.size(); ++at)
      require(id_of(at) == pointee, "a value's type is not the pointee's");
  }

  void check_shuffle() {
    for (const Type* type : {&result_, &type_of(0), &type_of(1)}) {
      require(type->kind == TypeKind::Vector && type->scalar == result_.scalar,
              "these are not vectors of one component type");
      require(!type->is_long_vector(), "only short vectors are shuffled");
    }
    for (uint32_t lane = 0; lane < std::min<uint32_t>(result_.columns, 4); ++lane) {
      require((inst_.imm >> (8 * lane) & 0xFF) < uint32_t{type_of(0).columns} + type_of(1).columns,
              "a pick is out of range");
    }
  }

  void check_composite() {
    if (inst_.op == Op::Shuffle) return check_shuffle();
    const TypeId whole = inst_.op == Op::Construct ? inst_.type : id_of(0);
    const TypeKind kind = types_[whole].kind;
    if (!require(kind == TypeKind::Vector || kind == TypeKind::Matrix, "the composite is not a vector or matrix"))
      return;
    const TypeId member = types_.member(whole, 0);
    if (inst_.op == Op::Construct) {
      require(operands_.size() == types_.member_count(whole), "the number of members is wrong");
      for (size_t at = 0; at < operands_.size(); ++at) require(id_of(at) == member, "a member has the wrong type");
      return;
    }
    if (inst_.op == Op::Extract || inst_.op == Op::ExtractDynamic) {
      require(inst_.type == member, "the result's type is not the member's");
    } else {
      require(inst_.type == whole && id_of(1) == member, "the member or the result has the wrong type");
    }
    if (inst_.op == Op::Extract || inst_.op == Op::Insert) {
      require(inst_.imm < types_.member_count(whole), "the position is out of range");
    } else {
      require(kind == TypeKind::Vector && is_whole_number(type_of(operands_.size() - 1)),
              "this is not a vector and an integer");
    }
  }

  void check_select() {
    require(id_of(1) == inst_.type && id_of(2) == inst_.type, "a choice's type is not the result's");
    require(result_.is_numeric() || result_.kind == TypeKind::Object || result_.kind == TypeKind::Opaque,
            "only numbers and objects are selected");
    require(id_of(0) == Types::kBool ||
                (result_.kind == TypeKind::Vector && id_of(0) == types_.with_scalar(inst_.type, Scalar::Bool)),
            "the condition has the wrong type");
  }

  bool has_right_components(Scalar from, Scalar to) const {
    switch (rule_) {
      case TypeRule::Numbers: return to == from && from != Scalar::Bool;
      case TypeRule::Floats: return to == from && is_float(from);
      case TypeRule::Integers: return to == from && is_integer(from);
      case TypeRule::Bits: return to == from && !is_float(from);
      case TypeRule::Equality: return to == Scalar::Bool;
      case TypeRule::Ordering: return to == Scalar::Bool && from != Scalar::Bool;
      case TypeRule::FloatTest: return to == Scalar::Bool && is_float(from);
      case TypeRule::BitCount: return to == Scalar::Uint32 && is_integer(from);
      case TypeRule::AnyToAny: return true;
      case TypeRule::SameBits: return is_float(from) != is_float(to) && storage_bits(from) == storage_bits(to);
      case TypeRule::FloatToInteger: return is_float(from) && is_integer(to);
      case TypeRule::IntegerToFloat: return is_integer(from) && is_float(to);
      default: return to == from;
    }
  }

  void check_lanewise() {
    const Type& first = type_of(0);
    require(is_lanes(result_) && is_lanes(first) && first.columns == result_.columns,
            "these are not scalars or vectors of one length");
    require(has_right_components(first.scalar, result_.scalar), "the component types do not suit the operation");
    if (rule_ == TypeRule::FromLane) {
      require(is_whole_number(type_of(1)), "the lane is not an integer");
      return;
    }
    for (size_t at = 1; at < operands_.size(); ++at) require(id_of(at) == id_of(0), "the operands differ in type");
  }

  void check_across() {
    for (size_t at = 0; at < operands_.size(); ++at) {
      require(type_of(at).is_numeric() && type_of(at).scalar == result_.scalar, "the component types differ");
    }
    if (rule_ == TypeRule::Alike) {
      require(operands_.size() == 1 || id_of(0) == id_of(1), "the operands differ in type");
      return;
    }
    const Type& right = type_of(1);
    const uint32_t inner = right.kind == TypeKind::Vector ? right.columns : right.rows;
    require(type_of(0).columns == inner && type_of(0).rows * right.components() == result_.components() * inner,
            "the dimensions do not agree");
  }

  void check_resource() {
    if (rule_ == TypeRule::Handle) {
      require(inst_.op == Op::HeapHandle || inst_.imm < module_.resources.size(), "the resource does not exist");
      require(result_.kind == TypeKind::Object && id_of(0) == Types::kUint, "this does not make an object of a uint");
    } else if (rule_ == TypeRule::SameResource) {
      require(result_.kind == TypeKind::Object && id_of(0) == inst_.type,
              "this does not give the resource that it takes");
    } else if (rule_ != TypeRule::Status) {
      require(type_of(0).kind == TypeKind::Object, "the first operand is not a resource");
      require(rule_ == TypeRule::OnResource || result_.kind == TypeKind::Pointer, "the result is not a pointer");
    } else {
      const Value source = operands_[0];
      require(source.is_inst() && (body_[source.inst()].flags & kWantsStatus) != 0,
              "the operand does not want a status");
    }
  }

  Module& module_;
  Types& types_;
  const Body& body_;
  const Inst& inst_;
  std::span<const Value> operands_;
  const Type& result_;
  TypeRule rule_;
  std::string_view fault_;
};

}  // namespace

std::string_view find_type_fault(Module& module, const Body& body, InstId id) {
  return TypeChecker(module, body, id).find_fault();
}

}  // namespace sheen::ir
