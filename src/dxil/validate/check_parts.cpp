// Checks the container's parts against the module.

#include <algorithm>

#include "dxil/container/format.h"
#include "dxil/metadata/encoding.h"
#include "dxil/validate/checks.h"

namespace sheen::dxil {
namespace {

struct PartChecker {
  Diagnostics& diags;
  const DeclaredShader& shader;
  std::span<const Part> parts;

  const Part* required(std::string_view name) const {
    const Part* part = find_part(parts, name);
    if (part == nullptr) diags.error({}, "the container lacks the part {}", name);
    return part;
  }

  void forbid(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      if (find_part(parts, name) != nullptr)
        diags.error({}, "the part {} does not belong with a {} module", name, profile_name(shader.stage));
    }
  }

  void check_header(const Part& program) const {
    const ProgramHeader header = *read_record<ProgramHeader>(program.data, 0);
    if (header.target != encode_target(shader.stage, shader.model))
      diags.error({}, "the header of the part DXIL names another stage or model than its module");
    if (uint64_t{header.size_in_words} * 4 > program.data.size())
      diags.error({}, "the header of the part DXIL claims more bytes than the part has");
  }

  void check_features(const Part& part) const {
    const uint64_t expected = shader.flags.features();
    if (part.data.size() != sizeof expected) return diags.error({}, "the part SFI0 does not have 8 bytes");
    if (const uint64_t found = *read_record<uint64_t>(part.data, 0); found != expected)
      diags.error({}, "SFI0 has the features {:#x}, but the module needs {:#x}", found, expected);
  }

  void check_signatures(const DeclaredEntry& entry) const {
    for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
      const bool is_optional = kind == 2 && entry.signatures[kind].empty();
      const Part* part =
          is_optional ? find_part(parts, kSignaturePartNames[kind]) : required(kSignaturePartNames[kind]);
      if (part == nullptr) continue;
      if (!std::ranges::equal(part->data, write_signature_part(shader, kind)))
        diags.error({}, "the part {} differs from the module's signature", kSignaturePartNames[kind]);
    }
  }

  void run() const {
    check_header(*find_part(parts, "DXIL"));
    if (const Part* features = required("SFI0")) check_features(*features);
    if (const Part* hash = find_part(parts, "HASH"); hash != nullptr && hash->data.size() != 4 + sizeof(Digest))
      diags.error({}, "the part HASH does not have 20 bytes");
    if (shader.is_library()) {
      forbid({"ISG1", "OSG1", "PSG1", "PSV0"});
      if (const Part* runtime_data = required("RDAT")) check_runtime_data(diags, shader, runtime_data->data);
    } else {
      forbid({"RDAT", "VERS"});
      check_signatures(shader.entries[0]);
      if (const Part* state = required("PSV0")) check_pipeline_state(diags, shader, state->data);
    }
  }
};

}  // namespace

void check_parts(Diagnostics& diags, const DeclaredShader& shader, std::span<const Part> parts) {
  PartChecker{diags, shader, parts}.run();
}

}  // namespace sheen::dxil
