#pragma once

// The names and contents of ShaderMake's outputs.

#include <string>
#include <string_view>

#include "shadermake/options.h"

namespace sheen::shadermake {

// What an application asks a blob for: the line's defines, sorted, with spaces between them.
std::string key_of(const LineOptions& line);

// These two are within the output folder, and have no extension. The first names the blob.
std::string shader_name(const LineOptions& line, const CommandOptions& command);
std::string permutation_name(const std::string& shader, const std::string& key);

std::string empty_blob();
void add_to_blob(std::string& blob, std::string_view key, std::string_view object);

// `name` is one of the two above.
std::string header_of(std::string_view bytes, const std::string& name, std::string_view key, bool is_spirv);

}  // namespace sheen::shadermake
