// A generated program's types, globals and functions.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kPreamble = R"(#include "prelude.hlsli"

static uint checksum;
groupshared uint mailbox[4];

template <typename T>
T larger(T a, T b) { return max(a, b); }

template <uint Which, typename T>
T choose(T a, T b) {
  if (Which == 0) return a;
  return b;
}

template <typename T>
struct Box {
  T held;
  T swap(T other) {
    T old = held;
    held = other;
    return old;
  }
};

template <typename T>
T second(T a, T b) {
  Box<T> box = {a};
  box.swap(b);
  return box.swap(a);
}
)";

constexpr std::string_view kBaseNames[] = {"bool", "int", "uint", "float"};
constexpr Base kLikelyBases[] = {Base::Bool, Base::Int,  Base::Int,   Base::Uint,
                                 Base::Uint, Base::Uint, Base::Float, Base::Float};
constexpr std::string_view kDirections[] = {"in", "in", "inout", "inout", "out"};

}  // namespace

DataType Generator::numeric_type() {
  if (one_in(10)) return {Base::Float, 2 + below(2), 2 + below(2)};
  return {any_of(kLikelyBases), one_in(2) ? 1 : 2 + below(3)};
}

DataType Generator::any_type() {
  DataType type = !structs_.empty() && one_in(5) ? DataType{.record = 1 + below(structs_.size())} : numeric_type();
  if (one_in(5)) type.length = 2 + below(type.record == 0 ? 3 : 1);
  return type;
}

std::string Generator::type_name(DataType type) {
  if (type.record != 0) return fmt::format("S{}", type.record);
  const std::string_view base = kBaseNames[static_cast<size_t>(type.base)];
  if (type.rows != 0) return fmt::format("{}{}x{}", base, type.rows, type.columns);
  return type.columns == 1 ? std::string(base) : fmt::format("{}{}", base, type.columns);
}

std::string Generator::declarator(DataType type, std::string_view name) {
  return fmt::format("{} {}{}", type_name(type), name, type.length == 0 ? "" : fmt::format("[{}]", type.length));
}

void Generator::line(std::string_view text) {
  if (text.starts_with('}')) --indentation_;
  text_ += fmt::format("{:{}}{}\n", "", 2 * indentation_, text);
  if (text.ends_with('{')) ++indentation_;
}

void Generator::for_each_leaf(const Place& place, std::vector<Place>& leaves) const {
  if (place.type.is_numeric()) return leaves.push_back(place);
  DataType element = place.type;
  element.length = 0;
  for (uint32_t at = 0; at < place.type.length; ++at)
    for_each_leaf({fmt::format("{}[{}]", place.text, at), element}, leaves);
  if (place.type.length != 0) return;
  const std::vector<DataType>& fields = structs_[place.type.record - 1];
  for (size_t at = 0; at < fields.size(); ++at)
    for_each_leaf({fmt::format("{}.m{}", place.text, at), fields[at]}, leaves);
}

void Generator::declare_struct() {
  std::vector<DataType> fields(1 + below(3));
  line(fmt::format("struct S{} {{", structs_.size() + 1));
  for (size_t at = 0; at < fields.size(); ++at) {
    fields[at] = any_type();
    const std::string_view orientation = fields[at].rows != 0 && one_in(2) ? "row_major " : "";
    line(fmt::format("{}{};", orientation, declarator(fields[at], fmt::format("m{}", at))));
  }
  line("};");
  structs_.push_back(fields);
}

// Each thread has its own element of what the group shares.
void Generator::declare_globals() {
  for (uint32_t count = 1 + below(3); count > 0; --count) {
    const Place global{fresh_name('g'), any_type(), !one_in(4)};
    line(fmt::format("static {}{} = {};", global.is_writable ? "" : "const ", declarator(global.type, global.text),
                     initializer(global.type, true)));
    variables_.push_back(global);
  }
  if (one_in(2)) {
    const DataType type{.record = 1 + below(structs_.size())};
    line(fmt::format("groupshared {} cells[4];", type_name(type)));
    variables_.push_back({"cells[thread]", type});
  }
  if (one_in(2)) {
    const DataType type{.record = 1 + below(structs_.size())};
    line(fmt::format("[[vk::binding(4)]] RWStructuredBuffer<{}> Slots : register(u4);", type_name(type)));
    variables_.push_back({"Slots[thread]", type});
  }
}

void Generator::define_routine() {
  const std::vector<Place> globals = variables_;
  routine_ = {.name = fresh_name('f'), .is_pure = one_in(3)};
  routine_.result = one_in(6) && !routine_.is_pure ? DataType{.record = 1 + below(structs_.size())} : numeric_type();
  for (Place& global : variables_) global.is_writable &= !routine_.is_pure;

  std::vector<std::string> declarators;
  std::vector<Place> outputs;
  for (uint32_t count = 1 + below(3); count > 0; --count) {
    const Place parameter{fresh_name('p'), routine_.is_pure ? numeric_type() : any_type()};
    const std::string_view direction = routine_.is_pure ? "in" : any_of(kDirections);
    routine_.parameters.push_back({parameter.type, direction});
    declarators.push_back(fmt::format("{} {}", direction, declarator(parameter.type, parameter.text)));
    (direction == "out" ? outputs : variables_).push_back(parameter);
  }
  line(fmt::format("\n{} {}({}) {{", type_name(routine_.result), routine_.name, fmt::join(declarators, ", ")));
  for (const Place& output : outputs) {
    declare_local(output.type);
    line(fmt::format("{} = {};", output.text, variables_.back().text));
    variables_.push_back(output);
  }
  for (uint32_t count = 2 + below(is_short_ ? 2 : 4); count > 0; --count) statement({});
  declare_local(routine_.result);
  line(fmt::format("return {};", variables_.back().text));
  line("}");
  routines_.push_back(routine_);
  variables_ = globals;
}

void Generator::define_test() {
  routine_ = {};
  line("\nvoid test() {");
  for (const Place& global : variables_) {
    if (!global.text.ends_with("[thread]")) continue;
    const std::string first = fresh_name('v');
    line(fmt::format("{} = {};", declarator(global.type, first), initializer(global.type, true)));
    line(fmt::format("{} = {};", global.text, first));
  }
  for (uint32_t count = 2; count > 0; --count) declare_local(any_type());
  for (uint32_t count = is_short_ ? 2 + below(3) : 5 + below(6); count > 0; --count) {
    statement({});
    if (!one_in(12)) continue;
    line(fmt::format("mailbox[thread] = {};", expression({})));
    line("GroupMemoryBarrierWithGroupSync();");
    define_local({}, fmt::format("mailbox[(thread + {}) % 4]", 1 + below(3)));
    line("GroupMemoryBarrierWithGroupSync();");
  }
  line("put(checksum);");
  for (const Place& variable : variables_) {
    std::vector<Place> leaves;
    for_each_leaf(variable, leaves);
    for (uint32_t count = leaves.size() > 2 ? 2 : 1; count > 0; --count)
      line(fmt::format("put({});", any_of(leaves).text));
  }
  line("}");
}

Program Generator::generate() {
  allows_waves_ = one_in(3);
  is_short_ = !one_in(3);
  line(kPreamble);
  for (uint32_t count = 1 + below(2); count > 0; --count) declare_struct();
  declare_globals();
  for (uint32_t count = 1 + below(is_short_ ? 2 : 4); count > 0; --count) define_routine();
  define_test();
  return {text_, routine_.uses_waves};
}

Program generate_program(uint32_t seed) { return Generator(seed).generate(); }

}  // namespace sheen::execution
