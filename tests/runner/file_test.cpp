#include "file_test.h"

#include <map>
#include <optional>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "batch/hash.h"
#include "driver/assembly.h"
#include "driver/binary.h"
#include "driver/compilation.h"
#include "driver/files.h"
#include "driver/readers.h"
#include "driver/render.h"
#include "driver/response_files.h"
#include "driver/store.h"
#include "dxil/reflection/reflection.h"
#include "dxil/validate/validate.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "opt/passes.h"

namespace sheen::testing {
namespace {

constexpr std::string_view kDivider = "// ---- Expected output; `make refresh` rewrites what follows. ----\n";

// A RUN line, or a PASSES line in an IR file, with the lines that refine it.
struct Run {
  std::string arguments;
  std::optional<std::string> passes;
  std::optional<std::string> shown;
};

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::optional<std::string> after(const std::string& line, std::string_view key) {
  if (!line.starts_with(key)) return std::nullopt;
  return line.substr(std::min(line.find_first_not_of(' ', key.size()), line.size()));
}

std::vector<Run> read_runs(const std::string& source) {
  std::vector<Run> runs;
  for (const std::string& line : split(source, '\n')) {
    if (const auto arguments = after(line, "// RUN:")) {
      runs.push_back({*arguments, {}, {}});
    } else if (const auto passes = after(line, "// PASSES:")) {
      if (runs.empty() || runs.back().passes) runs.push_back({runs.empty() ? "" : runs.back().arguments, {}, {}});
      runs.back().passes = passes;
    } else if (const auto shown = after(line, "// SHOW:"); shown && !runs.empty()) {
      std::optional<std::string>& pattern = runs.back().shown;
      pattern = pattern ? *pattern + "|" + *shown : *shown;
    }
  }
  if (runs.empty()) throw std::runtime_error("the test has no RUN or PASSES line");
  return runs;
}

void verify(ir::Module& module, const std::string& when) {
  if (const std::string fault = ir::verify(module); !fault.empty()) {
    throw std::runtime_error("invalid IR " + when + ": " + fault);
  }
}

// Returns the IR after the passes, or nothing if one reported an error.
std::string run_passes(ir::Module& module, const std::string& names) {
  verify(module, "before the passes");
  for (std::string name : split(names, ',')) {
    std::erase(name, ' ');
    const opt::ModulePass pass = opt::find_pass(name);
    if (pass == nullptr) throw std::runtime_error("there is no pass named '" + name + "'");
    try {
      pass(module);
    } catch (const CompileAborted&) {
      return {};
    }
    if (module.context.diags.has_errors()) return {};
    verify(module, "after " + name);
  }
  return ir::print(module);
}

std::string matching_lines(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  std::string kept;
  for (const std::string& line : split(text, '\n')) {
    if (std::regex_search(line, expression)) kept += line + '\n';
  }
  if (kept.empty() && !text.empty()) throw std::runtime_error("SHOW matches no line: " + pattern);
  return kept;
}

// SPIR-V's ids depend on much that a test is not about. They are numbered afresh, in the order in which they appear.
std::string renumber_ids(const std::string& text) {
  const std::regex id(R"(( *)%(\d+)\b( =)?)");
  std::map<std::string, size_t> numbers;
  std::string result;
  auto rest = text.begin();
  for (std::smatch match; std::regex_search(rest, text.end(), match, id); rest = match[0].second) {
    const size_t number = numbers.try_emplace(match[2], numbers.size() + 1).first->second;
    const std::string name = '%' + std::to_string(number) + match[3].str();
    result.append(rest, match[0].first);
    result += match[3].matched ? fmt::format("{:>{}}", name, match.length()) : match[1].str() + name;
  }
  return result.append(rest, text.end());
}

// Whatever the compiler signs after its own checks, the library's validator must accept.
void check_dxil(const std::string& object, const Options& options) {
  const bool is_checked = options.dxil.check_rules && options.dxil.validator != Version{};
  if (!is_checked || driver::part_named(object, "DXIL").empty()) return;
  const dxil::Verdict verdict = dxil::validate_container(driver::as_bytes(object));
  if (verdict.fault != dxil::Verdict::None) throw std::runtime_error("the validator: " + verdict.messages);
}

// The listing must assemble to the same module and the same parts.
void check_round_trip(const std::string& object) {
  const std::string listing = driver::part_named(object, "DXIL").empty() ? "" : driver::disassemble(object);
  if (listing.empty()) return;
  const driver::Result assembled = driver::assemble(listing);
  if (!assembled.succeeded) throw std::runtime_error("the assembler: " + assembled.messages);
  // A warning means a root signature that -Vd let through, and that the assembler left out.
  if (!assembled.messages.empty()) return;
  for (const std::string_view name : {"SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RTS0", "RDAT"}) {
    if (driver::part_named(assembled.object, name) != driver::part_named(object, name))
      throw std::runtime_error(fmt::format("the assembler derives another {}", name));
  }
  const auto module_in = [](const std::string& text) { return text.substr(text.find("target datalayout")); };
  if (module_in(driver::disassemble(assembled.object)) != module_in(listing))
    throw std::runtime_error("the assembler makes another module of the listing");
}

// A library must link on its own, to one that is valid and lists as many functions.
void check_link(const std::string& object, const Options& options) {
  if (options.stage != Stage::Library || !options.dxil.stores_link_data || !driver::is_dxil(object)) return;
  const std::string profile = options.model == kOfflineModel ? "x" : std::to_string(options.model.minor);
  std::vector<std::string> arguments{"-link", "library", "-no-warnings", "-Tlib_6_" + profile};
  if (!options.dxil.check_rules) arguments.emplace_back("-Vd");
  const driver::Invocation invocation = driver::parse_arguments(arguments);
  driver::CallbackReader reader([&](const std::string& /*name*/) { return object; });
  const driver::Result linked = driver::compile(invocation, reader);
  const auto functions_in = [](const std::string& container) {
    const std::optional<dxil::Reflection> reflection = dxil::reflect(driver::as_bytes(container));
    return reflection ? reflection->functions.size() : 0;
  };
  if (functions_in(linked.object) != functions_in(object))
    throw std::runtime_error("linking the library gives other functions: " + linked.messages);
  check_dxil(linked.object, invocation.options);
}

// What the test's own text gives under the arguments of the LIBRARY line with this name.
std::optional<std::string> library_named(const std::string& name, const std::string& file, const std::string& source) {
  for (const std::string& line : split(source, '\n')) {
    const std::optional<std::string> arguments = after(line, "// LIBRARY: " + name + " ");
    if (!arguments) continue;
    const driver::Invocation invocation = driver::parse_arguments(driver::split_arguments(*arguments + " " + file));
    driver::CallbackReader reader([&](const std::string& /*name*/) { return source; });
    const driver::Result result = driver::compile(invocation, reader);
    if (!result.succeeded) throw std::runtime_error(result.messages);
    check_dxil(result.object, invocation.options);
    return result.object;
  }
  return std::nullopt;
}

// Behind all the earlier tests; then from its kept text, under settings that no output has; then from its kept output.
void check_with_store(driver::Invocation invocation, lex::FileReader& reader, const driver::Result& cold) {
  static driver::Store store(size_t{256} << 20);
  for (int round = 0; round < 3; ++round) {
    if (round == 1) invocation.settings += "again";
    const size_t restarts = store.statistics().restarts;
    const driver::Result warm = driver::compile(invocation, reader, store);
    if (warm.object != cold.object || warm.text != cold.text || warm.messages != cold.messages)
      throw std::runtime_error("with a store, the result differs:\n" + warm.messages);
    if (cold.succeeded && store.statistics().restarts != restarts)
      throw std::runtime_error("with a store, the compile had to begin again");
  }
}

std::string output_of(const Run& run, const std::filesystem::path& path, const std::string& source,
                      Observers& observers) {
  const bool is_ir = path.extension() == ".ir";
  std::vector<std::string> arguments =
      driver::split_arguments(is_ir && run.arguments.empty() ? "-T cs_6_8" : run.arguments);
  const std::string file_name = path.filename().string();
  if (!run.arguments.starts_with("-link")) arguments.push_back(file_name);
  const driver::Invocation invocation = driver::parse_arguments(arguments);
  driver::CallbackReader reader([&](const std::string& name) -> std::optional<std::string> {
    if (std::optional<std::string> library = library_named(name, file_name, source)) return library;
    driver::FileContents file = driver::read_file((path.parent_path() / name).string());
    return file.exists ? std::optional(std::move(file.bytes)) : std::nullopt;
  });
  reader.add(file_name, source);

  driver::Compilation compilation(invocation, reader);
  std::string product;
  if (is_ir) {
    if (const std::string fault = ir::parse(compilation.module(), source); !fault.empty()) {
      throw std::runtime_error(fault);
    }
    product = run_passes(compilation.module(), run.passes.value_or(""));
  } else if (run.passes && compilation.preprocess() && compilation.parse() && compilation.lower()) {
    product = run_passes(compilation.module(), *run.passes);
  }
  const driver::Result result = is_ir || run.passes ? compilation.finish() : compilation.run();
  if (result.messages.find("internal compiler error") != std::string::npos) throw std::runtime_error(result.messages);
  if (!is_ir && !run.passes) check_with_store(invocation, reader, result);
  if (!result.object.empty()) {
    if (observers.validator && invocation.options.target == Target::Spirv)
      observers.validator->check(result.object, invocation.options);
    check_dxil(result.object, invocation.options);
    check_round_trip(result.object);
    check_link(result.object, invocation.options);
    observers.digests += fmt::format("{} {} {}\n", batch::hash_of(result.object), file_name, run.arguments);
  }
  product += result.text + make_output(driver::OutputKind::Disassembly, invocation, result);
  const bool is_spirv = product.find("OpMemoryModel") != std::string::npos;
  if (run.shown) product = matching_lines(product, *run.shown);
  const std::string output = result.messages + result.report + (is_spirv ? renumber_ids(product) : product);
  return output.empty() ? "(accepted without a message)\n" : output;
}

}  // namespace

std::string refreshed_test(const std::filesystem::path& path, const std::string& text, Observers& observers) {
  std::string source = text.substr(0, text.find(kDivider));
  source.erase(source.find_last_not_of('\n') + 1);
  source += '\n';

  std::string refreshed = source + '\n' + std::string(kDivider);
  const std::vector<Run> runs = read_runs(source);
  for (const Run& run : runs) {
    if (runs.size() > 1) refreshed += "//\n// ==== " + run.arguments + (run.passes ? " | " + *run.passes : "") + '\n';
    for (const std::string& line : split(output_of(run, path, source, observers), '\n')) {
      refreshed += "// " + line;
      refreshed.erase(refreshed.find_last_not_of(" \t") + 1);
      refreshed += '\n';
    }
  }
  return refreshed;
}

}  // namespace sheen::testing
