// Keeps what a mesh shader writes.

#include "execution/machine/dxil_runtime.h"

namespace sheen::execution {

bool MeshOutputs::record(const Call& call) {
  enum Opcode : uint8_t { kSetCounts = 168, kEmitIndices, kStoreVertex = 171, kStorePrimitive };
  enum Signature : uint8_t { kVertices, kPrimitives, kIndices };
  const uint64_t* in = call.in;
  switch (call.opcode) {
    case kSetCounts: return true;
    case kEmitIndices:
      for (uint64_t at = 0; at < 3; ++at) scalars_[in[0]][{kIndices, 0, 0, at}] = static_cast<uint32_t>(in[1 + at]);
      return true;
    case kStoreVertex:
    case kStorePrimitive:
      scalars_[in[4]][{call.opcode == kStoreVertex ? kVertices : kPrimitives, in[0], in[1], in[2]}] =
          static_cast<uint32_t>(in[3]);
      return true;
    default: return false;
  }
}

void MeshOutputs::copy_to(std::vector<uint32_t>& words) const {
  for (const auto& [index, scalars] : scalars_) {
    uint64_t at = index * kMeshWordsPerThread;
    for (const auto& [place, word] : scalars) words[at++ % words.size()] = word;
  }
}

}  // namespace sheen::execution
