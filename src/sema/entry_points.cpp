#include "sema/entry_points.h"

#include <algorithm>
#include <bit>

#include "base/sources.h"
#include "base/spelling.h"
#include "sema/annotations.h"
#include "sema/attribute_rules.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/declaration_rules.h"
#include "sema/entry_parameters.h"
#include "sema/expressions.h"
#include "sema/nodes.h"
#include "sema/records.h"

namespace sheen::sema {
namespace {

using Kind = AttributeKind;

constexpr Warning kIgnoredEntryAttribute{"ignored-attributes"};
constexpr Warning kIgnoredForSpirv{.name = "ignored-attributes", .is_advice = true};
constexpr Warning kEmptyWaveRange{.name = "attribute-statement", .is_error = true};
constexpr Warning kMisplacedAttributes{"misplaced-attributes"};
constexpr uint32_t kMostControlPoints = 32;

// Each in the order of its enum, whose `None` is left out.
constexpr std::string_view kDomains[] = {"isoline", "tri", "quad"};
constexpr std::string_view kPartitionings[] = {"integer", "pow2", "fractional_odd", "fractional_even"};
constexpr std::string_view kTopologies[] = {"point", "line", "triangle_cw", "triangle_ccw", "triangle"};

bool describes_stage(const ast::EntryAttributes& entry) {
  return entry.threads || entry.wave_size || entry.max_vertex_count || entry.instance_count ||
         entry.output_control_points || entry.max_tess_factor || entry.root_signature || entry.early_depth_stencil ||
         entry.node != &ast::kNoNodeAttributes || entry.domain != ast::Domain::None ||
         entry.topology != ast::OutputTopology::None;
}

bool has_tess_factor(const ast::Ast& ast, const ast::Annotations& annotations, TypeId id) {
  if (equal_ignoring_case(annotations.semantic.substr(0, 13), "SV_TessFactor")) return true;
  if (ast.types[id].kind != TypeKind::Record) return false;
  const std::span<const ast::Field> fields = ast.records[ast.types[id].record()].fields;
  return std::any_of(fields.begin(), fields.end(),
                     [&](const ast::Field& field) { return has_tess_factor(ast, *field.annotations, field.type); });
}

bool writes_tess_factor(const ast::Ast& ast, const ast::Function& function) {
  return has_tess_factor(ast, *function.annotations, function.result) ||
         std::any_of(function.parameters.begin(), function.parameters.end(), [&](VarId id) {
           const ast::Variable& parameter = ast.variables[id];
           return parameter.direction != ast::Direction::In &&
                  has_tess_factor(ast, *parameter.annotations, parameter.type);
         });
}

// The position of the attribute's string among `choices`.
std::optional<size_t> attribute_choice(Checker& c, const Attribute& attribute,
                                       std::span<const std::string_view> choices) {
  const std::string_view given = attribute_text(c, attribute);
  if (!constant_string(c, attribute.arguments[0])) return std::nullopt;
  std::string listed;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].empty()) continue;
    if (equal_ignoring_case(choices[i], given)) return i;
    listed.append(listed.empty() ? "" : ", ").append(choices[i]);
  }
  c.diags.error(attribute.loc, "the choices for '{}' are {}", attribute.rule->name, listed);
  return std::nullopt;
}

// As in DXC, an impossible size is an error only on an entry point, which then lacks the attribute.
void apply_thread_counts(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry) {
  constexpr Warning kAttributeType{"attribute-type"};
  for (const ExprId argument : attribute.arguments) {
    if (is_float(c.type_of(argument).scalar))
      return c.diags.warn(kAttributeType, c.expr(argument).loc,
                          "attribute 'numthreads' takes integers, so it is ignored");
  }
  const std::array counts = {attribute_number(c, attribute, 0), attribute_number(c, attribute, 1),
                             attribute_number(c, attribute, 2)};
  if (std::count(counts.begin(), counts.end(), 0U) != 0) {
    return c.diags.warn(kIgnoredEntryAttribute, attribute.loc,
                        "a group cannot have zero threads, so the attribute is ignored");
  }
  entry.threads = counts;
  entry.threads_loc = attribute.loc;
}

void apply_stage(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry) {
  SmallVector<std::string_view, 16> names;
  for (uint32_t i = 0; i < kStageCount; ++i) {
    names.push_back(static_cast<Stage>(i) == Stage::Library ? "" : name_of(static_cast<Stage>(i)));
  }
  const std::optional<size_t> position = attribute_choice(c, attribute, names);
  if (!position) return;
  const auto stage = static_cast<Stage>(*position);
  if (entry.stage && entry.stage != stage) {
    c.diags.error(entry.stage_loc, "the function has two stages, '{}' and '{}'", name_of(*entry.stage), name_of(stage));
  }
  entry.stage = stage;
  entry.stage_loc = attribute.loc;
}

void apply_wave_size(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry) {
  uint32_t sizes[3] = {};
  for (size_t i = 0; i < attribute.arguments.size(); ++i) {
    sizes[i] = attribute_number(c, attribute, i);
    if (sizes[i] < 4 || sizes[i] > 128 || !std::has_single_bit(sizes[i])) {
      return c.diags.error(attribute.loc, "a wave has 4, 8, 16, 32, 64 or 128 lanes");
    }
  }
  const ast::WaveSize size{attribute.loc, sizes[0], sizes[1], sizes[2]};
  if (size.max != 0 && size.min > size.max) {
    c.diags.error(attribute.loc, "minimum WaveSize {} must not exceed the maximum {}", size.min, size.max);
  } else if (size.preferred != 0 && (size.preferred < size.min || size.preferred > size.max)) {
    c.diags.error(attribute.loc, "preferred WaveSize {} must be between {} and {}", size.preferred, size.min, size.max);
  } else if (const auto& earlier = entry.wave_size; earlier && (earlier->min != size.min || earlier->max != size.max ||
                                                                earlier->preferred != size.preferred)) {
    c.diags.error(earlier->loc, "conflicting WaveSize attributes");
    c.diags.note(attribute.loc, "the other is here");
  }
  if (size.min == size.max)
    c.diags.warn(kEmptyWaveRange, attribute.loc, "for one size, write [WaveSize({})]", size.min);
  entry.wave_size = size;
}

void apply_entry_attribute(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry) {
  const auto choose_into = [&]<typename Enum>(Enum& value, std::span<const std::string_view> choices) {
    if (const std::optional<size_t> position = attribute_choice(c, attribute, choices))
      value = static_cast<Enum>(*position + 1);
  };
  switch (attribute.rule->kind) {
    case Kind::Shader: apply_stage(c, attribute, entry); break;
    case Kind::NumThreads: apply_thread_counts(c, attribute, entry); break;
    case Kind::WaveSize: apply_wave_size(c, attribute, entry); break;
    case Kind::MaxVertexCount: entry.max_vertex_count = attribute_number(c, attribute, 0); break;
    case Kind::Instance: entry.instance_count = attribute_number(c, attribute, 0); break;
    case Kind::OutputControlPoints:
      entry.output_control_points = attribute_number(c, attribute, 0);
      if (*entry.output_control_points == 0 || *entry.output_control_points > kMostControlPoints)
        c.diags.error(attribute.loc, "a patch has between 1 and {} control points", kMostControlPoints);
      break;
    case Kind::MaxTessFactor:
      if (const std::optional<double> factor =
              evaluate_float(c.ast, convert(c, attribute.arguments[0], c.types.scalar(Scalar::Float32)))) {
        entry.max_tess_factor = static_cast<float>(*factor);
      } else {
        c.diags.error(attribute.loc, "attribute 'maxtessfactor' requires a constant");
      }
      break;
    case Kind::Domain: choose_into(entry.domain, kDomains); break;
    case Kind::Partitioning: choose_into(entry.partitioning, kPartitionings); break;
    case Kind::OutputTopology: choose_into(entry.topology, kTopologies); break;
    case Kind::RootSignature:
      entry.root_signature = attribute_text(c, attribute);
      entry.root_signature_loc = attribute.loc;
      break;
    case Kind::EarlyDepthStencil: entry.early_depth_stencil = true; break;
    case Kind::WaveOpsIncludeHelperLanes: entry.wave_ops_include_helper_lanes = true; break;
    case Kind::Node: apply_node_attribute(c, attribute, entry); break;
    case Kind::VulkanMode: {
      SmallVector<std::string_view> modes(entry.vk_modes);
      modes.push_back(attribute.rule->name);
      entry.vk_modes = c.ast.arena.copy(modes);
      break;
    }
    default: break;
  }
}

// Among overloads, the last one that writes tessellation factors.
void choose_patch_function(Checker& c, FunctionId id) {
  const ExprId written = c.info(id).patch_function_name;
  const Symbol name = c.ast.symbols.intern(constant_string(c, written).value_or(""));
  FunctionId& chosen = c.ast.functions[id].patch_function;
  for (const FunctionId candidate : c.ast.definitions) {
    const ast::Function& function = c.ast.functions[candidate];
    if (function.name == name && !function.this_type && (!chosen || writes_tess_factor(c.ast, function)))
      chosen = candidate;
  }
  if (!chosen)
    return c.diags.error(c.expr(written).loc, "[patchconstantfunc] names '{}', but no such function has a body",
                         c.text(name));
  for (const VarId parameter : c.ast.functions[chosen].parameters) {
    if (c.ast.variables[parameter].direction == ast::Direction::InOut && c.target.refuses_inout_patch_parameters) {
      c.diags.error(c.ast.functions[chosen].loc,
                    "each parameter of '{}' must be 'in' or 'out', since it computes the patch constants",
                    c.text(name));
    }
  }
}

void check_entry_attributes(Checker& c, FunctionId id, Stage stage) {
  const ast::Function& function = c.ast.functions[id];
  const ast::EntryAttributes& entry = *function.entry;
  const auto require = [&](bool is_present, std::string_view attribute) {
    if (!is_present)
      c.diags.error(function.loc, "this {} shader needs [{}(...)] before its entry point", name_of(stage), attribute);
  };
  if (stage == Stage::Node) check_node_entry(c, function);
  if (stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification || stage == Stage::Node)
    require(entry.threads.has_value(), "numthreads");
  if (stage == Stage::Mesh || stage == Stage::Hull)
    require(entry.topology != ast::OutputTopology::None, "outputtopology");
  if (stage == Stage::Geometry) require(entry.max_vertex_count.has_value(), "maxvertexcount");

  if (receives_rays(stage) && !function.parameters.empty()) {
    check_payload_type(c, c.ast.variables[function.parameters[0]].type, c.ast.variables[function.parameters[0]].loc);
  }
  if (stage == Stage::Hull) {
    require(entry.output_control_points.has_value(), "outputcontrolpoints");
    require(static_cast<bool>(c.info(id).patch_function_name), "patchconstantfunc");
    if (c.info(id).patch_function_name) choose_patch_function(c, id);
  }
  check_entry_parameters(c.context, c.ast, id, stage);
  if (entry.root_signature && is_ray_tracing(stage) && c.target.has_root_signatures) {
    c.diags.error(entry.root_signature_loc, "a ray tracing entry point cannot have a root signature attribute");
  }
  if (!c.target.has_clip_planes && !function.clip_planes.empty())
    c.diags.warn(kIgnoredForSpirv, function.loc, "attribute 'clipplanes' is ignored for SPIR-V");
  if (entry.wave_size && !c.target.has_wave_size) {
    c.diags.warn(kIgnoredForSpirv, entry.wave_size->loc, "attribute 'WaveSize' is ignored for SPIR-V");
  } else if (entry.wave_size) {
    const bool is_range = entry.wave_size->max != 0;
    if (c.options.model < Version{6, static_cast<uint8_t>(is_range ? 8 : 6)}) {
      c.diags.error(entry.wave_size->loc, "this form of [WaveSize] needs shader model 6.{}", is_range ? 8 : 6);
    }
  }
}

// The defined functions that the global scope has under this name, in source order.
SmallVector<FunctionId> definitions_named(Checker& c, Symbol name) {
  SmallVector<FunctionId> declared, defined;
  for (const Binding* each = c.scopes.find_own(c.scopes.global(), name); each != nullptr; each = each->previous) {
    if (each->kind == BindingKind::Function && each->generic == nullptr) declared.push_back(FunctionId(each->index));
  }
  std::ranges::sort(declared, {}, &FunctionId::index);
  for (const FunctionId id : c.ast.definitions) {
    if (std::ranges::binary_search(declared, id.index, {}, &FunctionId::index)) defined.push_back(id);
  }
  return defined;
}

void choose_entry(Checker& c) {
  const Options& options = c.options;
  const Symbol name = c.ast.symbols.intern(options.entry);
  for (const FunctionId id : definitions_named(c, name)) {
    const ast::Function& function = c.ast.functions[id];
    if (function.scope) continue;
    if (c.ast.entry) {
      c.diags.error(function.loc, "several functions are named '{}'; the entry point needs a name of its own",
                    options.entry);
      return c.diags.note(c.ast.functions[c.ast.entry].loc, "another function of that name is here");
    }
    c.ast.entry = id;
  }
  if (!c.ast.entry)
    return c.diags.error(c.context.sources.main_file_start(),
                         "the source defines no function '{}'; name the entry point with -E", options.entry);
  const ast::Function& entry = c.ast.functions[c.ast.entry];
  if (entry.entry->stage && entry.entry->stage != options.stage) {
    c.diags.error(entry.entry->stage_loc,
                  "the profile's stage '{}' conflicts with shader attribute type '{}' on entry function '{}'",
                  name_of(options.stage), name_of(*entry.entry->stage), options.entry);
  }
  check_entry_attributes(c, c.ast.entry, options.stage);
}

}  // namespace

void apply_function_attributes(Checker& c, FunctionId id, std::span<const Attribute> attributes) {
  if (attributes.empty()) return;
  ast::Function& function = c.ast.functions[id];
  ast::EntryAttributes& entry = *c.ast.arena.make(*function.entry);
  function.entry = &entry;
  for (const Attribute& attribute : attributes) {
    const Kind kind = attribute.rule->kind;
    if (attribute.rule->is_vulkan_annotation() || !check_attribute(c, attribute, kFunction)) continue;
    if (kind == Kind::NoInline) {
      function.is_noinline = true;
    } else if (kind == Kind::PatchConstantFunction) {
      if (!attribute_text(c, attribute).empty()) c.info(id).patch_function_name = attribute.arguments[0];
    } else if (kind == Kind::ClipPlanes) {
      ExprList planes;
      for (const ExprId plane : attribute.arguments) {
        if (!is_clip_plane(c.ast, plane))
          c.diags.error(c.expr(plane).loc, "a clip plane is a global variable, or a member or fixed element of one");
        planes.push_back(convert(c, plane, c.types.vector(Scalar::Float32, 4)));
      }
      function.clip_planes = c.ast.arena.copy(planes);
    } else {
      apply_entry_attribute(c, attribute, entry);
    }
  }
  if (entry.node->launch == NodeLaunch::Thread && !entry.threads) entry.threads = {1, 1, 1};
  const Options& options = c.options;
  if (entry.stage) check_node_attributes(c, attributes, *entry.stage);
  if (options.stage != Stage::Library) {
    c.history.read_entry_point();
    if (function.scope || c.text(function.name) != options.entry) return;
    if (!entry.stage) check_node_attributes(c, attributes, options.stage);
    if (entry.stage.value_or(options.stage) == options.stage)
      check_stage_attributes(c.context, attributes, entry, options.stage);
  } else if (entry.stage && function.this_type) {
    entry.stage.reset();  // A shader has no object to work on.
  } else if (entry.stage) {
    check_stage_attributes(c.context, attributes, entry, *entry.stage);
  }
}

void check_entry_points(Checker& c) {
  if (c.options.stage != Stage::Library) return choose_entry(c);
  for (const FunctionId id : c.ast.definitions) {
    const ast::Function& function = c.ast.functions[id];
    if (function.entry->stage) {
      check_entry_attributes(c, id, *function.entry->stage);
    } else if (c.info(id).scope->kind != ScopeKind::Record && describes_stage(*function.entry)) {
      c.diags.warn(kMisplacedAttributes, function.loc,
                   "'{}' has a shader's attributes, but is no shader without [shader(...)]", c.text(function.name));
    }
  }
}

}  // namespace sheen::sema
