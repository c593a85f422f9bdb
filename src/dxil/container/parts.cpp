// Puts a module's parts together.

#include "dxil/container/parts.h"

#include "base/dxc_version.h"
#include "dxil/container/debug_file.h"
#include "dxil/metadata/encoding.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

std::vector<uint8_t> program_part(const DeclaredShader& shader, std::span<const uint8_t> bitcode) {
  iface::ByteWriter out;
  out.bytes.reserve(sizeof(ProgramHeader) + bitcode.size());
  out.record(ProgramHeader{.target = encode_target(shader.stage, shader.model),
                           .size_in_words = uint32_t((sizeof(ProgramHeader) + bitcode.size()) / 4),
                           .dxil_version = uint32_t{shader.dxil.major} << 8 | shader.dxil.minor,
                           .bitcode_size = uint32_t(bitcode.size())});
  out.append(bitcode);
  return std::move(out.bytes);
}

// A linker refuses to mix libraries that different compilers wrote.
std::vector<uint8_t> compiler_version_part() {
  constexpr std::string_view kCommitAndName{"\0Sheen\0", 7};
  iface::ByteWriter out;
  out.record(CompilerVersion{
      .major = kDxcVersion.major, .minor = kDxcVersion.minor, .text_bytes = uint32_t(kCommitAndName.size())});
  out.records(std::span(kCommitAndName));
  out.pad_to_word();
  return std::move(out.bytes);
}

std::vector<uint8_t> debug_name_part(std::string name, const Digest& hash) {
  if (name.empty()) name = hex_of(hash) + ".pdb";
  iface::ByteWriter out;
  out.word(uint32_t(name.size()) << 16);
  out.text(name);
  out.pad_to_word();
  return std::move(out.bytes);
}

}  // namespace

SmallVector<Part, 12> PartList::views() const {
  SmallVector<Part, 12> result;
  for (const auto& [name, data] : parts) result.push_back({name, data});
  return result;
}

bool allows_hash_part(Version validator) { return validator_is_at_least(validator, 5); }

void add_interface_parts(const DeclaredShader& shader, const Undeclared& undeclared, PartList& list) {
  iface::ByteWriter features;
  features.record(shader.flags.features());
  list.add("SFI0", std::move(features.bytes));
  if (shader.is_library()) {
    if (validator_is_at_least(shader.validator, 8)) list.add("VERS", compiler_version_part());
    list.add("RDAT", write_runtime_data(shader, undeclared));
    return;
  }
  for (size_t signature = 0; signature < (shader.entries[0].signatures[2].empty() ? 2U : 3U); ++signature)
    list.add(kSignaturePartNames[signature], write_signature_part(shader, signature));
  list.add("PSV0", write_pipeline_state(shader, undeclared.group_shared_bytes));
  if (!undeclared.root_signature.empty())
    list.add("RTS0", {undeclared.root_signature.begin(), undeclared.root_signature.end()});
}

std::vector<uint8_t> add_program_parts(const DeclaredShader& shader, const ProgramForm& form, PartList& list) {
  const std::vector<uint8_t> code = bc::write(shader.module, form.variant);
  std::vector<uint8_t> reflection = program_part(shader, bc::write(shader.module, bc::kReflection));
  std::vector<uint8_t> debug;
  if (form.has_debug_module) debug = program_part(shader, bc::write(shader.module, bc::kDebug));
  const std::span<const uint8_t> sources = form.has_debug_module ? program_bitcode(debug) : form.source_info;
  const bool hashes_source = form.hash_covers_source && !sources.empty();
  const Digest hash = md5(hashes_source ? sources : code);
  iface::ByteWriter hash_part;
  hash_part.word(hashes_source ? 1 : 0);
  hash_part.record(hash);

  std::vector<uint8_t> debug_file;
  std::vector<uint8_t> name;
  if (!sources.empty()) {
    name = debug_name_part(std::string(form.debug_name), hash);
    const std::vector<uint8_t> version = compiler_version_part();
    const Part parts[] = {{"ILDN", name},
                          {"HASH", hash_part.bytes},
                          {"STAT", reflection},
                          {"VERS", version},
                          form.has_debug_module ? Part{"ILDB", debug} : Part{"SRCI", form.source_info}};
    // As in DXC, it is not signed: no runtime loads it, and hashing all the sources would be slow.
    debug_file = make_debug_file(make_unsigned_container(parts), hash);
  }
  if (form.has_debug_module && form.embeds_debug_module) list.add("ILDB", std::move(debug));
  list.add("STAT", std::move(reflection));
  if (!name.empty()) list.add("ILDN", std::move(name));
  list.add("HASH", std::move(hash_part.bytes));
  list.add("DXIL", program_part(shader, code));
  return debug_file;
}

}  // namespace sheen::dxil
