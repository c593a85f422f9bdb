#include "batch/job.h"

#include <fmt/core.h>

#include <algorithm>

#include "batch/hash.h"
#include "batch/names.h"
#include "driver/files.h"
#include "driver/render.h"
#include "sheen/sheen.h"

namespace sheen::batch {

Job::Job(Permutation planned, const driver::Invocation& invocation, const Request& request)
    : permutation(std::move(planned)),
      entry{invocation.input, invocation.options.entry, invocation.preprocess.defines, permutation.arguments},
      colour(invocation.style.colour) {
  entry.arguments.insert(entry.arguments.end(), request.arguments.begin(), request.arguments.end());
  // The batch file's own place decides where the compile looks for files too.
  const std::string facts[] = {sheen_version(), hash_of_list(entry.arguments), invocation.input,
                               hash_of_list(invocation.preprocess.include_folders),
                               invocation.preprocess.binding_table_path};
  entry.key = hash_of_list(facts);
}

void Job::refuse(std::string_view fault, const Request& request) {
  entry.messages.add(error_at(permutation.line, fault, request));
  outcome = Outcome::Failed;
  is_refused = true;
}

// It covers the texts that the index repeats too, since JSON alters any that are not UTF-8.
std::string Job::stamp(const Inputs& inputs, const Messages& messages) const {
  const std::string said = messages.hash();
  return hash_of(entry.key + inputs.state + (said.empty() ? said : said + static_cast<char>(colour)));
}

void change_include_folders(std::vector<std::string>& arguments,
                            const std::function<std::string(const std::string&)>& change) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::string& argument = arguments[i];
    if (!argument.starts_with("-I") && !argument.starts_with("/I")) continue;
    const size_t start = argument.find_first_not_of(' ', 2);
    if (start != std::string::npos && (argument[0] == '-' || !driver::is_file(argument))) {
      const std::string folder = argument.substr(start);
      if (const std::string changed = change(folder); changed != folder) argument = "-I" + changed;
    } else if (start == std::string::npos && i + 1 < arguments.size()) {
      ++i;
      arguments[i] = change(arguments[i]);
    }
  }
}

driver::Invocation invocation_of(const Permutation& permutation, const Request& request) {
  const std::string_view folder = request.lines_are_relative_to_config ? folder_of(request.config_path) : "";
  std::vector<std::string> arguments = permutation.arguments;
  change_include_folders(arguments, [&](const std::string& path) { return driver::path_within(folder, path); });
  arguments.insert(arguments.end(), request.arguments.begin(), request.arguments.end());
  driver::Invocation invocation = driver::parse_arguments(arguments);
  // A stray word among the batch's own arguments would become the input of every line.
  if (!invocation.ignored_input.empty())
    invocation.error =
        fmt::format("more than one input file: '{}' and '{}'", invocation.ignored_input, invocation.input);
  std::replace(invocation.input.begin(), invocation.input.end(), '\\', '/');
  driver::ContainerEdits& edits = invocation.edits;
  for (std::string* path : {&invocation.input, &invocation.preprocess.binding_table_path, &edits.root_signature_path,
                            &edits.verified_root_signature_path, &edits.private_data_path}) {
    if (!path->empty()) *path = driver::path_within(folder, *path);
  }
  if (invocation.style.colour == driver::Colour::OnTerminal) invocation.style.colour = request.colour;
  invocation.report_time = false;  // Permutations share their work, so none has a time of its own.
  name_outputs(invocation, permutation.arguments, request.arguments);
  return invocation;
}

std::vector<std::string> attachments_of(const driver::Invocation& invocation) {
  const driver::ContainerEdits& edits = invocation.edits;
  std::vector<std::string> paths{edits.root_signature_path, edits.verified_root_signature_path,
                                 edits.private_data_path};
  std::erase(paths, "");
  return paths;
}

std::string error_at(uint32_t line, std::string_view text, const Request& request) {
  return fmt::format("{}:{}:1: {}", request.config_path, line, driver::render_error(text, {.colour = request.colour}));
}

}  // namespace sheen::batch
