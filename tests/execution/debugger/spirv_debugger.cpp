// Reads NonSemantic.Shader.DebugInfo.100 as RenderDoc does: the last record in the order of the code holds. At each
// pause, added code writes what the records name to a trace in kMeshSlot.

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <algorithm>
#include <stdexcept>

#include "execution/debugger/probes.h"
#include "execution/debugger/spirv_module.h"

namespace sheen::execution {
namespace {

using Words = EditedModule::Words;
using Instruction = EditedModule::Instruction;
using Class = TypedScalar::Class;

// Other threads, and the watched one once the trace is full, write behind it.
constexpr uint32_t kMostSiteWords = 4096, kTraceWords = kBufferWords - kMostSiteWords;

// A scalar of a variable, and the indices that lead to it.
struct IndexedScalar {
  TypedScalar type;
  Words indices;
  bool is_in_matrix = false;
};

// Where it is: in a value or in memory, at these further indices.
struct Holder {
  uint32_t id = 0;
  Words indices;
  bool is_in_memory = false;
};

class SpirvProber {
 public:
  SpirvProber(std::string_view module, uint32_t stride, bool shows_globals)
      : module_(module), stride_(stride), shows_globals_(shows_globals) {
    for (size_t at = 0; at < module_.instructions().size(); ++at) read(at);
  }

  std::string bytes() const { return module_.bytes(); }
  size_t probed_scalars() const {
    size_t count = 0;
    for (const Site& site : sites_) count += site.probed.size();
    return count;
  }

  Pauses pauses(std::span<const uint32_t> trace) const {
    Pauses found;
    for (size_t at = 0; at < kTraceWords && trace[at] != 0;) {
      const Site& site = sites_.at(trace[at] - 1);
      const uint32_t address = trace[at + 1] * sizeof(uint32_t);
      at += 2;
      std::vector<uint64_t> words;
      for (const TypedScalar& type : site.probed) {
        words.push_back(trace[at++]);
        if (type.bits == 64) words.back() |= uint64_t{trace[at++]} << 32;
      }
      found[address] = site.show(words);
    }
    return found;
  }

 private:
  // ---- Debug instructions

  uint32_t kind_of(uint32_t id) const { return module_[id].operands[3]; }
  std::span<const uint32_t> arguments(uint32_t id) const { return std::span(module_[id].operands).subspan(4); }

  void read(size_t position) {
    const Instruction instruction = module_.instructions()[position];
    const Words& in = instruction.operands;
    if (instruction.op == spv::OpExtInstImport && module_.text(in[0]).starts_with("NonSemantic.Shader"))
      debug_set_ = in[0];
    if (instruction.op == spv::OpDecorate && in[1] == spv::DecorationBuiltIn &&
        in[2] == spv::BuiltInLocalInvocationIndex)
      thread_ = in[0];
    if (instruction.op == spv::OpLabel) scope_ = call_ = 0;
    if (instruction.op == spv::OpStore) pass_store(position, in[0]);
    if (instruction.op != spv::OpExtInst || in[2] != debug_set_) return;
    const std::span<const uint32_t> given = arguments(in[1]);
    switch (in[3]) {
      case NonSemanticShaderDebugInfo100DebugLocalVariable: return locals_[given[5]].push_back(in[1]);
      case NonSemanticShaderDebugInfo100DebugGlobalVariable: return globals_.push_back(in[1]);
      case NonSemanticShaderDebugInfo100DebugLine: line_ = module_.number(given[1]); return;
      case NonSemanticShaderDebugInfo100DebugScope:
        scope_ = given[0];
        call_ = given.size() > 1 ? given[1] : 0;
        return;
      case NonSemanticShaderDebugInfo100DebugValue: return follow(given, false);
      case NonSemanticShaderDebugInfo100DebugDeclare: return follow(given, true);
      default: return;
    }
  }

  void flatten(uint32_t type, IndexedScalar at, std::vector<IndexedScalar>& scalars) const {
    const std::span<const uint32_t> given = arguments(type);
    if (kind_of(type) == NonSemanticShaderDebugInfo100DebugTypeBasic) {
      const uint32_t encoding = module_.number(given[2]);
      at.type.bits = module_.number(given[1]);
      at.type.number_class = encoding == NonSemanticShaderDebugInfo100Float    ? Class::Float
                             : encoding == NonSemanticShaderDebugInfo100Signed ? Class::Signed
                                                                               : Class::Unsigned;
      return scalars.push_back(at);
    }
    if (kind_of(type) != NonSemanticShaderDebugInfo100DebugTypeComposite) {
      at.is_in_matrix |= kind_of(type) == NonSemanticShaderDebugInfo100DebugTypeMatrix;
      const bool is_array = kind_of(type) == NonSemanticShaderDebugInfo100DebugTypeArray;
      return flatten_elements(given[0], given.subspan(1, is_array ? std::dynamic_extent : 1), at, scalars);
    }
    at.indices.push_back(0);
    for (const uint32_t member : given.subspan(9)) {
      IndexedScalar inner = at;
      inner.type.fields += "." + module_.text(arguments(member)[0]);
      flatten(arguments(member)[1], inner, scalars);
      ++at.indices.back();
    }
  }

  void flatten_elements(uint32_t element, std::span<const uint32_t> lengths, IndexedScalar at,
                        std::vector<IndexedScalar>& scalars) const {
    if (lengths.empty()) return flatten(element, at, scalars);
    for (at.indices.push_back(0); at.indices.back() < module_.number(lengths[0]); ++at.indices.back())
      flatten_elements(element, lengths.subspan(1), at, scalars);
  }

  const std::vector<IndexedScalar>& scalars_of(uint32_t variable) {
    const uint32_t type = arguments(variable)[1];
    if (!scalars_.contains(type)) flatten(type, {}, scalars_[type]);
    return scalars_[type];
  }

  std::vector<Holder>& holders_of(uint32_t variable, uint32_t call) {
    return holders_.try_emplace({variable, call}, scalars_of(variable).size()).first->second;
  }

  // RenderDoc cannot combine a whole matrix with a later part of it, nor read a row by itself.
  static void forget_matrix_around(const Words& indices, std::span<const IndexedScalar> scalars,
                                   std::span<Holder> holders) {
    for (size_t at = 0; at < scalars.size(); ++at) {
      const Words& own = scalars[at].indices;
      if (!scalars[at].is_in_matrix || indices.size() + 2 <= own.size() || indices.size() > own.size() ||
          !std::equal(own.begin(), own.end() - 2, indices.begin()))
        continue;
      if (indices.size() < own.size()) throw std::runtime_error("a record names a row of a matrix");
      if (!holders[at].indices.empty()) holders[at] = {};
    }
  }

  void follow(std::span<const uint32_t> record, bool is_in_memory) {
    const uint32_t variable = record[0], id = record[1];
    if (arguments(variable)[5] != scope_) throw std::runtime_error("a record stands outside its variable's own scope");
    Words indices;
    for (const uint32_t index : record.subspan(3)) indices.push_back(module_.number(index));
    const std::vector<IndexedScalar>& scalars = scalars_of(variable);
    std::vector<Holder>& holders = holders_of(variable, call_);
    if (!is_in_memory) forget_matrix_around(indices, scalars, holders);
    for (size_t at = 0; at < scalars.size(); ++at) {
      const auto [unmatched, rest] = std::ranges::mismatch(indices, scalars[at].indices);
      if (unmatched != indices.end()) continue;
      holders[at] =
          module_[id].op == spv::OpUndef ? Holder() : Holder{id, {rest, scalars[at].indices.end()}, is_in_memory};
    }
  }

  // ---- Pauses

  std::vector<uint32_t> scopes_around(uint32_t scope) const {
    std::vector<uint32_t> scopes{scope};
    while (kind_of(scopes[0]) != NonSemanticShaderDebugInfo100DebugFunction)
      scopes.insert(scopes.begin(), arguments(scopes[0])[3]);
    return scopes;
  }
  std::string function_of(uint32_t scope) const { return module_.text(arguments(scopes_around(scope)[0])[0]); }

  void pass_store(size_t position, uint32_t pointer) {
    constexpr uint32_t kStoresInRecord = 3;
    const bool is_to_buffer = module_[module_.type_of(pointer)].operands[1] == spv::StorageClassStorageBuffer;
    if (!is_to_buffer || function_of(scope_) != kPausingFunction || stores_++ % (kStoresInRecord * stride_) != 0)
      return;
    module_.insert_before(position);
    words_ = {module_.uint(static_cast<uint32_t>(sites_.size() + 1)), as_word(module_[pointer].operands.back())};
    Site& site = sites_.emplace_back();
    add_frames(scope_, call_, line_, site);
    for (const uint32_t global : globals_) {
      if (shows_globals_) add_global(global, site);
    }
    write_words();
  }

  void add_frames(uint32_t scope, uint32_t call, uint32_t line, Site& site) {
    if (call != 0) {
      const std::span<const uint32_t> outer = arguments(call);
      add_frames(outer[1], outer.size() > 2 ? outer[2] : 0, module_.number(outer[0]), site);
    }
    std::vector<uint32_t> variables;
    for (const uint32_t around : scopes_around(scope))
      variables.insert(variables.end(), locals_[around].begin(), locals_[around].end());
    std::ranges::sort(variables);
    ShownFrame frame{function_of(scope), line};
    for (const uint32_t variable : variables) {
      if (module_.number(arguments(variable)[3]) < line)
        frame.variables.push_back(show(variable, holders_of(variable, call), site));
    }
    site.pause.stack.push_back(std::move(frame));
  }

  void add_global(uint32_t global, Site& site) {
    const uint32_t memory = arguments(global)[7];
    if (module_[memory].op != spv::OpVariable || scalars_of(global).size() > kMostShownOfGlobal) return;
    const uint32_t storage = module_[memory].operands[2];
    if (storage != spv::StorageClassPrivate && storage != spv::StorageClassWorkgroup) return;
    module_.list_in_interface(memory);
    std::vector<Holder> holders;
    for (const IndexedScalar& scalar : scalars_of(global)) holders.push_back({memory, scalar.indices, true});
    site.pause.globals.push_back(show(global, holders, site));
  }

  ShownVariable show(uint32_t variable, std::span<const Holder> holders, Site& site) {
    ShownVariable shown{module_.text(arguments(variable)[0])};
    for (size_t at = 0; at < holders.size(); ++at) {
      TypedScalar type = scalars_of(variable)[at].type;
      if (holders[at].id != 0) append_words(read_scalar(holders[at]), type);
      site.add(shown, type, holders[at].id != 0);
    }
    return shown;
  }

  uint32_t read_scalar(const Holder& holder) {
    uint32_t type = module_.type_of(holder.id);
    const uint32_t storage = holder.is_in_memory ? module_[type].operands[1] : 0;
    if (holder.is_in_memory) type = module_[type].operands[2];
    Words operands{holder.id};
    for (const uint32_t index : holder.indices) {
      type = module_[type].operands.at(module_[type].op == spv::OpTypeStruct ? 1 + index : 1);
      operands.push_back(holder.is_in_memory ? module_.uint(index) : index);
    }
    if (!holder.is_in_memory)
      return holder.indices.empty() ? holder.id : module_.compute(spv::OpCompositeExtract, type, operands);
    const uint32_t pointer = module_.type(spv::OpTypePointer, {storage, type});
    return module_.compute(spv::OpLoad, type, {module_.compute(spv::OpAccessChain, pointer, operands)});
  }

  uint32_t as_word(uint32_t value) {
    const uint32_t word = module_.uint_type();
    return module_.type_of(value) == word ? value : module_.compute(spv::OpBitcast, word, {value});
  }

  // A half is widened, and `described` says so.
  void append_words(uint32_t value, TypedScalar& described) {
    const Instruction type = module_[module_.type_of(value)];
    const uint32_t word = module_.uint_type();
    if (type.op == spv::OpTypeBool)
      return words_.push_back(module_.compute(spv::OpSelect, word, {value, module_.uint(1), module_.uint(0)}));
    const bool is_float = described.number_class == Class::Float;
    if (type.op != (is_float ? spv::OpTypeFloat : spv::OpTypeInt) || type.operands[1] != described.bits)
      throw std::runtime_error("a value is not of its variable's type");
    if (described.bits == 64) {
      const uint32_t pair = module_.compute(spv::OpBitcast, module_.type(spv::OpTypeVector, {word, 2}), {value});
      for (const uint32_t half : {0U, 1U})
        words_.push_back(module_.compute(spv::OpCompositeExtract, word, {pair, half}));
      return;
    }
    if (described.bits == 16) {
      value = is_float ? module_.compute(spv::OpFConvert, module_.type(spv::OpTypeFloat, {32}), {value})
                       : module_.compute(spv::OpUConvert, word, {value});
      if (is_float) described.bits = 32;
    }
    words_.push_back(as_word(value));
  }

  void declare_trace() {
    const uint32_t array = module_.new_type(spv::OpTypeRuntimeArray, {module_.uint_type()});
    const uint32_t block = module_.new_type(spv::OpTypeStruct, {array});
    trace_ = module_.new_variable(spv::StorageClassStorageBuffer, block);
    const uint32_t zero = module_.uint(0);
    traced_ = module_.new_variable(spv::StorageClassPrivate, module_.uint_type(), {zero});
    module_.decorate(spv::OpDecorate, {array, spv::DecorationArrayStride, sizeof(uint32_t)});
    module_.decorate(spv::OpDecorate, {block, spv::DecorationBlock});
    module_.decorate(spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0});
    module_.decorate(spv::OpDecorate, {trace_, spv::DecorationDescriptorSet, 0});
    module_.decorate(spv::OpDecorate, {trace_, spv::DecorationBinding, kMeshSlot});
  }

  void write_words() {
    if (words_.size() > kMostSiteWords) throw std::runtime_error("too many variables are in scope");
    if (trace_ == 0) declare_trace();
    EditedModule& m = module_;
    const uint32_t word = m.uint_type(), truth = m.type(spv::OpTypeBool, {});
    const uint32_t pointer = m.type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, word});
    const uint32_t start = m.compute(spv::OpLoad, word, {traced_});
    const uint32_t end = m.compute(spv::OpIAdd, word, {start, m.uint(static_cast<uint32_t>(words_.size()))});
    const uint32_t is_traced =
        m.compute(spv::OpLogicalAnd, truth,
                  {m.compute(spv::OpIEqual, truth, {m.compute(spv::OpLoad, word, {thread_}), m.uint(kWatchedThread)}),
                   m.compute(spv::OpULessThan, truth, {end, m.uint(kTraceWords)})});
    m.store(traced_, m.compute(spv::OpSelect, word, {is_traced, end, start}));
    const uint32_t first = m.compute(spv::OpSelect, word, {is_traced, start, m.uint(kTraceWords)});
    for (uint32_t at = 0; at < words_.size(); ++at) {
      const uint32_t index = m.compute(spv::OpIAdd, word, {first, m.uint(at)});
      m.store(m.compute(spv::OpAccessChain, pointer, {trace_, m.uint(0), index}), words_[at]);
    }
  }

  EditedModule module_;
  uint32_t stride_;  // One in so many places pauses.
  bool shows_globals_;
  uint32_t debug_set_ = 0, thread_ = 0, trace_ = 0, traced_ = 0;
  uint32_t scope_ = 0, call_ = 0, line_ = 0, stores_ = 0;
  std::map<uint32_t, Words> locals_;  // By scope.
  Words globals_;
  std::map<uint32_t, std::vector<IndexedScalar>> scalars_;                // By type.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Holder>> holders_;  // By variable and call.
  std::vector<Site> sites_;
  Words words_;  // What the pause that is being added writes.
};

}  // namespace

Pauses debug_spirv(std::string_view module, Buffers& buffers, std::optional<uint32_t> budget) {
  const size_t stride = budget ? SpirvProber(module, 1, false).probed_scalars() / *budget + 1 : 1;
  const SpirvProber prober(module, static_cast<uint32_t>(stride), !budget);
  run_spirv(prober.bytes(), buffers);
  return prober.pauses(buffers[kMeshSlot]);
}

}  // namespace sheen::execution
