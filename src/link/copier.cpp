#include "link/copier.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace sheen::link {
namespace {

// Hull shaders that share a patch function each list its parameters, behind their own. This finds where the one that
// begins at `element` in the first of them begins in another.
uint32_t matching_element(const iface::EntryPoint& first, uint32_t element, const iface::EntryPoint& other) {
  const auto found = std::find_if(first.parameters.rbegin(), first.parameters.rend(),
                                  [&](const iface::StageParameter& each) { return each.first_element == element; });
  if (found == first.parameters.rend()) return element;
  const auto has_port = [&](const iface::StageParameter& each) { return each.port == found->port; };
  auto earlier = std::count_if(found + 1, first.parameters.rend(), has_port);
  for (const iface::StageParameter& parameter : other.parameters) {
    if (has_port(parameter) && earlier-- == 0) return parameter.first_element;
  }
  return element;
}

}  // namespace

Copier::Copier(ir::Module& module, const Libraries& libraries)
    : module_(module),
      libraries_(libraries),
      pool_(std::exchange(module.functions, {})),
      library_globals_(module.globals.ids()),
      symbols_(module, libraries, pool_),
      resources_(module, libraries.claims) {}

ir::FunctionId Copier::copy(ir::FunctionId source, ShaderId shader) {
  const ir::FunctionId id = module_.add_function(original(source));
  origins_.push_back(&libraries_.of(source));
  pending_.push_back({id, shader});
  if (const Description& description = libraries_.descriptions[source.index]; !description.function.scopes.empty()) {
    module_.debug->function(id) = description.function;
    for (const auto& [loc, scope] : description.places) module_.debug->place(id, loc, scope);
  }
  return id;
}

// A function that takes an unsized array has a copy for each size, as lowering would have made.
ir::FunctionId Copier::take(ir::FunctionId source, ShaderId shader, const std::vector<ir::TypeId>& parameters) {
  std::vector<uint32_t> key{source.index, shader.index};
  for (const ir::TypeId type : parameters) key.push_back(type.index);
  ir::FunctionId& id = copies_[std::move(key)];
  if (id) return id;
  id = copy(source, shader);
  ir::Function& function = module_[id];
  function.parameters = parameters;
  if (function.linkage == ir::Linkage::Imported) return id;
  function.linkage = ir::Linkage::Internal;
  for (size_t at = 0; at < parameters.size(); ++at) function.body.insts[at].type = parameters[at];
  return id;
}

void Copier::rename(ir::FunctionId id, std::string_view name) {
  ir::Function& function = module_[id];
  function.mangled_name = module_.context.arena.copy_text(renamed_symbol(function, name));
  function.name = name;
}

void Copier::export_function(ir::FunctionId source, std::string_view name) {
  const ir::FunctionId id = name == original(source).name ? take(source) : copy(source, {});
  module_[id].linkage = ir::Linkage::Exported;
  rename(id, name);
}

void Copier::add_shader(const Library& library, const ir::Entry& entry, std::string_view name) {
  const ShaderId shader(static_cast<uint32_t>(shaders_.size()));
  shaders_.push_back({&library, &entry});
  ir::Entry& added = module_.entries.emplace_back(entry);
  added.interface_data.name = name;
  added.function = copy(entry.function, shader);
  rename(added.function, name);
  if (!entry.patch_function) return;
  ir::FunctionId& patch_function = patch_functions_[entry.patch_function.index];
  if (!patch_function) patch_function = copy(entry.patch_function, shader);
  added.patch_function = patch_function;
}

void Copier::copy_reached(bool may_keep_imports) {
  // Breadth first, so that a shader's own library has the first say in a resource.
  for (size_t next = 0; next < pending_.size(); ++next) {
    const Pending function = pending_[next];
    ir::Body& body = module_[function.copy].body;
    for (ir::Inst& inst : body.insts) {
      if (inst.op == ir::Op::Call) redirect_call(function, inst, may_keep_imports);
      if (info(inst.op).immediate == ir::Immediate::Resource)
        inst.imm = resources_.take(iface::ResourceId(inst.imm)).index;
    }
    for (ir::Value& operand : body.operand_pool) {
      if (operand.is_global()) operand = take_global(operand.global(), function);
    }
  }
  pending_.clear();
}

void Copier::redirect_call(const Pending& caller, ir::Inst& call, bool may_keep_imports) {
  const ir::FunctionId source = symbols_.resolve(ir::FunctionId(call.imm), !may_keep_imports);
  const ir::Function& callee = original(source);
  const ir::Body& body = module_[caller.copy].body;
  std::vector<ir::TypeId> parameters = callee.parameters;
  for (size_t at = 0; at < std::min<size_t>(parameters.size(), call.operand_count); ++at) {
    const ir::TypeId argument = module_.type_of(body, body.operands(call)[at]);
    if (gives_size(module_.types, argument, parameters[at])) parameters[at] = argument;
  }
  // A function that is given a stream writes the shader's outputs itself.
  const bool may_write_outputs = caller.shader && callee.linkage == ir::Linkage::Internal && !callee.is_noinline &&
                                 shaders_[caller.shader.index].entry->interface_data.stage == Stage::Geometry;
  const ir::FunctionId id = take(source, may_write_outputs ? caller.shader : ShaderId(), parameters);
  call.imm = id.index;
  calls_.add(caller.copy, id, call.location.source);
}

ir::GlobalId Copier::take_global(ir::GlobalId id, const Pending& user) {
  ir::Global& global = module_.globals[id];
  if (is_stage_memory(global.space)) return user.shader ? take_stage_global(id, user.shader) : id;
  if (global.space == ir::Space::Resource) global.resource = resources_.take(global.resource);
  if (global.is_external) {
    const Library* const library = origins_[user.copy.index];
    const Library* const first = shared_memory_.try_emplace(global.name, library).first->second;
    if (first != library) {
      module_.context.diags.fatal({}, "groupshared '{}' is defined in both '{}' and '{}'; make each 'static', or {}",
                                  global.name, first->name, library->name, "reach one through exported functions");
    }
  }
  return id;
}

// Another shader's global stays as it is: only a branch for that shader's stream uses it, which never runs here.
ir::GlobalId Copier::take_stage_global(ir::GlobalId id, ShaderId user) {
  Shader& shader = shaders_[user.index];
  ir::Global global = module_.globals[id];
  const ir::Entry& owner = shader.library->entries[global.entry];
  if (&owner != shader.entry) {
    if (!owner.patch_function || owner.patch_function != shader.entry->patch_function) return id;
    global.element = matching_element(owner.interface_data, global.element, shader.entry->interface_data);
  }
  global.entry = user.index;
  ir::GlobalId& own = shader.globals[id.index];
  if (!own) own = module_.globals.add(global);
  return own;
}

void Copier::finish() {
  for (const ir::GlobalId id : library_globals_) {
    if (is_stage_memory(module_.globals[id].space)) module_.globals[id].space = ir::Space::Private;
  }
  // An internal function that is not inlined gives way to any other of its symbol.
  std::unordered_set<std::string_view> symbols;
  for (const ir::Function& function : module_.functions) {
    if (function.linkage != ir::Linkage::Internal) symbols.insert(function.mangled_name);
  }
  for (ir::Function& function : module_.functions) {
    if (function.linkage != ir::Linkage::Internal || !function.is_noinline) continue;
    while (!symbols.insert(function.mangled_name).second) {
      function.mangled_name =
          module_.context.arena.copy_text(fmt::format("{}.{}", function.mangled_name, symbols.size()));
    }
  }
  calls_.check(module_, true);
}

}  // namespace sheen::link
