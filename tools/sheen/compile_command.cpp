// The command that stands in for dxc.

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "base/dxc_version.h"
#include "commands.h"
#include "console.h"
#include "driver/compilation.h"
#include "driver/files.h"
#include "driver/readers.h"
#include "driver/recompile.h"
#include "heap.h"
#include "sheen/sheen.h"

namespace sheen::tool {
namespace {

using driver::Action;
using driver::Invocation;
using driver::OutputKind;
using driver::Result;

// What is printed when the command line names no file for the action's product.
OutputKind printed_kind(const Invocation& invocation) {
  const bool makes_object = invocation.action == Action::Compile || invocation.action == Action::CompileRootSignature ||
                            invocation.action == Action::DumpBinary || invocation.action == Action::Link;
  return makes_object ? OutputKind::Disassembly : OutputKind::Text;
}

bool names_product_file(const Invocation& invocation) {
  const auto names = [&](OutputKind kind) { return !invocation.path_of(kind).empty(); };
  // Then -Fo and the like only give the rule its target.
  if (invocation.action == Action::ListDependencies) return names(OutputKind::Dependencies) || names(OutputKind::Text);
  if (printed_kind(invocation) == OutputKind::Text) return names(OutputKind::Text);
  if (!invocation.private_output_path.empty() || !invocation.edits.verified_root_signature_path.empty()) return true;
  for (size_t i = 0; i < driver::kOutputKinds; ++i) {
    const auto kind = static_cast<OutputKind>(i);
    if (kind != OutputKind::Debug && kind != OutputKind::Dependencies && names(kind)) return true;
  }
  return false;
}

int deliver(const Invocation& invocation, const Result& result) {
  if (invocation.messages_path.empty()) {
    print_message(result.messages);
  } else if (const auto failure = driver::write_files({{{invocation.messages_path, result.messages}}})) {
    print_message(result.messages);
    return fail(*failure);
  }
  if (!print(result.report)) return fail("cannot write to standard output");
  if (!result.succeeded) return 1;
  if (const auto failure = driver::write_outputs(invocation, result)) return fail(*failure);
  if (names_product_file(invocation) || invocation.action == Action::CheckSyntax) return 0;
  const std::string text = make_output(printed_kind(invocation), invocation, result);
  if (text.empty() && !result.object.empty()) return fail("there is no program to disassemble; name a file with -Fo");
  return print(text) ? 0 : fail("cannot write to standard output");
}

}  // namespace

int compile_command(std::span<const std::string> arguments) {
  prepare_heap_for_one_compile();
  Invocation invocation = driver::parse_arguments(arguments);
  if (!invocation.error.empty()) return fail(invocation.error);
  if (invocation.action == Action::Help) return print(driver::help_text()) ? 0 : 1;
  if (invocation.action == Action::Version) {
    return print(fmt::format("sheen {} (for DXC {}.{})\n", sheen_version(), kDxcVersion.major, kDxcVersion.minor)) ? 0
                                                                                                                   : 1;
  }
  if (invocation.input.empty()) return fail("no input file");
  if (invocation.style.colour == driver::Colour::OnTerminal && invocation.messages_path.empty() && wants_colour()) {
    invocation.style.colour = driver::Colour::Always;
  }

  if (invocation.action == Action::Recompile) return deliver(invocation, driver::recompile(arguments, invocation));

  driver::DiskReader reader;
  driver::Compilation compilation(invocation, reader);
  // The system frees a compile's memory faster than its destructors would.
  std::exit(deliver(invocation, compilation.run()));
}

}  // namespace sheen::tool
