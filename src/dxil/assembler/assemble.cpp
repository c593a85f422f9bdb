// Gives a parsed module the parts that its metadata and its code call for.

#include "dxil/assembler/assemble.h"

#include <algorithm>

#include "base/warning_policy.h"
#include "dxil/assembler/module_parser.h"
#include "dxil/container/carried_parts.h"
#include "dxil/container/root_check.h"
#include "dxil/metadata/metadata.h"
#include "dxil/reflection/counts.h"
#include "dxil/validate/checks.h"
#include "dxil/validate/code_summary.h"

namespace sheen::dxil {
namespace {

constexpr Warning kStaleRootSignature{"stale-root-signature"};

bool has_only_debug_flags(const bc::Module& module, const bc::NamedMetadata& flags) {
  return std::ranges::all_of(flags.operands, [&](bc::NodeRef flag) {
    const std::string_view name = MetadataView(module, flag)[1].text();
    return name == "Dwarf Version" || name == "Debug Info Version";
  });
}

bc::Variants variants_of(const bc::Module& module, const bc::NamedMetadata& named) {
  if (named.name == kRootSignatureName || named.name == kSubobjectsName) return 0;
  if (named.name == "dx.counters") return bc::kReflection;
  const bool is_debug = named.name.starts_with("llvm.dbg.") || named.name.starts_with("dx.source.") ||
                        (named.name == "llvm.module.flags" && has_only_debug_flags(module, named));
  return is_debug ? bc::kDebug : bc::kEveryVariant;
}

void complete_metadata(bc::Module& module) {
  for (bc::NamedMetadata& named : module.named_metadata) named.variants = variants_of(module, named);
  if (!MetadataView::named(module, "dx.valver")) {
    const Version newest = DxilOptions().validator;
    module.add_named_metadata("dx.valver", {md_numbers(module, {newest.major, newest.minor})});
  }
  if (!MetadataView::named(module, "dx.counters")) write_counters(module);
}

// DXC's listings lack the root signature, so programs that edit bindings do not expect it to stand in their way.
void drop_stale_root_signature(Diagnostics& diags, SourceLoc loc, PartList& list) {
  const auto part = std::ranges::find(list.parts, "RTS0", [](const auto& named) { return named.first; });
  if (part == list.parts.end()) return;
  WarningPolicy policy;
  Diagnostics faults(policy);
  try {
    check_root_signature_against(faults, part->second, list.views());
  } catch (const CompileAborted&) {  // NOLINT(bugprone-empty-catch): its error is among the messages.
  }
  if (!faults.has_errors()) return;
  diags.warn(kStaleRootSignature, loc, "the container leaves this root signature out: {}", faults.messages()[0].text);
  list.parts.erase(part);
}

}  // namespace

std::vector<uint8_t> assemble(std::string_view text, Diagnostics& diags) {
  Arena arena;
  bc::Module module(arena);
  assembly::ModuleParser parser(text, module, diags);
  parser.parse_module();
  complete_metadata(module);

  const DeclaredShader shader(module);
  if (const std::optional<DeclarationFault> fault = find_declaration_fault(shader))
    diags.fatal(parser.location_of(fault->node), "{}", fault->text);
  const CarriedParts carried = find_carried_parts(module);
  if (carried.malformed)
    diags.fatal(parser.location_of(carried.malformed), "this root signature or subobject is malformed, or too large");
  const CodeSummary code = shader.is_library() ? summarize_code(shader, carried.subobjects) : CodeSummary();

  PartList list;
  add_interface_parts(
      shader, {group_shared_bytes_of(shader), carried.root_signature, code.functions, carried.subobjects}, list);
  add_program_parts(shader,
                    {.has_debug_module = bool(MetadataView::named(module, "llvm.dbg.cu")),
                     .embeds_debug_module = true,
                     .hash_covers_source = true},
                    list);
  if (!allows_hash_part(shader.validator))
    std::erase_if(list.parts, [](const auto& part) { return part.first == "HASH"; });
  drop_stale_root_signature(diags, parser.location_of(MetadataView::named(module, kRootSignatureName).id()), list);
  return make_unsigned_container(list.views());
}

}  // namespace sheen::dxil
