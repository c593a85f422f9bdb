#pragma once

// `dx.counters`: how many instructions of each kind a program has, since the STAT part holds no code.

#include <string_view>

#include "dxil/bitcode/module.h"
#include "dxil/reflection/reflection.h"

namespace sheen::dxil {

struct CounterName {
  std::string_view name;
  uint32_t InstructionCounts::*count;
};

// Sheen counts all accesses to arrays under the first of their three names.
inline constexpr CounterName kCounterNames[] = {
    {"array_local_ldst", &InstructionCounts::array_accesses},
    {"atomic", &InstructionCounts::atomics},
    {"barrier", &InstructionCounts::barriers},
    {"branches", &InstructionCounts::branches},
    {"floats", &InstructionCounts::floats},
    {"gs_cut", &InstructionCounts::cuts},
    {"gs_emit", &InstructionCounts::emits},
    {"insts", &InstructionCounts::total},
    {"ints", &InstructionCounts::ints},
    {"tex_bias", &InstructionCounts::biased_samples},
    {"tex_cmp", &InstructionCounts::compared_samples},
    {"tex_grad", &InstructionCounts::gradient_samples},
    {"tex_load", &InstructionCounts::loads},
    {"tex_norm", &InstructionCounts::samples},
    {"tex_store", &InstructionCounts::stores},
    {"uints", &InstructionCounts::uints},
    {"array_static_ldst", &InstructionCounts::array_accesses},
    {"array_tgsm_ldst", &InstructionCounts::array_accesses},
};

// Counts the module's instructions, and adds the metadata to its reflection variant.
void write_counters(bc::Module& module);

}  // namespace sheen::dxil
