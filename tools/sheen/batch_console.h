#pragma once

// What the commands that build many permutations have in common.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/batch.h"

namespace sheen::tool {

// Uses all cores, shows progress on a terminal, and stops at Ctrl-C.
batch::Request console_request();

// Each of these takes its option out of the arguments, and throws std::invalid_argument if the value is wrong.
bool take_flag(std::vector<std::string>& arguments, std::string_view name);
std::string take_text(std::vector<std::string>& arguments, std::string_view name);
unsigned take_number(std::vector<std::string>& arguments, std::string_view name, std::string_view unit,
                     unsigned otherwise);

// `CONFIG -o FOLDER [options]`. None if either is missing.
std::optional<batch::Request> read_batch_request(std::vector<std::string> arguments);

// Prints them in place of the progress line.
void print_messages(const batch::Request& request, std::string_view messages);
int exit_status(bool has_succeeded);

// Returns the exit status.
int print_summary(const batch::Request& request, const batch::Summary& summary);

}  // namespace sheen::tool
