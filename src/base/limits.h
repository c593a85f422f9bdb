#pragma once

// Every limit on the size and nesting of input. docs/limits.md states them for users. Each lies far above real
// use, and passing one is an error with a location. The depths are chosen so that a compile fits a 1 MB stack.

#include <cstdint>

namespace sheen::limits {

// Files and the preprocessor.
inline constexpr uint32_t kFileBytes = 256U << 20;
inline constexpr uint32_t kIncludeDepth = 200;
inline constexpr uint32_t kInclusions = 1'000'000;
inline constexpr uint32_t kMacroArgumentDepth = 256;     // Macro calls within the arguments of macro calls.
inline constexpr uint32_t kExpandedTokens = 20'000'000;  // Made by all macro expansions together.
inline constexpr uint32_t kTokens = 20'000'000;          // After preprocessing.
inline constexpr uint32_t kTokenBytes = 1U << 20;        // Of a token made by `#` or `##`.

// The language.
inline constexpr uint32_t kNesting = 256;           // Brackets, blocks, declarations and prefix operators.
inline constexpr uint32_t kExpressionDepth = 1024;  // Height of a tree that is walked by recursion.
inline constexpr uint32_t kChainLength = 16'384;    // Terms of `a + b + ...`, and arms of an else-if chain.
inline constexpr uint32_t kTypeDepth = 256;         // Structs and arrays within each other.
inline constexpr uint32_t kTemplateDepth = 128;
inline constexpr uint32_t kTemplateInstances = 100'000;
inline constexpr uint32_t kConstantSteps = 10'000'000;   // Of evaluating one constant expression.
inline constexpr uint32_t kArrayElements = 1U << 24;     // Of one array, over all its dimensions.
inline constexpr uint32_t kVectorLength = 1024;          // From shader model 6.9.
inline constexpr uint32_t kTypeComponents = 1U << 26;    // Scalars in one type.
inline constexpr uint32_t kFlatComponents = 1U << 20;    // Scalars in a value that is spelt out one by one.
inline constexpr uint32_t kInlineComponents = 1U << 15;  // Scalars in an operand of inline SPIR-V.

// Growth in the optimiser.
inline constexpr uint32_t kCallDepth = 1024;
inline constexpr uint32_t kInlinedInstructions = 4'000'000;   // Cloned by all inlining together.
inline constexpr uint32_t kUnrollIterations = 65'536;         // Of one loop.
inline constexpr uint32_t kUnrolledInstructions = 4'000'000;  // Cloned by all unrolling together.
inline constexpr uint32_t kFlattenedCopies = 1'000'000;       // Made by -fspv-flatten-resource-arrays.

// Messages.
inline constexpr uint32_t kErrors = 50;      // The compile stops after this many.
inline constexpr uint32_t kWarnings = 1000;  // Later ones are dropped.
// An editor shows no more errors than a compile does, but reads on until there are this many.
inline constexpr uint32_t kEditorErrors = 20'000;

}  // namespace sheen::limits
