#pragma once

#include "editor/listings.h"

namespace sheen::lsp {

// Speaks the Language Server Protocol on standard input and output. It ends the process when the client does, without
// waiting for its other threads.
[[noreturn]] void serve(editor::Settings settings);

}  // namespace sheen::lsp
