#pragma once

// What an editor can ask about a file, in terms of offsets. No protocol is known here. outline.h has the rest.

#include <optional>
#include <string>
#include <vector>

#include "editor/builds.h"
#include "editor/session.h"
#include "editor/spelling.h"

namespace sheen::editor {

struct Cursor {
  std::string file;
  uint32_t offset = 0;
};

// ---- diagnosis.cpp

struct Diagnosis {
  TextPtr text;
  PermutationPtr permutation;
  std::vector<Problem> problems;
  std::vector<Range> inactive;
  Snapshot read;                    // It all holds while this is current.
  std::optional<BuildCheck> build;  // What may find more, unless there are errors already.
};
// What the front end says. None if there is no such file.
std::optional<Diagnosis> diagnose(Session& session, const std::string& file);

// ---- navigation.cpp

// Several for a name that has several meanings. On an #include line, the file.
std::vector<Place> definitions(Session& session, const Cursor& cursor);

struct Highlight {
  Range range;
  Kind kind;
  bool declares = false;
  bool is_read_only = false;
  bool is_static = false;
  bool is_builtin = false;
};
// Every name that has a meaning, in order.
std::vector<Highlight> highlights(Session& session, const std::string& file);

struct CallHelp {
  std::vector<Signature> signatures;
  uint32_t chosen = 0;
  uint32_t argument = 0;
};
std::optional<CallHelp> help_with_call(Session& session, const Cursor& cursor);

// ---- hover.cpp

struct Description {
  Range range;
  std::string code;
  std::string comment;
  std::vector<std::string> facts;  // Offsets, bindings, what a call needs and so on.
};
std::optional<Description> describe(Session& session, const Cursor& cursor);

// ---- references.cpp

struct Reference {
  Place place;
  bool declares = false;
};
enum class Reach : uint8_t { File, Project };
std::vector<Reference> references(Session& session, const Cursor& cursor, Reach reach, const CancelFlag& cancel);

// Thrown with the reason why a name cannot be changed.
struct Refusal {
  std::string reason;
};
// The name at the cursor.
Range check_renaming(Session& session, const Cursor& cursor);
// Where to write the new name.
std::vector<Place> rename(Session& session, const Cursor& cursor, const std::string& name, const CancelFlag& cancel);

// ---- completion.cpp

struct Completion {
  std::string label;
  Kind kind;
  std::string detail;
};
struct Completions {
  Range replaced;
  std::vector<Completion> items;  // The best come first.
  bool has_more = false;          // Further letters may bring others.
};
// Unless `is_asked_for`, the user has only typed a sign such as `.` or `:`, and wants no list of every name in sight.
Completions complete(Session& session, const Cursor& cursor, bool is_asked_for);

}  // namespace sheen::editor
