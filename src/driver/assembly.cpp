#include "driver/assembly.h"

#include "driver/binary.h"
#include "driver/render.h"
#include "dxil/assembler/assemble.h"
#include "dxil/disassemble.h"

namespace sheen::driver {

Result assemble(std::string module) {
  // The parser checks every type, which the reader of bitcode does not, so bitcode goes by way of its listing.
  if (is_bitcode(module)) {
    module = dxil::disassemble(as_bytes(module));
    if (module.empty())
      return {.messages = render_error("the bitcode is damaged, or has an instruction that DXIL does not")};
  }
  const lex::SourceText text(std::move(module));
  if (!text.problem().empty())
    return {.messages = render_error(fmt::format("cannot read the text: {}", text.problem()))};
  Sources sources;
  sources.add_inclusion(sources.add_file({"shader", text.text()}), {});
  WarningPolicy policy;
  Diagnostics diags(policy);
  Result result;
  try {
    result.object = as_text(dxil::assemble(text.text(), diags));
    result.succeeded = true;
  } catch (const CompileAborted&) {  // NOLINT(bugprone-empty-catch): its error is among the messages.
  }
  Arena arena;
  result.messages = render(diags.messages(), sources, Symbols(arena), {});
  return result;
}

}  // namespace sheen::driver
