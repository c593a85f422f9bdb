#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "base/sources.h"
#include "dxil/passes/passes.h"

namespace sheen::dxil {
namespace {

// The symbol that DXC gives it: that of a C++ file's static constructors.
std::string initializer_symbol(std::string_view path) {
  std::string file(path.substr(path.find_last_of("/\\") + 1));
  std::ranges::replace_if(
      file, [](unsigned char c) { return c != '.' && (c > 127 || std::isalnum(c) == 0); }, '_');
  return "_GLOBAL__sub_I_" + file;
}

// Each shader initialises its own statics, so a library's initialiser is left with only those that exported functions
// use. If there are none, it goes.
void settle_initializer(ir::Module& module) {
  ir::Function& initializer = module[module.initializer];
  const auto writes = [](const ir::Inst& inst) { return ir::has_trait(inst.op, ir::kWrites); };
  if (std::ranges::any_of(initializer.body.insts, writes)) {
    Context& context = module.context;
    initializer.mangled_name = context.arena.copy_text(initializer_symbol(context.sources[FileId(0)].name));
  } else {
    module.initializer = {};
  }
}

}  // namespace

void prune_functions(ir::Module& module) {
  if (module.context.options.stage != Stage::Library) return;
  if (module.initializer) settle_initializer(module);
  std::vector<ir::FunctionId> reached;
  std::vector<bool> is_reached(module.functions.size());
  const auto reach = [&](ir::FunctionId id) {
    if (!is_reached[id.index]) reached.push_back(id);
    is_reached[id.index] = true;
  };
  for (const ir::FunctionId id : module.function_ids()) {
    const ir::Linkage linkage = module[id].linkage;
    if (linkage == ir::Linkage::Entry || linkage == ir::Linkage::Exported || id == module.initializer) reach(id);
  }
  while (!reached.empty()) {
    const ir::Function& caller = module[reached.back()];
    reached.pop_back();
    for (const ir::Inst& inst : caller.body.insts) {
      if (inst.op == ir::Op::Call) reach(ir::FunctionId(inst.imm));
    }
  }
  for (const ir::FunctionId id : module.function_ids()) {
    if (is_reached[id.index]) continue;
    module[id].is_dead = true;
    module[id].body = {};
  }
}

}  // namespace sheen::dxil
