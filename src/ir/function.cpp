#include "ir/function.h"

#include <algorithm>

namespace sheen::ir {

TextureOperands TextureOperands::from(std::span<const Value> operands) {
  Array array;
  std::copy_n(operands.begin(), array.size(), array.begin());
  return std::bit_cast<TextureOperands>(array);
}

IdRange<InstId> Body::params_after(InstId marker) const {
  uint32_t last = marker.index + 1;
  while (last < size() && insts[last].op == Op::Param) ++last;
  return {marker.index + 1, last};
}

InstId Body::region_end(InstId marker) const {
  uint32_t at = marker.index + 1;
  while (!has_trait(insts[at].op, kDivides)) at = (has_trait(insts[at].op, kOpens) ? insts[at].imm : at) + 1;
  return InstId(at);
}

}  // namespace sheen::ir
