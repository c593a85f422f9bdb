#include "ir/module.h"

#include <algorithm>
#include <utility>

namespace sheen::ir {

FunctionId Module::add_function(Function function) {
  functions.push_back(std::move(function));
  return FunctionId(static_cast<uint32_t>(functions.size() - 1));
}

Space Module::space_of(const Body& body, Value pointer) const {
  pointer = body.root_of(pointer);
  if (pointer.is_global()) return globals[pointer.global()].space;
  if (!pointer.is_inst()) return Space::Function;
  switch (body[pointer.inst()].op) {
    case Op::Variable: return Space::Function;
    case Op::BufferContents: return Space::ConstantBuffer;
    case Op::BufferElement:
    case Op::RawPointer:
    case Op::RecordPointer: {
      const Value buffer = body.operand(pointer.inst(), 0);
      const Type& type = types[buffer.is_inst() ? body[buffer.inst()].type : constants[buffer].type];
      const bool is_written = is_writable(type.object, type.access);
      if (has_records(type.object)) return is_written ? Space::WritableRecord : Space::ReadOnlyRecord;
      return is_written ? Space::WritableBuffer : Space::ReadOnlyBuffer;
    }
    case Op::TexelPointer: return Space::Texel;
    case Op::AddressPointer: return Space::Address;
    default: return Space::Parameter;
  }
}

PointerPath Module::trace(const Body& body, Value pointer) const {
  PointerPath path;
  for (; body.match(pointer, Op::Access) != nullptr; pointer = body.operand(pointer.inst(), 0)) {
    path.indices.push_back(body.operand(pointer.inst(), 1));
  }
  std::reverse(path.indices.begin(), path.indices.end());
  path.root = pointer;
  path.space = space_of(body, pointer);
  return path;
}

Traits Module::traits_of(const Body& body, InstId inst) const {
  const Op op = body[inst].op;
  const Traits reads_resource = resources_may_alias() ? kReads : kPure;
  switch (op) {
    case Op::Load: {
      const Space space = space_of(body, body.operand(inst, 0));
      if (space == Space::ReadOnlyBuffer) return reads_resource;
      return is_read_only(space) ? kPure : kReads;
    }
    case Op::BufferFetch:
    case Op::Fetch:
    case Op::Gather: return reads_resource;
    case Op::Sample: {
      const TextureOperands operands = TextureOperands::from(body.operands(inst));
      return reads_resource | (operands.level || operands.ddx ? kPure : kDerivative);
    }
    default: return ir::traits_of(op);
  }
}

void Module::note_call_chain(Location location) const {
  for (InlineId id = location.inlined_at; id; id = inlined_calls[id].call.inlined_at) {
    const InlinedCall& inlined = inlined_calls[id];
    // An entry point is called by code that stands nowhere in the source.
    if (inlined.call.source == (*this)[inlined.callee].loc) continue;
    context.diags.note(inlined.call.source, "in '{}', called from here", (*this)[inlined.callee].name);
  }
}

}  // namespace sheen::ir
