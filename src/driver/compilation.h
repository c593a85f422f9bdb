#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "ast/ast.h"
#include "base/context.h"
#include "base/sources.h"
#include "driver/invocation.h"
#include "driver/result.h"
#include "ir/module.h"
#include "lex/preprocess.h"
#include "sema/unit.h"

namespace sheen::driver {

// One compile and all its memory. Each step does nothing once one has failed, and returns whether all is well.
class Compilation {
 public:
  Compilation(const Invocation& invocation, lex::FileReader& reader);

  // Runs the steps that the invocation's action needs.
  Result run();
  Result run_after_preprocessing();

  bool preprocess();
  bool parse();
  bool lower();
  bool generate();
  Result finish();
  // The messages that `finish` joins into one text, here one by one, each with its notes.
  std::vector<std::string> separate_messages() const;

  const Context& context() const { return context_; }
  const lex::Preprocessed& preprocessed() const { return preprocessed_; }
  lex::Preprocessed& preprocessed() { return preprocessed_; }
  const ast::Ast& ast() const { return unit_.ast; }
  // After `lower`.
  ir::Module& module() { return module_; }

 private:
  template <typename Step>
  bool run_step(std::string_view name, Step step);
  void generate_dxil();
  void generate_root_signature();
  void read_binary();

  const Invocation& invocation_;
  lex::FileReader& reader_;
  Arena arena_;
  Symbols symbols_{arena_};
  Sources sources_;
  WarningPolicy warnings_;
  Diagnostics diags_{warnings_};
  Context context_;
  lex::Preprocessed preprocessed_;
  sema::Unit unit_{symbols_};
  ir::Module module_{context_};
  Result result_;
  std::vector<std::pair<std::string_view, std::chrono::duration<double, std::milli>>> times_;
  std::string failure_;  // An error without a source location, such as a bad argument.
};

}  // namespace sheen::driver
