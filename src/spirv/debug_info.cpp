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

// The import takes the first id. RenderDoc reads a DebugInfoNone that stands for a global as an OpVariable, and would
// take some other ids for its storage class.
DebugInfo::DebugInfo(ir::Module& module, Writer& writer, Environment& environment)
    : module_(module),
      writer_(writer),
      environment_(environment),
      instructions_(environment.options().debug_vulkan ? writer.import("NonSemantic.Shader.DebugInfo.100") : 0) {}

SpvId DebugInfo::instruction(Stream& stream, uint32_t number, Words operands) {
  const WordList head{writer_.type(spv::OpTypeVoid), writer_.new_id(), instructions_, number};
  append(stream, spv::OpExtInst, head, operands);
  return head[1];
}

SpvId DebugInfo::none() { return none_ != 0 ? none_ : none_ = declare(NonSemanticShaderDebugInfo100DebugInfoNone, {}); }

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

DebugInfo::Where DebugInfo::where(SourceLoc loc) {
  const Position position = module_.context.sources.position(loc);
  return {source_of(position), writer_.uint(position.line), writer_.uint(position.column)};
}

// ---- Functions, scopes and variables

const DebugInfo::Described& DebugInfo::describe(const ir::DebugFrame& frame) {
  functions_.resize(module_.functions.size());
  Described& described = functions_[frame.owner.index];
  if (!described.scopes.empty()) return described;
  ir::DebugInfo& debug = *module_.debug;
  const ir::DebugFunction& function = debug.function(frame.source);
  const auto scope = [&](ir::DebugScopeId id) { return described.scopes[debug.scopes[id].position]; };
  described.scopes.push_back(declare_function(frame));
  for (const ir::DebugScopeId id : function.scopes) {
    const ir::DebugScope& block = debug.scopes[id];
    if (!block.parent) continue;
    const Where at = where(block.loc);
    described.scopes.push_back(
        declare(NonSemanticShaderDebugInfo100DebugLexicalBlock, {at.source, at.line, at.column, scope(block.parent)}));
  }
  for (const ir::DebugVariableId id : function.variables) {
    const ir::DebugVariable& variable = debug.variables[id];
    const Where at = where(variable.loc);
    uint32_t flags = NonSemanticShaderDebugInfo100FlagIsLocal;
    if (variable.kind == ir::DebugVariable::Kind::This)
      flags = NonSemanticShaderDebugInfo100FlagArtificial | NonSemanticShaderDebugInfo100FlagObjectPointer;
    WordList operands{writer_.string(variable.name), type_of(variable.type), at.source, at.line, at.column,
                      scope(variable.scope),         writer_.uint(flags)};
    if (variable.argument != 0) operands.push_back(writer_.uint(variable.argument));
    described.locals.push_back(declare(NonSemanticShaderDebugInfo100DebugLocalVariable, operands));
  }
  return described;
}

SpvId DebugInfo::declare_function(const ir::DebugFrame& frame) {
  ir::DebugInfo& debug = *module_.debug;
  const ir::DebugFunction& function = debug.function(frame.source);
  const SpvId flags = writer_.uint(NonSemanticShaderDebugInfo100FlagIsPublic);
  WordList signature{flags, function.result ? type_of(function.result) : writer_.type(spv::OpTypeVoid)};
  for (const ir::DebugVariableId id : function.variables) {
    if (debug.variables[id].argument != 0) signature.push_back(type_of(debug.variables[id].type));
  }
  const SpvId type = declare(NonSemanticShaderDebugInfo100DebugTypeFunction, signature);
  const SpvId name = writer_.string(function.name);
  const Where at = where(module_[frame.owner].loc);
  return declare(NonSemanticShaderDebugInfo100DebugFunction,
                 {name, type, at.source, at.line, at.column, unit_, name, flags, at.line});
}

void DebugInfo::describe_the_rest() {
  for (const ir::FunctionId id : module_.debug->unwrapped_functions()) describe({id, id});
}

void DebugInfo::describe_global(const ir::DebugVariable& global, SpvId variable) {
  const SpvId name = writer_.string(global.name);
  const Where at = where(global.loc);
  declare(NonSemanticShaderDebugInfo100DebugGlobalVariable,
          {name, type_of(global.type), at.source, at.line, at.column, unit_, name, variable != 0 ? variable : none(),
           writer_.uint(NonSemanticShaderDebugInfo100FlagIsDefinition)});
}

SpvId DebugInfo::scope_of(const ir::DebugFrame& frame, SourceLoc loc) {
  const ir::DebugScopeId block = module_.debug->scope_at(frame.source, loc);
  return describe(frame).scopes[block ? module_.debug->scopes[block].position : 0];
}

SpvId DebugInfo::inlined_at(ir::InlineId innermost) {
  if (!innermost) return 0;
  calls_.resize(module_.inlined_calls.size());
  const auto caller = [&](ir::InlineId call) {
    return module_.debug->frame_of(module_.inlined_calls[call].call.inlined_at, function_);
  };
  SmallVector<ir::InlineId> missing;
  for (ir::InlineId call = innermost; call && calls_[call.index] == 0; call = caller(call).call)
    missing.push_back(call);
  for (; !missing.empty(); missing.pop_back()) {
    const SourceLoc site = module_.inlined_calls[missing.back()].call.source;
    const ir::DebugFrame frame = caller(missing.back());
    WordList operands{writer_.uint(module_.context.sources.position(site).line), scope_of(frame, site)};
    if (frame.call) operands.push_back(calls_[frame.call.index]);
    calls_[missing.back().index] = declare(NonSemanticShaderDebugInfo100DebugInlinedAt, operands);
  }
  return calls_[innermost.index];
}

// ---- Code

void DebugInfo::define(Stream& code, ir::FunctionId function, SpvId id) {
  begin_block();
  if (!environment_.options().debug_vulkan) return;
  const SpvId scope = describe(module_.debug->frame_of({}, function)).scopes[0];
  mark_scope(code, scope, 0);
  instruction(code, NonSemanticShaderDebugInfo100DebugFunctionDefinition, {scope, id});
  if (module_[function].linkage != ir::Linkage::Entry) return;
  std::string arguments;
  for (const std::string& argument : module_.context.options.arguments) arguments += " " + argument;
  declare(NonSemanticShaderDebugInfo100DebugEntryPoint,
          {scope, unit_, writer_.string("Sheen"), writer_.string(arguments)});
}

void DebugInfo::mark_scope(Stream& code, SpvId scope, SpvId call) {
  if (scope == marked_.scope && call == marked_.inlined_at) return;
  marked_.scope = scope;
  marked_.inlined_at = call;
  WordList operands{scope};
  if (call != 0) operands.push_back(call);
  instruction(code, NonSemanticShaderDebugInfo100DebugScope, operands);
}

void DebugInfo::mark(Stream& code) {
  const ir::Location location = environment_.location();
  if (marked_.line != 0 && location.source && location.source == marked_location_.source &&
      location.inlined_at == marked_location_.inlined_at)
    return;
  const Position position = module_.context.sources.position(location.source);
  if (position.line == 0) return;
  marked_location_ = location;
  const SpvId source = source_of(position);
  const bool is_new_line = source != marked_.source || position.line != marked_.line;
  marked_.source = source;
  marked_.line = position.line;
  if (!environment_.options().debug_vulkan) {
    if (is_new_line) append(code, spv::OpLine, {source, position.line, position.column});
    return;
  }
  const ir::DebugFrame frame = module_.debug->frame_of(location.inlined_at, function_);
  const SpvId scope = scope_of(frame, location.source);
  mark_scope(code, scope, inlined_at(frame.call));
  if (!is_new_line) return;
  const SpvId line = writer_.uint(position.line), column = writer_.uint(position.column);
  instruction(code, NonSemanticShaderDebugInfo100DebugLine, {source, line, line, column, column});
}

// RenderDoc forgets a value when the scope ends in which it was given, so it is given in the variable's own. It also
// stops at a DebugValue, and at the start of a block would take that for the last line of the block before.
void DebugInfo::locate_variable(Stream& code, const ir::Note& note, SpvId id, std::span<const uint32_t> indices) {
  const ir::DebugVariable& variable = module_.debug->variables[note.variable];
  const ir::DebugFrame frame = module_.debug->frame_of(note.call, function_);
  const Described& described = describe(frame);
  mark_scope(code, described.scopes[module_.debug->scopes[variable.scope].position], inlined_at(frame.call));
  marked_location_ = {};
  if (marked_.line == 0 && !std::exchange(marked_.has_no_line, true))
    instruction(code, NonSemanticShaderDebugInfo100DebugNoLine, {});
  if (no_expression_ == 0) no_expression_ = declare(NonSemanticShaderDebugInfo100DebugExpression, {});
  WordList operands{described.locals[variable.position], id, no_expression_};
  for (const uint32_t index : indices) operands.push_back(writer_.uint(index));
  instruction(code,
              note.kind == ir::Note::Kind::Home ? NonSemanticShaderDebugInfo100DebugDeclare
                                                : NonSemanticShaderDebugInfo100DebugValue,
              operands);
}

}  // namespace sheen::spirv
