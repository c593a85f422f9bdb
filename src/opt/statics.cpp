#include <algorithm>

#include "ir/debug.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// A larger static keeps its initialiser, which as a local would be a store for each cell.
constexpr uint64_t kMaxInitializedCells = 4096;

struct Usage {
  bool is_read = false;
  bool is_written = false;
  bool is_indexed = false;
  bool is_shared = false;             // A function that may be called uses it, or an inline instruction.
  bool may_keep_first_value = false;  // Its first use does not overwrite all of it.

  bool needs_initializer() const { return is_read && may_keep_first_value; }
};

// Groupshared memory counts too, unless another library may name it, or a debugger read it.
bool is_static(const ir::Module& module, Value value) {
  if (!value.is_global()) return false;
  const ir::Space space = module.globals[value.global()].space;
  return space == ir::Space::Private ||
         (space == ir::Space::GroupShared && module.context.options.stage != Stage::Library && !keeps_values(module));
}

// Adds to `usages`, and gives the statics that the function uses.
std::vector<ir::GlobalId> survey(ir::Module& module, const ir::Function& function, std::vector<Usage>& usages) {
  const Body& body = function.body;
  // Entry points set their statics themselves, so a library's initialiser matters only to its other functions.
  const bool is_initializer = module.initializer && &function == &module[module.initializer];
  std::vector<ir::GlobalId> used;
  std::vector<bool> is_listed(usages.size());
  uint32_t top_level_from = 0;
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    if (has_trait(inst.op, ir::kOpens) && id.index >= top_level_from) top_level_from = inst.imm;
    if (!has_trait(inst.op, ir::kReads | ir::kWrites)) continue;
    // Backwards, since a Copy reads before it writes.
    for (uint32_t position = inst.operand_count; position-- > 0;) {
      Value root = body.operand(id, position);
      bool is_indexed = false;
      for (; body.match(root, Op::Access); root = body.operand(root.inst(), 0)) {
        const TypeId indexed = module.types[module.type_of(body, body.operand(root.inst(), 0))].element;
        is_indexed |= !body.operand(root.inst(), 1).is_constant() && module.types[indexed].is_aggregate();
      }
      if (!is_static(module, root)) continue;
      Usage& usage = usages[root.global().index];
      usage.is_read |= inst.op != Op::Store && (inst.op != Op::Copy || position != 0);
      usage.is_written |= may_write(inst.op, position);
      usage.is_indexed |= is_indexed;
      usage.is_shared |= (function.linkage != ir::Linkage::Entry && !is_initializer) || inst.op == Op::Inline;
      if (is_listed[root.global().index]) continue;
      is_listed[root.global().index] = true;
      used.push_back(root.global());
      const bool overwrites = (inst.op == Op::Store || inst.op == Op::Copy) && position == 0;
      usage.may_keep_first_value |= !overwrites || root != body.operand(id, 0) || id.index < top_level_from;
    }
  }
  return used;
}

bool becomes_local(const ir::Module& module, const ir::Global& global, const Usage& usage) {
  const Types& types = module.types;
  if (global.space == ir::Space::GroupShared)  // Its stores then die.
    return !usage.is_read && !(usage.is_indexed && module.context.target.keeps_indexed_group_shared);
  if (usage.is_shared || global.space != ir::Space::Private) return false;
  if (!global.initializer || !usage.needs_initializer() || holds(types, global.type, TypeKind::Object)) return true;
  return !usage.is_indexed && cell_count(types, global.type) <= kMaxInitializedCells;
}

class Localizer final : public Cloner {
 public:
  Localizer(Builder& builder, const Body& source, std::span<const ir::GlobalId> statics, std::span<const Usage> usages)
      : Cloner(builder, source, [](InstId) { return false; }), statics_(statics), usages_(usages) {}

 private:
  void begin_body() override {
    for (const ir::GlobalId id : statics_) {
      const ir::Global& global = module_.globals[id];
      if (!becomes_local(module_, global, usages_[id.index])) continue;
      builder_.set_location({global.loc, {}});
      const Symbol name = module_.context.symbols.intern(global.name);
      set(id, builder_.variable(global.type, name, global.is_precise ? ir::kPrecise : 0));
      if (global.initializer && usages_[id.index].needs_initializer()) initialize(map(id), global.initializer);
    }
  }

  void initialize(Value pointer, Value constant) {
    const TypeId type = module_.constants[constant].type;
    if (module_.constants.is_undefined(constant)) return;
    if (is_cell(module_, type)) {
      builder_.store(pointer, constant);
      return;
    }
    for (uint32_t i = 0; i < module_.types.member_count(type); ++i) {
      initialize(builder_.access(pointer, i), module_.constants.member(constant, i));
    }
  }

  std::span<const ir::GlobalId> statics_;
  std::span<const Usage> usages_;
};

}  // namespace

void localize_statics(ir::Module& module) {
  const auto is_private = [&](Value operand) { return is_static(module, operand); };
  std::vector<Usage> usages(module.globals.size());
  std::vector<std::pair<ir::Function*, std::vector<ir::GlobalId>>> users;
  for (ir::Function& function : module.functions) {
    const std::span<const Value> pool = function.body.operand_pool;
    if (is_defined(function) && std::any_of(pool.begin(), pool.end(), is_private)) {
      users.emplace_back(&function, survey(module, function, usages));
    }
  }

  for (const auto& [function, statics] : users) {
    bool gains_locals = false;
    for (const ir::GlobalId id : statics) {
      ir::Global& global = module.globals[id];
      if (!usages[id.index].is_written && global.initializer && !holds(module.types, global.type, TypeKind::Object)) {
        global.space = ir::Space::Constant;
      }
      function->body.has_unfolded_loads |= global.space == ir::Space::Constant;
      gains_locals |= becomes_local(module, global, usages[id.index]);
    }
    if (gains_locals) rebuild<Localizer>(module, *function, statics, usages);
  }
}

bool localize_unread_group_shared(ir::Module& module, ir::Function& function) {
  const auto is_group_shared = [&](ir::GlobalId id) { return module.globals[id].space == ir::Space::GroupShared; };
  bool has_any = false;
  for (const ir::GlobalId id : module.globals.ids()) has_any |= is_group_shared(id);
  if (!has_any) return false;
  // Outside a library, the entry point is by now the only function that can use such memory.
  std::vector<Usage> usages(module.globals.size());
  std::vector<ir::GlobalId> unread = survey(module, function, usages);
  std::erase_if(unread, [&](ir::GlobalId id) {
    return !is_group_shared(id) || !becomes_local(module, module.globals[id], usages[id.index]);
  });
  if (unread.empty()) return false;
  rebuild<Localizer>(module, function, unread, usages);
  return true;
}

}  // namespace sheen::opt
