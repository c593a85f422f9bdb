#pragma once

// How the checker tells a ledger what the code that it is checking depends on. Records in tables report themselves.
// This has the rest. All of it does nothing unless checked code is being kept for later compiles.

#include <cstdint>

#include "base/ledger.h"
#include "base/symbols.h"

namespace sheen::sema {

class History {
 public:
  bool has_many_files() const { return has_many_files_; }
  bool is_recording() const { return is_recording_; }

  // What a name means in any namespace, or in a scope that earlier code opened.
  [[gnu::noinline]] void read_name(Symbol name) { ledger.read(names_.get(ledger, name.index)); }
  void change_name(Symbol name) { ledger.write(names_.get(ledger, name.index)); }

  // For a rare change that may bear on any code, such as a using-directive.
  void change_everything() {
    if (is_recording_) ledger.write(everything_);
  }
  // To be called before changing what may be earlier code's, if only those can see it who use its record in a table.
  template <typename T>
  void will_change(T& object) {
    if (is_recording_) ledger.will_change(object);
  }
  template <typename T>
  T& use_file_notes(T& notes) {
    if (is_recording_) ledger.use(notes, file_notes_);
    return notes;
  }
  void read_entry_point() {
    if (is_recording_) ledger.read(entry_point_);
  }

  // `entry_point` spells its name and stage.
  void begin_file(Symbol entry_point) {
    has_many_files_ = true;
    ledger.rewind();
    ledger.set_input(entry_point_, entry_point.index);
  }
  void begin_recording(uint32_t scopes, uint32_t templates) {
    is_recording_ = true;
    earlier_scopes = scopes;
    earlier_templates = templates;
    ledger.begin_step();
    ledger.read(everything_);
  }
  void end_recording() { is_recording_ = false; }

  Ledger ledger;
  uint32_t earlier_scopes = 0;  // The last serials before the code that is being recorded.
  uint32_t earlier_templates = 0;

 private:
  bool has_many_files_ = false;
  bool is_recording_ = false;
  CellsByIndex names_;
  CellId everything_ = ledger.add_cell();
  CellId file_notes_ = ledger.add_cell();
  CellId entry_point_ = ledger.add_cell();
};

}  // namespace sheen::sema
