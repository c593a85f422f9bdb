// A generated program's statements.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kMostDepth = 4;
constexpr uint32_t kMostCost = 150;
constexpr DataType kCondition{Base::Bool};

constexpr std::string_view kCompoundOperators[] = {"+=", "-=", "*=", "^=", "|=", "&=", ">>="};
constexpr std::string_view kBranchHints[] = {"", "", "", "[branch] ", "[flatten] "};
constexpr std::string_view kWavePatterns[] = {
    "WaveActiveSum($s)", "WaveActiveMax($s)",     "WaveActiveBitOr(1u << thread)", "WaveActiveBitXor($s)",
    "WavePrefixSum($s)", "WaveReadLaneFirst($s)", "WaveActiveCountBits($c)",       "WaveActiveBallot(true).x",
};

}  // namespace

void Generator::define_local(DataType type, const std::string& value) {
  variables_.push_back({fresh_name('v'), type});
  line(fmt::format("{} = {};", declarator(type, variables_.back().text), value));
}

void Generator::declare_local(DataType type) {
  const Place original = type.is_numeric() ? Place() : place_of(type, false, 2);
  define_local(type, original.text.empty() ? initializer(type, false) : original.text);
}

void Generator::assign() {
  const Place target = any_place(true, 2);
  if (target.text.empty()) return;
  if (!target.type.is_numeric()) {
    declare_local(target.type);
    return line(fmt::format("{} = {};", target.text, variables_.back().text));
  }
  const std::string_view assignment = target.type.base == Base::Uint && one_in(2) ? any_of(kCompoundOperators) : "=";
  line(fmt::format("{} {} {};", target.text, assignment, expression(target.type)));
}

void Generator::observe() { line(fmt::format("checksum = checksum * 31u + {};", expression({}, 2))); }

// Arguments may alias each other, and what the callee reaches by name.
void Generator::call(Nest nest) {
  const Routine& callee = any_of(routines_);
  if ((routine_.is_pure && !callee.is_pure) || (callee.uses_waves && nest.in_switch)) return;
  if (routine_.cost + callee.cost * nest.repeats > kMostCost) return;
  routine_.cost += callee.cost * nest.repeats;
  routine_.uses_waves |= callee.uses_waves;
  std::vector<std::string> arguments;
  for (const Parameter& parameter : callee.parameters) {
    const bool is_input = parameter.direction == "in";
    std::string argument = is_input && parameter.type.is_numeric() ? expression(parameter.type, 2)
                                                                   : place_of(parameter.type, !is_input, 1).text;
    // Only DXC's SPIR-V can be compared where there are waves, and it passes outputs by reference.
    if (argument.empty() || (allows_waves_ && !is_input)) {
      declare_local(parameter.type);
      argument = variables_.back().text;
    }
    arguments.push_back(argument);
  }
  define_local(callee.result, fmt::format("{}({})", callee.name, fmt::join(arguments, ", ")));
}

void Generator::wave_operation() {
  routine_.uses_waves = true;
  define_local({}, expand(any_of(kWavePatterns), {}, 1));
  line(fmt::format("checksum += {};", variables_.back().text));
}

void Generator::branch(Nest nest) {
  const std::string_view hint = allows_waves_ ? "" : any_of(kBranchHints);
  line(fmt::format("{}if ({}) {{", hint, expression(kCondition, 2)));
  block(nest, 1 + below(3));
  while (one_in(4)) {
    line(fmt::format("}} else if ({}) {{", expression(kCondition, 2)));
    block(nest, 1);
  }
  if (one_in(2)) {
    line("} else {");
    block(nest, 1 + below(2));
  }
  line("}");
}

void Generator::loop(Nest nest) {
  const uint32_t most = 1 + below(4);
  const bool is_fixed = one_in(2);
  const std::string limit = is_fixed ? fmt::format("{}u", most) : fmt::format("{} % {}u", expression({}, 1), most + 1);
  const std::string counter = fresh_name('i');
  const uint32_t form = below(4);
  if (form == 0) {
    line(fmt::format("uint {} = 0;", counter));
    line("do {");
  } else if (form == 1) {
    line(fmt::format("uint {} = 0;", counter));
    line(fmt::format("while ({}++ < {}) {{", counter, limit));
  } else {
    const std::string_view hint = one_in(2) ? "" : is_fixed ? "[unroll] " : "[loop] ";
    line(fmt::format("{0}for (uint {1} = 0; {1} < {2}; ++{1}) {{", hint, counter, limit));
  }
  variables_.push_back({counter, {}, false});
  nest.in_loop = true;
  nest.repeats *= most;
  block(nest, 1 + below(4));
  line(form == 0 ? fmt::format("}} while (++{} < {});", counter, limit) : "}");
  if (form > 1) variables_.pop_back();
}

void Generator::choose_case(Nest nest) {
  const uint32_t count = 1 + below(4);
  const uint32_t default_position = below(count + 1);
  nest.in_switch = true;
  line(fmt::format("switch ({} % {}u) {{", expression({}, 2), count + 2));
  for (uint32_t at = 0; at < count; ++at) {
    if (at == 0 && one_in(3)) line(fmt::format("case {}:", count));
    line(at == default_position ? "default: {" : fmt::format("case {}: {{", count - 1 - at));
    block(nest, 1 + below(2));
    if (at + 1 == count || !one_in(3)) line("break;");
    line("}");
  }
  line("}");
}

// `test` never returns early, so that every thread reaches its barriers.
void Generator::leave_early(Nest nest) {
  std::vector<std::string> ways;
  if (nest.in_loop) ways.emplace_back("continue");
  if (nest.in_loop || nest.in_switch) ways.emplace_back("break");
  if (!routine_.name.empty()) ways.emplace_back("return");
  if (ways.empty()) return assign();
  std::string way = any_of(ways);
  const size_t scope = variables_.size();
  line(fmt::format("if ({}) {{", expression(kCondition, 2)));
  if (one_in(2)) statement({kMostDepth, nest.repeats, nest.in_loop, nest.in_switch});
  if (way == "return") {
    declare_local(routine_.result);
    way += " " + variables_.back().text;
  }
  line(way + ";");
  line("}");
  variables_.resize(scope);
}

void Generator::block(Nest nest, uint32_t count) {
  const size_t scope = variables_.size();
  ++nest.depth;
  for (; count > 0; --count) statement(nest);
  variables_.resize(scope);
}

void Generator::statement(Nest nest) {
  routine_.cost += nest.repeats;
  const bool may_nest = nest.depth < kMostDepth && routine_.cost < kMostCost && below(kMostDepth) >= nest.depth;
  const uint32_t kind = below(may_nest ? 17 : 11);
  if (kind >= 16) return choose_case(nest);
  if (kind >= 14) return loop(nest);
  if (kind >= 11) return branch(nest);
  if (kind >= 9) return leave_early(nest);
  if (kind >= 7 && !routines_.empty()) return call(nest);
  if (kind == 6) return declare_local(any_type());
  if (kind < 3 || routine_.is_pure) return assign();
  return kind > 3 && allows_waves_ && !nest.in_switch ? wave_operation() : observe();
}

}  // namespace sheen::execution
