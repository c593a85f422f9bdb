// A method may write `this` whatever it is called on. Only inlining shows where that leads.

#include "opt/cloner.h"
#include "opt/passes.h"

namespace sheen::opt {

void report_read_only_writes(ir::Module& module, const ir::Function& function) {
  const Body& body = function.body;
  for (const Inst& inst : body.insts) {
    if (inst.op != Op::Store || !is_read_only(module.space_of(body, body.operands(inst)[0]))) continue;
    module.context.diags.error(inst.location.source, "this writes to an object that is read-only");
    return module.note_call_chain(inst.location);
  }
}

}  // namespace sheen::opt
