#pragma once

// The names of a batch's outputs.

#include <span>
#include <string>
#include <string_view>

#include "driver/invocation.h"

namespace sheen::batch {

// Replaces each `$(NAME)` in the outputs' names, and names the object if the arguments do not. A fault becomes the
// invocation's error.
void name_outputs(driver::Invocation& invocation, std::span<const std::string> line_arguments,
                  std::span<const std::string> common_arguments);

// With an underscore for all but letters and digits.
std::string identifier_of(std::string text);

// Whether the name is relative, and never leads up. Both kinds of slash count, and so does a drive's colon.
bool stays_inside(std::string_view name);

// Equal for two spellings that the system takes for one name.
std::string folded_name(std::string name);

// `path` as it is seen from `folder`, or as it is if no relative path leads there. Follows symbolic links.
std::string path_from(const std::string& folder, const std::string& path);

}  // namespace sheen::batch
