#pragma once

#include "base/diagnostics.h"
#include "driver/result.h"
#include "lex/source_text.h"

namespace sheen::driver {

// Attaches, checks, strips and extracts the parts that the invocation names, and signs the result's object anew.
void edit_container(const Invocation& invocation, lex::FileReader& reader, Diagnostics& diags, Result& result);

}  // namespace sheen::driver
