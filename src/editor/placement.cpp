#include "editor/placement.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/scoped_value.h"
#include "dxil/data_types.h"
#include "interface/binding.h"
#include "interface/layout.h"
#include "lower/type_map.h"
#include "spirv/bindings.h"
#include "spirv/descriptors.h"
#include "spirv/locations.h"

namespace sheen::editor {
namespace {

using iface::Resource;

// A declaration, as another compile of the same texts can find it again.
struct Wanted {
  Place written;
  Place expanded;  // It differs for a name in a macro's body.

  Wanted(const Locator& locator, SourceLoc loc)
      : written(start_of(locator, locator.spelling(loc))),
        expanded(start_of(locator, locator.sources().offset_of(loc))) {}
  bool is_at(const Locator& locator, SourceLoc loc) const {
    return loc && locator.spelling(loc).offset == written.range.begin && Wanted(locator, loc) == *this;
  }
  bool operator==(const Wanted&) const = default;

 private:
  static Place start_of(const Locator& locator, FileOffset at) {
    return {locator.text_of(at.file), {at.offset, at.offset}};
  }
};

struct Question {
  Wanted declaration;
  Wanted record;  // The struct that it is, or is a field of.
  std::string_view name;
  bool is_struct;
  bool needs_code;  // The code decides which resources take registers.
};

std::string_view api_of(Target target) { return target == Target::Spirv ? "Vulkan" : "Direct3D"; }

std::string describe_bytes(uint32_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

// Answers a question for one target.
class Placer {
 public:
  Placer(driver::Invocation invocation, Snapshot files, const Question& question, std::vector<std::string>& lines)
      : invocation_(std::move(invocation)), files_(std::move(files)), question_(question), lines_(lines) {}

  // False if the shader does not compile so far.
  bool run(bool with_code) {
    Recorder skipper(compilation_.context().symbols);
    skipper.skips_bodies = true;
    const ScopedValue<sema::Observer*> observing(compilation_.unit().observer, with_code ? nullptr : &skipper);
    if (!compilation_.preprocess() || !compilation_.parse() || !compilation_.lower()) return false;
    if (with_code && !compilation_.generate()) return false;
    if (!with_code && is_vulkan()) {
      const spirv::Bindings bindings = spirv::assign_bindings(module_, {});
      for (size_t i = 0; i < module_.resources.size(); ++i) module_.resources[i].assigned = bindings.resources[i];
    }
    const size_t earlier_lines = lines_.size();
    for (const Resource& resource : module_.resources) {
      if (is_wanted(resource.loc) && resource.origin != iface::ResourceOrigin::Globals)
        add_binding(resource, with_code);
      add_contents(resource);
    }
    if (!with_code) {
      for (const ir::Entry& entry : module_.entries) add_varyings(entry.interface_data);
    }
    if (lines_.size() == earlier_lines) add_unbound_struct();
    return true;
  }

 private:
  // A way to lay data out.
  struct Memory {
    iface::LayoutEngine engine;
    std::string_view name;
    std::set<uint32_t> visited;  // Structs, by type.
  };

  bool is_vulkan() const { return invocation_.options.target == Target::Spirv; }
  bool is_wanted(SourceLoc loc) const { return question_.declaration.is_at(locator_, loc); }

  void add(std::string_view subject, const std::string& text) {
    std::string line =
        fmt::format("{}{}{}: {}", api_of(invocation_.options.target), subject.empty() ? "" : ", ", subject, text);
    if (std::ranges::count(lines_, line) == 0) lines_.push_back(std::move(line));
  }

  void add_binding(const Resource& resource, bool with_code) {
    const std::string_view subject = resource.is_struct_member ? resource.name : "";
    if (is_vulkan()) {
      if (!spirv::takes_binding(resource))
        return add(subject, resource.annotations->vk.push_constant ? "push constant" : "shader record");
      if (!resource.is_empty)
        add(subject, fmt::format("set {}, binding {}", resource.assigned->set, resource.assigned->binding));
      return;
    }
    const char letter = iface::register_class_of(module_.types[module_.types.innermost(resource.type)]);
    const auto registers = resource.annotations->registers;
    const auto written = std::ranges::find(registers, letter, &ast::Register::register_class);
    if (resource.assigned && resource.assigned->binding != iface::Binding::kUnassigned) {
      add(subject, fmt::format("register {}{}, space {}", letter, resource.assigned->binding, resource.assigned->set));
    } else if (written != registers.end() && !resource.is_struct_member) {
      add(subject, fmt::format("register {}{}, space {}{}", letter, written->number, written->space.value_or(0),
                               with_code ? ", but this permutation does not use it" : ""));
    } else {
      add(subject, resource.assigned ? "a register is chosen when the library is linked"
                   : with_code       ? "no register, since this permutation does not use it"
                                     : "its register is known once the shader compiles");
    }
  }

  Memory memory_for(const Resource& resource, ObjectKind kind) const {
    const std::string_view name = !is_buffer_view(kind)                            ? "structured buffer"
                                  : kind == ObjectKind::TextureBuffer              ? "texture buffer"
                                  : is_vulkan() && !spirv::takes_binding(resource) ? "unbound buffer"
                                                                                   : "constant buffer";
    if (!is_vulkan() && is_buffer_view(kind)) return {dxil::constant_layout(module_), name};
    const iface::LayoutRules rules =
        is_vulkan() ? spirv::rules_for(spirv::memory_of(resource, kind), invocation_.options.spirv.layout)
                    : iface::LayoutRules::Structured;
    return {{module_.types, module_.context.arena, rules},
            is_vulkan() && resource.annotations->vk.push_constant ? "push constant" : name};
  }

  void add_contents(const Resource& resource) {
    const iface::Type& object = module_.types[module_.types.innermost(resource.type)];
    if (!is_buffer_view(object.object) && !is_structured(object.object)) return;
    Memory memory = memory_for(resource, object.object);
    // Direct3D binds a constant buffer in whole rows.
    const uint32_t rounding = is_buffer_view(object.object) && !is_vulkan() ? 16 : 1;
    if (is_wanted(resource.loc) && resource.origin != iface::ResourceOrigin::Globals) {
      const iface::Layout layout = is_structured(object.object)
                                       ? memory.engine.of(module_.types.array(object.element, 1), resource.row_major)
                                       : memory.engine.of(object.element);
      add(memory.name, is_structured(object.object) ? "stride " + describe_bytes(layout.array_stride)
                                                    : "size " + describe_bytes(iface::align_up(layout.size, rounding)));
    }
    add_members(object.element, memory, rounding);
  }

  void add_members(iface::TypeId holder, Memory& memory, uint32_t rounding = 1) {
    const iface::TypeId type = module_.types.innermost(holder);
    if (module_.types[type].kind != iface::TypeKind::Struct || !memory.visited.insert(type.index).second) return;
    const iface::Layout whole = memory.engine.of(type);
    const std::span<const iface::Field> fields = module_.types.fields(type);
    const bool is_wanted_record = is_record(type);
    if (is_wanted_record && question_.is_struct) add(memory.name, "size " + describe_bytes(whole.size));
    for (size_t i = 0; i < fields.size(); ++i) {
      add_members(fields[i].type, memory);
      const auto bits = std::ranges::find(fields[i].bit_fields, question_.name, &iface::BitField::name);
      const bool has_bits = is_wanted_record && bits != fields[i].bit_fields.end();
      if (question_.is_struct || (!has_bits && !is_wanted(fields[i].loc))) continue;

      const iface::Layout layout = memory.engine.of(fields[i].type, fields[i].row_major);
      const uint32_t end = whole.field_offsets[i] + layout.size;
      uint32_t next = std::max(end, iface::align_up(whole.size, rounding));
      for (const uint32_t offset : whole.field_offsets) next = offset >= end ? std::min(next, offset) : next;
      std::string text = fmt::format("offset {}, size {}", whole.field_offsets[i], describe_bytes(layout.size));
      if (has_bits) text += fmt::format(", bits {} to {}", bits->offset, bits->offset + bits->width - 1);
      if (module_.types[fields[i].type].kind == iface::TypeKind::Array)
        text += fmt::format(", stride {}", layout.array_stride);
      if (next != end) text += fmt::format(", then {} of padding", describe_bytes(next - end));
      add(memory.name, text);
    }
  }

  // The struct that the question names, or each instance of it.
  std::vector<ast::RecordId> wanted_records() const {
    std::vector<ast::RecordId> found;
    const ast::Ast& ast = compilation_.ast();
    for (const ast::RecordId id : IdRange<ast::RecordId>{0, ast.records.size()}) {
      if (ast.records[id].is_complete && question_.record.is_at(locator_, ast.records[id].loc)) found.push_back(id);
    }
    return found;
  }

  // The IR's structs have no location, but their fields have.
  bool is_record(iface::TypeId type) {
    if (!records_) records_ = wanted_records();
    const std::span<const iface::Field> fields = module_.types.fields(type);
    return !fields.empty() && std::ranges::any_of(*records_, [&](ast::RecordId id) {
      return std::ranges::count(compilation_.ast().records[id].fields, fields.back().loc, &ast::Field::loc) != 0;
    });
  }

  // A struct that no declared buffer holds may still be loaded from a raw one, or through a heap.
  void add_unbound_struct() {
    lower::TypeMap types(compilation_.ast(), module_);
    Memory memory = memory_for({}, ObjectKind::StructuredBuffer);
    for (const ast::RecordId id : wanted_records()) {
      const iface::TypeId type =
          types.type(compilation_.unit().ast.types.intern({.kind = ast::TypeKind::Record, .count = id.index}));
      const auto has_semantic = [](const iface::Field& field) { return !field.annotations->semantic.empty(); };
      if (!module_.types.holds_object(type) && std::ranges::none_of(module_.types.fields(type), has_semantic))
        add_members(type, memory);
    }
  }

  void add_varyings(const iface::EntryPoint& entry) {
    spirv::Writer writer;
    std::vector<spirv::Placement> placements;
    for (size_t i = 0; i < entry.elements.size(); ++i) {
      const iface::SignatureElement& element = entry.elements[i];
      const iface::StageParameter& parameter = entry.parameters[element.parameter];
      const bool is_result = parameter.is_return_value && element.field == &parameter.declaration;
      if (!is_wanted(element.field->loc) &&
          (parameter.is_return_value ? !is_result || !is_wanted(entry.loc) : !is_wanted(parameter.declaration.loc)))
        continue;
      const std::string subject = fmt::format("{} {}{}", is_output(element.port) ? "output" : "input", element.name,
                                              element.indices.empty() ? 0 : element.indices[0]);
      if (!is_vulkan()) {
        add(subject, describe_packing(element));
        continue;
      }
      spirv::Environment environment(module_, writer);
      if (placements.empty()) placements = spirv::place_elements(module_, entry, environment);
      const spirv::Placement& place = placements[i];
      add(subject, place.builtin
                       ? "a built-in variable"
                       : fmt::format("location {}{}", place.location,
                                     place.component != 0 ? fmt::format(", component {}", place.component) : ""));
    }
  }

  static std::string describe_packing(const iface::SignatureElement& element) {
    if (!element.is_packed()) return "takes no register";
    const std::string_view letters =
        std::string_view("xyzw").substr(std::max<int>(element.start_column, 0), element.columns);
    if (element.rows == 1) return fmt::format("register {}.{}", element.start_row, letters);
    return fmt::format("registers {0}.{2} to {1}.{2}", element.start_row, element.start_row + element.rows - 1,
                       letters);
  }

  driver::Invocation invocation_;
  Snapshot files_;
  driver::Compilation compilation_{invocation_, files_};
  ir::Module& module_ = compilation_.module();
  Locator locator_{compilation_.context().sources, files_};
  const Question& question_;
  std::vector<std::string>& lines_;
  std::optional<std::vector<ast::RecordId>> records_;
};

// The project's own options for that target, in the permutation that has most of the same defines.
driver::Invocation invocation_for(Target target, const driver::Invocation& shown, const Permutations& siblings) {
  constexpr size_t kMostCompared = 512;
  if (shown.options.target == target) return shown;
  driver::Invocation best = shown;
  best.options.target = target;
  best.options.spirv = {.vulkan = Version{1, 3}, .version = {1, 6}};
  best.preprocess.binding_table_macro = best.preprocess.binding_table_path = "";
  ptrdiff_t best_score = PTRDIFF_MIN;
  for (const PermutationPtr& sibling : spread(siblings, kMostCompared)) {
    driver::Invocation other = sibling->invocation();
    if (other.options.target != target || other.options.stage != shown.options.stage ||
        other.options.entry != shown.options.entry)
      continue;
    ptrdiff_t score = 0;
    for (const std::string& define : other.preprocess.defines)
      score += std::ranges::count(shown.preprocess.defines, define) != 0 ? 1 : -1;
    if (score <= best_score) continue;
    best_score = score;
    best = std::move(other);
  }
  return best;
}

// False if the declarations do not compile.
bool place(const driver::Invocation& invocation, const Snapshot& files, const Question& question,
           std::vector<std::string>& lines) {
  try {
    return (question.needs_code && Placer(invocation, files, question, lines).run(true)) ||
           Placer(invocation, files, question, lines).run(false);
  } catch (const CompileAborted&) {
    return false;
  }
}

bool may_have_place(const ast::Ast& ast, const Meaning& meaning) {
  if (!meaning.declared) return false;
  if (meaning.function) return !ast.functions[meaning.function].annotations->semantic.empty();
  if (!meaning.variable)
    return meaning.kind == Kind::Field || meaning.kind == Kind::Buffer || meaning.kind == Kind::Struct;
  const ast::Variable& variable = ast.variables[meaning.variable];
  const bool may_be_varying =
      !variable.annotations->semantic.empty() ||
      (ast.entry && std::ranges::count(ast.functions[ast.entry].parameters, meaning.variable) != 0);
  return variable.storage == ast::Storage::Uniform || (variable.storage == ast::Storage::Parameter && may_be_varying);
}

}  // namespace

std::vector<std::string> describe_placement(Analysis& analysis, const Permutations& siblings, const Meaning& meaning) {
  const ast::Ast& ast = analysis.unit().ast;
  if (!may_have_place(ast, meaning)) return {};
  const bool is_struct = meaning.kind == Kind::Struct;
  const SourceLoc record = is_struct       ? meaning.declared
                           : meaning.owner ? ast.records[ast.types[meaning.owner].record()].loc
                                           : SourceLoc();
  const bool is_bound = meaning.kind == Kind::Buffer ||
                        (meaning.variable && ast.variables[meaning.variable].storage == ast::Storage::Uniform &&
                         !ast.types[ast.types.innermost(meaning.type)].is_numeric());
  const Question question{{analysis.locator(), meaning.declared},
                          {analysis.locator(), record},
                          analysis.text(meaning.name),
                          is_struct,
                          is_bound && !analysis.diags().has_errors()};
  std::vector<std::string> lines;
  std::optional<Target> failed;
  for (const Target target : {Target::Dxil, Target::Spirv}) {
    if (!place(invocation_for(target, analysis.invocation(), siblings), analysis.files(), question, lines))
      failed = target;
  }
  if (failed && !lines.empty())
    lines.push_back(fmt::format("{}: the shader does not compile with these options", api_of(*failed)));
  return lines;
}

}  // namespace sheen::editor
