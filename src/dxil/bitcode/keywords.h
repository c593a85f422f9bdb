#pragma once

// The words of LLVM 3.7's assembly, for printing it and for parsing it.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace sheen::dxil::bc {

struct Keyword {
  uint32_t number;  // As the bitcode has it.
  std::string_view word;
};
using Keywords = std::span<const Keyword>;

// Empty if the number has none.
constexpr std::string_view word_for(Keywords keywords, uint64_t number) {
  const auto found = std::ranges::find(keywords, number, &Keyword::number);
  return found == keywords.end() ? std::string_view() : found->word;
}

constexpr std::optional<uint32_t> number_for(Keywords keywords, std::string_view word) {
  const auto found = std::ranges::find(keywords, word, &Keyword::word);
  return found == keywords.end() ? std::nullopt : std::optional(found->number);
}

// clang-format off
inline constexpr Keyword kIntegerOperators[] = {
    {0, "add"}, {1, "sub"}, {2, "mul"}, {3, "udiv"}, {4, "sdiv"}, {5, "urem"}, {6, "srem"}, {7, "shl"}, {8, "lshr"},
    {9, "ashr"}, {10, "and"}, {11, "or"}, {12, "xor"}};
inline constexpr Keyword kRealOperators[] = {{0, "fadd"}, {1, "fsub"}, {2, "fmul"}, {4, "fdiv"}, {6, "frem"}};
inline constexpr Keyword kRealPredicates[] = {
    {0, "false"}, {1, "oeq"}, {2, "ogt"}, {3, "oge"}, {4, "olt"}, {5, "ole"}, {6, "one"}, {7, "ord"}, {8, "uno"},
    {9, "ueq"}, {10, "ugt"}, {11, "uge"}, {12, "ult"}, {13, "ule"}, {14, "une"}, {15, "true"}};
inline constexpr Keyword kIntegerPredicates[] = {
    {32, "eq"}, {33, "ne"}, {34, "ugt"}, {35, "uge"}, {36, "ult"}, {37, "ule"}, {38, "sgt"}, {39, "sge"}, {40, "slt"},
    {41, "sle"}};
inline constexpr Keyword kAtomicOperators[] = {
    {0, "xchg"}, {1, "add"}, {2, "sub"}, {3, "and"}, {4, "nand"}, {5, "or"}, {6, "xor"}, {7, "max"}, {8, "min"},
    {9, "umax"}, {10, "umin"}};
inline constexpr Keyword kCasts[] = {
    {0, "trunc"}, {1, "zext"}, {2, "sext"}, {3, "fptoui"}, {4, "fptosi"}, {5, "uitofp"}, {6, "sitofp"}, {7, "fptrunc"},
    {8, "fpext"}, {9, "ptrtoint"}, {10, "inttoptr"}, {11, "bitcast"}, {12, "addrspacecast"}};

// The bits of `Inst::flags`.
inline constexpr Keyword kFastMathFlags[] = {{31, "fast"}, {2, "nnan"}, {4, "ninf"}, {8, "nsz"}, {16, "arcp"}};
inline constexpr Keyword kWrapFlags[] = {{1, "nuw"}, {2, "nsw"}};
inline constexpr Keyword kExactFlags[] = {{1, "exact"}};

inline constexpr Keyword kLinkages[] = {
    {0, "external"}, {2, "appending"}, {3, "internal"}, {7, "extern_weak"}, {8, "common"}, {9, "private"},
    {12, "available_externally"}, {16, "weak"}, {17, "weak_odr"}, {18, "linkonce"}, {19, "linkonce_odr"}};

inline constexpr Keyword kFlagAttributes[] = {
    {2, "alwaysinline"}, {3, "byval"}, {4, "inlinehint"}, {5, "inreg"}, {6, "minsize"}, {9, "noalias"},
    {10, "nobuiltin"}, {11, "nocapture"}, {12, "noduplicate"}, {13, "noimplicitfloat"}, {14, "noinline"},
    {16, "noredzone"}, {17, "noreturn"}, {18, "nounwind"}, {19, "optsize"}, {20, "readnone"}, {21, "readonly"},
    {22, "returned"}, {24, "signext"}, {29, "sret"}, {33, "uwtable"}, {34, "zeroext"}, {35, "builtin"}, {36, "cold"},
    {37, "optnone"}, {39, "nonnull"}, {43, "convergent"}, {45, "argmemonly"}};
// The number follows `align` after a space, and the others in parentheses.
inline constexpr uint32_t kAlignAttribute = 1;
inline constexpr Keyword kNumberAttributes[] = {
    {kAlignAttribute, "align"}, {41, "dereferenceable"}, {42, "dereferenceable_or_null"}};
// clang-format on

// The flags that an integer operator may have.
constexpr Keywords flags_of_operator(std::string_view word) {
  if (word == "add" || word == "sub" || word == "mul" || word == "shl") return kWrapFlags;
  return word.ends_with("div") || word.ends_with("shr") ? Keywords(kExactFlags) : Keywords();
}

// Any other stands only between quotes, or as an escape.
constexpr bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '_' || c == '-';
}

}  // namespace sheen::dxil::bc
