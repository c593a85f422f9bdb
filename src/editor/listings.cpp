#include "editor/listings.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "batch/job.h"
#include "driver/files.h"
#include "driver/native_path.h"
#include "driver/response_files.h"
#include "shadermake/arguments.h"
#include "shadermake/config.h"

namespace sheen::editor {
namespace {

using Words = std::vector<std::string>;

// One compile. Its paths are relative to `folder`.
struct Command {
  uint32_t line = 0;  // Or its position in compile_commands.json.
  std::string folder;
  Words arguments;
};

struct Commands {
  std::vector<Command> list;
  std::vector<batch::ConfigError> errors;
};

Commands commands_of_batch(const Text& text) {
  batch::Config config = batch::parse_config(text.chars());
  Commands commands{.errors = std::move(config.errors)};
  for (batch::Permutation& each : config.permutations)
    commands.list.push_back({each.line, std::string(folder_of(text.path())), std::move(each.arguments)});
  return commands;
}

// What says where outputs go may be left out.
std::optional<std::string> parse_shadermake_words(const Words& given, shadermake::CommandOptions& options) {
  Words words{"--platform=DXIL", "--out=.", "--binary"};
  words.insert(words.end(), given.begin(), given.end());
  return shadermake::parse_command(words, options);
}

Commands commands_of_shadermake(const Text& text, const Words& words) {
  shadermake::CommandOptions options{.config = text.path()};
  parse_shadermake_words(words, options);
  shadermake::resolve_folders(options);
  shadermake::Config config = shadermake::parse_config(text.chars(), options.defines);
  Commands commands{.errors = std::move(config.errors)};
  for (const batch::Permutation& each : config.permutations) {
    shadermake::LineOptions line;
    if (std::optional<std::string> problem = shadermake::parse_line(each.arguments, options, line)) {
      commands.errors.push_back({each.line, std::move(*problem)});
    } else {
      commands.list.push_back({each.line, "", shadermake::compiler_arguments(line, options)});
    }
  }
  return commands;
}

bool runs_compiler(const std::string& word) {
  const std::string name = driver::with_extension(word.substr(folder_of(word).size()), "");
  return name == "dxc" || name == "sheen";
}

Commands commands_of_database(const Text& text) {
  using Json = nlohmann::ordered_json;
  Commands commands;
  // Most such files are large, and are about C++ alone.
  if (text.chars().find("dxc") == std::string_view::npos && text.chars().find("sheen") == std::string_view::npos)
    return commands;
  try {
    uint32_t position = 0;
    for (const Json& entry : Json::parse(text.chars())) {
      ++position;
      Words words = entry.contains("arguments") ? entry.at("arguments").get<Words>()
                                                : driver::split_arguments(entry.at("command").get<std::string>());
      // A launcher may stand before the compiler.
      const auto first_option =
          std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('-'); });
      const auto compiler = std::find_if(words.begin(), first_option, runs_compiler);
      if (compiler == first_option) continue;
      const std::string folder = driver::path_within(folder_of(text.path()), entry.value("directory", ".") + '/');
      commands.list.push_back({position, folder, {compiler + 1, words.end()}});
    }
  } catch (const Json::exception& error) {
    commands.errors.push_back({1, error.what()});
  }
  return commands;
}

// Until labels are given, each permutation has its options beside it.
struct Listed {
  std::shared_ptr<Permutation> permutation;
  Words options;
};

struct Listing {
  std::vector<Listed> listed;
  std::vector<batch::ConfigError> errors;
};

Listing to_permutations(Commands commands, const Settings& settings, Files& files) {
  constexpr size_t kMostPermutations = 100'000;
  Listing listing{.errors = std::move(commands.errors)};
  const auto common = std::make_shared<const Words>(settings.arguments);
  for (Command& command : std::span(commands.list).first(std::min(commands.list.size(), kMostPermutations))) {
    for (std::string& word : command.arguments) {
      if (word.starts_with('@')) word = '@' + driver::path_within(command.folder, word.substr(1));
    }
    const std::optional<std::string> unread = driver::expand_response_files(command.arguments);
    const uint32_t line = command.line;
    auto make_invocation = [command = std::move(command), common] {
      driver::Invocation invocation =
          batch::invocation_of({.arguments = command.arguments}, {.config_path = command.folder, .arguments = *common});
      // What goes into the container is often made by an earlier step of the build.
      invocation.edits = {};
      return invocation;
    };
    const driver::Invocation invocation = make_invocation();
    if (unread || !invocation.error.empty()) {
      listing.errors.push_back({line, unread.value_or(invocation.error)});
    } else if (!driver::is_file(invocation.input)) {
      listing.errors.push_back({line, fmt::format("no such file: '{}'", invocation.input)});
    } else if (invocation.action == driver::Action::Compile || invocation.action == driver::Action::CheckSyntax) {
      listing.listed.push_back({std::make_shared<Permutation>(Permutation{.source = files.name_of(invocation.input),
                                                                          .invocation = std::move(make_invocation)}),
                                telling_options(invocation)});
    }
  }
  return listing;
}

Listing read_listing(const Text& text, const Settings& settings, Files& files) {
  if (text.path().ends_with(".json")) return to_permutations(commands_of_database(text), settings, files);
  if (!settings.shadermake.empty())
    return to_permutations(commands_of_shadermake(text, settings.shadermake), settings, files);
  // ShaderMake's `-T ps` is no profile, and a profile is no stage of ShaderMake's, so at most one of these reads a
  // line.
  Listing own = to_permutations(commands_of_batch(text), settings, files);
  if (!own.listed.empty()) return own;
  Listing other = to_permutations(commands_of_shadermake(text, {}), settings, files);
  return other.listed.empty() ? std::move(own) : std::move(other);
}

// A label has the profile, and those other options that not all of a source's permutations have.
Permutations with_labels(const std::vector<Listed>& all) {
  std::map<std::string_view, size_t> counts;
  for (const Listed& each : all) {
    for (const std::string& word : each.options) ++counts[word];
  }
  std::map<std::string, size_t> namesakes;
  Permutations labelled;
  for (const auto& [permutation, options] : all) {
    std::string label = options.front();
    for (const std::string& word : std::span(options).subspan(1)) {
      if (counts[word] < all.size()) label += ' ' + word;
    }
    const size_t number = ++namesakes[label];
    permutation->label = number == 1 ? label : fmt::format("{} ({})", label, number);
    labelled.push_back(permutation);
  }
  return labelled;
}

}  // namespace

std::optional<std::string> parse_settings(std::span<const std::string> words, Settings& settings) {
  if (!words.empty() && words[0] == "shadermake") {
    settings.shadermake.assign(words.begin() + 1, words.end());
    shadermake::CommandOptions options;
    if (std::optional<std::string> problem = parse_shadermake_words(settings.shadermake, options)) return problem;
    settings.project_file = options.config;
  } else {
    const bool names_file = !words.empty() && !words[0].starts_with('-');
    if (names_file) settings.project_file = words[0];
    settings.arguments.assign(words.begin() + (names_file ? 1 : 0), words.end());
    Words trial{"-T", "lib_6_8"};
    trial.insert(trial.end(), settings.arguments.begin(), settings.arguments.end());
    const driver::Invocation invocation = driver::parse_arguments(trial);
    if (!invocation.error.empty()) return invocation.error;
    if (!invocation.input.empty() || invocation.action != driver::Action::Compile)
      return "usage: sheen lsp [PROJECT_FILE] [options], or sheen lsp shadermake [ShaderMake's options]";
  }
  if (settings.project_file.empty()) return std::nullopt;
  settings.project_file = driver::utf8_path(std::filesystem::absolute(driver::native_path(settings.project_file)));
  return std::nullopt;
}

bool is_listing_name(std::string_view name) { return name.ends_with(".cfg") || name == "compile_commands.json"; }

Listings read_listings(const std::set<std::string>& paths, const Settings& settings, Files& files, Snapshot& texts) {
  Listings listings;
  std::map<std::string, std::vector<Listed>> by_source;
  for (const std::string& path : paths) {
    const bool is_named = path == settings.project_file;
    const TextPtr text = texts.find(path);
    if (!text) {
      if (is_named) listings.complaints.push_back(fmt::format("cannot read the project file '{}'", path));
      continue;
    }
    Listing listing = read_listing(*text, settings, files);
    if (!listing.errors.empty() && (is_named || !listing.listed.empty()))
      listings.complaints.push_back(fmt::format("{}:{}: {}", path, listing.errors[0].line, listing.errors[0].text));
    for (Listed& each : listing.listed) by_source[each.permutation->source].push_back(std::move(each));
  }
  for (const auto& [source, all] : by_source) listings.by_source[source] = with_labels(all);
  return listings;
}

}  // namespace sheen::editor
