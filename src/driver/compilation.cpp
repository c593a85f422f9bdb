#include "driver/compilation.h"

#include <cassert>
#include <exception>
#include <new>

#include "driver/binary.h"
#include "driver/container_edits.h"
#include "driver/link.h"
#include "driver/render.h"
#include "dxil/compile.h"
#include "dxil/container/debug_file.h"
#include "ir/print.h"
#include "lower/lower.h"
#include "parse/parse.h"
#include "spirv/compile.h"

namespace sheen::driver {
namespace {

constexpr std::string_view kInternalError = "internal compiler error";
constexpr std::string_view kOutOfMemory = "out of memory";

template <typename Word>
std::string bytes_of(const std::vector<Word>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

}  // namespace

Compilation::Compilation(const Invocation& invocation, lex::FileReader& reader, Workspace* kept)
    : invocation_(invocation),
      reader_(reader),
      workspace_(kept != nullptr ? *kept : own_workspace_.emplace()),
      warnings_(invocation.warnings),
      context_{invocation.options, kept != nullptr ? arena_ : workspace_.arena, symbols_, sources_, diags_},
      failure_(invocation.error) {
  warnings_.sources = &sources_;
  if (kept != nullptr) sources_.begin_compile();
}

template <typename Step>
bool Compilation::run_step(std::string_view name, Step step) {
  if (!is_well()) return false;
  using Clock = std::chrono::steady_clock;
  const auto start = invocation_.report_time ? Clock::now() : Clock::time_point();
  try {
    step();
  } catch (const CompileAborted&) {
    // A fatal error leaves no message if it arose inside a Diagnostics::Trap, which discards them.
    if (!diags_.has_errors()) failure_ = "the compile passed one of its limits while trying a substitution";
  } catch (const std::bad_alloc&) {
    is_workspace_sound_ = false;
    failure_ = kOutOfMemory;
  } catch (const std::exception& error) {
    is_workspace_sound_ = false;
    failure_ = fmt::format("{} in the step '{}': {}", kInternalError, name, error.what());
  }
  if (invocation_.report_time) times_.emplace_back(name, Clock::now() - start);
  return is_well();
}

Result Compilation::run() {
  if (invocation_.action == Action::Link) return run_link(invocation_, reader_);
  if (invocation_.action == Action::DumpBinary) {
    run_step("read", [&] { read_binary(); });
    return finish();
  }
  preprocess();
  return run_after_preprocessing();
}

Result Compilation::run_after_preprocessing() {
  switch (invocation_.action) {
    case Action::Preprocess: run_step("print", [&] { result_.text = lex::print(context_, preprocessed_); }); break;
    case Action::CheckSyntax: parse(); break;
    case Action::CompileRootSignature: run_step("root signature", [&] { generate_root_signature(); }); break;
    case Action::EmitIr:
      if (parse() && lower()) run_step("print", [&] { result_.text = ir::print(module_); });
      break;
    case Action::Compile:
      if (!parse() || !lower()) break;
      // The back end reads no expression. Their memory is still in the cache, whereas fresh pages must be cleared.
      if (own_workspace_) workspace_.unit.ast.exprs.free_records();
      generate();
      break;
    default: break;
  }
  return finish();
}

bool Compilation::preprocess() {
  return run_step("preprocess", [&] {
    const std::string& input = invocation_.input;
    if (const lex::SourceText* source = input.empty() ? nullptr : reader_.read(input)) {
      preprocessed_ = lex::preprocess(context_, invocation_.preprocess, reader_,
                                      own_workspace_ ? nullptr : &workspace_.pieces, input, *source);
    } else if (input.empty()) {
      failure_ = "no input file";
    } else if (const std::string similar = reader_.find_ignoring_case(input); !similar.empty()) {
      failure_ = fmt::format("no such file: '{}'; '{}' differs only in letter case", input, similar);
    } else {
      failure_ = fmt::format("no such file: '{}'", input);
    }
  });
}

bool Compilation::parse() {
  if (std::exchange(is_parsed_, true)) return is_well();
  return run_step("parse and check", [&] {
    if (!own_workspace_) {
      is_workspace_sound_ = false;  // A fatal error can leave a declaration half made.
      parse::parse(context_, preprocessed_.pieces, workspace_.unit, workspace_.parser);
      is_workspace_sound_ = true;
      return;
    }
    // The tokens are freed when this step ends, so that the optimiser can reuse their memory.
    const PlainVector<lex::Token> tokens = std::move(preprocessed_.tokens);
    parse::parse(context_, tokens, workspace_.unit);
  });
}

bool Compilation::lower() {
  if (std::exchange(is_lowered_, true)) return is_well();
  return run_step("lower", [&] { lowered_functions_ = lower::lower(ast(), module_); });
}

bool Compilation::generate() {
  return run_step("optimise and write", [&] {
    if (invocation_.options.target == Target::Spirv) {
      result_.object = bytes_of(spirv::compile(module_));
    } else {
      generate_dxil();
    }
    assert(!result_.object.empty() || diags_.has_errors());
  });
}

void Compilation::generate_dxil() {
  dxil::Request request;
  request.explain_flags = invocation_.explain_flags;
  if (invocation_.options.dxil.slim_debug) request.arguments = pair_arguments(invocation_.options.arguments);
  if (preprocessed_.root_signature.loc) {
    request.root_signature = preprocessed_.root_signature.text;
    request.root_signature_loc = preprocessed_.root_signature.loc;
  }
  request.binding_table = {preprocessed_.binding_table.text, preprocessed_.binding_table.loc,
                           invocation_.preprocess.binding_table_macro.empty()};
  dxil::Output output = dxil::compile(module_, request);
  result_.object = bytes_of(output.container);
  result_.debug_file = bytes_of(output.debug_file);
  if (!diags_.has_errors()) edit_container(invocation_, reader_, diags_, result_);
  result_.report += output.flag_explanation;
}

void Compilation::generate_root_signature() {
  if (!preprocessed_.root_signature.loc) {
    diags_.fatal(sources_.main_file_start(), "the root signature macro '{}' is not defined",
                 invocation_.preprocess.root_signature_macro);
  }
  result_.object = bytes_of(
      dxil::compile_root_signature(context_, preprocessed_.root_signature.text, preprocessed_.root_signature.loc));
}

void Compilation::read_binary() {
  std::optional<std::string> bytes = reader_.read_bytes(invocation_.input);
  if (!bytes) diags_.fatal({}, "cannot read '{}'", invocation_.input);
  if (const std::optional<dxil::DebugFile> file = dxil::read_debug_file(as_bytes(*bytes)))
    bytes = as_text(file->container);
  if (!is_dxil(*bytes) && !is_spirv(*bytes))
    diags_.fatal({}, "'{}' is neither a DXIL container nor a SPIR-V module", invocation_.input);
  result_.object = std::move(*bytes);
  result_.files = {invocation_.input};
  edit_container(invocation_, reader_, diags_, result_);
}

Result Compilation::finish() {
  Result result = std::move(result_);
  result.succeeded = is_well();
  if (!result.succeeded) result = {.is_internal_error = failure_.starts_with(kInternalError)};
  result.is_out_of_memory = failure_ == kOutOfMemory;
  result.messages =
      invocation_.warnings_about_arguments + render(diags_.messages(), sources_, symbols_, invocation_.style);
  if (!failure_.empty()) result.messages += render_error(failure_, invocation_.style);
  for (const FileId file : sources_.files()) {
    if (!sources_[file].is_real) continue;
    if (invocation_.list_includes && !result.files.empty()) {
      result.report += fmt::format("; Opening file [{}]\n", sources_[file].name);
    }
    result.files.emplace_back(sources_[file].name);
  }
  if (result.succeeded && invocation_.action == Action::ListDependencies) {
    result.text = make_output(OutputKind::Dependencies, invocation_, result);
  }
  if (invocation_.report_time) {
    double total = 0;
    for (const auto& [name, time] : times_) {
      result.report += fmt::format("{:<20}{:9.3f} ms\n", name, time.count());
      total += time.count();
    }
    result.report += fmt::format("{:<20}{:9.3f} ms\n", "total", total);
  }
  return result;
}

std::vector<std::string> Compilation::separate_messages() const {
  std::vector<std::string> texts;
  if (!invocation_.warnings_about_arguments.empty()) texts.push_back(invocation_.warnings_about_arguments);
  for (std::span<const Diagnostic> rest = diags_.messages(); !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && rest[count].severity == Severity::Note) ++count;
    texts.push_back(render(rest.first(count), sources_, symbols_, invocation_.style));
    rest = rest.subspan(count);
  }
  if (!failure_.empty()) texts.push_back(render_error(failure_, invocation_.style));
  return texts;
}

Result compile(const Invocation& invocation, lex::FileReader& reader) { return Compilation(invocation, reader).run(); }

}  // namespace sheen::driver
