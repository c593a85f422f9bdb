#include "editor/guess.h"

#include <algorithm>

#include "ast/intrinsics.h"
#include "base/spelling.h"
#include "driver/files.h"

namespace sheen::editor {
namespace {

struct StageWords {
  Stage stage;
  std::string_view words[4];
};
constexpr StageWords kStageWords[] = {
    {Stage::Vertex, {"vs", "vsh", "vert", "vertex"}},
    {Stage::Pixel, {"ps", "psh", "frag", "pixel"}},
    {Stage::Compute, {"cs", "comp", "compute"}},
    {Stage::Geometry, {"gs", "geom"}},
    {Stage::Hull, {"hs", "tesc", "hull"}},
    {Stage::Domain, {"ds", "tese", "domain"}},
    {Stage::Mesh, {"ms"}},
    {Stage::Amplification, {"as", "task"}},
};

// By the last word that names one, in `objectPS_prepass.hlsl`, `blur.cs.hlsl` or `VSMain`.
std::optional<Stage> stage_in_name(std::string_view name) {
  const auto is_upper = [&](size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
  const auto is_lower = [&](size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  std::optional<Stage> stage;
  for (size_t begin = 0, end = 1; begin < name.size(); begin = end++) {
    if (is_upper(begin) && !is_lower(end)) {
      while (is_upper(end) && !is_lower(end + 1)) ++end;
    } else if (is_upper(begin) || is_lower(begin)) {
      while (is_lower(end)) ++end;
    }
    const auto is_it = [&](std::string_view word) {
      return equal_ignoring_case(word, name.substr(begin, end - begin));
    };
    for (const StageWords& row : kStageWords) {
      if (std::ranges::any_of(row.words, is_it)) stage = row.stage;
    }
  }
  return stage;
}

std::optional<Stage> stage_of_file(const Text& source) {
  return stage_in_name(std::string_view(source.path()).substr(folder_of(source.path()).size()));
}

// What the semantics on a function's inputs, or on its outputs, say.
struct Semantics {
  bool are_complete = true;
  bool has_any = false;
  bool has_position = false;
  bool has_pixel_value = false;

  void add(const ast::Ast& ast, ast::TypeId id, const ast::Annotations& annotations) {
    const std::string_view semantic = annotations.semantic;
    const auto begins = [&](std::string_view name) {
      return equal_ignoring_case(semantic.substr(0, name.size()), name);
    };
    has_any |= !semantic.empty();
    has_position |= begins("SV_Position");
    has_pixel_value |= begins("SV_Target") || begins("SV_Depth");
    const ast::Type& type = ast.types[ast.types.innermost(id)];
    if (!semantic.empty() || type.kind == ast::TypeKind::Void || !are_complete) return;
    if (type.kind != ast::TypeKind::Record || ++structs_ > kMostStructs) {
      are_complete = false;
      return;
    }
    for (const ast::Field& field : ast.records[type.record()].fields) add(ast, field.type, *field.annotations);
  }

 private:
  static constexpr int kMostStructs = 256;
  int structs_ = 0;
};

struct EntryHints {
  std::optional<Stage> file_stage;
  bool dispatches_meshes = false;
};

std::optional<Stage> stage_by_attributes(const ast::EntryAttributes& entry, const EntryHints& hints) {
  if (entry.max_vertex_count) return Stage::Geometry;
  if (entry.output_control_points) return Stage::Hull;
  if (entry.domain != ast::Domain::None) return Stage::Domain;
  if (!entry.threads) return std::nullopt;
  if (entry.topology != ast::OutputTopology::None) return Stage::Mesh;
  return hints.dispatches_meshes ? Stage::Amplification : Stage::Compute;
}

// None if it seems to be no entry point.
std::optional<Stage> stage_of_entry(const ast::Ast& ast, const ast::Function& function, const EntryHints& hints) {
  if (const std::optional<Stage> stage = stage_by_attributes(*function.entry, hints)) return stage;
  Semantics inputs;
  Semantics outputs;
  outputs.add(ast, function.result, *function.annotations);
  for (const ast::VarId id : function.parameters) {
    const ast::Variable& parameter = ast.variables[id];
    (parameter.direction == ast::Direction::In ? inputs : outputs).add(ast, parameter.type, *parameter.annotations);
  }
  const std::string_view name = ast.symbols[function.name];
  const std::optional<Stage> named = stage_in_name(name);
  const bool is_connected =
      inputs.are_complete && outputs.are_complete && (outputs.has_any || (named && inputs.has_any));
  if (name != "main" && !is_connected) return std::nullopt;
  if (outputs.has_pixel_value) return Stage::Pixel;
  if (outputs.has_position) return Stage::Vertex;
  return named ? named
               : hints.file_stage.value_or(outputs.has_any && !inputs.has_position ? Stage::Vertex : Stage::Pixel);
}

// What the text cannot do without.
std::vector<std::string> lone_arguments(std::string_view text) {
  const auto mentions = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  std::vector<std::string> arguments{"-T", mentions("dx::") ? "lib_6_9" : "lib_6_8"};
  if (mentions("vk::")) arguments.insert(arguments.end(), {"-spirv", "-fspv-target-env=vulkan1.3"});
  if (mentions("16_t")) arguments.emplace_back("-enable-16bit-types");
  if (!mentions("raypayload")) arguments.emplace_back("-disable-payload-qualifiers");
  return arguments;
}

PermutationPtr guess(const Text& source, const GuessBasis& basis, Stage stage, std::string_view entry,
                     bool has_shader) {
  std::vector<std::string> arguments = lone_arguments(source.chars());
  arguments.insert(arguments.end(), basis.arguments.begin(), basis.arguments.end());
  driver::Invocation invocation = basis.neighbour ? basis.neighbour->invocation() : driver::parse_arguments(arguments);
  if (!invocation.error.empty()) invocation = driver::parse_arguments(lone_arguments(source.chars()));

  invocation.input = source.path();
  invocation.action = has_shader ? driver::Action::Compile : driver::Action::CheckSyntax;
  Options& options = invocation.options;
  options.stage = stage;
  options.entry = entry;
  options.exports.clear();
  const bool is_mesh = stage == Stage::Mesh || stage == Stage::Amplification;
  options.model = std::max(options.model, is_mesh                   ? Version{6, 5}
                                          : stage == Stage::Library ? Version{6, 3}
                                                                    : Version{});

  std::string label;
  for (const std::string& word : telling_options(invocation)) {
    if (!word.starts_with("-D")) label.append(label.empty() ? "" : " ").append(word);
  }
  return std::make_shared<const Permutation>(
      Permutation{source.path(), label, true, [invocation = std::move(invocation)] { return invocation; }});
}

}  // namespace

PermutationPtr first_guess(const Text& source, const GuessBasis& basis) {
  return guess(source, basis, stage_of_file(source).value_or(Stage::Library), "main", false);
}

Permutations better_guesses(const Text& source, const GuessBasis& basis, const ast::Ast& ast, const Sources& sources) {
  constexpr size_t kMostEntryPoints = 64;
  EntryHints hints{stage_of_file(source)};
  std::vector<bool> is_called(ast.functions.size());
  for (const ast::ExprId id : ast.exprs.ids()) {
    const ast::Expr& node = ast.exprs[id];
    if (node.kind == ast::ExprKind::Call) is_called[node.index()] = true;
    hints.dispatches_meshes |= node.kind == ast::ExprKind::Intrinsic &&
                               ast.signatures[node.signature()].intrinsic == ast::Intrinsic::DispatchMesh;
  }

  Permutations guesses;
  for (const ast::FunctionId id : IdRange<ast::FunctionId>{0, ast.functions.size()}) {
    const ast::Function& function = ast.functions[id];
    if (function.entry->stage) return {guess(source, basis, Stage::Library, "main", true)};
    const std::string_view name = ast.symbols[function.name];
    const bool is_main = name == "main";
    if (function.scope || is_called[id.index] || !(is_main || function.body) ||
        (!is_main && (sources.offset_of(function.loc).file.index != 0 || guesses.size() >= kMostEntryPoints))) {
      continue;
    }
    const std::optional<Stage> stage = stage_of_entry(ast, function, hints);
    if (!stage) continue;
    const PermutationPtr next = guess(source, basis, *stage, name, true);
    if (std::ranges::none_of(guesses, [&](const PermutationPtr& each) { return each->label == next->label; }))
      guesses.insert(is_main ? guesses.begin() : guesses.end(), next);
  }
  return guesses.empty() ? Permutations{guess(source, basis, Stage::Library, "main", false)} : guesses;
}

}  // namespace sheen::editor
