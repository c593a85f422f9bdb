#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "driver/compilation.h"
#include "editor/locator.h"
#include "editor/permutation.h"
#include "editor/recorder.h"

namespace sheen::editor {

// A name where it is written. One in a macro or a template has an occurrence for each meaning that it takes.
struct Occurrence {
  FileId file;
  Range range;
  bool declares = false;
  Meaning meaning;
};

// Preprocesses and checks as a compile does and with the same messages, but goes on after errors.
void read_through_errors(driver::Compilation& compilation, sema::Observer& observer);

// What the front end makes of one permutation, however faulty its text. It uses no store, since kept work would tell
// the observers nothing.
class Analysis {
 public:
  enum class Depth : uint8_t { Whole, Declarations };

  Analysis(PermutationPtr permutation, Snapshot files, Depth depth = Depth::Whole);

  const PermutationPtr& permutation() const { return permutation_; }
  const driver::Invocation& invocation() const { return invocation_; }
  const Snapshot& files() const { return files_; }
  const Locator& locator() const { return locator_; }
  const Diagnostics& diags() const { return compilation_.context().diags; }
  sema::Unit& unit() { return compilation_.unit(); }
  std::string_view text(Symbol symbol) const { return compilation_.context().symbols[symbol]; }
  sema::Builtins builtins() { return {context_, unit().ast, unit().builtins}; }

  // In the order of the text. Of those in one range, the first is the best to show.
  std::span<const Occurrence> occurrences_in(FileId file);
  std::vector<Occurrence> occurrences_of(std::string_view name);
  // By file. It lacks locals, parameters and the names that a template's instances declare again.
  std::vector<Occurrence> declarations();
  // Those of the name that the offset touches.
  std::span<const Occurrence> occurrences_at(FileId file, uint32_t offset);
  // For a name that the parser never met, such as one in skipped text.
  std::optional<Meaning> find_global(std::string_view name);
  // Where it is defined; no place for what is built in.
  Place place_of(const Meaning& meaning) const { return locator_.place_of(meaning.declared, text(meaning.name)); }

  // The lines that every inclusion of the file skips.
  std::vector<Range> inactive_ranges(FileId file) const;
  // What the #include on the offset's line reads, if there is one.
  TextPtr included_at(FileId file, uint32_t offset) const;

 private:
  template <typename WantsMention, typename WantsFile>
  std::vector<Occurrence> collect(WantsMention wants_mention, WantsFile wants_file);
  Meaning meaning(const Mention& mention);

  PermutationPtr permutation_;
  Snapshot files_;
  driver::Invocation invocation_;
  driver::Compilation compilation_{invocation_, files_};
  Context context_ = compilation_.context();
  Locator locator_{context_.sources, files_};
  Recorder recorder_{context_.symbols};
  bool has_all_mentions_ = false;
  std::unordered_map<uint32_t, std::vector<Occurrence>> by_file_;
};

}  // namespace sheen::editor
