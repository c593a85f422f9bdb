#include "spirv/grammar.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "spirv/amdx.h"

namespace sheen::spirv {
namespace {

// Words that end in ';'. The first letter of each is that of its JSON key, or '=' for a number, or 'g' where the
// next grammar begins.
constexpr char kStream[] = {
#include "spirv_grammar.inc"
};

// What Sheen writes that may be newer than the headers. `kind` is an enumeration, or empty for an instruction.
struct LateEntry {
  std::string_view kind;
  std::string_view name;
  uint32_t number;
  std::array<std::string_view, 5> operands = {};
};

constexpr std::string_view kId = "IdRef", kType = "IdResultType", kResult = "IdResult";
constexpr LateEntry kLateEntries[] = {
    {"", "OpAllocateNodePayloadsAMDX", amdx::kOpAllocatePayloads, {kType, kResult, kId, kId, kId}},
    {"", "OpEnqueueNodePayloadsAMDX", amdx::kOpEnqueuePayloads, {kId}},
    {"", "OpTypeNodePayloadArrayAMDX", amdx::kOpTypePayloadArray, {kResult, kId}},
    {"", "OpFinishWritingNodePayloadAMDX", amdx::kOpFinishWritingPayload, {kType, kResult, kId}},
    {"", "OpNodePayloadArrayLengthAMDX", amdx::kOpPayloadArrayLength, {kType, kResult, kId}},
    {"", "OpIsNodePayloadValidAMDX", amdx::kOpIsPayloadValid, {kType, kResult, kId, kId}},
    {"", "OpConstantStringAMDX", amdx::kOpConstantString, {kResult, "LiteralString"}},
    {"Capability", "ShaderEnqueueAMDX", amdx::kCapability},
    {"StorageClass", "NodePayloadAMDX", amdx::kPayloadStorage},
    {"BuiltIn", "RemainingRecursionLevelsAMDX", amdx::kRemainingRecursionLevels},
    {"ExecutionMode", "CoalescingAMDX", amdx::kCoalescing},
    {"ExecutionMode", "MaxNodeRecursionAMDX", amdx::kMaxRecursion, {kId}},
    {"ExecutionMode", "StaticNumWorkgroupsAMDX", amdx::kStaticGroups, {kId, kId, kId}},
    {"ExecutionMode", "ShaderIndexAMDX", amdx::kShaderIndex, {kId}},
    {"ExecutionMode", "MaxNumWorkgroupsAMDX", amdx::kMaxGroups, {kId, kId, kId}},
    {"ExecutionMode", "SharesInputWithAMDX", amdx::kSharesInputWith, {kId, kId}},
    {"Decoration", "NodeSharesPayloadLimitsWithAMDX", amdx::kSharesLimitsWith, {kId}},
    {"Decoration", "NodeMaxPayloadsAMDX", amdx::kMaxPayloads, {kId}},
    {"Decoration", "TrackFinishWritingAMDX", amdx::kTrackFinishWriting},
    {"Decoration", "PayloadNodeNameAMDX", amdx::kNodeName, {kId}},
    {"Decoration", "PayloadNodeBaseIndexAMDX", amdx::kNodeBaseIndex, {kId}},
    {"Decoration", "PayloadNodeSparseArrayAMDX", amdx::kSparseArray},
    {"Decoration", "PayloadNodeArraySizeAMDX", amdx::kNodeArraySize, {kId}},
    {"Decoration", "PayloadDispatchIndirectAMDX", amdx::kDispatchIndirect},
};

// Some headers have an earlier revision's entry under the same number.
void add_late_entry(const LateEntry& late, Grammar::Entries& entries) {
  std::erase_if(entries, [&](const Grammar::Entry& entry) { return entry.number == late.number; });
  entries.push_back({late.name, late.number});
  for (const std::string_view kind : late.operands) {
    if (!kind.empty()) entries.back().operands.push_back({kind});
  }
}

uint32_t parse_number(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x");
  uint32_t number = 0;
  std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), text.data() + text.size(), number, is_hexadecimal ? 16 : 10);
  return number;
}

}  // namespace

Grammar::Grammar() {
  const std::array<Entries*, 3> sets{&instructions, &glsl, &debug_info};
  size_t next_set = 0;
  Entries* entries = sets[0];
  for (std::string_view rest(kStream, sizeof kStream); !rest.empty();) {
    const char key = rest[0];
    const std::string_view text = rest.substr(1, rest.find(';') - 1);
    rest.remove_prefix(text.size() + 2);
    switch (key) {
      case 'g': entries = sets[next_set++]; break;
      case 'c': entries = &enumerations.emplace_back(Enumeration{{}, text == "BitEnum"}).enumerants; break;
      case '=': entries->back().number = parse_number(text); break;
      case 'q':
        entries->back().operands.back().repeats = text == "*";
        entries->back().operands.back().is_optional = true;
        break;
      case 'k':
        if (entries->empty()) {
          enumerations.back().kind = text;
        } else {
          entries->back().operands.push_back({text});
        }
        break;
      default: entries->push_back({text});
    }
  }
  for (const LateEntry& late : kLateEntries) {
    add_late_entry(late, late.kind.empty()
                             ? instructions
                             : std::ranges::find(enumerations, late.kind, &Enumeration::kind)->enumerants);
  }
  const auto by_number = [](const Entry& a, const Entry& b) { return a.number < b.number; };
  for (Entries* set : sets) std::stable_sort(set->begin(), set->end(), by_number);
  for (Enumeration& kind : enumerations) std::stable_sort(kind.enumerants.begin(), kind.enumerants.end(), by_number);
}

const Grammar& Grammar::shared() {
  static const Grammar grammar;
  return grammar;
}

// Of several names for one number, the vendor's gives way.
const Grammar::Entry* Grammar::Entries::find(uint32_t number) const {
  const auto first = std::partition_point(begin(), end(), [&](const Entry& entry) { return entry.number < number; });
  if (first == end() || first->number != number) return nullptr;
  auto best = first;
  for (auto alias = first; alias != end() && alias->number == number; ++alias) {
    if (best->name.ends_with("NV")) best = alias;
  }
  return &*best;
}

const Grammar::Enumeration* Grammar::enumeration(std::string_view kind) const {
  const auto found = std::find_if(enumerations.begin(), enumerations.end(), [&](const Enumeration& candidate) {
    return candidate.kind == kind && !candidate.enumerants.empty();
  });
  return found == enumerations.end() ? nullptr : &*found;
}

}  // namespace sheen::spirv
