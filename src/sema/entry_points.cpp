// The attributes of shader functions, and choosing the entry point and patch functions.

#include <algorithm>
#include <bit>

#include "base/sources.h"
#include "base/spelling.h"
#include "sema/attribute_rules.h"
#include "sema/constant.h"
#include "sema/declaration_rules.h"
#include "sema/entry_parameters.h"
#include "sema/sema.h"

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
         entry.domain != ast::Domain::None || entry.topology != ast::OutputTopology::None;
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

}  // namespace

// The position of the attribute's string among `choices`.
std::optional<size_t> Sema::attribute_choice(const Attribute& attribute, std::span<const std::string_view> choices) {
  const std::string_view given = attribute_text(attribute);
  if (!constant_string(attribute.arguments[0])) return std::nullopt;
  std::string listed;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].empty()) continue;
    if (equal_ignoring_case(choices[i], given)) return i;
    listed.append(listed.empty() ? "" : ", ").append(choices[i]);
  }
  diags_.error(attribute.loc, "the choices for '{}' are {}", attribute.rule->name, listed);
  return std::nullopt;
}

void Sema::apply_function_attributes(FunctionId id, std::span<const Attribute> attributes) {
  if (attributes.empty()) return;
  ast::Function& function = ast_.functions[id];
  ast::EntryAttributes& entry = *ast_.arena.make(*function.entry);
  function.entry = &entry;
  for (const Attribute& attribute : attributes) {
    const Kind kind = attribute.rule->kind;
    if (attribute.rule->is_vulkan_annotation() || !check_attribute(attribute, kFunction)) continue;
    if (kind == Kind::NoInline) {
      function.is_noinline = true;
    } else if (kind == Kind::PatchConstantFunction) {
      if (!attribute_text(attribute).empty()) info(id).patch_function_name = attribute.arguments[0];
    } else if (kind == Kind::ClipPlanes) {
      ExprList planes;
      for (const ExprId plane : attribute.arguments) {
        if (!is_clip_plane(ast_, plane))
          diags_.error(expr(plane).loc, "a clip plane is a global variable, or a member or fixed element of one");
        planes.push_back(convert(plane, types_.vector(Scalar::Float32, 4)));
      }
      function.clip_planes = ast_.arena.copy(planes);
    } else {
      apply_entry_attribute(attribute, entry);
    }
  }
  const Options& options = context_.options;
  if (options.stage != Stage::Library) {
    if (!function.scope && text(function.name) == options.entry)
      check_stage_attributes(context_, attributes, entry, options.stage);
  } else if (entry.stage && function.this_type) {
    entry.stage.reset();  // A shader has no object to work on.
  } else if (entry.stage) {
    check_stage_attributes(context_, attributes, entry, *entry.stage);
  }
}

void Sema::apply_entry_attribute(const Attribute& attribute, ast::EntryAttributes& entry) {
  const auto choose_into = [&]<typename Enum>(Enum& value, std::span<const std::string_view> choices) {
    if (const std::optional<size_t> position = attribute_choice(attribute, choices))
      value = static_cast<Enum>(*position + 1);
  };
  switch (attribute.rule->kind) {
    case Kind::Shader: apply_stage(attribute, entry); break;
    case Kind::NumThreads: apply_thread_counts(attribute, entry); break;
    case Kind::WaveSize: apply_wave_size(attribute, entry); break;
    case Kind::MaxVertexCount: entry.max_vertex_count = attribute_number(attribute, 0); break;
    case Kind::Instance: entry.instance_count = attribute_number(attribute, 0); break;
    case Kind::OutputControlPoints:
      entry.output_control_points = attribute_number(attribute, 0);
      if (*entry.output_control_points == 0 || *entry.output_control_points > kMostControlPoints)
        diags_.error(attribute.loc, "a patch has between 1 and {} control points", kMostControlPoints);
      break;
    case Kind::MaxTessFactor:
      if (const std::optional<double> factor =
              evaluate_float(ast_, convert(attribute.arguments[0], types_.scalar(Scalar::Float32)))) {
        entry.max_tess_factor = static_cast<float>(*factor);
      } else {
        diags_.error(attribute.loc, "attribute 'maxtessfactor' requires a constant");
      }
      break;
    case Kind::Domain: choose_into(entry.domain, kDomains); break;
    case Kind::Partitioning: choose_into(entry.partitioning, kPartitionings); break;
    case Kind::OutputTopology: choose_into(entry.topology, kTopologies); break;
    case Kind::RootSignature:
      entry.root_signature = attribute_text(attribute);
      entry.root_signature_loc = attribute.loc;
      break;
    case Kind::EarlyDepthStencil: entry.early_depth_stencil = true; break;
    case Kind::WaveOpsIncludeHelperLanes: entry.wave_ops_include_helper_lanes = true; break;
    case Kind::VulkanMode: {
      SmallVector<std::string_view> modes(entry.vk_modes);
      modes.push_back(attribute.rule->name);
      entry.vk_modes = ast_.arena.copy(modes);
      break;
    }
    default: break;
  }
}

// As in DXC, an impossible size is an error only on an entry point, which then lacks the attribute.
void Sema::apply_thread_counts(const Attribute& attribute, ast::EntryAttributes& entry) {
  constexpr Warning kAttributeType{"attribute-type"};
  for (const ExprId argument : attribute.arguments) {
    if (is_float(type_of(argument).scalar))
      return diags_.warn(kAttributeType, expr(argument).loc, "attribute 'numthreads' takes integers, so it is ignored");
  }
  const std::array counts = {attribute_number(attribute, 0), attribute_number(attribute, 1),
                             attribute_number(attribute, 2)};
  if (std::count(counts.begin(), counts.end(), 0U) != 0) {
    return diags_.warn(kIgnoredEntryAttribute, attribute.loc,
                       "a group cannot have zero threads, so the attribute is ignored");
  }
  entry.threads = counts;
  entry.threads_loc = attribute.loc;
}

void Sema::apply_stage(const Attribute& attribute, ast::EntryAttributes& entry) {
  SmallVector<std::string_view, 16> names;
  for (uint32_t i = 0; i < kStageCount; ++i) {
    names.push_back(static_cast<Stage>(i) == Stage::Library ? "" : name_of(static_cast<Stage>(i)));
  }
  const std::optional<size_t> position = attribute_choice(attribute, names);
  if (!position) return;
  const auto stage = static_cast<Stage>(*position);
  if (entry.stage && entry.stage != stage) {
    diags_.error(attribute.loc, "the function has two stages, '{}' and '{}'", name_of(stage), name_of(*entry.stage));
  }
  entry.stage = stage;
  entry.stage_loc = attribute.loc;
}

void Sema::apply_wave_size(const Attribute& attribute, ast::EntryAttributes& entry) {
  uint32_t sizes[3] = {};
  for (size_t i = 0; i < attribute.arguments.size(); ++i) {
    sizes[i] = attribute_number(attribute, i);
    if (sizes[i] < 4 || sizes[i] > 128 || !std::has_single_bit(sizes[i])) {
      return diags_.error(attribute.loc, "a wave has 4, 8, 16, 32, 64 or 128 lanes");
    }
  }
  const ast::WaveSize size{attribute.loc, sizes[0], sizes[1], sizes[2]};
  if (size.max != 0 && size.min > size.max) {
    diags_.error(attribute.loc, "minimum WaveSize {} must not exceed the maximum {}", size.min, size.max);
  } else if (size.preferred != 0 && (size.preferred < size.min || size.preferred > size.max)) {
    diags_.error(attribute.loc, "preferred WaveSize {} must be between {} and {}", size.preferred, size.min, size.max);
  } else if (const auto& earlier = entry.wave_size; earlier && (earlier->min != size.min || earlier->max != size.max ||
                                                                earlier->preferred != size.preferred)) {
    diags_.error(earlier->loc, "conflicting WaveSize attributes");
    diags_.note(attribute.loc, "the other is here");
  }
  if (size.min == size.max) diags_.warn(kEmptyWaveRange, attribute.loc, "for one size, write [WaveSize({})]", size.min);
  entry.wave_size = size;
}

void Sema::finish() {
  instantiate_requested_bodies();
  keep_last_definitions();
  copy_written_uniforms();
  if (!diags_.has_errors()) check_unused_templates();
  if (diags_.has_errors()) return;
  if (context_.target.refuses_overlapping_packoffsets) check_pack_offsets(context_, ast_);
  if (context_.options.stage != Stage::Library) return choose_entry();
  for (const FunctionId id : ast_.definitions) {
    const ast::Function& function = ast_.functions[id];
    if (function.entry->stage) {
      check_entry_attributes(id, *function.entry->stage);
    } else if (info(id).scope->kind != ScopeKind::Record && describes_stage(*function.entry)) {
      diags_.warn(kMisplacedAttributes, function.loc,
                  "'{}' has a shader's attributes, but is no shader without [shader(...)]", text(function.name));
    }
  }
}

void Sema::choose_entry() {
  const Options& options = context_.options;
  const Symbol name = ast_.symbols.intern(options.entry);
  for (const FunctionId id : ast_.definitions) {
    const ast::Function& function = ast_.functions[id];
    if (function.name != name || function.scope) continue;
    if (ast_.entry) {
      diags_.error(function.loc, "several functions are named '{}'; the entry point needs a name of its own",
                   options.entry);
      return diags_.note(ast_.functions[ast_.entry].loc, "another function of that name is here");
    }
    ast_.entry = id;
  }
  if (!ast_.entry)
    return diags_.error(context_.sources.main_file_start(),
                        "the source defines no function '{}'; name the entry point with -E", options.entry);
  const ast::Function& entry = ast_.functions[ast_.entry];
  if (entry.entry->stage && entry.entry->stage != options.stage) {
    diags_.error(entry.entry->stage_loc,
                 "the profile's stage '{}' conflicts with shader attribute type '{}' on entry function '{}'",
                 name_of(options.stage), name_of(*entry.entry->stage), options.entry);
  }
  check_entry_attributes(ast_.entry, options.stage);
}

void Sema::check_entry_attributes(FunctionId id, Stage stage) {
  const ast::Function& function = ast_.functions[id];
  const ast::EntryAttributes& entry = *function.entry;
  const auto require = [&](bool is_present, std::string_view attribute) {
    if (!is_present)
      diags_.error(function.loc, "this {} shader needs [{}(...)] before its entry point", name_of(stage), attribute);
  };
  if (stage == Stage::Node) return diags_.error(function.loc, "node shaders are not supported");
  if (stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification)
    require(entry.threads.has_value(), "numthreads");
  if (stage == Stage::Mesh || stage == Stage::Hull)
    require(entry.topology != ast::OutputTopology::None, "outputtopology");
  if (stage == Stage::Geometry) require(entry.max_vertex_count.has_value(), "maxvertexcount");

  if (receives_rays(stage) && !function.parameters.empty()) {
    check_payload_type(ast_.variables[function.parameters[0]].type, ast_.variables[function.parameters[0]].loc);
  }
  if (stage == Stage::Hull) {
    require(entry.output_control_points.has_value(), "outputcontrolpoints");
    require(static_cast<bool>(info(id).patch_function_name), "patchconstantfunc");
    if (info(id).patch_function_name) choose_patch_function(id);
  }
  check_entry_parameters(context_, ast_, id, stage);
  if (entry.root_signature && is_ray_tracing(stage) && context_.target.has_root_signatures) {
    diags_.error(entry.root_signature_loc, "a ray tracing entry point cannot have a root signature attribute");
  }
  if (!context_.target.has_clip_planes && !function.clip_planes.empty())
    diags_.warn(kIgnoredForSpirv, function.loc, "attribute 'clipplanes' is ignored for SPIR-V");
  if (entry.wave_size && !context_.target.has_wave_size) {
    diags_.warn(kIgnoredForSpirv, entry.wave_size->loc, "attribute 'WaveSize' is ignored for SPIR-V");
  } else if (entry.wave_size) {
    const bool is_range = entry.wave_size->max != 0;
    if (context_.options.model < Version{6, static_cast<uint8_t>(is_range ? 8 : 6)}) {
      diags_.error(entry.wave_size->loc, "this form of [WaveSize] needs shader model 6.{}", is_range ? 8 : 6);
    }
  }
}

// Among overloads, the last one that writes tessellation factors.
void Sema::choose_patch_function(FunctionId id) {
  const ExprId written = info(id).patch_function_name;
  const Symbol name = ast_.symbols.intern(constant_string(written).value_or(""));
  FunctionId& chosen = ast_.functions[id].patch_function;
  for (const FunctionId candidate : ast_.definitions) {
    const ast::Function& function = ast_.functions[candidate];
    if (function.name == name && !function.this_type && (!chosen || writes_tess_factor(ast_, function)))
      chosen = candidate;
  }
  if (!chosen)
    return diags_.error(expr(written).loc, "[patchconstantfunc] names '{}', but no such function has a body",
                        text(name));
  for (const VarId parameter : ast_.functions[chosen].parameters) {
    if (ast_.variables[parameter].direction == ast::Direction::InOut &&
        context_.target.refuses_inout_patch_parameters) {
      diags_.error(ast_.functions[chosen].loc,
                   "each parameter of '{}' must be 'in' or 'out', since it computes the patch constants", text(name));
    }
  }
}

}  // namespace sheen::sema
