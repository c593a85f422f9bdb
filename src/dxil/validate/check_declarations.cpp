// Refuses `dx.*` metadata that is missing or out of range.

#include <fmt/format.h>

#include <algorithm>

#include "base/options.h"
#include "dxil/metadata/encoding.h"
#include "dxil/validate/checks.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kSignatureRegisters = 32;

template <typename... Args>
void expect(bool holds, MetadataView node, fmt::format_string<Args...> text, Args&&... args) {
  if (!holds) throw DeclarationFault{node.id(), fmt::format(text, std::forward<Args>(args)...)};
}

void expect_resources(const DeclaredShader& shader) {
  const MetadataView lists = MetadataView::named(shader.module, "dx.resources");
  for (size_t resource_class = 0; resource_class < shader.resources.size(); ++resource_class) {
    for (size_t id = 0; id < lists[resource_class].size(); ++id) {
      const MetadataView record = lists[resource_class][id];
      const bool is_view =
          ResourceClass(resource_class) == ResourceClass::Srv || ResourceClass(resource_class) == ResourceClass::Uav;
      const uint64_t kind = record[kShape].bits();
      expect(!is_view || (kind != 0 && kind <= uint32_t(ResourceKind::FeedbackTexture2DArray)), record,
             "a resource is of the unknown kind {}", kind);
      expect(record[kId].bits() == id, record, "the ids of the resources do not count up from zero");
    }
  }
}

void expect_element(const DescribedElement& element, MetadataView record, size_t id) {
  const uint64_t rows = record[kRows].bits();
  const bool fits = rows >= 1 && rows <= kSignatureRegisters && element.columns >= 1 &&
                    element.columns + (element.is_packed ? element.start_column : 0) <= 4 &&
                    (!element.is_packed || element.start_row + rows <= kSignatureRegisters) &&
                    element.stream < kOutputStreams;
  expect(fits && record[0].bits() == id && record[kIndices].size() == rows, record,
         "the signature element {:?} is malformed, or lies outside the registers", element.name);
}

void expect_entry(const DeclaredShader& shader, const DeclaredEntry& entry) {
  const auto is_defined = [&](bc::Value value) {
    return value.is(bc::ValueKind::Function) && !shader.module.function(value).body.empty();
  };
  expect(is_defined(entry.function) && (entry.stage != Stage::Hull || is_defined(entry.patch_function())), entry.record,
         "an entry point names a function that the module does not define");
  if (shader.is_library()) {
    const uint64_t stage = entry.properties.tagged(kStageTag).bits();
    expect(stage <= uint32_t(Stage::Node), entry.record, "the entry point {:?} has no known stage", entry.name);
  }
  for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
    const MetadataView elements = entry.record[kSignatures][kind];
    expect(elements.size() == entry.signatures[kind].size(), elements, "a signature of {:?} has too many elements",
           entry.name);
    for (size_t id = 0; id < elements.size(); ++id) expect_element(entry.signatures[kind][id], elements[id], id);
  }
}

void expect_declarations(const DeclaredShader& shader) {
  const MetadataView target = MetadataView::named(shader.module, "dx.shaderModel");
  expect(target[0].text() == profile_name(shader.stage), target, "'dx.shaderModel' names no stage");
  // A container's header has four bits for each.
  expect(shader.model.major == 6 && shader.model.minor < 16, target, "there is no shader model {}.{} in DXIL",
         shader.model.major, shader.model.minor);
  const MetadataView first = MetadataView::named(shader.module, "dx.entryPoints");
  expect(bool(first), first, "the module has no 'dx.entryPoints'");
  expect_resources(shader);
  for (const DeclaredEntry& entry : shader.entries) expect_entry(shader, entry);
  expect(shader.is_library() || shader.entries.size() == 1, first, "only a library may have more than one entry point");
}

void check_versions(Diagnostics& diags, const DeclaredShader& shader) {
  const Version model = shader.model;
  if (model.minor > kLatestMinor) {
    diags.fatal({}, "validating shader model {}.{} is not supported, only 6.0 to 6.{}", model.major, model.minor,
                kLatestMinor);
  }
  if (shader.dxil.major != 1 || shader.dxil.minor < model.minor)
    diags.fatal({}, "DXIL {}.{} does not have shader model 6.{}", shader.dxil.major, shader.dxil.minor, model.minor);
  const Version newest = DxilOptions().validator;
  if (shader.validator.major != 1 || shader.validator > newest) {
    diags.fatal({}, "the module was written for validator {}.{}, and this one knows 1.0 to 1.{}",
                shader.validator.major, shader.validator.minor, newest.minor);
  }
}

void check_overlaps(Diagnostics& diags, std::span<const DeclaredResource> resources, char letter) {
  std::vector<std::array<uint32_t, 3>> ranges;
  for (const DeclaredResource& resource : resources)
    ranges.push_back({resource.space, resource.lower_bound, upper_bound(resource)});
  std::ranges::sort(ranges);
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i][0] == ranges[i - 1][0] && ranges[i][1] <= ranges[i - 1][2])
      diags.error({}, "two resources are bound to {}{} of space {}", letter, ranges[i][1], ranges[i][0]);
  }
}

}  // namespace

std::optional<DeclarationFault> find_declaration_fault(const DeclaredShader& shader) {
  try {
    expect_declarations(shader);
    return std::nullopt;
  } catch (DeclarationFault& fault) {
    return std::move(fault);
  }
}

void check_declarations(Diagnostics& diags, const DeclaredShader& shader) {
  if (const std::optional<DeclarationFault> fault = find_declaration_fault(shader)) diags.fatal({}, "{}", fault->text);
  check_versions(diags, shader);
  // A library is exempt, since linking may still move its registers.
  if (shader.is_library()) return;
  for (size_t i = 0; i < shader.resources.size(); ++i) check_overlaps(diags, shader.resources[i], "tubs"[i]);
}

}  // namespace sheen::dxil
