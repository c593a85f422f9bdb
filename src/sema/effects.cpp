#include "sema/effects.h"

#include <functional>
#include <vector>

#include "base/prefetch.h"
#include "base/warning_policy.h"
#include "sema/trials.h"

namespace sheen::sema {
namespace {

void watch_tables(Unit& unit, Ledger* ledger) {
  unit.ast.variables.watch_existing(ledger);
  unit.ast.functions.watch_existing(ledger);
  unit.ast.records.watch_existing(ledger);
  unit.ast.enums.watch_existing(ledger);
  unit.function_infos.watch_existing(ledger);
  unit.record_infos.watch_existing(ledger);
  unit.enum_infos.watch_existing(ledger);
  unit.instances.watch(ledger);
}

template <typename Combine>
Tally combine(const Tally& a, const Tally& b, Combine each) {
  return {each(a.instances, b.instances), each(a.instantiation_steps, b.instantiation_steps),
          each(a.late_defaults, b.late_defaults), each(a.outside_declarations, b.outside_declarations)};
}

// Gives the copies.
template <typename T>
std::span<T> append(std::vector<T>& list, std::span<const T> items) {
  list.insert(list.end(), items.begin(), items.end());
  return std::span(list).last(items.size());
}

}  // namespace

void begin_next_file(Unit& unit, const Options& options) {
  unit.history.begin_file(unit.ast.symbols.intern(fmt::format("{} {}", name_of(options.stage), options.entry)));
  unit.names.forget_file();
  ast::Ast& ast = unit.ast;
  ast.exprs.free_old_arrays();
  ast.globals.clear();
  ast.definitions.clear();
  ast.isolated_bodies.clear();
  ast.marked_types.clear();
  ast.buffer_starts.clear();
  ast.buffer_ends.clear();
  ast.entry = {};
}

Recording::Recording(Checker& c)
    : c_(c),
      tally_(c.tally),
      orientation_(c.open.default_orientation),
      meanings_(c.unit.names.meanings.size()),
      directives_(c.unit.names.directives.size()),
      globals_(c.ast.globals.size()),
      definitions_(c.ast.definitions.size()),
      isolated_bodies_(c.ast.isolated_bodies.size()),
      marked_types_(c.ast.marked_types.size()),
      buffer_starts_(c.ast.buffer_starts.size()),
      buffer_ends_(c.ast.buffer_ends.size()),
      requests_(c.instantiation.requests.size()),
      instantiated_records_(c.instantiation.records.size()),
      filed_templates_(c.templates.filed.size()),
      function_templates_(c.templates.functions.size()) {
  // Any file may name the built-in structs, so they must not belong to the code that names them first.
  if (c.ast.records.size() == 0) {
    c.builtins.declare_structs();
    c.info(ast::RecordId(c.ast.records.size() - 1));
  }
  c.history.begin_recording(c.unit.names.scope_count, c.unit.instances.template_count());
  watch_tables(c.unit, &c.history.ledger);
  c.diags.begin_log();
}

Recording::~Recording() {
  c_.diags.end_log();
  c_.history.end_recording();
  watch_tables(c_.unit, nullptr);
}

Effects Recording::effects() const {
  Arena& arena = c_.unit.step_arena;
  const auto since = [&](const auto& list, size_t first) { return arena.copy(std::span(list).subspan(first)); };
  const std::span<ast::BufferEnd> buffer_ends = since(c_.ast.buffer_ends, buffer_ends_);
  const std::span<BodyRequest> requests = since(c_.instantiation.requests, requests_);
  for (ast::BufferEnd& buffer_end : buffer_ends) buffer_end.globals_before -= static_cast<uint32_t>(globals_);
  for (BodyRequest& request : requests) request.parent = BodyRequest::kNone;
  return {.pragma_names = c_.diags.policy().regions.names_hash(),
          .orientation_before = orientation_,
          .orientation_after = c_.open.default_orientation,
          .step = c_.history.ledger.copy_last_step(arena),
          .meanings = since(c_.unit.names.meanings, meanings_),
          .directives = since(c_.unit.names.directives, directives_),
          .globals = since(c_.ast.globals, globals_),
          .definitions = since(c_.ast.definitions, definitions_),
          .isolated_bodies = since(c_.ast.isolated_bodies, isolated_bodies_),
          .marked_types = since(c_.ast.marked_types, marked_types_),
          .buffer_starts = since(c_.ast.buffer_starts, buffer_starts_),
          .buffer_ends = buffer_ends,
          .requests = requests,
          .instantiated_records = since(c_.instantiation.records, instantiated_records_),
          .filed_templates = since(c_.templates.filed, filed_templates_),
          .function_templates = since(c_.templates.functions, function_templates_),
          .messages = c_.diags.copy_log(arena),
          .tally = combine(c_.tally, tally_, std::minus<uint32_t>())};
}

void prefetch_lists(const Effects& effects) {
  prefetch(effects.step.reads.data(), effects.step.reads.size_bytes() + effects.step.writes.size_bytes());
  prefetch(effects.meanings.data(), effects.meanings.size_bytes());
}

void prefetch_bindings(const Effects& effects) {
  for (const Meaning& meaning : effects.meanings) prefetch(meaning.binding);
}

// Code that would reach a limit is checked anew, to find where.
bool can_repeat(const Checker& c, const Effects& effects) {
  return effects.pragma_names == c.diags.policy().regions.names_hash() &&
         effects.orientation_before == c.open.default_orientation && c.history.ledger.can_repeat(effects.step) &&
         is_within_limits(combine(c.tally, effects.tally, std::plus<uint32_t>()));
}

void repeat(Checker& c, const Effects& effects) {
  c.history.ledger.repeat(effects.step);
  c.scopes.repeat(effects.meanings, effects.directives);
  for (ast::BufferEnd& buffer_end : append(c.ast.buffer_ends, effects.buffer_ends))
    buffer_end.globals_before += static_cast<uint32_t>(c.ast.globals.size());
  append(c.instantiation.requests, effects.requests);
  append(c.ast.globals, effects.globals);
  append(c.ast.definitions, effects.definitions);
  append(c.ast.isolated_bodies, effects.isolated_bodies);
  append(c.ast.marked_types, effects.marked_types);
  append(c.ast.buffer_starts, effects.buffer_starts);
  append(c.instantiation.records, effects.instantiated_records);
  append(c.templates.functions, effects.function_templates);
  for (const FiledTemplate& filed : effects.filed_templates) c.templates.file(filed);
  c.tally = combine(c.tally, effects.tally, std::plus<uint32_t>());
  c.open.default_orientation = effects.orientation_after;
  c.diags.raise_again(effects.messages);
}

}  // namespace sheen::sema
