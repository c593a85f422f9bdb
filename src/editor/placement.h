#pragma once

#include <string>
#include <vector>

#include "editor/analysis.h"

namespace sheen::editor {

// Where a buffer's member, a resource or a stage's input or output lies, for Direct3D and for Vulkan. This compiles
// the shader anew; if it has errors, without the bodies of its functions. `siblings` are the shader's permutations, of
// which one may give the other target's options.
std::vector<std::string> describe_placement(Analysis& analysis, const Permutations& siblings, const Meaning& meaning);

}  // namespace sheen::editor
