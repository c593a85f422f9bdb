// A generated program's statements.

#include <fmt/format.h>

#include <set>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kMostDepth = 3;
constexpr uint32_t kMostCost = 40;
constexpr DataType kCondition{Base::Bool};

constexpr std::string_view kCompoundOperators[] = {"+=", "-=", "*=", "^=", "|=", "&=", ">>="};
constexpr std::string_view kBranchHints[] = {"", "", "", "[branch] ", "[flatten] "};
constexpr std::string_view kWavePatterns[] = {
    "WaveActiveSum($s)", "WaveActiveMax($s)",     "WaveActiveBitOr(1u << thread)", "WaveActiveBitXor($s)",
    "WavePrefixSum($s)", "WaveReadLaneFirst($s)", "WaveActiveCountBits($c)",       "WaveActiveBallot(true).x",
};

}  // namespace

void Generator::define_local(DataType type, const std::string& value) {
  const std::string name = fresh_name('v');
  variables_.push_back({name, type, Access::ReadWrite, name});
  line(fmt::format("{} = {};", declarator(type, name), value));
}

void Generator::declare_local(DataType type) {
  const Place original = type.is_aggregate() ? place_of(type, Access::Read, 2) : Place();
  define_local(type, original.text.empty() ? initializer(type, false) : original.text);
}

void Generator::overwrite(const Place& target) {
  if (target.type.is_aggregate()) declare_local(target.type);
  const std::string value = target.type.is_aggregate() ? variables_.back().text : initializer(target.type, false);
  line(assignment(target, value));
}

void Generator::assign() {
  const Place target = any_place(Access::Write, 2);
  if (target.text.empty()) return;
  routine_.writes_shared_globals |= target.is_shared && target.is_global;
  const bool wraps =
      target.type.base == Base::Uint || target.type.base == Base::Uint16 || target.type.base == Base::Uint64;
  if (!wraps || !target.type.is_numeric() || target.type.rows != 0 || target.access == Access::Write || one_in(2))
    return overwrite(target);
  const std::string_view compound = any_of(kCompoundOperators);
  line(fmt::format("{} {} {};", target.text, compound, expression(target.type)));
}

void Generator::observe(const std::string& word) { line(fmt::format("checksum = checksum * 31u + {};", word)); }

void Generator::observe_anything() {
  const Place place = any_place(Access::Read, 2);
  observe(place.text.empty() || place.type.is_aggregate() || one_in(2) ? expression({}) : digest(place));
}

bool Generator::may_be_output(const Place& place, const Routine& callee) const {
  // Of shared memory only what the callee stores goes back, which shows if it also writes that memory by name.
  if (place.is_shared && (callee.synchronizes || (place.is_global && callee.writes_shared_globals))) return false;
  // Of a mesh's outputs, DXC refuses a struct here, and its SPIR-V loses the rest.
  if (place.access == Access::Write) return !features_.spirv_witness && place.type.record == 0;
  // DXC passes resources by reference, and in SPIR-V everything, which shows if the callee names them too.
  return !place.is_global || (!features_.spirv_witness && !holds_resources(place.type));
}

// An output may alias an input, but no other output, since the language leaves their order open.
void Generator::call(const Routine& callee, Nest nest) {
  if ((routine_.is_pure && !callee.is_pure) || (callee.uses_waves && nest.in_switch)) return;
  if (callee.synchronizes && (nest.depth != 0 || (!routine_.name.empty() && !routine_.synchronizes))) return;
  const bool is_first_call = routine_.name.empty() && nest.depth == 0 && routine_.cost < kMostCost;
  if (!is_first_call && routine_.cost + callee.cost * nest.repeats > kMostCost) return;
  std::vector<std::string> arguments;
  std::set<std::string> written;
  for (const Parameter& parameter : callee.parameters) {
    if (parameter.shared) {
      if (shared_names_[*parameter.shared].empty()) return;
      written.insert(shared_[*parameter.shared].name);
      arguments.push_back(shared_names_[*parameter.shared]);
      continue;
    }
    if (parameter.direction == "in" && !parameter.type.is_aggregate()) {
      arguments.push_back(initializer(parameter.type, false));
      continue;
    }
    const Access access = parameter.direction == "in"    ? Access::Read
                          : parameter.direction == "out" ? Access::Write
                                                         : Access::ReadWrite;
    const Place place = place_of(parameter.type, access, 1);
    const bool is_usable = !place.text.empty() && (access == Access::Read ||
                                                   (may_be_output(place, callee) && !written.contains(place.object)));
    if (!is_usable) declare_local(parameter.type);
    const Place& argument = is_usable ? place : variables_.back();
    if (access != Access::Read) written.insert(argument.object);
    routine_.writes_shared_globals |= access != Access::Read && argument.is_shared && argument.is_global;
    arguments.push_back(argument.text);
  }
  routine_.cost += callee.cost * nest.repeats;
  routine_.writes_shared_globals |= callee.writes_shared_globals;
  routine_.uses_waves |= callee.uses_waves;
  define_local(callee.result, fmt::format("{}({})", callee.name, fmt::join(arguments, ", ")));
}

void Generator::wave_operation() {
  routine_.uses_waves = true;
  define_local({}, expand(any_of(kWavePatterns), {}, 1));
  line(fmt::format("checksum += {};", variables_.back().text));
}

void Generator::branch(Nest nest) {
  const std::string_view hint = features_.waves ? "" : any_of(kBranchHints);
  line(fmt::format("{}if ({}) {{", hint, expression(kCondition)));
  block(nest, 1 + below(2));
  while (one_in(4)) {
    line(fmt::format("}} else if ({}) {{", expression(kCondition)));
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
  variables_.push_back({counter, {}, Access::Read});
  nest.in_loop = true;
  nest.repeats *= most;
  block(nest, 1 + below(3));
  line(form == 0 ? fmt::format("}} while (++{} < {});", counter, limit) : "}");
  if (form > 1) variables_.pop_back();
}

void Generator::choose_case(Nest nest) {
  const uint32_t count = 1 + below(3);
  const uint32_t default_position = below(count + 1);
  nest.in_switch = true;
  line(fmt::format("switch ({} % {}u) {{", expression({}), count + 2));
  for (uint32_t at = 0; at < count; ++at) {
    if (at == 0 && one_in(3)) line(fmt::format("case {}:", count));
    line(at == default_position ? "default: {" : fmt::format("case {}: {{", count - 1 - at));
    block(nest, 1 + below(2));
    if (at + 1 == count || !one_in(3)) line("break;");
    line("}");
  }
  line("}");
}

void Generator::leave_early(Nest nest) {
  std::vector<std::string> ways;
  if (nest.in_loop) ways.emplace_back("continue");
  if (nest.in_loop || nest.in_switch) ways.emplace_back("break");
  if (routine_.may_return_early) ways.emplace_back("return");
  if (ways.empty()) return assign();
  std::string way = any_of(ways);
  const size_t scope = variables_.size();
  line(fmt::format("if ({}) {{", expression(kCondition)));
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
  if (kind >= 7 && !routines_.empty()) return call(any_of(routines_), nest);
  if (kind == 6) return declare_local(any_type());
  if (kind < 3 || routine_.is_pure) return assign();
  if (kind > 3 && features_.waves && !nest.in_switch) return wave_operation();
  return kind > 3 && (features_.tally || features_.writes_resources) ? write_shared() : observe_anything();
}

}  // namespace sheen::execution
