#include "lex/builtin_headers.h"

#include <string>
#include <vector>

namespace sheen::lex {
namespace {

struct BuiltinHeader {
  std::string_view name;
  std::string_view text;
};

// Each file under headers/ is one string literal.
constexpr BuiltinHeader kBuiltinHeaders[] = {
    {
        "enable_if",
#include "lex/headers/enable_if.inc"
    },
    {
        "type_traits",
#include "lex/headers/type_traits.inc"
    },
    {
        "vector_utils",
#include "lex/headers/vector_utils.inc"
    },
    {
        "vk/spirv.h",
#include "lex/headers/spirv.inc"
    },
    {
        "vk/opcode_selector.h",
#include "lex/headers/opcode_selector.inc"
    },
    {
        "vk/khr/cooperative_matrix.h",
#include "lex/headers/cooperative_matrix.inc"
    },
    {"dx/linalg.h", "#error <dx/linalg.h> needs shader model 6.10, which is a preview and is not supported\n"},
};

std::vector<SourceText> read_builtin_headers() {
  std::vector<SourceText> texts;
  for (const BuiltinHeader& header : kBuiltinHeaders) texts.emplace_back(std::string(header.text));
  return texts;
}

}  // namespace

const SourceText* builtin_header(std::string_view name) {
  for (size_t i = 0; i < std::size(kBuiltinHeaders); ++i) {
    if (kBuiltinHeaders[i].name != name) continue;
    static const std::vector<SourceText> texts = read_builtin_headers();
    return &texts[i];
  }
  return nullptr;
}

}  // namespace sheen::lex
