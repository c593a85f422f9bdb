#include "dxil/function_order.h"

#include <algorithm>
#include <unordered_set>

#include "base/sources.h"

namespace sheen::dxil {
namespace {

enum class Group : uint8_t {
  Plain,
  Initializer,
  CallableCopy,  // Of a shader, which `-exports` adds.
  Flattened,     // A shader or patch function that returns a value or takes a struct. DXC makes these anew.
};

// When DXC comes to a place in the source. It reads `static` and `inline` functions after all others, each before those
// that it calls. So a time is the calls that lead into such functions, no location, and then the place itself.
using Time = std::vector<SourceLoc>;

Time time_of(const ir::Module& module, ir::Location place) {
  Time time{place.source, SourceLoc()};
  while (place.inlined_at && module[module.inlined_calls[place.inlined_at].callee].is_static_or_inline) {
    place = module.inlined_calls[place.inlined_at].call;
    time.push_back(place.source);
  }
  std::ranges::reverse(time);
  return time;
}

bool is_earlier(const Sources& sources, const Time& first, const Time& second) {
  return std::ranges::lexicographical_compare(
      first, second, [&](SourceLoc a, SourceLoc b) { return b && (!a || sources.comes_before(a, b)); });
}

struct Rank {
  Group group = Group::Plain;
  Time first_mention;  // Its definition, or an earlier call.
};

// By FunctionId.
std::vector<Rank> rank_functions(const ir::Module& module) {
  std::vector<Rank> ranks(module.functions.size());
  std::unordered_set<uint32_t> shader_definitions;
  for (const ir::Entry& entry : module.entries) {
    shader_definitions.insert(module[entry.function].loc.index);
    for (const iface::StageParameter& parameter : entry.interface_data.parameters) {
      const bool is_struct =
          module.types[module.types.innermost(parameter.declaration.type)].kind == ir::TypeKind::Struct;
      const bool of_patch_function =
          parameter.port == iface::Port::PatchInput || parameter.port == iface::Port::PatchOutput;
      if (is_struct || parameter.is_return_value)
        ranks[(of_patch_function ? entry.patch_function : entry.function).index].group = Group::Flattened;
    }
  }
  if (module.initializer) ranks[module.initializer.index].group = Group::Initializer;

  const auto mention = [&](uint32_t function, ir::Location place) {
    if (module.functions[function].is_dead) return;
    Time& first = ranks[function].first_mention;
    Time time = time_of(module, place);
    if (first.empty() || is_earlier(module.context.sources, time, first)) first = std::move(time);
  };
  for (const ir::FunctionId id : module.function_ids()) {
    const ir::Function& function = module[id];
    if (function.is_dead || function.linkage == ir::Linkage::Imported) continue;
    mention(id.index, {function.loc});
    if (function.linkage == ir::Linkage::Exported && shader_definitions.contains(function.loc.index))
      ranks[id.index].group = Group::CallableCopy;
    for (const ir::Inst& inst : function.body.insts) {
      if (inst.op == ir::Op::Call) mention(inst.imm, inst.location);
    }
  }
  for (const ir::InlineId id : module.inlined_calls.ids()) {
    mention(module.inlined_calls[id].callee.index, module.inlined_calls[id].call);
  }
  return ranks;
}

}  // namespace

std::vector<ir::FunctionId> live_functions_in_order(const ir::Module& module) {
  std::vector<ir::FunctionId> live;
  for (const ir::FunctionId id : module.function_ids()) {
    if (!module[id].is_dead) live.push_back(id);
  }
  if (module.context.options.stage != Stage::Library) return live;
  const std::vector<Rank> ranks = rank_functions(module);
  std::ranges::stable_sort(live, [&](ir::FunctionId first, ir::FunctionId second) {
    const Rank& a = ranks[first.index];
    const Rank& b = ranks[second.index];
    return a.group != b.group ? a.group < b.group
                              : is_earlier(module.context.sources, a.first_mention, b.first_mention);
  });
  return live;
}

}  // namespace sheen::dxil
