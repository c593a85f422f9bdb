// A generated program's features, globals and functions.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "execution/generator/generator.h"
#include "execution/machine/machine.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kPreamble = R"(#include "prelude.hlsli"

static uint checksum;
static uint own;

template <typename T> T larger(T a, T b) { return max(a, b); }
template <uint Which, typename T> T choose(T a, T b) { if (Which == 0) return a; return b; }
template <typename T> struct Box { T held; T swap(T other) { T old = held; held = other; return old; } };
template <typename T> T second(T a, T b) { Box<T> box = {a}; box.swap(b); return box.swap(a); }
)";

constexpr std::string_view kDirections[] = {"in", "in", "inout", "inout", "out"};
constexpr std::string_view kLayouts[] = {"", " -fvk-use-gl-layout", " -fvk-use-dx-layout", " -fvk-use-scalar-layout"};

}  // namespace

void Generator::line(std::string_view text) {
  if (text.starts_with('}')) --indentation_;
  text_ += fmt::format("{:{}}{}\n", "", 2 * indentation_, text);
  if (text.ends_with('{')) ++indentation_;
}

void Generator::choose_features() {
  Features& has = features_;
  has.layouts = one_in(4);
  has.dxil_witness = has.layouts || one_in(2);
  has.spirv_witness = has.layouts || !has.dxil_witness;
  // The test runtime can follow waves only through blocks in source order, which DXC's DXIL does not keep.
  has.waves = !has.dxil_witness && one_in(3);
  has.is_long = !has.layouts && one_in(12);
  has.rows_by_default = one_in(4);
  has.narrow_types = one_in(3);
  has.wide_types = one_in(3);
  has.precise = one_in(4);
  has.mesh = !has.layouts && one_in(has.dxil_witness ? 3 : 10);
  has.sharing = has.layouts || has.mesh ? one_in(6) : below(3) < (has.spirv_witness ? 2 : 1);
  has.tally = has.sharing && one_in(4);
  // The witness of these is the plain HLSL that stands for them in DXIL.
  has.pointers = has.sharing && !has.spirv_witness && !one_in(3);
  has.inline_spirv = !has.spirv_witness && one_in(3);
  has.resources = one_in(has.layouts || has.mesh ? 6 : has.spirv_witness ? 4 : 2);
  has.writes_resources = has.resources && !one_in(3);
  has.raw_resources = has.resources && one_in(3);
  has.chooses_resources = has.resources && !has.spirv_witness && !one_in(4);  // DXC's SPIR-V cannot.
  has.long_vectors = !has.mesh && one_in(5);
  has.threads = has.waves ? kWaveSize : kWaveSize << below(has.sharing || has.mesh ? 4 : 1);
}

void Generator::write_header() {
  const std::string_view profile = features_.mesh ? " -Tms_6_6" : features_.long_vectors ? " -Tcs_6_9" : "";
  line(fmt::format("// ARGS: -DTHREADS={}{}{}{}", features_.threads, profile,
                   features_.narrow_types ? " -enable-16bit-types" : "", features_.rows_by_default ? " -Zpr" : ""));
  line(fmt::format("// SPIRV:{}", any_of(kLayouts)));
  line(fmt::format("// WITNESS:{}{}", features_.dxil_witness ? " dxil" : "", features_.spirv_witness ? " spirv" : ""));
  line(kPreamble);
  if (features_.inline_spirv) declare_instructions();
}

void Generator::declare_statics() {
  for (uint32_t count = 1 + below(2); count > 0; --count) {
    const std::string name = fresh_name('g');
    const DataType type = any_type(features_.chooses_resources);
    const bool is_constant = !holds_resources(type) && one_in(4);
    line(
        fmt::format("static {}{} = {};", is_constant ? "const " : "", declarator(type, name), initializer(type, true)));
    variables_.push_back({name, type, is_constant ? Access::Read : Access::ReadWrite, name, true});
  }
}

void Generator::define_routine() {
  const std::vector<Place> globals = variables_;
  routine_ = {.name = fresh_name('f'), .is_pure = one_in(5)};
  routine_.synchronizes = !routine_.is_pure && features_.sharing && one_in(3);
  routine_.result = routine_.is_pure ? numeric_type() : any_type();
  routine_.result.length = 0;
  routine_.may_return_early =
      !routine_.synchronizes && (features_.chooses_resources || !holds_resources(routine_.result));
  for (Place& global : variables_) global.access = routine_.is_pure ? Access::Read : global.access;

  std::vector<std::string> declarators;
  std::vector<Place> outputs;
  shared_names_.assign(shared_.size(), "");
  for (size_t at = 0; at < shared_.size() && !routine_.is_pure; ++at) {
    const SharedObject& object = shared_[at];
    const bool is_mesh_output = object.own_parts[0].access == Access::Write;
    // DXC's SPIR-V loses what is written to a mesh's array through a parameter.
    if ((is_mesh_output && features_.spirv_witness) || one_in(4)) continue;
    const bool is_output = is_mesh_output || one_in(3);
    const std::string name = fresh_name('p');
    routine_.parameters.push_back({.shared = at});
    declarators.push_back(
        fmt::format("{} {} {}{}", is_output ? "out" : "inout", object.type_name, name, object.dimensions));
    for (const Place& part : take_shared(at, name))
      (is_output && !is_mesh_output ? outputs : variables_).push_back(part);
  }
  for (uint32_t count = 1 + below(declarators.empty() ? 3 : 2); count > 0; --count) {
    const std::string name = fresh_name('p');
    DataType type = routine_.is_pure ? numeric_type() : any_type();
    const std::string_view direction = routine_.is_pure ? "in" : any_of(kDirections);
    // The type of a shared part makes that part a likely argument.
    if (direction != "in" && !shared_.empty() && one_in(3)) {
      const Place& part = any_of(shared_).own_parts[0];
      type = part.access == Access::Write ? DataType{Base::Float, 4} : part.type;
    }
    routine_.parameters.push_back({type, direction});
    declarators.push_back(fmt::format("{} {}", direction, declarator(type, name)));
    // DXC lets an assignment to a resource parameter change the caller's argument.
    const Access access = direction == "in" && type == DataType{Base::Resource} ? Access::Read : Access::ReadWrite;
    (direction == "out" ? outputs : variables_).push_back({name, type, access, name});
  }
  line(fmt::format("\n{} {}({}) {{", type_name(routine_.result), routine_.name, fmt::join(declarators, ", ")));
  for (const Place& output : outputs) {
    overwrite(output);
    variables_.push_back(output);
  }
  for (uint32_t count = 1 + below(features_.is_long ? 5 : 3); count > 0; --count) {
    statement({});
    if (routine_.synchronizes && (count == 1 || one_in(3))) synchronize();
  }
  if (routine_.synchronizes) assign();
  declare_local(routine_.result);
  line(fmt::format("return {};", variables_.back().text));
  line("}");
  routines_.push_back(routine_);
  variables_ = globals;
}

void Generator::observe_variables() {
  if (features_.sharing || features_.writes_resources) exchange_parts();
  if (features_.tally) observe("tally[0] + 3u * tally[1]");
  for (uint32_t at = 0; at < kArrayLength && features_.writes_resources; ++at)
    observe(digest({fmt::format("Banks[{}]", at), {Base::Resource}}));
  for (const Place& variable : variables_) {
    if (variable.access == Access::Write || variable.object.empty()) continue;
    std::vector<Place> leaves;
    for_each_leaf(variable, leaves);
    const size_t start = below(leaves.size());
    for (size_t at = 0; at < std::min<size_t>(leaves.size(), 3); ++at)
      observe(digest(leaves[(start + at) % leaves.size()]));
  }
  line("put(checksum);");
}

void Generator::define_test() {
  routine_ = {};
  line("own = thread;");
  if (features_.layouts) line("probe_layout();");
  if (features_.tally) line("if (thread < 2) tally[thread] = 0; GroupMemoryBarrierWithGroupSync();");
  shared_names_.assign(shared_.size(), "");
  for (size_t at = 0; at < shared_.size(); ++at) {
    for (const Place& part : take_shared(at, shared_[at].name)) variables_.push_back(part);
  }
  // Nothing may read shared memory until all of it is written.
  const std::vector<Place> all = variables_;
  const std::vector<Routine> routines = std::exchange(routines_, {});
  std::erase_if(variables_, [](const Place& place) { return place.is_shared; });
  for (const Place& place : all) {
    if (place.is_shared) overwrite(place);
  }
  variables_ = all;
  routines_ = routines;

  declare_local(any_type());
  // Each function is called, since one that is not is hardly tested.
  for (size_t step = 0; step < routines.size() + (features_.is_long ? 5 : 0); ++step) {
    if (!features_.layouts || one_in(2)) statement({});
    if (step < routines.size()) call(routines[step], {});
    if (features_.sharing && one_in(3)) synchronize();
  }
  if (one_in(2)) statement({});
  observe_variables();
  line("}");
}

std::string Generator::generate() {
  choose_features();
  write_header();
  variables_.push_back({"thread", {}, Access::Read});
  if (features_.layouts) define_layout_probe();
  declare_struct(false);
  if (features_.resources || one_in(2)) declare_struct(features_.resources);
  if (features_.resources) {
    line(fmt::format("[[vk::binding({0})]] {1} Banks[{2}] : register({3}{0});", kArraySlot, type_name({Base::Resource}),
                     kArrayLength, features_.writes_resources ? 'u' : 't'));
  }
  declare_statics();
  if (features_.sharing) declare_shared_memory();
  const std::string outputs = features_.mesh ? declare_mesh_outputs() : "";
  if (features_.precise) define_precise_routine();
  if (features_.long_vectors) define_long_vector_routine();
  for (uint32_t count = features_.layouts ? 1 : 1 + below(features_.is_long ? 4 : 2); count > 0; --count)
    define_routine();
  if (features_.mesh) {
    line("\n[outputtopology(\"triangle\")] [numthreads(THREADS, 1, 1)]");
    line(fmt::format("void main(uint index : SV_GroupIndex{}) {{", outputs));
    line("begin_thread(index); SetMeshOutputCounts(THREADS, THREADS);");
  } else {
    line("\nvoid test() {");
  }
  define_test();
  return text_;
}

std::string generate_program(uint32_t seed) { return Generator(seed).generate(); }

}  // namespace sheen::execution
