#include "base/shader.h"

#include <iterator>

namespace sheen {
namespace {

constexpr std::string_view kStageNames[] = {
    "pixel",        "vertex", "geometry",   "hull", "domain",   "compute", "library",       "raygeneration",
    "intersection", "anyhit", "closesthit", "miss", "callable", "mesh",    "amplification", "node",
};
static_assert(std::size(kStageNames) == kStageCount);

}  // namespace

std::string_view name_of(Stage stage) { return kStageNames[static_cast<size_t>(stage)]; }

}  // namespace sheen
