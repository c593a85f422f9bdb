#include "batch/batch_file.h"

#include <fmt/core.h>

#include "batch/names.h"
#include "driver/files.h"
#include "driver/response_files.h"

namespace sheen::batch {
namespace {

using driver::OutputKind;

bool names_folder(const std::string& path) { return folder_of(path) == path; }

// As the index spells it. Empty for what a batch does not write.
std::string_view kind_in_index(OutputKind kind, const driver::Invocation& invocation) {
  switch (kind) {
    case OutputKind::Object: return kObjectKind;
    case OutputKind::Disassembly: return "disassembly";
    case OutputKind::Header: return "header";
    case OutputKind::Reflection: return "reflection";
    case OutputKind::RootSignature: return "root_signature";
    case OutputKind::ShaderHash: return "shader_hash";
    case OutputKind::Debug: return names_folder(invocation.path_of(kind)) ? kSharedDebugKind : "debug";
    default: return {};
  }
}

std::optional<std::string> expand_response_files(Permutation& permutation, const Request& request, Plan& plan) {
  for (std::string& argument : permutation.arguments) {
    if (!argument.starts_with('@')) continue;
    argument = '@' + driver::path_within(folder_of(request.config_path), argument.substr(1));
  }
  return driver::expand_response_files(
      permutation.arguments, [&](const std::string& path, std::string_view bytes) { plan.note_file(path, bytes); });
}

}  // namespace

Plan BatchFile::plan(const Request& request) {
  Plan plan{.options = request.arguments};
  plan.target = driver::parse_arguments(request.arguments).options.target == Target::Spirv ? "spirv" : "dxil";
  const std::optional<lex::SourceText> source = plan.read_config(request);
  if (!source) return plan;
  Config config = parse_config(source->text());
  for (const ConfigError& error : config.errors) plan.messages += error_at(error.line, error.text, request);
  plan.is_sound = config.errors.empty();
  if (!plan.is_sound) return plan;

  plan.jobs.reserve(config.permutations.size());
  for (Permutation& permutation : config.permutations) {
    const std::optional<std::string> unread = expand_response_files(permutation, request, plan);
    const driver::Invocation invocation = invocation_of(permutation, request);
    Job job(std::move(permutation), invocation, request);
    if (const std::string fault = unread ? *unread : problem_with(invocation); !fault.empty()) {
      job.refuse(fault, request);
    } else {
      for (const std::string& path : invocation.output_paths) {
        if (!names_folder(path)) job.names.push_back(driver::normal_path(path));
      }
    }
    plan.add(std::move(job), invocation, request);
  }
  return plan;
}

std::optional<std::string> BatchFile::files_of(const Job& /*job*/, const driver::Invocation& invocation,
                                               const driver::Result& result, std::vector<File>& files) const {
  std::vector<driver::NamedOutput> outputs;
  if (auto failure = driver::make_named_outputs(invocation, result, outputs)) return failure;
  for (driver::NamedOutput& output : outputs)
    files.push_back(
        {kind_in_index(output.kind, invocation), driver::normal_path(output.path), std::move(output.bytes)});
  return std::nullopt;
}

std::string BatchFile::problem_with(const driver::Invocation& invocation) const {
  constexpr std::string_view kNoSuchOutput =
      "a batch writes only -Fo, -Fh, -Fc, -Fd, -Fre, -Frs and -Fsh; for dependencies, give it --depfile";
  if (!invocation.error.empty()) return invocation.error;
  if (invocation.input.empty()) return "the line names no source file";
  if (invocation.action != driver::Action::Compile && invocation.action != driver::Action::CompileRootSignature) {
    return "a batch only compiles; it takes no option that asks for something else";
  }
  if (!invocation.messages_path.empty() || !invocation.private_output_path.empty()) return std::string(kNoSuchOutput);
  for (size_t i = 0; i < driver::kOutputKinds; ++i) {
    const auto kind = static_cast<OutputKind>(i);
    const std::string& path = invocation.path_of(kind);
    if (path.empty()) continue;
    if (kind_in_index(kind, invocation).empty()) return std::string(kNoSuchOutput);
    if (kind != OutputKind::Debug && names_folder(path)) return fmt::format("the output '{}' has no file name", path);
    if (std::string problem = problem_with_name(path); !problem.empty()) return problem;
  }
  return {};
}

std::string BatchFile::problem_with_name(const std::string& name) const {
  if (!stays_inside(name)) return fmt::format("the output '{}' lies outside the output folder", name);
  const std::string folded = folded_name(driver::normal_path(name));
  if (folded == index_name() || folded.starts_with(".sheen-"))
    return fmt::format("the batch needs the name '{}' for itself", name);
  return {};
}

}  // namespace sheen::batch
