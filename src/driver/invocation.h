#pragma once

// What a command line asks for, once it is parsed.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/options.h"
#include "base/warning_policy.h"
#include "dxil/container/source_info.h"
#include "lex/preprocess.h"

namespace sheen::driver {

enum class Action : uint8_t {
  Compile,
  CompileRootSignature,
  Preprocess,
  ListDependencies,
  CheckSyntax,
  EmitIr,
  Link,
  DumpBinary,
  Recompile,
  Help,
  Version,
};

// Numbered as sheen.h numbers them.
enum class OutputKind : uint8_t {
  Object,
  Text,
  Disassembly,
  Header,
  Dependencies,
  Reflection,
  RootSignature,
  ShaderHash,
  Debug,
  Report,
};
inline constexpr size_t kOutputKinds = static_cast<size_t>(OutputKind::Report) + 1;

enum class Colour : uint8_t { OnTerminal, Always, Never };

struct MessageStyle {
  Colour colour = Colour::OnTerminal;  // Only the command resolves this; elsewhere it means no colour.
  bool show_source = true;
  bool show_warning_names = true;
  bool msvc_locations = false;
  bool has_stand_ins = false;  // Files that are not real stand for declarations of libraries. See link/places.h.
};

// What is done to a DXIL container once it is compiled or read.
struct ContainerEdits {
  std::vector<std::string_view> stripped_parts;  // Left out of the container, but still available as outputs.
  std::string root_signature_path;
  std::string verified_root_signature_path;
  std::string private_data_path;
  bool debug_file_is_private = false;
  bool extracts_root_signature = false;
  bool strips_link_data = false;

  bool reads_files() const {
    return !root_signature_path.empty() || !verified_root_signature_path.empty() || !private_data_path.empty();
  }
};

struct Invocation {
  std::string& path_of(OutputKind kind) { return output_paths[static_cast<size_t>(kind)]; }
  const std::string& path_of(OutputKind kind) const { return output_paths[static_cast<size_t>(kind)]; }

  Action action = Action::Compile;
  std::string input;
  std::vector<std::string> libraries;  // For -link, which takes the input as a list of them.
  Options options;
  lex::PreprocessOptions preprocess;
  WarningPolicy warnings;
  MessageStyle style;
  std::array<std::string, kOutputKinds> output_paths;
  std::string settings;             // The arguments that bear on the output, but for the input, -D and -I.
  std::string messages_path;        // -Fe
  std::string header_variable;      // -Vn
  std::string text_encoding;        // -encoding, for the DXC-compatible library.
  std::string private_output_path;  // -getprivate
  ContainerEdits edits;
  bool explain_flags = false;
  bool report_time = false;
  bool list_includes = false;

  std::string error;  // What is wrong with the arguments, if anything.
  std::string warnings_about_arguments;
  std::string ignored_input;  // One that a later input replaced, if any.
};

// The options of the compile that made a debug file.
struct RecordedOptions {
  std::vector<std::string> arguments;  // Those that name an action or an output file are ignored.
  std::string debug_path;              // It bears on the container as that of -Fd does, but is not written to.
};

// Response files have been expanded. A missing input is left for the caller to judge. With `recorded`, whose options
// come first, -recompile stands for a plain compile.
Invocation parse_arguments(std::span<const std::string> arguments, const RecordedOptions* recorded = nullptr);

// Whether the caller gets the debug file even without -Fd.
enum class DebugFileUse : uint8_t { OnlyIfNamed, HandedOver };
Invocation parse_arguments(std::span<const std::string> arguments, DebugFileUse debug_file);

// The options among the arguments, each with its value, as a debug file lists them. They need not be valid.
std::vector<dxil::RecordedArgument> pair_arguments(std::span<const std::string> arguments);

// Makes it an error to ask for what only the command does.
void restrict_to_library(Invocation& invocation);

std::string help_text();

}  // namespace sheen::driver
