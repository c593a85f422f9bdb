#include "driver/link.h"

#include <deque>
#include <unordered_set>

#include "driver/binary.h"
#include "driver/compilation.h"
#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/container/link_data.h"
#include "dxil/reflection/metadata_view.h"
#include "link/link.h"

namespace sheen::driver {
namespace {

[[noreturn]] void explain_missing_link_data(std::string_view name, std::string_view object, const Context& context) {
  Diagnostics& diags = context.diags;
  dxil::bc::Module program(context.arena);
  const std::span<const uint8_t> bitcode = dxil::program_bitcode(as_bytes(part_named(object, "DXIL")));
  if (!dxil::bc::read(bitcode, program, dxil::bc::Bodies::Skip)) diags.fatal({}, "'{}' is not a DXIL container", name);
  if (dxil::MetadataView::named(program, "dx.shaderModel")[0].text() != "lib")
    diags.fatal({}, "'{}' is a shader and no library; compile its source with a profile such as lib_6_x", name);
  const std::string_view compiler = dxil::MetadataView::named(program, "llvm.ident")[0].text();
  if (compiler != "Sheen") {
    diags.fatal({}, "'{}' was made by another compiler ({:?}), and Sheen links only its own libraries", name, compiler);
  }
  diags.error({}, "'{}' has no link data; compile it again, without -Qstrip_reflect and -Qstrip_link", name);
  diags.note({}, "Sheen's first release, the assembler and DXC's linker write none");
  throw CompileAborted{};
}

std::vector<SourceFile> embedded_sources(std::span<const uint8_t> debug_part, Arena& arena) {
  std::vector<SourceFile> files;
  dxil::bc::Module module(arena);
  if (!dxil::bc::read(dxil::program_bitcode(debug_part), module, dxil::bc::Bodies::Skip)) return files;
  while (const auto file = dxil::MetadataView::named(module, "dx.source.contents", files.size()))
    files.push_back({file[0].text(), file[1].text()});
  return files;
}

// The link data of ILDB has the places in the source too.
link::Input input_of(std::string_view name, std::string_view object, const Context& context) {
  const std::span<const uint8_t> debug_part = as_bytes(part_named(object, "ILDB"));
  if (!dxil::link_data_in(debug_part).empty())
    return {name, dxil::link_data_in(debug_part), embedded_sources(debug_part, context.arena)};
  const std::span<const uint8_t> data = dxil::link_data_in(as_bytes(part_named(object, "STAT")));
  if (data.empty()) explain_missing_link_data(name, object, context);
  return {name, data};
}

void link_libraries(Invocation& invocation, lex::FileReader& reader, ir::Module& module) {
  Diagnostics& diags = module.context.diags;
  if (invocation.libraries.empty()) diags.fatal({}, "-link needs the names of libraries");
  std::deque<std::string> objects;
  std::vector<link::Input> inputs;
  std::unordered_set<std::string_view> names;
  for (const std::string& name : invocation.libraries) {
    if (!names.insert(name).second) diags.fatal({}, "the library '{}' is named twice", name);
    std::optional<std::string> bytes = reader.read_bytes(name);
    if (!bytes) diags.fatal({}, "there is no library '{}'", name);
    inputs.push_back(input_of(name, objects.emplace_back(std::move(*bytes)), module.context));
  }
  link::link(inputs, module, invocation.options);
}

}  // namespace

Result run_link(const Invocation& invocation, lex::FileReader& reader) {
  Invocation settled = invocation;  // The libraries have a say in its options.
  settled.style.has_stand_ins = true;
  Compilation compilation(settled, reader);
  try {
    if (settled.error.empty()) link_libraries(settled, reader, compilation.module());
    compilation.generate();
  } catch (const CompileAborted&) {  // NOLINT(bugprone-empty-catch): the error has been reported.
  }
  Result result = compilation.finish();
  result.files = invocation.libraries;
  return result;
}

}  // namespace sheen::driver
