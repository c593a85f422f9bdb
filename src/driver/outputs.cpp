// The outputs that derive from a result.

#include <fmt/core.h>

#include "driver/binary.h"
#include "driver/c_header.h"
#include "driver/files.h"
#include "driver/result.h"

namespace sheen::driver {
namespace {

std::string escape_for_make(std::string_view path) {
  if (path.starts_with("./")) path.remove_prefix(2);
  std::string escaped;
  size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t') escaped.append(backslashes + 1, '\\');
    if (c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c == '\n' ? '?' : c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

std::string make_rule(const Invocation& invocation, const Result& result) {
  std::string_view target = invocation.path_of(OutputKind::Object);
  if (target.empty()) target = invocation.path_of(OutputKind::Header);
  if (target.empty()) target = invocation.input;
  std::string rule = escape_for_make(target) + ":";
  for (const std::string& file : result.files) {
    rule += (&file == result.files.data() ? " " : " \\\n ") + escape_for_make(file);
  }
  for (const std::string& file : result.attachments) rule += " \\\n " + escape_for_make(file);
  return rule + '\n';
}

}  // namespace

std::string make_output(OutputKind kind, const Invocation& invocation, const Result& result) {
  if (kind == OutputKind::Report) return result.report;
  if (!result.succeeded) return {};
  const std::string_view whole = result.unstripped.empty() ? result.object : result.unstripped;
  switch (kind) {
    case OutputKind::Object: return result.object;
    case OutputKind::Text: return result.text;
    case OutputKind::Debug: return result.debug_file;
    case OutputKind::Dependencies: return make_rule(invocation, result);
    case OutputKind::Header: return result.object.empty() ? std::string() : c_header(invocation, result.object);
    case OutputKind::Disassembly: return disassemble(result.object);
    case OutputKind::Reflection: return reflection_of(whole);
    case OutputKind::RootSignature: return container_of_part(whole, "RTS0");
    case OutputKind::ShaderHash: return std::string(part_named(whole, "HASH"));
    default: return {};
  }
}

std::optional<std::string> make_named_outputs(const Invocation& invocation, const Result& result,
                                              std::vector<NamedOutput>& outputs) {
  constexpr std::string_view kNames[kOutputKinds] = {"object",         "text",         "disassembly",
                                                     "object",         "dependencies", "reflection data",
                                                     "root signature", "shader hash",  "debug info"};
  for (size_t i = 0; i < kOutputKinds; ++i) {
    const auto kind = static_cast<OutputKind>(i);
    std::string path = invocation.path_of(kind);
    if (path.empty()) continue;
    std::string bytes = make_output(kind, invocation, result);
    const bool may_be_empty = kind == OutputKind::Text && invocation.action == Action::Preprocess;
    if (bytes.empty() && !may_be_empty) {
      // Build scripts pass the same options whatever the action and the shader are.
      if (result.object.empty() || kind == OutputKind::RootSignature || kind == OutputKind::Text) continue;
      if (kind == OutputKind::ShaderHash && is_spirv(result.object)) continue;
      return fmt::format("cannot write '{}': the shader has no {}", path, kNames[i]);
    }
    if (kind == OutputKind::Debug && folder_of(path) == path) {
      if (path.back() == '\\') path.back() = '/';
      path += debug_name(result.object);
    }
    outputs.push_back({kind, std::move(path), std::move(bytes)});
  }
  return std::nullopt;
}

std::optional<std::string> write_outputs(const Invocation& invocation, const Result& result) {
  std::vector<NamedOutput> outputs;
  if (auto failure = make_named_outputs(invocation, result, outputs)) return failure;
  std::vector<OutputFile> files;
  files.reserve(outputs.size());
  for (const NamedOutput& output : outputs) files.push_back({output.path, output.bytes});
  if (!invocation.private_output_path.empty()) {
    const std::string_view data = part_named(result.unstripped.empty() ? result.object : result.unstripped, "PRIV");
    if (data.empty())
      return fmt::format("cannot write '{}': the shader has no private data", invocation.private_output_path);
    files.push_back({invocation.private_output_path, data});
  }
  return write_files(files);
}

}  // namespace sheen::driver
