#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "driver/store.h"
#include "editor/files.h"
#include "editor/guess.h"
#include "editor/listings.h"

namespace sheen::editor {

// Which shaders there are, how each is compiled, and which files it then reads.
class Project {
 public:
  struct Use {
    TextPtr text;
    size_t tokens = 0;  // How many the file adds to the shader.
  };

  Project(Settings settings, Files& files, driver::Store& store)
      : settings_(std::move(settings)), files_(files), store_(store), listings_(files) {}

  void add_folder(const std::string& folder);
  void remove_folder(const std::string& folder);
  // For a file that the editor opens. Outside the folders, those beside it join the project too.
  void add_file(const std::string& name);
  // Files have come or gone.
  void invalidate() { is_scanned_ = false; }
  // Must come before any question below. Gives whether the permutations may have changed.
  bool refresh();
  // What is wrong with the project files. Each is given once.
  std::vector<std::string> take_complaints() { return std::exchange(complaints_, {}); }

  static bool is_shader_name(std::string_view name);
  bool has_listed_shaders() const { return !listed_.empty(); }
  bool lists(const std::string& source) const { return listed_.contains(source); }
  // Those that are listed; if none is, all that the folders hold.
  std::vector<std::string> shaders() const;
  // All that the folders hold, headers too.
  const std::set<std::string>& found_files() const { return found_files_; }

  // Never empty for a file that exists.
  const Permutations& permutations_of(const std::string& source);
  // Guesses again from an analysis of the source. Gives whether that changed anything.
  bool revise_guesses(const std::string& source, const ast::Ast& ast, const Sources& sources);

  // The files that the permutation reads. `now` is shared by the calls for one question.
  const std::vector<Use>& uses_of(const PermutationPtr& permutation, Snapshot& now);
  struct Includer {
    PermutationPtr permutation;
    size_t tokens;
  };
  // Tries a few permutations of each shader, the nearest by path first, until it has enough.
  std::vector<Includer> includers_of(const std::string& name, size_t enough, const CancelFlag& cancel);

 private:
  void scan();
  void read_listings();
  GuessBasis basis_for(const std::string& source) const;

  Settings settings_;
  Files& files_;
  driver::Store& store_;
  std::map<std::string, bool> folders_;  // And whether to look in the folders inside.
  bool is_scanned_ = false;
  std::set<std::string> found_files_;
  std::set<std::string> found_listings_;
  Snapshot listings_;
  std::vector<std::string> complaints_;
  std::map<std::string, Permutations> listed_;  // These two are by source.
  std::unordered_map<std::string, Permutations> guessed_;
  std::map<std::pair<std::string, std::string>, std::vector<Use>> uses_;  // By source and label.
};

}  // namespace sheen::editor
