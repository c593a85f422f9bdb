#pragma once

// Translates one function's final IR to LLVM instructions. Every value is held as its scalars, row by row; those
// that nothing uses are removed afterwards. Only a long vector is held whole, as if it were one scalar.

#include <array>
#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dxil/bitcode/emitter.h"
#include "dxil/unit.h"

namespace sheen::dxil {

using ir::Op;

// How many values hold one of this type.
inline uint32_t held_count(const ir::Type& type) { return type.is_long_vector() ? 1 : type.components(); }

class Translator : public bc::Emitter {
 public:
  Translator(Unit& shared, ir::FunctionId id);

  // ---- The instruction being translated
  void begin(ir::InstId at) {
    current = at;
    inst_ = &body[at];
    set_origin(at.index);
    set_precise(((inst_->flags | strictness_) & ir::kPrecise) != 0);
  }
  const ir::Inst& inst() const { return *inst_; }
  ir::Value operand(uint32_t position) const { return body.operands(*inst_)[position]; }
  const ir::Type& type(ir::Value value) const { return module.types[module.type_of(body, value)]; }
  const ir::Type& result() const { return module.types[inst().type]; }
  bc::TypeRef held_type(const ir::Type& type) const;
  void error(std::string_view text) const { unit.error(inst().location, text); }

  // ---- Values. DXIL forbids computing with undefined ones, so all but `raw` give zero in their place.
  bc::Value raw(ir::Value value, uint32_t component = 0) {
    if (!value.is_inst()) return raw_constant(value, component);
    const Held& held = held_[value.inst().index];
    return component == 0 ? held.first : scalars_[held.position + component];
  }
  bc::Value scalar(ir::Value value, uint32_t component = 0) {
    const bc::Value held = raw(value, component);
    return is_undefined(held) ? bitcode.null(type_of(held)) : held;
  }
  bc::Value argument(uint32_t position) { return scalar(operand(position)); }
  bc::Values scalars(ir::Value value);  // Empty for none.
  bc::Values arguments();               // Every scalar of every operand.
  bool has_undefined_part(ir::Value value);
  bool is_defined(ir::InstId id) const { return static_cast<bool>(held_[id.index].first); }
  void define(ir::InstId id, bc::Value value) { held_[id.index].first = value; }
  void define(bc::Value value) { define(current, value); }
  void define(std::span<const bc::Value> values);
  void define_fields(bc::Value aggregate);  // As many as the result has components.
  void define_as_part(ir::Value whole, uint32_t first_component);
  void fail(std::string_view text);  // Reports an error, and defines a result with which to go on.
  bc::Value i32(uint32_t number) const { return bitcode.i32(number); }
  bc::Value i8(uint32_t number) const { return bitcode.i8(number); }
  bc::Value undefined(bc::TypeRef of = bc::Module::kI32) const { return bitcode.undefined(of); }
  bc::Value convert(bc::Value value, Scalar from, Scalar to);
  // Between registers and memory or signatures, where a boolean takes 32 bits.
  bc::Value to_stored(bc::Value value);
  bc::Value from_stored(bc::Value value, Scalar to);

  // ---- DXIL operations. One that the stage or model forbids is an error here.
  bc::Value dx(DxOp op, bc::TypeRef overload, std::span<const bc::Value> arguments);
  bc::Value dx(DxOp op, bc::TypeRef overload, std::initializer_list<bc::Value> arguments) {
    return dx(op, overload, std::span(arguments.begin(), arguments.size()));
  }
  bc::Value dx(DxOp op, std::initializer_list<bc::Value> arguments = {}) {
    return dx(op, bc::Module::kVoid, arguments);
  }

  Unit& unit;
  ir::Module& module;
  bc::Module& bitcode;
  const ir::Function& function;
  const ir::Body& body;
  const Landmarks& landmarks;
  const FunctionRole& role;
  ir::InstId current{0};
  bc::Value mesh_payload;
  DataTypes record_types;
  std::vector<bool> counted_handles;  // By instruction, of those that name no declaration. Empty if there are none.
  // Memory through which matrices pass to and from functions, by type.
  std::vector<std::pair<ir::TypeId, bc::Value>> matrix_slots;
  std::unordered_map<uint32_t, bc::Value> object_slots;  // By the ir::Value that a call passes by address.

 private:
  // The translation of one instruction.
  struct Held {
    bc::Value first;        // Its first scalar, and mostly its only one.
    uint32_t position = 0;  // If it has several, where `scalars_` has them all.
  };

  bc::Value raw_constant(ir::Value value, uint32_t component);  // Or a global.
  void append_scalars(ir::Value value, bc::Values& values);
  void check_allowed(DxOp op, bc::TypeRef overload);

  bool is_undefined(bc::Value value) const {
    return value.is(bc::ValueKind::Constant) && bitcode.constant(value).kind == bc::ConstantKind::Undefined;
  }

  const ir::Inst* inst_ = nullptr;
  ir::Flags strictness_;    // kPrecise, if an option makes everything so.
  std::vector<Held> held_;  // By instruction.
  PlainVector<bc::Value> scalars_;
  std::array<uint16_t, kDxOpLimit> allowed_overloads_{};  // By operation: a bit for each scalar type that has passed.
};

// These emit, at the start of the function, what must stand there.
void begin_memory(Translator& t);
void begin_resources(Translator& t);
void begin_stage(Translator& t);
void begin_calls(Translator& t);

// Loads from and stores to stage inputs and outputs.
void load_stage_input(Translator& t);
void store_stage_output(Translator& t);
// Defines the result from a load's or sample's struct, and then its status if that is wanted.
void define_texel(Translator& t, bc::Value texel);
// Whether what a load or sample read is mapped.
bc::Value check_status(Translator& t, bc::Value texel);
inline constexpr std::string_view kStoresUninitialized = "this stores an uninitialised value to a resource";
// The four values and the mask of a store to a texture or buffer.
void append_stored_values(Translator& t, ir::Value value, bool is_typed, bc::Values& arguments);
void atomic_on_resource(Translator& t, ir::Value resource, bc::Values coordinates, ir::Value value, ir::Value compare);

// Makes a resource that was passed here fit for an operation. See `open_handles`.
void open_handle(Translator& t);

// Points to what a register holds of a variable: the number inside a query, or all of anything else.
bc::Value held_pointer(Translator& t, bc::Value variable, const ir::Type& type);
// An operand that is an object of a work graph, as an operation takes it.
bc::Value node_handle(Translator& t, uint32_t position);

// What holds an LLVM vector: its components if it is short.
bc::Values held_values(Translator& t, bc::Value vector);
// A value as a function returns it.
bc::Value pack(Translator& t, ir::Value value);

// The exits and returns, in order, that leave a loop after code which depends on a wave operation in it.
std::vector<ir::InstId> find_stranded_exits(const ir::Body& body, const Landmarks& landmarks);

// Walks the body, and translates its control flow and everything in it.
void translate_body(Translator& t);

}  // namespace sheen::dxil
