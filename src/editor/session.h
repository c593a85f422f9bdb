#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "editor/analysis.h"
#include "editor/outline.h"
#include "editor/project.h"

namespace sheen::editor {

// A file as one permutation sees it.
struct View {
  std::shared_ptr<Analysis> analysis;  // Null if there is no such file.
  TextPtr text;
  FileId file;  // None if the analysis stopped before it came to the file.

  explicit operator bool() const { return analysis != nullptr && file; }
};

// All that lasts from one question to the next. Files are named as `files` names them. One thread uses this.
class Session {
 public:
  explicit Session(Settings settings);

  // Reads the project again if its files have changed. The functions below do this themselves.
  void refresh();
  // The permutation in which the file is shown: one of its own, or for a header one of a shader that includes it.
  PermutationPtr permutation_for(const std::string& name);
  // Up to date with every file that it read.
  View view(const std::string& name);
  // Those in which it could be shown.
  Permutations choices_for(const std::string& name, const CancelFlag& cancel);
  // From now on the file, and all that are shown in this source, are shown so. False if there is no such permutation.
  bool pick(const std::string& name, const std::string& source, const std::string& label);
  // A header that no shader included may have found one.
  void forget_lone_headers();
  void forget(const std::string& name) { shown_.erase(name); }

  Files files;
  driver::Store store;  // For completion, and for finding what shaders include.
  Project project;
  OutlineCache outlines;

 private:
  struct Shown {
    std::string source;
    std::string label;
  };

  Shown choose(const std::string& name);
  PermutationPtr find(const Shown& shown);
  std::shared_ptr<Analysis> analyse(const std::string& name);

  std::unordered_map<std::string, Shown> shown_;         // By file.
  std::unordered_map<std::string, std::string> picked_;  // Labels, by source.
  std::list<std::shared_ptr<Analysis>> recent_;          // The last that was used comes first.
};

}  // namespace sheen::editor
