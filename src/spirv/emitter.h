#pragma once

// Translates the bodies of one SPIR-V function. select.def says what each operation becomes.
//
// Asking for the id of a constant or a type may declare it, and C++ leaves the order of a call's arguments open. So
// an instruction takes its type as the IR's TypeId, and its operands in one braced list, which is evaluated in order.
// That way every host compiler builds a Sheen that writes the same bytes.

#include <spirv/unified1/GLSL.std.450.h>

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/backend.h"
#include "spirv/code.h"
#include "spirv/execution_modes.h"
#include "spirv/fuse.h"
#include "spirv/nodes.h"
#include "spirv/stage_interface.h"

namespace sheen::spirv {

using ir::Inst;
using ir::InstId;
using ir::Op;
using ir::Value;

// A variable that stands for a pointer of the IR.
struct Root {
  SpvId id = 0;
  spv::StorageClass storage = spv::StorageClassFunction;
};

// The variables of the module's statics and groupshared memory, by global.
using GlobalRoots = std::vector<Root>;

// Where some data lies: a variable, and the indices of the access chain that leads there.
struct Place {
  SpvId base = 0;
  spv::StorageClass storage = spv::StorageClassFunction;
  Memory memory = Memory::Internal;
  TypeId type;
  WordList indices;
  bool row_major = false;
  bool non_uniform = false;
  bool is_coherent = false;
  bool is_volatile = false;
  uint32_t alignment = 0;  // Only for data that is reached through a 64-bit address.
  // The other memory operands of an inline OpLoad or OpStore.
  uint32_t given_access = 0;
  SpvId given_scope = 0;
  // Set for a matrix's row that is no vector in memory, as when the matrix is stored as an array of its columns.
  // Then `indices` lead to that array, and `row`, if it is set, picks the row's component from each element.
  bool is_scattered = false;
  SpvId row = 0;
};

struct Emitter {
  Emitter(Backend& shared, GlobalRoots& global_roots, StageInterface* stage_interface);

  // ---- The IR
  Value operand(const Inst& inst, uint32_t position) const { return body->operands(inst)[position]; }
  const Inst& definition(Value value) const { return (*body)[value.inst()]; }
  size_t index_of(const Inst& inst) const { return static_cast<size_t>(&inst - body->insts.data()); }
  TypeId type_of(Value value) { return module.type_of(*body, value); }
  const Type& shape(Value value) { return module.types[type_of(value)]; }
  const Type& shape(const Inst& inst) const { return module.types[inst.type]; }
  Stage stage() const { return interface_variables != nullptr ? interface_variables->entry().stage : Stage::Library; }

  std::optional<uint32_t> known(Value integer) const;  // Its value, if it is a constant.

  // ---- Ids
  SpvId id(Value value) { return value.is_constant() ? types.constant(value) : values[value.inst().index]; }
  SpvId id(const Inst& inst, uint32_t position) { return id(operand(inst, position)); }
  WordList ids(const Inst& inst) {
    WordList list;
    for (const Value value : body->operands(inst)) list.push_back(id(value));
    return list;
  }

  SpvId uint(uint32_t number) { return writer.uint(number); }
  SpvId number(Scalar scalar, uint32_t length, int64_t integer);  // A constant with that in each component.

  // ---- Types
  TypeId vector_type(Scalar scalar, uint32_t length = 1) { return module.types.vector(scalar, length); }
  TypeId uint_type(uint32_t length) { return vector_type(Scalar::Uint32, length); }
  TypeId bool_type(uint32_t length) { return vector_type(Scalar::Bool, length); }

  // ---- Instructions
  SpvId op(spv::Op opcode, TypeId type, Words operands = {}) {
    const SpvId result = code.op(opcode, types.of(type), operands);
    if (is_precise) forbid_contraction(opcode, result);
    return result;
  }
  void forbid_contraction(spv::Op opcode, SpvId result);
  // As `op`, but an equal instruction that dominates this place stands in for it.
  SpvId shared(spv::Op opcode, TypeId type, Words operands) { return code.shared(opcode, types.of(type), operands); }
  SpvId glsl(GLSLstd450 instruction, TypeId type, Words operands);
  // For an instruction whose first operand is the scope.
  SpvId subgroup_op(spv::Op opcode, spv::Capability capability, TypeId type, Words operands);
  SpvId convert(SpvId value, Scalar from, Scalar to, uint32_t length = 1);
  SpvId bitcast(SpvId value, Scalar from, Scalar to, uint32_t length = 1);
  SpvId construct(TypeId type, Words members);  // Of one member, it gives that member.
  SpvId component(SpvId vector, Scalar scalar, uint32_t length, uint32_t index);
  // The components from `first` on, or undefined ones past the end.
  SpvId slice(SpvId vector, Scalar scalar, uint32_t length, uint32_t first, uint32_t count);
  SpvId splat(SpvId value, Scalar scalar, uint32_t length);
  // Emits what `then` and `otherwise` do, as the arms of a selection.
  template <typename Then, typename Otherwise>
  void branch(SpvId condition, Then then, Otherwise otherwise) {
    const SpvId first = writer.new_id(), second = writer.new_id(), merge = writer.new_id();
    code.select(merge, spv::SelectionControlMaskNone, spv::OpBranchConditional, {condition, first, second});
    const auto arm = [&](SpvId label, auto& emit) {
      code.begin_block(label);
      code.open_scope();
      emit();
      code.close_scope();
      code.branch(spv::OpBranch, {merge});
    };
    arm(first, then);
    arm(second, otherwise);
    code.begin_merge(merge);
  }
  SpvId select(SpvId condition, SpvId a, SpvId b, const Type& result);  // By a scalar condition.
  Place builtin_input(spv::BuiltIn builtin, TypeId type);
  SpvId load_builtin(spv::BuiltIn builtin, TypeId type);
  void store_builtin(spv::BuiltIn builtin, SpvId uint_value);
  SpvId device_scope();

  spv::StorageClass storage_of(size_t pointer) const {
    return storage_classes.empty() ? spv::StorageClassFunction : storage_classes[pointer];
  }
  void set_storage(size_t pointer, spv::StorageClass storage) {
    storage_classes.resize(body->size(), spv::StorageClassFunction);
    storage_classes[pointer] = storage;
  }

  // Lists a variable in the entry point's interface, where the version asks for it.
  SpvId use(SpvId variable);
  // Reports an operation that this stage lacks.
  bool require_stage(bool allowed, std::string_view what, std::string_view stages);
  // Likewise for one that needs neighbouring lanes, as derivatives do. A workgroup must then be arranged in quads.
  void require_quads(std::string_view what);
  SpvId undefined(const Inst& inst) { return inst.type == Types::kVoid ? 0 : writer.undefined(types.of(inst.type)); }

  Backend& backend;
  ir::Module& module;
  Writer& writer;
  Environment& environment;
  TypeMap& types;
  GlobalRoots& globals;
  StageInterface* interface_variables;  // None in an exported function.
  Code code;
  CodeNeeds needs;
  std::vector<SpvId> used_variables;
  NodePorts node_ports;
  bool is_precise = false;

  // Of the body that is being translated, by instruction.
  const ir::Body* body = nullptr;
  Survey survey;
  PlainVector<ir::Note> notes;  // Settled.
  std::vector<SpvId> values;
  std::vector<SpvId> statuses;                     // Empty until an image access gives one.
  std::vector<spv::StorageClass> storage_classes;  // Of a Variable or Param. Empty if all are the function's own.
  std::vector<WordList> raw_pieces;                // The words of each Load that is marked kOnlyCopied.

  // While flattened_arrays.cpp repeats an instruction for each element of an array, the element whose turn it is.
  struct Pin {
    Value handle;
    uint32_t element;
  };
  SmallVector<Pin, 2> pins;

  // Data for another shader, such as a ray's payload, needs a variable of a special storage class. Data that lies
  // elsewhere is copied through one of these. There is one for each storage class and type.
  struct Mailbox {
    spv::StorageClass storage;
    TypeId type;
    SpvId id;
  };
  std::vector<Mailbox> mailboxes;
  TypeId nv_task_type;
  std::vector<SpvId> nv_task_members;
  // Vulkan forbids a mesh shader to read its outputs, so those that it does read have a copy in groupshared memory.
  std::vector<SpvId> output_mirrors;  // By element, then the indices. Empty if none has one.
  std::vector<SpvId> ray_locations;   // For SPV_NV_ray_tracing, the payload or callable data at each location.
};

// The `imm` of a texture operation whose offset was not written as a constant. If that folds to zero it is left out;
// one that is written as zero stays, as with DXC.
inline constexpr uint32_t kComputedOffset = 1;
void mark_computed_offsets(ir::Module& module);

// Emits `e.body`. With `returns_here`, a return only jumps to its end, so that more code can follow it.
void emit_body(Emitter& e, bool returns_here);

// Emits an operation of the Composite family, with these ids as its operands.
SpvId move_members(Emitter& e, const Inst& inst, Words operands);

// ---- Resources
// What a handle stands for.
struct Resolved {
  const Descriptor& descriptor;
  SpvId index = 0;  // Zero if the variable is not an array.
  bool non_uniform = false;
  SpvId value = 0;  // If an inline instruction gave it, and no variable holds it.
};

Resolved resolve_handle(Emitter& e, Value handle, bool counter = false, bool row_major = false);
SpvId descriptor_pointer(Emitter& e, const Resolved& resource);
SpvId load_descriptor(Emitter& e, const Resolved& resource);
SpvId mark_non_uniform(Emitter& e, SpvId id, bool non_uniform);

// A handle of `inst` with a run-time index into a flattened array, or none.
Value unpinned_handle(Emitter& e, const Inst& inst);
std::optional<uint32_t> pinned_element(const Emitter& e, Value handle);
void emit_for_each_element(Emitter& e, InstId id, Value handle);

// ---- Memory
void descend(Emitter& e, Place& place, Value index);  // Moves the place to one of its members.
Place member_of(Emitter& e, Place place, uint32_t index);
Place place_of(Emitter& e, const ir::PointerPath& path);
Place buffer_place(Emitter& e, Value handle, bool counter = false, bool row_major = false);
Place record_place(Emitter& e, const Inst& pointer);
SpvId pointer_to(Emitter& e, const Place& place);
SpvId texel_pointer(Emitter& e, const Inst& texel);
SpvId load(Emitter& e, const Place& place);
void store(Emitter& e, const Place& place, SpvId value);

Place raw_word(Emitter& e, const Inst& raw_pointer);
SpvId load_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, const Inst& load);
void store_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, Value value);

// Whether a pointer leads to an input, an output or the mesh indices.
constexpr bool is_stage_space(ir::Space space) {
  return space == ir::Space::Input || space == ir::Space::Output || space == ir::Space::MeshIndices;
}
// `vertex` is for an input that GetAttributeAtVertex reads.
SpvId load_stage(Emitter& e, const ir::PointerPath& path, const Inst& load, SpvId vertex = 0);
void store_stage(Emitter& e, const ir::PointerPath& path, Value value);
void mirror_read_mesh_outputs(Emitter& e);
// The place of a stage input or output. None if its variable has another form than the source declares.
std::optional<Place> direct_place(Emitter& e, const ir::PointerPath& path);

// Finds the inputs that GetAttributeAtVertex reads.
void find_per_vertex_inputs(Emitter& e);

// Gives a storage class of their own to the variables that go to other shaders.
void rehome_payloads(Emitter& e);
SpvId payload_variable(Emitter& e, spv::StorageClass storage, TypeId type);
Place mailbox(Emitter& e, spv::StorageClass storage, TypeId type);
Place nv_task_member(Emitter& e, TypeId payload, uint32_t member);

}  // namespace sheen::spirv
