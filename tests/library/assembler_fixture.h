#pragma once

#include "validator_fixture.h"

namespace sheen::dxcapi {

inline Ref<Result> assemble(std::string_view module, uint32_t code_page = kUnknownCodePage) {
  Result* result = nullptr;
  EXPECT_EQ(create<Assembler>(kAssemblerClass)->assemble(make_view(module, code_page, nullptr).get(), &result), S_OK);
  return Ref<Result>(result);
}

// With its terminator, as engines take it.
inline std::string listing_of(std::string_view object) {
  EncodedBlob* text = nullptr;
  EXPECT_EQ(create<OlderCompiler>(kCompilerClass)->disassemble_blob(make_view(object, 0, nullptr).get(), &text), S_OK);
  return text != nullptr ? std::string(bytes_of(Ref<EncodedBlob>(text).get())) : std::string();
}

inline std::string replaced(std::string text, std::string_view old, std::string_view replacement) {
  const size_t at = text.find(old);
  EXPECT_NE(at, std::string::npos) << old << "\n" << text;
  return at == std::string::npos ? text : text.replace(at, old.size(), replacement);
}

// The least that declares a compute shader named `main`. It takes the nodes from 90 on.
inline constexpr std::string_view kComputeMetadata = R"(
!dx.version = !{!90}
!dx.shaderModel = !{!91}
!dx.entryPoints = !{!92}
!90 = !{i32 1, i32 0}
!91 = !{!"cs", i32 6, i32 0}
!92 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 8, i32 1, i32 1}}}
)";

}  // namespace sheen::dxcapi
