#include "spirv/functions.h"

#include <algorithm>

#include "spirv/emit_notes.h"
#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

struct FunctionWriter {
  Emitter e;
  SpvId id = e.writer.new_id();
  Stream parameters;

  // Makes `function` the one that the emitter reads.
  void enter(ir::FunctionId source) {
    ir::Function& function = e.module[source];
    e.backend.debug.enter(source);
    e.body = &function.body;
    e.values.assign(function.body.size(), 0);
    e.statuses.clear();
    e.storage_classes.clear();
    e.notes = ir::settle_notes(e.module, function.body);
    e.survey = fuse_operands(e.module, function.body, e.notes);
    e.code.expect(function.body.size());
    rehome_payloads(e);
  }

  // `signature` holds the type of the result, and then those of the parameters.
  void finish(std::string_view name, Words signature, SpvId first_label) {
    Stream& stream = e.writer[Section::Functions];
    e.writer.name(id, name);
    append(stream, spv::OpFunction,
           {signature[0], id, spv::FunctionControlMaskNone, e.writer.type(spv::OpTypeFunction, signature)});
    stream.append(parameters);
    append(stream, spv::OpLabel, {first_label});
    e.code.finish();
    append(stream, spv::OpFunctionEnd, {});
  }

  // A ray-tracing shader's parameters are the variables that it is called with.
  void bind_ray_parameters(const ir::Function& function) {
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
      if (e.survey.is_needed[i] == 0) continue;
      spv::StorageClass storage = i == 0 ? spv::StorageClassIncomingRayPayloadKHR : spv::StorageClassHitAttributeKHR;
      if (e.stage() == Stage::Callable) storage = spv::StorageClassIncomingCallableDataKHR;
      e.set_storage(i, storage);
      e.values[i] = payload_variable(e, storage, e.module.types[function.parameters[i]].element);
    }
  }

  // Once every control point is written, the first invocation goes on alone.
  void run_patch_function(ir::FunctionId function) {
    e.environment.set_location(e.module[function].loc);
    uint32_t semantics = spv::MemorySemanticsMaskNone;
    if (e.environment.options().vulkan_memory_model) {
      semantics = spv::MemorySemanticsOutputMemoryMask | spv::MemorySemanticsAcquireReleaseMask;
    }
    const SpvId group = e.uint(spv::ScopeWorkgroup);
    e.code.effect(spv::OpControlBarrier,
                  {group, semantics != 0 ? group : e.uint(spv::ScopeInvocation), e.uint(semantics)});
    const SpvId is_first =
        e.op(spv::OpIEqual, Types::kBool, {e.load_builtin(spv::BuiltInInvocationId, Types::kUint), e.uint(0)});
    const SpvId first = e.writer.new_id(), others = e.writer.new_id();
    e.code.select(others, spv::SelectionControlMaskNone, spv::OpBranchConditional, {is_first, first, others});
    e.code.begin_block(first);
    enter(function);
    emit_body(e, true);
    if (e.code.is_reachable()) e.code.branch(spv::OpBranch, {others});
    e.code.begin_merge(others);
  }

  void write_entry(const ir::Entry& entry, spv::ExecutionModel model) {
    const ir::Function& function = e.module[entry.function];
    const SpvId first_label = e.writer.new_id();
    e.code.begin_function(entry.function, id, first_label);
    enter(entry.function);
    find_per_vertex_inputs(e);
    mirror_read_mesh_outputs(e);
    e.interface_variables->declare_outputs();
    bind_ray_parameters(function);
    e.node_ports = declare_node_ports(e.backend, entry.interface_data);
    if (e.node_ports.input != 0) e.use(e.node_ports.input);
    e.needs.interlock = e.stage() == Stage::Pixel && e.survey.uses_ordered_views;
    const bool has_epilogue = e.needs.interlock || entry.patch_function;
    if (e.needs.interlock) e.code.effect(spv::OpBeginInvocationInterlockEXT);
    emit_body(e, has_epilogue);
    if (e.code.is_reachable()) {
      if (e.needs.interlock) e.code.effect(spv::OpEndInvocationInterlockEXT);
      if (entry.patch_function) run_patch_function(entry.patch_function);
      e.code.terminate(spv::OpReturn);
    }

    const std::string& chosen_name = e.environment.options().entry_point_name;
    const bool is_renamed = !chosen_name.empty() && e.module.context.options.stage != Stage::Library;
    const std::string_view name = is_renamed ? chosen_name : entry.interface_data.name;
    finish(name, {e.types.void_type()}, first_label);
    std::vector<SpvId>& variables = e.used_variables;
    variables.insert(variables.end(), e.interface_variables->ids().begin(), e.interface_variables->ids().end());
    std::sort(variables.begin(), variables.end());
    variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
    e.writer.add_text(Section::EntryPoints, spv::OpEntryPoint, {model, id}, name, std::span<const SpvId>(variables));
    write_execution_modes(e.backend, entry, id, e.needs);
  }

  void write_export(ir::FunctionId source) {
    const ir::Function& function = e.module[source];
    const SpvId first_label = e.writer.new_id();
    e.code.begin_function(source, id, first_label);
    enter(source);
    e.environment.check_limit(function.parameters.size(), kMaxParameters, "parameters");
    WordList signature{e.types.of(function.result)};
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
      signature.push_back(e.types.of(function.parameters[i]));
      append(parameters, spv::OpFunctionParameter, {signature.back(), e.values[i] = e.writer.new_id()});
    }
    emit_body(e, false);
    finish(function.name, signature, first_label);
    e.environment.require(spv::CapabilityLinkage);
    e.writer.add_text(Section::Decorations, spv::OpDecorate, {id, spv::DecorationLinkageAttributes}, function.name,
                      {spv::LinkageTypeExport});
  }
};

}  // namespace

void write_functions(Backend& backend) {
  ir::Module& module = backend.module;
  Environment& environment = backend.environment;
  // The stages' capabilities come first, since they decide whether some types need another.
  std::vector<spv::ExecutionModel> models;
  for (const ir::Entry& entry : module.entries) {
    environment.set_location(entry.interface_data.loc);
    models.push_back(execution_model(entry.interface_data.stage, environment));
  }
  if (models.empty()) environment.require(spv::CapabilityShader);

  if (module.context.diags.has_errors()) return;
  choose_memory_model_for_nodes(backend);

  GlobalRoots globals(module.globals.size());
  for (size_t i = 0; i < models.size() && !module.context.diags.has_errors(); ++i) {
    StageInterface variables(backend, module.entries[i].interface_data);
    if (module.context.diags.has_errors()) return;
    FunctionWriter{{backend, globals, &variables}}.write_entry(module.entries[i], models[i]);
    if (variables.entry().stage != Stage::Amplification) continue;
    // To the next entry point, this one's payload is ordinary groupshared memory.
    for (Root& root : globals) {
      if (root.storage == spv::StorageClassTaskPayloadWorkgroupEXT) root = {};
    }
  }
  for (const ir::FunctionId id : module.function_ids()) {
    const ir::Function& function = module[id];
    if (function.linkage != ir::Linkage::Exported || function.is_dead) continue;
    environment.set_location(function.loc);
    FunctionWriter{{backend, globals, nullptr}}.write_export(id);
  }
  if (module.debug) describe_globals(backend, globals);
}

}  // namespace sheen::spirv
