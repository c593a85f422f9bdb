#include "lower/uniforms.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/limits.h"
#include "interface/layout.h"
#include "lower/queries.h"
#include "sema/constant.h"

namespace sheen::lower {
namespace {

class UniformDeclarer {
 public:
  UniformDeclarer(const ast::Ast& ast, TypeMap& types, ir::Module& module)
      : ast_(ast),
        types_(types),
        module_(module),
        bindings_(module.context.arena),
        block_positions_(module.context.arena) {}

  UniformBindings run() && {
    for (const ast::BufferId id : ast_.buffer_starts) {
      block_positions_[id] = static_cast<uint32_t>(blocks_.size());
      blocks_.push_back({module_.globals.add({})});
    }
    for (size_t position = 0; position < ast_.globals.size(); ++position) {
      const ast::VarId id = ast_.globals[position];
      const ast::Variable& variable = ast_.variables[id];
      if (variable.storage == ast::Storage::Uniform) {
        list_blocks_before(position);
        declare(id);
      } else {
        reserve_room(variable);
      }
    }
    list_blocks_before(ast_.globals.size());
    for (const Block& block : blocks_) close(block);
    if (target().separates_loose_constants) separate_overlaps(loose_.fields);
    if (loose_.global) close(loose_);
    return std::move(bindings_);
  }

 private:
  // A cbuffer, a tbuffer or $Globals, whose type is known only once all its members are.
  struct Block {
    ir::GlobalId global;
    ObjectKind kind = ObjectKind::ConstantBuffer;
    std::vector<iface::Field> fields;
    bool is_reserved = false;  // It takes a Vulkan binding even without fields.
  };

  // The state of a walk over one variable's objects.
  struct Walk {
    const ast::Variable& variable;

    bool is_split = false;
    uint32_t member_index = 0;
    uint32_t buffer_order = 0;
  };

  void declare(ast::VarId id) {
    const ast::Variable& variable = ast_.variables[id];
    const ast::Type& inner = ast_.types[ast_.types.innermost(variable.type)];
    if (inner.is_object(ObjectKind::Subobject)) return declare_subobject(variable);
    if (inner.kind == ast::TypeKind::String) return;
    types_.require(*variable.annotations);
    if (is_specialization_constant(variable, target())) return declare_specialization_constant(variable);

    UniformBinding& binding = bindings_[id];
    if (const ir::TypeId data = types_.data_type(variable.type)) declare_data(variable, data, binding);
    if (target().cbuffers_hold_resources && variable.buffer && inner.kind == ast::TypeKind::Object &&
        is_structured(inner.object)) {
      UniformBinding unused;  // It holds no data there, but moves the members after it.
      declare_data(variable, types_.type(variable.type), unused);
    }
    if (types_.object_count(variable.type) == 0) return;
    binding.first_object = ir::GlobalId(module_.globals.size());
    binding.is_one_binding =
        inner.kind == ast::TypeKind::Object && (!variable.buffer || types_.is_bound_whole(variable.type));
    const bool is_buffer = inner.is_buffer_view();
    if (!binding.is_one_binding || (target().cbuffers_hold_resources && variable.buffer && !is_buffer)) {
      return declare_members(variable, variable.type, variable.buffer ? 2 * block_positions_[variable.buffer] + 2 : 0,
                             binding);
    }
    Walk walk{variable};
    declare_object(walk, variable.type, full_name(module_.context.arena, ast_, variable));
    if (target().cbuffers_hold_resources && is_buffer && ast_.types[variable.type].kind == ast::TypeKind::Object &&
        types_.object_count(inner.element) != 0) {
      declare_members(variable, inner.element, 2 * listed_blocks_ + 1, binding);
    }
  }

  const TargetInfo& target() const { return module_.context.target; }
  Block& block_of(ast::BufferId buffer) { return blocks_[block_positions_[buffer]]; }

  void declare_members(const ast::Variable& variable, ast::TypeId type, uint32_t buffer_order,
                       UniformBinding& binding) {
    if (types_.object_count(type) > limits::kChainLength) {
      module_.context.diags.fatal(variable.loc, "a struct variable may hold at most {} resources",
                                  limits::kChainLength);
    }
    binding.first_member = ir::GlobalId(module_.globals.size());
    Walk walk{.variable = variable, .is_split = true, .buffer_order = buffer_order};
    declare_objects(walk, type, std::string(full_name(module_.context.arena, ast_, variable)));
  }

  // Nothing refers to this global. It tells the back end the constant's name.
  void declare_specialization_constant(const ast::Variable& variable) {
    const ir::TypeId type = types_.type(variable.type);
    module_.globals.add(
        {.name = ast_.symbols[variable.name], .loc = variable.loc, .type = type, .annotations = variable.annotations});
    reserve_room(variable);
  }

  // For a variable that stands in a cbuffer and is no uniform. As in DXC, a groupshared one takes room there.
  void reserve_room(const ast::Variable& variable) {
    if (!variable.buffer) return;
    if (target().binds_cbuffers_of_any_variable) block_of(variable.buffer).is_reserved = true;
    if (variable.storage == ast::Storage::Static) return;
    UniformBinding unused;
    if (const ir::TypeId data = types_.data_type(variable.type)) declare_data(variable, data, unused);
  }

  void declare_data(const ast::Variable& variable, ir::TypeId data, UniformBinding& binding) {
    const ast::VulkanAnnotations& vk = variable.annotations->vk;
    const bool is_pushed = vk.push_constant || vk.shader_record;
    const bool is_empty = !is_pushed && !variable.buffer && module_.types.leaf_count(data) == 0;
    if ((is_pushed && target().has_vulkan_buffers) || (is_empty && target().empty_structs_are_bound)) {
      binding.fills_buffer = true;
      binding.buffer = add_resource({.name = ast_.symbols[variable.name],
                                     .loc = variable.loc,
                                     .type = buffer_of(ObjectKind::ConstantBuffer, data),
                                     .origin = iface::ResourceOrigin::Data,
                                     .is_empty = is_empty,
                                     .annotations = variable.annotations,
                                     .is_struct_member = is_empty});
      return;
    }
    if (!variable.buffer && !loose_.global) {
      loose_.global = add_resource({.name = "$Globals", .loc = variable.loc, .origin = iface::ResourceOrigin::Globals});
    }
    Block& block = variable.buffer ? block_of(variable.buffer) : loose_;
    binding.buffer = block.global;
    binding.field = static_cast<uint32_t>(block.fields.size());
    block.fields.push_back(types_.field(variable.name, variable.loc, variable.type, variable.annotations));
    block.fields.back().type = data;
    block.fields.back().name = full_name(module_.context.arena, ast_, variable);
  }

  void declare_objects(Walk& walk, ast::TypeId type_id, const std::string& name) {
    const ast::Type& type = ast_.types[type_id];
    if (types_.is_bound_whole(type_id)) {
      declare_object(walk, type_id, module_.context.arena.copy_text(name));
    } else if (type.kind == ast::TypeKind::Array && target().names_leaves_flatly) {
      const ast::TypeId inner = ast_.types.innermost(type_id);
      const uint32_t length = module_.types.flat_length(types_.type(type_id));
      for (uint32_t i = 0; i < length; ++i) declare_objects(walk, inner, fmt::format("{}[{}]", name, i));
    } else if (type.kind == ast::TypeKind::Array) {
      for (uint32_t i = 0; i < type.count; ++i) declare_objects(walk, type.element, fmt::format("{}.{}", name, i));
    } else {
      for (const ast::Field& field : ast_.records[type.record()].fields) {
        if (types_.object_count(field.type) == 0) continue;
        const Symbol step = field.is_base ? ast_.records[ast_.types[field.type].record()].name : field.name;
        declare_objects(
            walk, field.type,
            field.is_base && target().names_leaves_flatly ? name : fmt::format("{}.{}", name, ast_.symbols[step]));
      }
    }
  }

  void declare_object(Walk& walk, ast::TypeId type_id, std::string_view name) {
    const ast::Type& object = ast_.types[ast_.types.innermost(type_id)];
    const ast::Variable& variable = walk.variable;
    const ir::TypeId type = types_.type(type_id);
    if (!is_resource(object.object)) {  // It binds to nothing, but keeps the globals consecutive.
      module_.globals.add({.name = name, .loc = variable.loc, .type = type});
      return;
    }

    add_resource(
        {.name = name,
         .loc = variable.loc,
         .type = type,
         .row_major = types_.is_row_major(type_id),
         .holds_one_vector = object.element && types_.is_one_vector(object.element),
         .globally_coherent = object.qualifiers.globally_coherent,
         .reorder_coherent = object.qualifiers.reorder_coherent,
         .normalization = object.element ? ast_.types[object.element].qualifiers.normalization : Normalization::None,
         .annotations = variable.annotations,
         .is_struct_member = walk.is_split,
         .member_index = walk.member_index++,
         .buffer_order = walk.buffer_order});
  }

  void declare_subobject(const ast::Variable& variable) {
    SmallVector<std::string_view> strings;
    SmallVector<uint32_t> integers;
    if (!variable.initializer) return;
    for (const ast::ExprId operand : ast_.exprs[variable.initializer].operands) {
      if (ast_.type_of(operand).kind == ast::TypeKind::String) {
        strings.push_back(text_of(operand));
      } else {
        integers.push_back(static_cast<uint32_t>(sema::evaluate_integer(ast_, operand).value_or(0)));
      }
    }
    module_.subobjects.push_back({.name = ast_.symbols[variable.name],
                                  .loc = variable.loc,
                                  .kind = static_cast<SubobjectKind>(ast_.types[variable.type].count),
                                  .strings = module_.context.arena.copy(strings),
                                  .integers = module_.context.arena.copy(integers)});
  }

  std::string_view text_of(ast::ExprId string) const {
    while (string && ast_.exprs[string].kind != ast::ExprKind::String) {
      const ast::Expr& expr = ast_.exprs[string];
      string =
          expr.kind == ast::ExprKind::Variable ? ast_.variables[expr.variable()].initializer : expr.operands.back();
    }
    return string ? ast_.symbols[Symbol(ast_.exprs[string].index())] : std::string_view();
  }

  // A block comes after the resources that are declared inside it.
  void list_blocks_before(size_t global) {
    for (; listed_blocks_ < ast_.buffer_ends.size(); ++listed_blocks_) {
      const ast::BufferEnd end = ast_.buffer_ends[listed_blocks_];
      if (end.globals_before > global) return;
      const ast::Buffer& buffer = ast_.buffers[end.buffer];
      Block& block = block_of(end.buffer);
      if (buffer.is_texture_buffer) block.kind = ObjectKind::TextureBuffer;
      module_.globals[block.global] = list({.name = ast_.symbols[buffer.name],
                                            .loc = buffer.loc,
                                            .origin = iface::ResourceOrigin::Block,
                                            .annotations = buffer.annotations});
    }
  }

  // A register of another class than `c` places a uniform too, and DXC lets such uniforms lie on top of each other.
  // Here one that finds its place taken goes where it would without a register.
  void separate_overlaps(std::vector<iface::Field>& fields) {
    const Context& context = module_.context;
    iface::LayoutEngine layouts(module_.types, context.arena, iface::LayoutRules::ConstantBuffer,
                                {.row_major = context.options.language.row_major});
    std::map<uint64_t, uint64_t> starts_by_end;
    for (const bool is_asked_for : {true, false}) {
      for (iface::Field& field : fields) {
        const ast::Annotations& written = *field.annotations;
        if (!written.pack_offset || written.registers.empty()) continue;
        if ((written.registers.back().register_class == 'c') != is_asked_for) continue;
        const uint64_t start = *written.pack_offset;
        const uint64_t end = start + layouts.of(field.type, field.row_major).size;
        if (start == end) continue;
        const auto next = starts_by_end.upper_bound(start);
        if (is_asked_for || next == starts_by_end.end() || next->second >= end) {
          starts_by_end.emplace(end, start);
        } else {
          ast::Annotations* unplaced = context.arena.make(written);
          unplaced->pack_offset.reset();
          field.annotations = unplaced;
        }
      }
    }
  }

  void close(const Block& block) {
    ir::Global& global = module_.globals[block.global];
    global.type = buffer_of(
        block.kind, module_.types.add_struct(
                        {.name = global.name, .fields = module_.context.arena.copy(block.fields), .is_block = true}));
    module_.resources[global.resource.index].type = global.type;
    module_.resources[global.resource.index].is_empty = block.fields.empty() && !block.is_reserved;
  }

  ir::TypeId buffer_of(ObjectKind kind, ir::TypeId contents) {
    return module_.types.intern({.kind = ir::TypeKind::Object, .object = kind, .element = contents});
  }

  ir::GlobalId add_resource(const iface::Resource& resource) { return module_.globals.add(list(resource)); }

  ir::Global list(const iface::Resource& resource) {
    const iface::ResourceId id(static_cast<uint32_t>(module_.resources.size()));
    module_.resources.push_back(resource);
    return {.name = resource.name,
            .loc = resource.loc,
            .type = resource.type,
            .space = ir::Space::Resource,
            .resource = id};
  }

  const ast::Ast& ast_;
  TypeMap& types_;
  ir::Module& module_;
  UniformBindings bindings_;
  SparseMap<ast::BufferId, uint32_t> block_positions_;
  std::vector<Block> blocks_;
  uint32_t listed_blocks_ = 0;
  Block loose_;
};

}  // namespace

UniformBindings declare_uniforms(const ast::Ast& ast, TypeMap& types, ir::Module& module) {
  return UniformDeclarer(ast, types, module).run();
}

bool is_specialization_constant(const ast::Variable& variable, const TargetInfo& target) {
  return target.has_spec_constants && variable.annotations->vk.constant_id.has_value();
}

}  // namespace sheen::lower
