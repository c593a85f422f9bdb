#include "spirv/debug_info.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <algorithm>
#include <string>

namespace sheen::spirv {
namespace {

constexpr uint32_t kDwarfVersion = 4;

// Takes as much as one instruction holds, without cutting a UTF-8 sequence.
std::string_view take_chunk(std::string_view& text) {
  constexpr size_t kChunkBytes = (kMaxInstructionWords - 8) * size_t{4}, kLongestSequence = 4;
  size_t size = std::min(text.size(), kChunkBytes);
  while (size < text.size() && size > kChunkBytes - kLongestSequence && (text[size] & 0xC0) == 0x80) --size;
  const std::string_view chunk = text.substr(0, size);
  text.remove_prefix(size);
  return chunk;
}

uint32_t language_version(const Options& options) { return options.model.major * 100U + options.model.minor * 10U; }

}  // namespace

SpvId DebugInfo::instruction(Stream& stream, uint32_t number, Words operands) {
  const WordList head{writer_.type(spv::OpTypeVoid), writer_.new_id(),
                      writer_.import("NonSemantic.Shader.DebugInfo.100"), number};
  append(stream, spv::OpExtInst, head, operands);
  return head[1];
}

SpvId DebugInfo::declare_source(std::string_view name, std::string_view text) {
  const SpvId file = writer_.string(name);
  if (environment_.options().debug_vulkan) {
    WordList operands{file};
    if (!text.empty()) operands.push_back(writer_.string(take_chunk(text)));
    const SpvId source = declare(NonSemanticShaderDebugInfo100DebugSource, operands);
    while (!text.empty())
      declare(NonSemanticShaderDebugInfo100DebugSourceContinued, {writer_.string(take_chunk(text))});
    return source;
  }
  WordList operands{spv::SourceLanguageHLSL, language_version(module_.context.options), file};
  if (!text.empty()) append_text(operands, take_chunk(text));
  writer_.add(Section::Sources, spv::OpSource, operands);
  while (!text.empty()) writer_.add_text(Section::Sources, spv::OpSourceContinued, {}, take_chunk(text));
  return file;
}

void DebugInfo::write_sources() {
  const SpirvOptions& options = environment_.options();
  const Sources& sources = module_.context.sources;
  const bool has_files = options.debug_file || has_lines();
  if (!has_files || options.debug_vulkan) {
    writer_.add(Section::Sources, spv::OpSource, {spv::SourceLanguageHLSL, language_version(module_.context.options)});
  }
  if (!has_files) return;
  if (options.debug_vulkan) environment_.require(Extension::NonSemanticInfo);
  for (const FileId id : sources.files()) {
    const SourceFile& file = sources[id];
    files_.push_back(file.is_real ? declare_source(file.name, options.debug_source ? file.text : "") : 0);
  }
  if (!options.debug_vulkan) return;
  unit_ = declare(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                  {writer_.uint(1), writer_.uint(kDwarfVersion), files_[0], writer_.uint(spv::SourceLanguageHLSL)});
}

SpvId DebugInfo::source_of(const Position& position) {
  if (position.line == 0) return files_[0];
  const SpvId file = files_[position.file.index];
  if (file != 0 && position.name == module_.context.sources[position.file].name) return file;
  const SpvId name = writer_.string(position.name);
  renamed_.resize(std::max<size_t>(renamed_.size(), name + 1));
  if (renamed_[name] == 0) renamed_[name] = declare_source(position.name, "");
  return renamed_[name];
}

SpvId DebugInfo::function_scope(ir::FunctionId id) {
  functions_.resize(module_.functions.size());
  SpvId& scope = functions_[id.index];
  if (scope != 0) return scope;
  const ir::Function& function = module_[id];
  const Position position = module_.context.sources.position(function.loc);
  const SpvId flags = writer_.uint(NonSemanticShaderDebugInfo100FlagIsPublic), line = writer_.uint(position.line);
  const SpvId type = declare(NonSemanticShaderDebugInfo100DebugTypeFunction, {flags, writer_.type(spv::OpTypeVoid)});
  const SpvId name = writer_.string(function.name);
  return scope =
             declare(NonSemanticShaderDebugInfo100DebugFunction,
                     {name, type, source_of(position), line, writer_.uint(position.column), unit_, name, flags, line});
}

SpvId DebugInfo::inlined_at(ir::InlineId innermost) {
  if (!innermost) return 0;
  calls_.resize(module_.inlined_calls.size());
  SmallVector<ir::InlineId> missing;
  for (ir::InlineId call = innermost; call && calls_[call.index] == 0;
       call = module_.inlined_calls[call].call.inlined_at) {
    missing.push_back(call);
  }
  for (; !missing.empty(); missing.pop_back()) {
    const ir::Location site = module_.inlined_calls[missing.back()].call;
    WordList operands{writer_.uint(module_.context.sources.position(site.source).line), scope_of(site.inlined_at)};
    if (site.inlined_at) operands.push_back(calls_[site.inlined_at.index]);
    calls_[missing.back().index] = declare(NonSemanticShaderDebugInfo100DebugInlinedAt, operands);
  }
  return calls_[innermost.index];
}

void DebugInfo::define(Stream& code, ir::FunctionId function, SpvId id) {
  begin_block();
  if (!environment_.options().debug_vulkan) return;
  const SpvId scope = function_scope(function);
  instruction(code, NonSemanticShaderDebugInfo100DebugScope, {scope});
  instruction(code, NonSemanticShaderDebugInfo100DebugFunctionDefinition, {scope, id});
  if (module_[function].linkage != ir::Linkage::Entry) return;
  std::string arguments;
  for (const std::string& argument : module_.context.options.arguments) arguments += " " + argument;
  declare(NonSemanticShaderDebugInfo100DebugEntryPoint,
          {scope, unit_, writer_.string("Sheen"), writer_.string(arguments)});
}

void DebugInfo::mark(Stream& code) {
  const ir::Location location = environment_.location();
  const Position position = module_.context.sources.position(location.source);
  if (position.line == 0) return;
  Mark now{source_of(position), position.line};
  const bool is_new_line = now.source != marked_.source || now.line != marked_.line;
  if (!environment_.options().debug_vulkan) {
    if (is_new_line) append(code, spv::OpLine, {now.source, now.line, position.column});
    marked_ = now;
    return;
  }
  now.scope = scope_of(location.inlined_at);
  now.inlined_at = inlined_at(location.inlined_at);
  if (now.scope != marked_.scope || now.inlined_at != marked_.inlined_at) {
    WordList operands{now.scope};
    if (now.inlined_at != 0) operands.push_back(now.inlined_at);
    instruction(code, NonSemanticShaderDebugInfo100DebugScope, operands);
  }
  if (is_new_line) {
    const SpvId line = writer_.uint(now.line), column = writer_.uint(position.column);
    instruction(code, NonSemanticShaderDebugInfo100DebugLine, {now.source, line, line, column, column});
  }
  marked_ = now;
}

}  // namespace sheen::spirv
