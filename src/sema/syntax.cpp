#include "sema/syntax.h"

#include <bit>
#include <iterator>

namespace sheen::sema {

std::string_view name_of(Modifier modifier) {
  static constexpr std::string_view kNames[] = {"const",
                                                "row_major",
                                                "column_major",
                                                "snorm",
                                                "unorm",
                                                "globallycoherent",
                                                "reordercoherent",
                                                "unsigned",
                                                "static",
                                                "extern",
                                                "uniform",
                                                "shared",
                                                "groupshared",
                                                "precise",
                                                "inline",
                                                "export",
                                                "typedef",
                                                "in",
                                                "out",
                                                "inout",
                                                "linear",
                                                "nointerpolation",
                                                "noperspective",
                                                "centroid",
                                                "sample",
                                                "center",
                                                "point",
                                                "line",
                                                "triangle",
                                                "lineadj",
                                                "triangleadj",
                                                "vertices",
                                                "primitives",
                                                "indices",
                                                "payload"};
  static_assert(std::size(kNames) == static_cast<size_t>(Modifier::Count));
  return kNames[static_cast<size_t>(modifier)];
}

Modifier Modifiers::first() const { return static_cast<Modifier>(std::countr_zero(bits)); }

}  // namespace sheen::sema
