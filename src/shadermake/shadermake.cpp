// ShaderMake's config files as a format of batch.

#include "shadermake/shadermake.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "batch/hash.h"
#include "batch/session.h"
#include "driver/binary.h"
#include "driver/files.h"
#include "driver/response_files.h"
#include "shadermake/arguments.h"
#include "shadermake/config.h"
#include "shadermake/files.h"

namespace sheen::shadermake {
namespace {

using batch::File;
using batch::Job;

class ConfigFormat final : public batch::Format {
 public:
  explicit ConfigFormat(CommandOptions command)
      : command_(std::move(command)),
        extension_(command_.extension.value_or(command_.is_spirv() ? ".spirv" : ".dxil")) {
    resolve_folders(command_);
  }

  // Hidden, so that the folder shows the files that ShaderMake would have written.
  std::string_view index_name() const override { return ".sheen-index.json"; }

  batch::Plan plan(const batch::Request& request) override {
    batch::Plan plan{.target = command_.is_spirv() ? "spirv" : "dxil", .options = identifying_options()};
    const std::optional<lex::SourceText> source = plan.read_config(request);
    if (!source) return plan;
    Config config = parse_config(source->text(), command_.defines);
    std::vector<Shader> shaders = group_by_shader(config);
    for (const batch::ConfigError& warning : config.warnings)
      plan.messages += fmt::format("{}:{}:1: warning: {}\n", request.config_path, warning.line, warning.text);
    for (const batch::ConfigError& error : config.errors)
      plan.messages += batch::error_at(error.line, error.text, request);
    plan.is_sound = config.errors.empty();
    if (!plan.is_sound) return plan;

    plan.jobs.reserve(config.permutations.size());  // Groups point into it.
    for (Shader& shader : shaders) add_jobs(shader, request, plan);
    jobs_ = plan.jobs.data();
    return plan;
  }

  std::optional<std::string> files_of(const Job& job, const driver::Invocation& invocation,
                                      const driver::Result& result, std::vector<File>& files) const override {
    const Member& member = member_of(job);
    const std::string name = permutation_name(member.shader, member.key);
    if (has_binary(member)) files.push_back({batch::kObjectKind, name + extension_, result.object});
    if (has_header(member))
      files.push_back(
          {"header", name + extension_ + ".h", header_of(result.object, name, member.key, command_.is_spirv())});
    if (!invocation.path_of(driver::OutputKind::Debug).empty()) {
      files.push_back({batch::kSharedDebugKind,
                       fmt::format("{}PDB/{}", folder_of(name), driver::debug_name(result.object)), result.debug_file});
    }
    return std::nullopt;
  }

  std::vector<File> files_of_group(std::span<const Job> group,
                                   std::span<const std::string_view> objects) const override {
    std::string blob = empty_blob();
    for (size_t i = 0; i < group.size(); ++i) add_to_blob(blob, member_of(group[i]).key, objects[i]);
    const std::string& name = member_of(group.front()).shader;
    std::vector<File> files;
    if (command_.header_blobs)
      files.push_back({"header_blob", name + extension_ + ".h", header_of(blob, name, "", command_.is_spirv())});
    if (command_.binary_blobs) files.push_back({"blob", name + extension_, std::move(blob)});
    return files;
  }

 private:
  struct Member {
    std::string shader;
    std::string key;
    batch::Permutation permutation;  // With the compiler's arguments. It moves on to the job.
  };
  using Shader = std::vector<Member>;  // The permutations of one blob.

  const Member& member_of(const Job& job) const { return members_[static_cast<size_t>(&job - jobs_)]; }

  // A shader without defines is its own blob.
  bool has_binary(const Member& member) const {
    return command_.binaries || (command_.binary_blobs && member.key.empty());
  }
  bool has_header(const Member& member) const {
    return command_.headers || (command_.header_blobs && member.key.empty());
  }
  bool makes_blobs() const { return command_.binary_blobs || command_.header_blobs; }

  // What decides which files the config gives. A run with others leaves this one's files alone.
  std::vector<std::string> identifying_options() const {
    std::vector<std::string> options = command_.defines;
    options.push_back(fmt::format("{} {:d}{:d}{:d}{:d}{:d}", extension_, command_.binaries, command_.headers,
                                  command_.binary_blobs, command_.header_blobs, command_.flatten));
    return options;
  }

  std::vector<Shader> group_by_shader(Config& config) const {
    std::vector<Shader> shaders;
    std::unordered_map<std::string, size_t> positions;
    std::unordered_set<std::string> seen;
    for (const batch::Permutation& written : config.permutations) {
      LineOptions line;
      std::optional<std::string> problem = parse_line(written.arguments, command_, line);
      Member member{shader_name(line, command_), key_of(line), {written.line, compiler_arguments(line, command_)}};
      if (!problem) problem = driver::expand_response_files(member.permutation.arguments);
      if (problem) {
        if (config.errors.empty() || config.errors.back().line != written.line)
          config.errors.push_back({written.line, std::move(*problem)});
        continue;
      }
      if (!seen.insert(member.shader + batch::hash_of_list(member.permutation.arguments)).second) continue;
      member.permutation.choices = member.key;
      const auto [position, is_new] = positions.try_emplace(member.shader, shaders.size());
      if (is_new) shaders.emplace_back();
      shaders[position->second].push_back(std::move(member));
    }
    return shaders;
  }

  void add_jobs(Shader& shader, const batch::Request& request, batch::Plan& plan) {
    const bool has_blob = makes_blobs() && (shader.size() > 1 || !shader[0].key.empty());
    // A blob is out of date when any permutation comes or goes.
    std::vector<std::string> facts = plan.options;
    facts.push_back(shader[0].shader);
    for (size_t i = 0; i < shader.size() && has_blob; ++i) facts.push_back(shader[i].key);
    const std::string layout = batch::hash_of_list(facts);

    const size_t first = plan.jobs.size();
    std::unordered_set<std::string> keys;
    for (Member& member : shader) {
      const driver::Invocation invocation = batch::invocation_of(member.permutation, request);
      Job job(std::move(member.permutation), invocation, request);
      job.entry.key = batch::hash_of(job.entry.key + layout + member.key);
      if (!invocation.error.empty()) {
        job.refuse(invocation.error, request);
      } else if (invocation.action != driver::Action::Compile) {
        job.refuse("the compiler's options ask for something else than compiling", request);
      } else if (has_blob && member.key.empty()) {
        job.refuse(fmt::format("'{}' has several permutations, so each needs a define", member.shader), request);
      } else if (!keys.insert(member.key).second) {
        job.refuse(fmt::format("an earlier '{}' has the same defines; tell them apart with -s or -o", member.shader),
                   request);
      } else {
        name_files(job, member, has_blob && &member == shader.data());
      }
      plan.add(std::move(job), invocation, request);
      if (members_.size() < plan.jobs.size()) members_.push_back(std::move(member));
    }
    const std::span<Job> group = std::span(plan.jobs).subspan(first);
    for (Job& job : group) job.group = has_blob ? group : std::span<Job>();
  }

  void name_files(Job& job, const Member& member, bool names_blob) const {
    const std::string name = permutation_name(member.shader, member.key) + extension_;
    if (has_binary(member)) job.names.push_back(name);
    if (has_header(member)) job.names.push_back(name + ".h");
    if (names_blob && command_.binary_blobs) job.names.push_back(member.shader + extension_);
    if (names_blob && command_.header_blobs) job.names.push_back(member.shader + extension_ + ".h");
  }

  CommandOptions command_;
  std::string extension_;
  std::vector<Member> members_;  // One for each job.
  const Job* jobs_ = nullptr;
};

}  // namespace

batch::Summary build(CommandOptions command, batch::Request request) {
  request.config_path = command.config;
  request.output_folder = command.output_folder;
  request.lines_are_relative_to_config = false;
  request.force = command.force;
  if (command.serial) request.threads = 1;
  if (command.colour) request.colour = driver::Colour::Always;
  ConfigFormat format(std::move(command));
  return batch::Session(std::move(request), format).build();
}

}  // namespace sheen::shadermake
