#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "editor/analysis.h"

namespace sheen::editor {

class Session;

// A declaration outside any function's body, with those inside it.
struct OutlineItem {
  std::string name;
  Kind kind;
  std::string detail;
  Range name_range;
  Range extent;
  std::vector<OutlineItem> children;
};

struct FileOutline {
  TextPtr text;
  std::vector<OutlineItem> items;
};
using OutlineCache = std::unordered_map<std::string, FileOutline>;  // By file.

struct FoundDeclaration {
  std::string name;
  Kind kind;
  std::string container;
  Place place;
};

FileOutline outline(Session& session, const std::string& file);
// In all the project's files, those whose names have the query's letters in order. The best come first.
std::vector<FoundDeclaration> find_declarations(Session& session, std::string_view query, const CancelFlag& cancel);

}  // namespace sheen::editor
