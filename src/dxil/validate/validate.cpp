#include "dxil/validate/validate.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/warning_policy.h"
#include "dxil/bitcode/read.h"
#include "dxil/container/format.h"
#include "dxil/container/root_check.h"
#include "dxil/validate/checks.h"

namespace sheen::dxil {
namespace {

constexpr std::string_view kKnownParts[] = {"DXIL", "HASH", "ILDB", "ILDN", "ISG1", "OSG1", "PRIV", "PSG1",
                                            "PSV0", "RDAT", "RDEF", "RTS0", "SFI0", "SRCI", "STAT", "VERS"};

// Runs steps until one reports an error.
class Validation {
 public:
  template <typename Step>
  Validation& then(Verdict::Fault fault, Step step) {
    if (verdict.fault != Verdict::None) return *this;
    WarningPolicy policy;
    Diagnostics diags(policy);
    try {
      step(diags);
    } catch (const CompileAborted&) {  // NOLINT(bugprone-empty-catch): its error is among the messages.
    }
    if (!diags.has_errors()) return *this;
    verdict.fault = fault;
    for (const Diagnostic& message : diags.messages()) {
      if (message.severity == Severity::Error) verdict.messages += fmt::format("error: {}\n", message.text);
    }
    return *this;
  }

  Validation& read_parts(std::span<const uint8_t> container) {
    return then(Verdict::NotAContainer, [&](Diagnostics& diags) {
      std::optional<std::vector<Part>> found = read_container(container);
      if (!found) diags.fatal({}, "the input is not a whole DXIL container");
      parts = std::move(*found);
      check_layout(diags, container);
    });
  }

  Validation& require_part(std::string_view name) {
    return then(Verdict::MissingPart, [&](Diagnostics& diags) {
      if (find_part(parts, name) == nullptr) diags.error({}, "the container lacks the part {}", name);
    });
  }

  Validation& check_root_signature() {
    return then(Verdict::RootSignature, [&](Diagnostics& diags) {
      if (const Part* part = find_part(parts, "RTS0")) check_root_signature_against(diags, part->data, parts);
    });
  }

  Verdict verdict;
  std::vector<Part> parts;

 private:
  void check_layout(Diagnostics& diags, std::span<const uint8_t> container) const {
    const ContainerHeader header = *read_record<ContainerHeader>(container, 0);
    if (header.major != ContainerHeader().major) diags.fatal({}, "the container has an unknown version");
    uint64_t used = sizeof header + uint64_t{4} * parts.size();
    for (const Part& part : parts) {
      if (std::ranges::find(kKnownParts, part.name) == std::end(kKnownParts))
        diags.fatal({}, "the container has the unknown part {:?}", part.name);
      if (find_part(parts, part.name) != &part) diags.fatal({}, "the container has the part {} twice", part.name);
      const auto start = uint64_t(part.data.data() - container.data());
      if (start < used + sizeof(PartHeader)) diags.fatal({}, "the part {} overlaps what precedes it", part.name);
      used = start + part.data.size();
    }
  }
};

// `parts` is empty for a module that has no container.
void check_program(Diagnostics& diags, std::span<const uint8_t> bitcode, std::span<const Part> parts) {
  Arena arena;
  bc::Module module(arena);
  if (!bc::read(bitcode, module, bc::Bodies::Read, bc::Trees::AnySize))
    diags.fatal({}, "the bitcode is damaged, or has an instruction that DXIL does not");
  const DeclaredShader shader(module);
  check_declarations(diags, shader);
  if (!diags.has_errors()) check_code(diags, shader);
  if (!diags.has_errors()) {
    check_flags(diags, shader);
    if (!parts.empty()) check_parts(diags, shader, parts);
  }
}

}  // namespace

Verdict validate_container(std::span<const uint8_t> container) {
  Validation validation;
  const auto check = [&](Diagnostics& diags) {
    check_program(diags, program_bitcode(find_part(validation.parts, "DXIL")->data), validation.parts);
  };
  return validation.read_parts(container)
      .require_part("DXIL")
      .then(Verdict::Program, check)
      .check_root_signature()
      .verdict;
}

Verdict validate_module(std::span<const uint8_t> bitcode) {
  return Validation().then(Verdict::Program, [&](Diagnostics& diags) { check_program(diags, bitcode, {}); }).verdict;
}

Verdict validate_root_signature(std::span<const uint8_t> container) {
  Validation validation;
  validation.read_parts(container).require_part("RTS0");
  if (find_part(validation.parts, "DXIL") != nullptr) validation.require_part("PSV0");
  return validation.check_root_signature().verdict;
}

}  // namespace sheen::dxil
