#pragma once

// The parts that describe a program to the Direct3D runtime. DXC's validator derives each from the metadata and
// compares, so the order of every table here is part of the format.

#include <cstdint>
#include <vector>

#include "dxil/metadata/dependencies.h"
#include "dxil/summary.h"

namespace sheen::dxil {

// ISG1, OSG1 or PSG1.
std::vector<uint8_t> write_signature_part(const Program& program, iface::SignatureKind kind);

// PSV0.
std::vector<uint8_t> write_pipeline_state(const Program& program, const Dependencies& dependencies);

// RDAT. Reports errors in the root signatures of subobjects.
std::vector<uint8_t> write_runtime_data(const Program& program);

}  // namespace sheen::dxil
