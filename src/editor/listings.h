#pragma once

// The files that say how a project's shaders are compiled: batch files, ShaderMake's configs, compile_commands.json.

#include <map>
#include <set>

#include "editor/files.h"
#include "editor/permutation.h"

namespace sheen::editor {

// What follows `sheen lsp`.
struct Settings {
  std::string project_file;             // Empty to use all that the workspace's folders hold.
  std::vector<std::string> arguments;   // For every shader.
  std::vector<std::string> shadermake;  // ShaderMake's command line, if the project file is its config.
};

// Describes what is wrong with the words, if anything is.
std::optional<std::string> parse_settings(std::span<const std::string> words, Settings& settings);

struct Listings {
  std::map<std::string, Permutations> by_source;
  std::vector<std::string> complaints;
};

bool is_listing_name(std::string_view name);
// A file in which no line compiles a shader is taken to be some other tool's, unless the settings name it.
Listings read_listings(const std::set<std::string>& paths, const Settings& settings, Files& files, Snapshot& texts);

}  // namespace sheen::editor
