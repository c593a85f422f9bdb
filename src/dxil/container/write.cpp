// Puts a compiled program's parts together.

#include "base/dxc_version.h"
#include "dxil/container/container.h"
#include "dxil/container/debug_file.h"
#include "dxil/container/format.h"
#include "dxil/container/parts.h"
#include "dxil/metadata/encoding.h"
#include "dxil/metadata/metadata.h"
#include "interface/byte_writer.h"
#include "interface/root_signature.h"

namespace sheen::dxil {
namespace {

using Bytes = std::vector<uint8_t>;

struct PartList {
  std::vector<std::pair<std::string_view, Bytes>> parts;

  void add(std::string_view name, Bytes data) { parts.emplace_back(name, std::move(data)); }

  Bytes container() const {
    SmallVector<Part, 12> views;
    for (const auto& [name, data] : parts) views.push_back({name, data});
    return make_container(views);
  }
};

std::vector<iface::RegisterUse> register_uses(const Program& program) {
  std::vector<iface::RegisterUse> uses;
  for (const UsedResource& resource : program.summary.resources) {
    const iface::Resource& source = program.module.resources[resource.source.index];
    const ResourceKind kind = resource.shape.kind;
    const bool has_no_format = kind == ResourceKind::RawBuffer || kind == ResourceKind::StructuredBuffer ||
                               kind == ResourceKind::ConstantBuffer || kind == ResourceKind::Sampler;
    // The root signature decides how long an unbounded array is.
    const uint32_t last = resource.count == UsedResource::kUnbounded ? resource.lower_bound : upper_bound(resource);
    uses.push_back({source.name, source.loc, "tubs"[size_t(resource.shape.resource_class)], resource.space,
                    resource.lower_bound, last,
                    resource.shape.has_counter || !(has_no_format || kind == ResourceKind::AccelerationStructure)});
  }
  return uses;
}

// Empty if the entry point has none.
Bytes root_signature_of(const Program& program, const iface::EntryPoint& entry) {
  Context& context = program.module.context;
  const bool is_overridden = program.request.root_signature && !is_library(program);
  const auto text = is_overridden ? program.request.root_signature : entry.attributes->root_signature;
  if (!text) return {};
  const SourceLoc loc = is_overridden ? program.request.root_signature_loc : entry.attributes->root_signature_loc;
  const std::optional<iface::RootSignature> signature = iface::parse_root_signature(context, *text, loc);
  if (!signature) return {};
  // A library is exempt, since linking may still move its registers.
  if (!is_library(program) && context.options.dxil.check_rules) {
    iface::check_root_bindings(context.diags, *signature, entry.stage, register_uses(program));
  }
  return iface::serialize(*signature);
}

Bytes program_part(const Options& options, std::span<const uint8_t> bitcode) {
  iface::ByteWriter out;
  out.record(ProgramHeader{.target = encode_target(options.stage, options.model),
                           .size_in_words = uint32_t((sizeof(ProgramHeader) + bitcode.size()) / 4),
                           .dxil_version = 0x100U | options.model.minor,
                           .bitcode_size = uint32_t(bitcode.size())});
  out.append(bitcode);
  return std::move(out.bytes);
}

// A linker refuses to mix libraries that different compilers wrote.
Bytes compiler_version_part() {
  constexpr std::string_view kCommitAndName{"\0Sheen\0", 7};
  iface::ByteWriter out;
  out.words({uint32_t{kDxcVersion.major} | uint32_t{kDxcVersion.minor} << 16, 0, 0, uint32_t(kCommitAndName.size())});
  out.records(std::span(kCommitAndName));
  out.pad_to_word();
  return std::move(out.bytes);
}

Bytes debug_name_part(std::string_view name) {
  iface::ByteWriter out;
  out.word(uint32_t(name.size()) << 16);
  out.text(name);
  out.pad_to_word();
  return std::move(out.bytes);
}

std::string default_debug_name(const Digest& hash) {
  std::string name;
  for (const uint8_t byte : hash) name += fmt::format("{:02x}", byte);
  return name + ".pdb";
}

void add_interface_parts(const Program& program, const Dependencies& dependencies, PartList& list) {
  iface::ByteWriter features;
  features.record(program.summary.flags.features());
  list.add("SFI0", std::move(features.bytes));
  if (is_library(program)) {
    if (validator_is_at_least(program, 8)) list.add("VERS", compiler_version_part());
    list.add("RDAT", write_runtime_data(program));
    return;
  }
  list.add("ISG1", write_signature_part(program, iface::SignatureKind::Input));
  list.add("OSG1", write_signature_part(program, iface::SignatureKind::Output));
  if (!program.module.entries[0].interface_data.patch_or_primitive.empty()) {
    list.add("PSG1", write_signature_part(program, iface::SignatureKind::PatchOrPrimitive));
  }
  list.add("PSV0", write_pipeline_state(program, dependencies));
}

void add_program_parts(const Program& program, PartList& list, Output& output) {
  const Options& options = program.module.context.options;
  const Bytes code = bc::write(program.bitcode, options.dxil.keeps_reflection ? bc::kDescribedProgram : bc::kProgram);
  const Bytes debug_code = options.debug_info ? bc::write(program.bitcode, bc::kDebug) : Bytes();
  const bool hashes_source = options.debug_info && options.dxil.hash_with_source;
  const Digest hash = md5(hashes_source ? debug_code : code);
  iface::ByteWriter hash_part;
  hash_part.word(hashes_source ? 1 : 0);
  hash_part.record(hash);

  if (options.debug_info && options.dxil.embed_debug) list.add("ILDB", program_part(options, debug_code));
  list.add("STAT", program_part(options, bc::write(program.bitcode, bc::kReflection)));
  if (options.debug_info) {
    output.debug_name = options.dxil.debug_name.empty() ? default_debug_name(hash) : options.dxil.debug_name;
    const Bytes name = debug_name_part(output.debug_name);
    const Bytes debug_part = program_part(options, debug_code);
    const Part debug_parts[] = {{"ILDN", name}, {"HASH", hash_part.bytes}, {"ILDB", debug_part}};
    output.debug_file = make_debug_file(make_container(debug_parts), hash);
    list.add("ILDN", name);
  }
  if (validator_is_at_least(program, 5)) list.add("HASH", std::move(hash_part.bytes));
  list.add("DXIL", program_part(options, code));
}

}  // namespace

void write_container(const Program& program, Output& output) {
  const Context& context = program.module.context;
  std::vector<Bytes> root_signatures;
  root_signatures.reserve(program.module.entries.size());
  for (const ir::Entry& entry : program.module.entries) {
    root_signatures.push_back(root_signature_of(program, entry.interface_data));
  }
  const Dependencies dependencies = is_library(program) ? Dependencies() : find_dependencies(program);
  PartList list;
  add_interface_parts(program, dependencies, list);
  if (context.diags.has_errors()) return;
  if (!is_library(program) && !root_signatures[0].empty()) {
    list.add("RTS0", root_signatures[0]);
  }
  write_metadata(program, dependencies, root_signatures);
  add_program_parts(program, list, output);
  output.container = list.container();
}

std::vector<uint8_t> compile_root_signature(Context& context, std::string_view text, SourceLoc loc) {
  const std::optional<iface::RootSignature> signature = iface::parse_root_signature(context, text, loc);
  if (!signature) return {};
  PartList list;
  list.add("RTS0", iface::serialize(*signature));
  return list.container();
}

}  // namespace sheen::dxil
