#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::driver {

// Splits at white space outside double quotes. A backslash escapes only a quote, so Windows paths stay whole.
std::vector<std::string> split_arguments(std::string_view text);

using FileObserver = std::function<void(const std::string& path, std::string_view bytes)>;

// Replaces each `@file` with the arguments in that file. Describes the failure, if there is one.
std::optional<std::string> expand_response_files(std::vector<std::string>& arguments, const FileObserver& on_read = {});

}  // namespace sheen::driver
