// Gives a compiled program its metadata, and then its container.

#include "base/sources.h"
#include "dxil/container/link_data.h"
#include "dxil/container/parts.h"
#include "dxil/container/source_info.h"
#include "dxil/metadata/encoding.h"
#include "dxil/metadata/metadata.h"
#include "interface/root_signature.h"

namespace sheen::dxil {
namespace {

using Bytes = std::vector<uint8_t>;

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

DescribedSubobject describe_subobject(Context& context, const iface::Subobject& source) {
  using enum SubobjectKind;
  DescribedSubobject subobject{source.kind, source.name};
  if (source.kind == GlobalRootSignature || source.kind == LocalRootSignature) {
    const auto signature =
        iface::parse_root_signature(context, source.strings[0], source.loc, source.kind == LocalRootSignature);
    if (signature) subobject.root_signature = iface::serialize(*signature);
  } else if (source.kind == SubobjectToExportsAssociation) {
    subobject.strings = {source.strings[0]};
    for (std::string_view rest = source.strings[1]; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(';'));
      if (!name.empty()) subobject.strings.push_back(name);
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  } else if (source.kind == TriangleHitGroup || source.kind == ProceduralPrimitiveHitGroup) {
    subobject.kind = TriangleHitGroup;
    subobject.numbers = {source.kind == TriangleHitGroup ? 0U : 1U};
    subobject.strings.assign(source.strings.begin(), source.strings.end());
  } else {
    subobject.numbers.assign(source.integers.begin(), source.integers.end());
  }
  return subobject;
}

Bytes source_info_of(const Program& program) {
  const Sources& sources = program.module.context.sources;
  std::vector<SourceFile> files;
  for (const FileId id : sources.files()) {
    // Readers give every relative name this prefix, which must not change the hash of a recompile.
    const std::string_view name = sources[id].name.substr(sources[id].name.starts_with("./") ? 2 : 0);
    if (sources[id].is_real) files.push_back({name, sources[id].text});
  }
  return write_source_info(files, program.request.arguments);
}

}  // namespace

void write_container(const Program& program, const LinkData& link_data, Output& output) {
  Context& context = program.module.context;
  const Options& options = context.options;
  std::vector<Bytes> root_signatures;
  root_signatures.reserve(program.module.entries.size());
  for (const ir::Entry& entry : program.module.entries) {
    root_signatures.push_back(root_signature_of(program, entry.interface_data));
  }
  std::vector<DescribedSubobject> subobjects;
  if (is_library(program) && validator_is_at_least(program, 4)) {
    for (const iface::Subobject& source : program.module.subobjects)
      subobjects.push_back(describe_subobject(context, source));
  }
  if (context.diags.has_errors()) return;
  write_metadata(program, is_library(program) ? Dependencies() : find_dependencies(program), root_signatures);
  if (program.describe_source) program.describe_source();

  const DeclaredShader shader(program.bitcode);
  PartList list;
  add_interface_parts(shader,
                      {.group_shared_bytes = program.summary.group_shared_bytes,
                       .root_signature = is_library(program) ? std::span<uint8_t>() : root_signatures[0],
                       .functions = program.summary.functions,
                       .subobjects = subobjects},
                      list);
  const Bytes source_info = options.dxil.slim_debug ? source_info_of(program) : Bytes();
  output.debug_file =
      add_program_parts(shader,
                        {.variant = options.dxil.keeps_reflection ? bc::kDescribedProgram : bc::kProgram,
                         .has_debug_module = options.debug_info && !options.dxil.slim_debug,
                         .embeds_debug_module = options.dxil.embed_debug,
                         .source_info = source_info,
                         .hash_covers_source = options.dxil.hash_with_source,
                         .debug_name = options.dxil.debug_name},
                        list);
  for (auto& [name, data] : list.parts) {
    if (name == "STAT" && !link_data.plain.empty()) data = with_link_data(data, link_data.plain);
    if (name == "ILDB" && !link_data.debug.empty()) data = with_link_data(data, link_data.debug);
  }
  output.container = make_container(list.views());
}

std::vector<uint8_t> compile_root_signature(Context& context, std::string_view text, SourceLoc loc) {
  const std::optional<iface::RootSignature> signature = iface::parse_root_signature(context, text, loc);
  if (!signature) return {};
  PartList list;
  list.add("RTS0", iface::serialize(*signature));
  return make_container(list.views());
}

}  // namespace sheen::dxil
