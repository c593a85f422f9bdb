// A local array that is given only constants, each place always the same one, is a constant table: a load that
// comes before the store is undefined, so it may as well see it.

#include <algorithm>

#include "ir/debug.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// A table is spelt out in full, so one that is mostly unwritten would be larger than the stores.
constexpr uint64_t kMaxCellsPerStore = 16;

class TableFinder {
 public:
  TableFinder(ir::Module& module, const Body& body)
      : module_(module), body_(body), places_(module, body, Places::Scope::Variables), arrays_(places_.size()) {}

  // For each variable, the global that replaces it, if any. Empty if there are none.
  std::vector<ir::GlobalId> find() {
    for (const InstId id : places_.mentions()) note(id);
    std::vector<ir::GlobalId> tables;
    for (const PlaceId id : places_.ids()) {
      if (const Value contents = contents_of(id)) {
        tables.resize(body_.size());
        tables[places_[id].base.inst().index] = table_for(places_[id].base.inst(), contents);
      }
    }
    return tables;
  }

 private:
  struct Array {
    std::vector<InstId> stores;
    bool varies = false;
  };

  void note(InstId id) {
    if (!has_trait(body_[id].op, ir::kWrites)) return;
    for (const Value operand : body_.operands(id)) {
      const PlaceId root = places_.root_of(operand);
      if (!root) continue;
      Array& array = arrays_[root.index];
      array.varies |= body_[id].op != Op::Store || !body_.operand(id, 1).is_constant();
      if (!array.varies) array.stores.push_back(id);
    }
  }

  uint32_t scalar_count(TypeId type) const {
    return module_.types.flat_length(type) * module_.types[module_.types.innermost(type)].components();
  }

  Value contents_of(PlaceId root) {
    const Array& array = arrays_[root.index];
    const Types& types = module_.types;
    const TypeId type = places_[root].type;
    if (array.varies || array.stores.empty() || !body_.match(places_[root].base, Op::Variable) ||
        is_mirror(body_[places_[root].base.inst()]) || types[type].kind != TypeKind::Array ||
        !types[types.innermost(type)].is_numeric() ||
        types.flat_length(type) > array.stores.size() * kMaxCellsPerStore) {
      return {};
    }
    scalars_.assign(scalar_count(type), Value());
    for (const InstId store : array.stores) {
      uint64_t offset = 0;
      for (PlaceId at = places_.of(body_.operand(store, 0)); at != root; at = places_[at].parent) {
        const Place& place = places_[at];
        if (!place.index.is_constant()) return {};
        const uint64_t index = module_.constants[place.index].bits;
        if (index >= types.member_count(places_[place.parent].type)) return {};
        offset += index * scalar_count(place.type);
      }
      if (!write(body_.operand(store, 1), offset)) return {};
    }
    uint64_t next = 0;
    return assemble(type, next);
  }

  // False if another constant is there already.
  bool write(Value constant, uint64_t& offset) {
    const TypeId type = module_.constants[constant].type;
    if (module_.types[type].kind == TypeKind::Scalar) {
      Value& scalar = scalars_[offset++];
      if (!scalar && !module_.constants.is_undefined(constant)) scalar = constant;
      return scalar == constant || module_.constants.is_undefined(constant);
    }
    for (uint32_t i = 0; i < module_.types.member_count(type); ++i) {
      if (!write(module_.constants.member(constant, i), offset)) return false;
    }
    return true;
  }

  Value assemble(TypeId type, uint64_t& offset) {
    if (module_.types[type].kind == TypeKind::Scalar) {
      const Value scalar = scalars_[offset++];
      return scalar ? scalar : module_.constants.zero(type);
    }
    const TypeId member = module_.types.member(type, 0);
    Values members;
    for (uint32_t i = 0; i < module_.types.member_count(type); ++i) members.push_back(assemble(member, offset));
    return module_.constants.composite(type, members);
  }

  // The copies that inlining and unrolling make of one array share a table.
  ir::GlobalId table_for(InstId variable, Value contents) {
    const Inst& inst = body_[variable];
    const auto matches = [&](ir::GlobalId id) { return module_.globals[id].initializer == contents; };
    return tables_.intern(hash_words(contents.bits()), matches, [&] {
      return module_.globals.add({.name = module_.context.symbols[Symbol(inst.imm)],
                                  .loc = inst.location.source,
                                  .type = module_.constants[contents].type,
                                  .space = ir::Space::Constant,
                                  .initializer = contents});
    });
  }

  ir::Module& module_;
  const Body& body_;
  Places places_;
  std::vector<Array> arrays_;  // By root place.
  std::vector<Value> scalars_;
  HashIndex<ir::GlobalId> tables_;
};

class TableUser final : public Cloner {
 public:
  TableUser(Builder& builder, const Body& source, const std::vector<ir::GlobalId>& tables)
      : Cloner(builder, source, [&](InstId id) { return tables[id.index] || source[id].op == Op::Store; }),
        tables_(tables) {}

 private:
  Value clone(InstId id) override {
    if (tables_[id.index]) return tables_[id.index];
    const bool fills_table =
        source_[id].op == Op::Store && module_.space_of(builder_.body(), operand(id, 0)) == ir::Space::Constant;
    return fills_table ? Value() : copy(id);
  }

  const std::vector<ir::GlobalId>& tables_;
};

}  // namespace

bool hoist_constant_arrays(ir::Module& module, ir::Function& function) {
  const auto is_array = [&](const Inst& inst) {
    return inst.op == Op::Variable && module.types[module.types[inst.type].element].kind == TypeKind::Array;
  };
  if (std::ranges::none_of(function.body.insts, is_array)) return false;
  const std::vector<ir::GlobalId> tables = TableFinder(module, function.body).find();
  if (tables.empty()) return false;
  rebuild<TableUser>(module, function, tables);
  return true;
}

}  // namespace sheen::opt
