#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ast/ast.h"
#include "base/context.h"
#include "driver/invocation.h"
#include "driver/result.h"
#include "driver/workspace.h"
#include "ir/module.h"
#include "lex/preprocess.h"

namespace sheen::driver {

// One compile and all its memory. Each step does nothing once one has failed, and returns whether all is well.
class Compilation {
 public:
  // For the sake of `kept`, if it is not null, see StoredCompilation.
  Compilation(const Invocation& invocation, lex::FileReader& reader, Workspace* kept = nullptr);

  // Runs the steps that the invocation's action needs.
  Result run();
  Result run_after_preprocessing();

  bool preprocess();
  // These two do nothing the second time.
  bool parse();
  bool lower();

  bool generate();
  Result finish();
  // The messages that `finish` joins into one text, here one by one, each with its notes.
  std::vector<std::string> separate_messages() const;

  // Whether later compiles may use the workspace.
  bool is_workspace_sound() const { return is_workspace_sound_; }

  const Context& context() const { return context_; }
  const lex::Preprocessed& preprocessed() const { return preprocessed_; }
  const ast::Ast& ast() const { return workspace_.unit.ast; }
  sema::Unit& unit() { return workspace_.unit; }
  KeptSegments& kept_segments() { return workspace_.segments; }
  // These two are for after `lower`.
  std::span<const ast::FunctionId> lowered_functions() const { return lowered_functions_; }
  ir::Module& module() { return module_; }

 private:
  // An editor, whose diagnostics persist, decides for itself whether a step may follow an error.
  bool is_well() const { return (!diags_.has_errors() || diags_.persists()) && failure_.empty(); }
  template <typename Step>
  bool run_step(std::string_view name, Step step);
  void generate_dxil();
  void generate_root_signature();
  void read_binary();

  const Invocation& invocation_;
  lex::FileReader& reader_;
  std::optional<Workspace> own_workspace_;
  Workspace& workspace_;
  Arena arena_;  // For what a kept workspace need not keep.
  Symbols& symbols_ = workspace_.symbols;
  Sources& sources_ = workspace_.sources;
  WarningPolicy warnings_;
  Diagnostics diags_{warnings_};
  Context context_;
  lex::Preprocessed preprocessed_;
  ir::Module module_{context_};
  std::vector<ast::FunctionId> lowered_functions_;
  Result result_;
  std::vector<std::pair<std::string_view, std::chrono::duration<double, std::milli>>> times_;
  std::string failure_;  // An error without a source location, such as a bad argument.
  bool is_parsed_ = false;
  bool is_lowered_ = false;
  bool is_workspace_sound_ = true;
};

}  // namespace sheen::driver
