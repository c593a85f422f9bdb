#pragma once

// Checking code once for many files.
//
// The files are checked one after another into one unit, whose tables only grow. What some code added stays where it
// is, so to repeat its checking is only to list that and bind its names again. Changes to what earlier code made, such
// as giving a prototype its body, are taken back after each file and repeated likewise.

#include <cstddef>
#include <cstdint>
#include <span>

#include "sema/checker.h"

namespace sheen::sema {

// What one step of checking read, and what it did. A step begins and ends at the top level of a file.
struct Effects {
  uint64_t pragma_names = 0;
  ast::Orientation orientation_before{};
  ast::Orientation orientation_after{};
  Ledger::Step step;
  std::span<const Meaning> meanings;
  std::span<const Directive> directives;
  std::span<const VarId> globals;
  std::span<const FunctionId> definitions;
  std::span<const SourceLoc> isolated_bodies;
  std::span<const ast::MarkedType> marked_types;
  std::span<const ast::BufferId> buffer_starts;
  std::span<const ast::BufferEnd> buffer_ends;  // They count only the globals here.
  std::span<const BodyRequest> requests;        // Without their parents, which only errors need.
  std::span<const ast::RecordId> instantiated_records;
  std::span<const FiledTemplate> filed_templates;
  std::span<const Template* const> function_templates;
  std::span<const RaisedMessage> messages;
  Tally tally;
};

struct KeptStep {
  Effects effects;
  KeptStep* next = nullptr;
};

// Makes a unit forget its last file, before a checker takes it. The compile must differ from the earlier ones in no
// option that checking reads, but for the entry point and its stage.
void begin_next_file(Unit& unit, const Options& options);

// Runs one step. In such a unit, all checking must be done in steps, and they do not nest.
class Recording {
 public:
  template <typename Check>
  Recording(Checker& c, Check check) : Recording(c) {
    check();
    c.history.ledger.end_step();
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  // Only for a step that is to be kept, and so had no error.
  Effects effects() const;

 private:
  explicit Recording(Checker& c);

  Checker& c_;
  const Tally tally_;
  const ast::Orientation orientation_;
  // How long each list was at the start.
  const size_t meanings_, directives_, globals_, definitions_, isolated_bodies_, marked_types_, buffer_starts_,
      buffer_ends_, requests_, instantiated_records_, filed_templates_, function_templates_;
};

// For effects that may soon be repeated. The second reads what the first asks for.
void prefetch_lists(const Effects& effects);
void prefetch_bindings(const Effects& effects);

bool can_repeat(const Checker& c, const Effects& effects);
void repeat(Checker& c, const Effects& effects);

// These two run a step at the end of a file, in a unit of either kind.
template <typename Check>
void check_anew(Checker& c, Check check) {
  c.open.begin_top_level();
  if (!c.history.has_many_files()) return check();
  const Recording recording(c, check);
}

inline uint64_t subject_of_body(const BodyRequest& request) {
  return uint64_t{request.depth + 1} << 32 | request.function.index;
}
inline uint64_t subject_of_rehearsal(const Template& generic) { return generic.serial; }

// `subject` names all that the step is given.
template <typename Check>
void check_once(Checker& c, uint64_t subject, Check check) {
  c.open.begin_top_level();
  if (!c.history.has_many_files()) return check();
  Variants<KeptStep>& variants = c.unit.kept_steps.get(subject, c.unit.step_arena);
  if (const KeptStep* known = variants.find([&](const KeptStep& each) { return can_repeat(c, each.effects); }))
    return repeat(c, known->effects);
  const Recording recording(c, check);
  if (!c.diags.has_errors()) variants.add(*c.unit.step_arena.make<KeptStep>({recording.effects()}));
}

}  // namespace sheen::sema
