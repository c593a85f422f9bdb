#include <vector>

#include "fuzz.h"
#include "mutate_words.h"
#include "sema/builtins.h"

// The seeds are file tests, whose first line gives the arguments.
void sheen::testing::fuzz(std::string_view input) {
  constexpr std::string_view kRun = "// RUN:";
  const std::string_view line = input.substr(0, input.find('\n'));
  compile_text(input, line.starts_with(kRun) ? line.substr(kRun.size()) : "-T cs_6_6");
}

namespace {

constexpr std::string_view kWords[] = {"bool",
                                       "int",
                                       "uint",
                                       "float",
                                       "double",
                                       "half",
                                       "min16int",
                                       "uint64_t",
                                       "float1",
                                       "int2",
                                       "bool3",
                                       "float4",
                                       "float1x1",
                                       "int2x3",
                                       "bool4x1",
                                       "float4x4",
                                       "void",
                                       "static",
                                       "const",
                                       "inout",
                                       "out",
                                       "groupshared",
                                       "precise",
                                       "row_major",
                                       "uniform",
                                       "0",
                                       "1",
                                       "4",
                                       "-1",
                                       "0.0",
                                       "1e38",
                                       "0x80000000",
                                       "true",
                                       "break;",
                                       "return;",
                                       "discard;",
                                       "[unroll]",
                                       "[0]",
                                       "[2]",
                                       ".x",
                                       ".yx",
                                       "Texture2D",
                                       "RWTexture3D",
                                       "RWByteAddressBuffer",
                                       "RWStructuredBuffer"};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  static const std::vector<std::string_view> intrinsics = sheen::sema::Builtins::function_names();
  return sheen::testing::mutate_words(data, size, most, seed, kWords, intrinsics);
}
