#include "opt/expand_copies.h"

#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

class CopyExpander final : public Cloner {
 public:
  CopyExpander(Builder& builder, const Body& source)
      : Cloner(builder, source, [&](InstId id) { return source[id].op == Op::Copy; }) {}

 private:
  Value clone(InstId id) override {
    if (source_[id].op != Op::Copy) return copy(id);
    expand(operand(id, 0), operand(id, 1));
    return {};
  }

  void expand(Value destination, Value from) {
    const TypeId type = builder_.pointee(destination);
    if (!module_.types[type].is_aggregate()) {
      builder_.store(destination, builder_.load(from));
      return;
    }
    for_each_member(builder_, type, [&](Value index) {
      const Value member = builder_.access(destination, index);
      expand(member, builder_.access(from, index));
    });
  }
};

}  // namespace

bool expand_copies(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Copy)) return false;
  rebuild<CopyExpander>(module, function);
  return true;
}

}  // namespace sheen::opt
