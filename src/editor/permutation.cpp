#include "editor/permutation.h"

#include <fmt/core.h>

namespace sheen::editor {
namespace {

std::string_view profile_prefix(Stage stage) {
  switch (stage) {
    case Stage::Pixel: return "ps";
    case Stage::Vertex: return "vs";
    case Stage::Geometry: return "gs";
    case Stage::Hull: return "hs";
    case Stage::Domain: return "ds";
    case Stage::Compute: return "cs";
    case Stage::Mesh: return "ms";
    case Stage::Amplification: return "as";
    default: return "lib";
  }
}

}  // namespace

std::vector<std::string> telling_options(const driver::Invocation& invocation) {
  const Options& options = invocation.options;
  std::vector<std::string> words{
      fmt::format("-T {}_{}_{}", profile_prefix(options.stage), options.model.major, options.model.minor)};
  if (options.entry != "main" && options.stage != Stage::Library) words.push_back("-E " + options.entry);
  if (options.target == Target::Spirv) words.emplace_back("-spirv");
  if (options.language.native_16bit) words.emplace_back("-enable-16bit-types");
  for (const std::string& define : invocation.preprocess.defines) words.push_back("-D " + define);
  return words;
}

Permutations spread(std::span<const PermutationPtr> all, size_t most) {
  if (all.size() <= most) return {all.begin(), all.end()};
  Permutations chosen;
  for (size_t i = 0; i < most; ++i) chosen.push_back(all[i * (all.size() - 1) / std::max<size_t>(most - 1, 1)]);
  return chosen;
}

}  // namespace sheen::editor
