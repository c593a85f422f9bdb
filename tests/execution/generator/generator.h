#pragma once

// Writes random HLSL programs whose results the language fixes, so that any two compilers must agree.
//
// - A stored int or int16_t is below 1024 in magnitude, and an int64_t below 2^40. A stored float or half is a multiple
//   of 0.5 of at most 16, and a double one of 2^-20 of at most 2^21. Arithmetic on them neither overflows nor rounds in
//   any order, and its result is brought back into range. Unsigned numbers wrap. Only precise arithmetic rounds.
// - Expressions have no effects, indices are in range, divisors are positive, and everything is initialised.
// - Loops count to at most four. No wave operation stands in a switch, where lanes need not be together.
// - Of memory that the group shares, a thread touches only the elements numbered `own`, which changes at barriers.

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::execution {

// The same text for a seed on every platform.
std::string generate_program(uint32_t seed);

enum class Base : uint8_t { Bool, Int, Uint, Float, Int16, Uint16, Half, Int64, Uint64, Double, Resource };

struct DataType {
  Base base = Base::Uint;
  uint32_t columns = 1;
  uint32_t rows = 0;    // Of a matrix.
  uint32_t record = 0;  // One more than the index of a struct.
  uint32_t length = 0;  // Of an array of what the rest describes.

  bool operator==(const DataType&) const = default;
  bool is_aggregate() const { return record != 0 || length != 0; }
  bool is_numeric() const { return !is_aggregate() && base != Base::Resource; }
  bool is_scalar() const { return is_numeric() && columns == 1 && rows == 0; }
  // DXC's DXIL finds the parts of a matrix in a buffer only if this holds.
  bool is_32_bit() const { return base <= Base::Float; }
  bool is_real() const { return base == Base::Float || base == Base::Half || base == Base::Double; }
};

enum class Access : uint8_t { None, Read, Write, ReadWrite };

enum class BufferKind : uint8_t { Block, Constants, Structured, Raw };

// A variable, or a part of one.
struct Place {
  std::string text;
  DataType type;
  Access access = Access::ReadWrite;
  std::string object;      // Places of different objects do not overlap.
  bool is_global = false;  // Any function may name it.
  bool is_shared = false;
  bool is_indivisible = false;  // Once it is numeric.
  bool may_swizzle = true;
  bool is_swizzle = false;
};

// Memory that the group shares, and that functions reach only as a parameter.
struct SharedObject {
  std::string name;
  std::string type_name;
  std::string dimensions;
  std::vector<Place> own_parts;  // Their texts follow the name.
};

struct Parameter {
  DataType type;
  std::string_view direction;
  std::optional<size_t> shared;  // The object that it takes whole.
};

struct Routine {
  std::string name;
  DataType result;
  std::vector<Parameter> parameters;
  bool is_pure = false;  // It may stand in an expression.
  bool synchronizes = false;
  bool may_return_early = false;
  bool writes_shared_globals = false;
  bool uses_waves = false;
  uint32_t cost = 0;  // Statements, once everything is inlined and unrolled.
};

// A program mixes a few features, and avoids what DXC gets wrong on the targets where DXC is its witness.
struct Features {
  bool dxil_witness = false;
  bool spirv_witness = false;
  uint32_t threads = 4;
  bool is_long = false;  // In a long program, later statements overwrite much of what earlier ones compute.
  bool rows_by_default = false;
  bool waves = false;
  bool narrow_types = false;
  bool wide_types = false;
  bool sharing = false;
  bool tally = false;
  bool pointers = false;
  bool inline_spirv = false;
  bool mesh = false;
  bool resources = false;
  bool writes_resources = false;
  bool raw_resources = false;
  bool chooses_resources = false;  // At run time.
  bool precise = false;
  bool layouts = false;
  bool long_vectors = false;
};

// No call has two arguments that draw random numbers, since C++ leaves their order open.
class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}
  std::string generate();

 private:
  // What a statement stands in.
  struct Nest {
    uint32_t depth = 0;
    uint32_t repeats = 1;
    bool in_loop = false;
    bool in_switch = false;
  };

  uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
  bool one_in(uint32_t odds) { return below(odds) == 0; }
  template <typename Items>
  const auto& any_of(const Items& items) {
    return items[below(std::size(items))];
  }

  // program.cpp
  std::string fresh_name(char prefix) { return prefix + std::to_string(names_++); }
  void line(std::string_view text);
  void choose_features();
  void write_header();
  void declare_statics();
  void define_routine();
  void define_test();
  void observe_variables();

  // types.cpp
  Base any_base();
  DataType matrix_type(Base base, uint32_t longest_side);
  DataType numeric_type();
  DataType plain_struct() { return {.record = first_struct_ + 1}; }
  DataType any_type(bool may_hold_resources = true);
  bool holds_resources(DataType type) const;
  uint32_t scalar_count(DataType type) const;
  std::string type_name(DataType type) const;
  std::string declarator(DataType type, std::string_view name) const;
  DataType add_struct(const std::vector<DataType>& fields, const std::vector<std::string>& declarations);
  std::string buffer_field(DataType type, size_t position);
  void declare_struct(bool with_resources);
  void for_each_leaf(const Place& place, std::vector<Place>& leaves) const;

  // places.cpp
  std::string index(uint32_t length, uint32_t depth);
  Place element_of_resource(const Place& buffer) const;
  Place member_of(const Place& whole, uint32_t depth);
  Place any_place(Access access, uint32_t depth);
  Place place_of(DataType type, Access access, uint32_t depth);

  // expressions.cpp
  std::string constant(DataType type);
  std::string resource(bool is_constant);
  std::string initializer(DataType type, bool is_constant);
  std::string leaf(DataType type, uint32_t depth);
  std::string constructor(DataType type, uint32_t depth);
  std::string pure_call(DataType type, uint32_t depth);
  std::string expression(DataType type, uint32_t depth = 2);
  std::string expand(std::string_view pattern, DataType type, uint32_t depth);
  std::string digest(const Place& place) const;

  // statements.cpp
  void block(Nest nest, uint32_t count);
  void statement(Nest nest);
  void declare_local(DataType type);
  void define_local(DataType type, const std::string& value);
  void overwrite(const Place& target);
  void assign();
  void observe(const std::string& word);
  void observe_anything();
  bool may_be_output(const Place& place, const Routine& callee) const;
  void call(const Routine& callee, Nest nest);
  void wave_operation();
  void branch(Nest nest);
  void loop(Nest nest);
  void choose_case(Nest nest);
  void leave_early(Nest nest);

  // sharing.cpp
  void add_shared(const SharedObject& object, bool is_global);
  std::vector<Place> take_shared(size_t object, const std::string& name);
  DataType shared_type();
  void declare_shared_components();
  void declare_shared_memory();
  DataType declare_output_struct(std::vector<DataType> fields);
  std::string declare_mesh_outputs();
  void exchange_parts();
  void synchronize();
  void write_shared();

  // vulkan.cpp
  void declare_instructions();
  std::string inline_instruction(DataType type, uint32_t depth);
  std::string assignment(const Place& target, const std::string& value);
  void declare_pointees();

  // precise.cpp
  void define_precise_routine();

  // long_vectors.cpp
  void define_long_vector_routine();

  // layouts.cpp
  DataType layout_field(bool may_be_bool);
  DataType declare_layout_struct(std::optional<DataType> inner, bool may_hold_bools);
  Place layout_part(const Place& whole, BufferKind kind);
  void observe_bits(const Place& place);
  void define_layout_probe();

  std::mt19937 random_;
  Features features_;
  std::string text_;
  uint32_t indentation_ = 0;
  uint32_t names_ = 0;
  std::vector<std::vector<DataType>> structs_;
  // The structs that any variable may have. Those before them are for probing layouts, and those after for a mesh.
  uint32_t first_struct_ = 0;
  uint32_t struct_count_ = 0;
  std::vector<SharedObject> shared_;
  std::vector<std::string> shared_names_;  // What the function being written calls each, if it has it.
  std::vector<Routine> routines_;
  std::vector<Place> variables_;  // Those in scope.
  Routine routine_;               // The one being written.
};

}  // namespace sheen::execution
