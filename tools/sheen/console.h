#pragma once

#include <string_view>

namespace sheen::tool {

// Returns false if standard output could not take the text.
bool print(std::string_view text);
void print_message(std::string_view text);
// Prints `error: text` and returns the exit status of a failure.
int fail(std::string_view text);

// Whether messages go to a terminal that understands escape sequences.
bool messages_reach_terminal();
bool wants_colour();

}  // namespace sheen::tool
