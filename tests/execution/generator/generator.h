#pragma once

// Writes random HLSL programs whose results the language fixes, so that any two compilers must agree.
//
// - A stored int is below 1024 in magnitude, and a stored float is a multiple of 0.5 of at most 16. Arithmetic on
//   them neither overflows nor rounds in any order, and its result is brought back into range. A uint wraps.
// - Expressions have no effects, indices are in range, divisors are positive, and everything is initialised.
// - Loops count to at most four. No wave operation stands in a switch, where lanes need not be together.

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::execution {

struct Program {
  std::string source;
  bool uses_waves = false;
};

// The same text for a seed on every platform.
Program generate_program(uint32_t seed);

enum class Base : uint8_t { Bool, Int, Uint, Float };

struct DataType {
  Base base = Base::Uint;
  uint32_t columns = 1;
  uint32_t rows = 0;    // Of a matrix.
  uint32_t record = 0;  // One more than the index of a struct.
  uint32_t length = 0;  // Of an array of what the rest describes.

  bool operator==(const DataType&) const = default;
  bool is_numeric() const { return record == 0 && length == 0; }
};

// A variable, or a part of one.
struct Place {
  std::string text;
  DataType type;
  bool is_writable = true;
};

struct Parameter {
  DataType type;
  std::string_view direction;
};

struct Routine {
  std::string name;
  DataType result;
  std::vector<Parameter> parameters;
  bool is_pure = false;  // It may stand in an expression.
  bool uses_waves = false;
  uint32_t cost = 0;  // Statements, once everything is inlined and unrolled.
};

// No call has two arguments that draw random numbers, since C++ leaves their order open.
class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}
  Program generate();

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
  DataType numeric_type();
  DataType any_type();
  static std::string type_name(DataType type);
  static std::string declarator(DataType type, std::string_view name);
  std::string fresh_name(char prefix) { return prefix + std::to_string(names_++); }
  void line(std::string_view text);
  void declare_struct();
  void declare_globals();
  void define_routine();
  void define_test();
  void for_each_leaf(const Place& place, std::vector<Place>& leaves) const;

  // expressions.cpp
  std::string constant(DataType type);
  std::string initializer(DataType type, bool is_constant);
  std::string index(uint32_t length, uint32_t depth);
  Place member_of(const Place& whole, uint32_t depth);
  Place any_place(bool must_be_writable, uint32_t depth);
  Place place_of(DataType type, bool must_be_writable, uint32_t depth);
  std::string leaf(DataType type, uint32_t depth);
  std::string constructor(DataType type, uint32_t depth);
  std::string pure_call(DataType type, uint32_t depth);
  std::string expression(DataType type, uint32_t depth = 3);
  std::string expand(std::string_view pattern, DataType type, uint32_t depth);

  // statements.cpp
  void block(Nest nest, uint32_t count);
  void statement(Nest nest);
  void declare_local(DataType type);
  void define_local(DataType type, const std::string& value);
  void assign();
  void observe();
  void call(Nest nest);
  void wave_operation();
  void branch(Nest nest);
  void loop(Nest nest);
  void choose_case(Nest nest);
  void leave_early(Nest nest);

  std::mt19937 random_;
  std::string text_;
  uint32_t indentation_ = 0;
  uint32_t names_ = 0;
  bool allows_waves_ = false;
  bool is_short_ = false;  // In a long program, later statements overwrite much of what earlier ones compute.
  std::vector<std::vector<DataType>> structs_;
  std::vector<Routine> routines_;
  std::vector<Place> variables_;  // Those in scope.
  Routine routine_;               // The one being written; it has no name in `test`.
};

}  // namespace sheen::execution
