#pragma once

// Translates one function's final IR to LLVM instructions. Every value is held as its scalars, row by row; those
// that nothing uses are removed afterwards.

#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dxil/bitcode/emitter.h"
#include "dxil/unit.h"

namespace sheen::dxil {

using ir::Op;

class Translator : public bc::Emitter {
 public:
  Translator(Unit& shared, ir::FunctionId id);

  // ---- The instruction being translated
  void begin(ir::InstId at);
  const ir::Inst& inst() const { return body[current]; }
  ir::Value operand(uint32_t position) const { return body.operand(current, position); }
  const ir::Type& type(ir::Value value) const { return module.types[module.type_of(body, value)]; }
  const ir::Type& result() const { return module.types[inst().type]; }
  void error(std::string_view text) const { unit.error(inst().location, text); }

  // ---- Values. DXIL forbids computing with undefined ones, so all but `raw` give zero in their place.
  bc::Value raw(ir::Value value, uint32_t component = 0);
  bc::Value scalar(ir::Value value, uint32_t component = 0);
  bc::Value argument(uint32_t position) { return scalar(operand(position)); }
  bc::Values scalars(ir::Value value);  // Empty for none.
  bc::Values arguments();               // Every scalar of every operand.
  bool has_undefined_part(ir::Value value);
  bool is_defined(ir::InstId id) const { return first_scalar_[id.index] != kNotDefined; }
  void define(ir::InstId id, std::span<const bc::Value> values);
  void define(std::span<const bc::Value> values) { define(current, values); }
  void define(bc::Value value) { define(current, {&value, 1}); }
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
  const FunctionRole& role;
  ir::InstId current{0};
  bc::Value mesh_payload;
  std::vector<bool> counted_heap_handles;  // By instruction; empty if no counter is used through one.
  // Memory through which matrices pass to and from functions, by type.
  std::vector<std::pair<ir::TypeId, bc::Value>> matrix_slots;
  std::unordered_map<uint32_t, bc::Value> query_slots;  // By the ir::Value of a query that a call passes.

 private:
  static constexpr uint32_t kNotDefined = UINT32_MAX;

  bool is_undefined(bc::Value value) const {
    return value.is(bc::ValueKind::Constant) && bitcode.constant(value).kind == bc::ConstantKind::Undefined;
  }

  std::vector<uint32_t> first_scalar_;  // By instruction.
  PlainVector<bc::Value> scalars_;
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
// The four values and the mask of a store to a texture or buffer.
void append_stored_values(Translator& t, ir::Value value, bool is_typed, bc::Values& arguments);
void atomic_on_resource(Translator& t, ir::Value resource, bc::Values coordinates, ir::Value value, ir::Value compare);

// A value as a function returns it.
bc::Value pack(Translator& t, ir::Value value);

// For each instruction in a loop: kLoopsOn if control can repeat the loop from it; kStranded if it cannot, but the
// instruction depends on a wave operation in the loop; else zero. Empty if nothing is stranded.
std::vector<uint8_t> find_stranded_wave_code(const ir::Body& body);
inline constexpr uint8_t kLoopsOn = 1, kStranded = 2;

// Walks the body, and translates its control flow and everything in it.
void translate_body(Translator& t);

}  // namespace sheen::dxil
