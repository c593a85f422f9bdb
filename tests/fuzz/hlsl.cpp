#include <algorithm>
#include <cctype>
#include <random>
#include <vector>

#include "fuzz.h"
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

std::vector<std::string_view> words_of(std::string_view text) {
  const auto is_word = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), is_word)) != text.end();
       at += words.back().size()) {
    words.emplace_back(at, std::find_if_not(at, text.end(), is_word));
  }
  return words;
}

std::string_view line_around(std::string_view text, size_t at) {
  const size_t first = text.substr(0, at).rfind('\n') + 1;
  return text.substr(first, text.find('\n', at) - first);
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// Random bytes rarely leave a program that passes the parser, so most changes are to whole words and lines.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  static const std::vector<std::string_view> intrinsics = sheen::sema::Builtins::function_names();
  std::minstd_rand random(seed);
  const auto any_of = [&](const auto& items) { return items[random() % std::size(items)]; };
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::vector<std::string_view> words = words_of(text);
  if (words.empty() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);

  std::string_view old = any_of(words);
  const std::string_view line = line_around(text, old.data() - text.data());
  std::string replacement;
  switch (random() % 7) {
    case 0: replacement = any_of(words); break;
    case 1: replacement = any_of(kWords); break;
    case 2: replacement.append(any_of(kWords)).append(" ").append(old); break;
    case 3: replacement.append(old).append(any_of(kWords)); break;
    case 4: replacement.append(any_of(intrinsics)).append("(").append(old).append(")"); break;
    case 5: old = line; break;
    default:
      old = line.substr(0, 0);
      replacement.append(line_around(text, random() % size)).append("\n");
      break;
  }
  const std::string changed = std::string(text).replace(old.data() - text.data(), old.size(), replacement);
  return changed.copy(reinterpret_cast<char*>(data), most);
}
