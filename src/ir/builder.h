#pragma once

#include <initializer_list>
#include <memory>
#include <span>

#include "base/small_vector.h"
#include "ir/module.h"

namespace sheen::ir {

using Values = SmallVector<Value>;

// What an instruction has besides its opcode, type and operands.
struct Extras {
  uint16_t mode = 0;
  uint32_t imm = 0;
  Flags flags = 0;
};

// Emits a body in order. Each instruction is folded and value-numbered first, so what comes back may be a
// constant or an older value. After a terminator, and until a region begins that can be reached, nothing is
// emitted and results are undefined constants. References into `body()` last only until the next emission.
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

  Value parameter(TypeId type);  // Of the function; before anything else.
  // Ends the body, with a return (of an undefined value, if need be) where control still reaches.
  Body finish(TypeId result);

  Value emit(Op op, TypeId type, std::span<const Value> operands, Extras extras = {});
  Value emit(Op op, TypeId type, std::initializer_list<Value> operands, Extras extras = {}) {
    return emit(op, type, std::span(operands.begin(), operands.size()), extras);
  }

  // ---- Control. A region that is still open when the next begins exits its construct without values.
  bool is_reachable() const { return reachable_; }
  InstId begin_block();
  InstId begin_if(Value condition, Hint hint = Hint::None);
  void begin_else();  // Optional before `end`.
  InstId begin_loop(std::span<const Value> initial, uint16_t mode, Values& params);
  InstId begin_switch(Value selector, std::span<const Value> initial, Hint hint = Hint::None);
  Values begin_case(std::span<const Value> labels, bool is_default);
  // Closes the innermost construct and gives its results. A switch without a default gains an empty one.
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
  Module& module_;
  Body body_;
  Location location_;
  bool precise_ = false;
  bool reachable_ = true;
};

}  // namespace sheen::ir
