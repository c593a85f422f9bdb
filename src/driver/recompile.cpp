#include "driver/recompile.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/binary.h"
#include "driver/readers.h"
#include "driver/render.h"
#include "dxil/container/debug_file.h"
#include "dxil/pdb/record.h"

namespace sheen::driver {
namespace {

// What -Fd was, as far as it bears on the container.
std::string debug_path_of(const dxil::DebugRecord& record, bool is_debug_file) {
  const std::optional<dxil::Digest> digest = dxil::read_record<dxil::Digest>(record.hash, sizeof(uint32_t));
  if (digest && record.debug_name != dxil::hex_of(*digest) + ".pdb") return record.debug_name;
  return is_debug_file ? "./" : "";
}

// The command line may ask for the other kind of debug info, as when a full file is wanted for a slim one.
void drop_replaced_debug_options(std::span<const std::string> arguments, std::vector<std::string>& recorded) {
  const auto is_kind = [](const dxil::RecordedArgument& pair) { return pair.name == "Zi" || pair.name == "Zs"; };
  const std::vector<dxil::RecordedArgument> given = pair_arguments(arguments);
  const auto wanted = std::ranges::find_if(given, is_kind);
  if (wanted == given.end()) return;
  std::erase_if(recorded, [&](const std::string& word) {
    const std::vector<dxil::RecordedArgument> pairs = pair_arguments({&word, 1});
    if (pairs.empty() || pairs[0].name == wanted->name) return false;
    return is_kind(pairs[0]) || pairs[0].name.starts_with("Qembed");
  });
}

}  // namespace

std::vector<std::string> spell_arguments(std::span<const dxil::RecordedArgument> pairs) {
  std::vector<std::string> words;
  for (const auto& [name, value] : pairs) {
    if (!name.empty()) words.push_back('-' + name);
    if (!value.empty()) words.push_back(value);
  }
  return words;
}

Result recompile(std::span<const std::string> arguments, Invocation& invocation) {
  const std::string path = invocation.input;
  const MessageStyle style = invocation.style;
  const auto failure = [&](std::string_view problem) {
    return Result{.messages = render_error(fmt::format("cannot recompile '{}': {}", path, problem), style)};
  };
  DiskReader disk;
  const std::optional<std::string> bytes = disk.read_bytes(path);
  if (!bytes) return failure("it cannot be read");
  std::optional<dxil::DebugRecord> record = dxil::read_debug_record(as_bytes(*bytes));
  if (!record) return failure("it is neither a debug file nor a DXIL container, or it is damaged");
  if (record->sources.files.empty())
    return failure("it holds no sources; compile with -Zi or -Zs, and give the debug file");

  RecordedOptions recorded{
      record->command_line.empty() ? spell_arguments(record->sources.arguments) : record->command_line,
      debug_path_of(*record, dxil::is_debug_file(as_bytes(*bytes)))};
  drop_replaced_debug_options(arguments, recorded.arguments);
  Invocation combined = parse_arguments(arguments, &recorded);
  if (!combined.error.empty()) return failure(combined.error);
  invocation = std::move(combined);
  invocation.input = record->sources.files[0].name;
  invocation.style.colour = style.colour;

  // A debug file holds no root signature or private data that came from a file.
  CallbackReader reader([](const std::string& /*path*/) { return lex::SharedText(); },
                        [&](const std::string& attachment) { return disk.read_bytes(attachment); });
  for (dxil::RecordedFile& file : record->sources.files) reader.add(file.name, std::move(file.text));
  Result result = compile(invocation, reader);
  result.files = {path};
  return result;
}

}  // namespace sheen::driver
