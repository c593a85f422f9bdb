// sheen farm cut|run|gather

#include <fmt/core.h>

#include "batch_console.h"
#include "commands.h"
#include "console.h"
#include "driver/native_path.h"
#include "farm/farm.h"
#include "pages.h"
#include "system.h"

namespace sheen::tool {
namespace {

constexpr std::string_view kFarmUsage =
    "usage: sheen farm cut CONFIG -o FOLDER --farm FARM [--bundle-ms TIME] [--launcher COMMAND] [a batch's options]\n"
    "       sheen farm run BUNDLE -o RESULT\n"
    "       sheen farm gather FARM";

int cut_batch(std::vector<std::string> arguments) {
  farm::CutRequest request;
  request.folder = take_text(arguments, "--farm");
  request.launcher = take_text(arguments, "--launcher");
  request.bundle_milliseconds = take_number(arguments, "--bundle-ms", "milliseconds", request.bundle_milliseconds);
  std::optional<batch::Request> batch = read_batch_request(std::move(arguments));
  if (!batch || request.folder.empty()) return fail(kFarmUsage);
  request.batch = std::move(*batch);
  request.program = own_path();

  const farm::CutSummary summary = farm::cut(request);
  print_messages(request.batch, summary.messages);
  if (summary.succeeded) {
    print(fmt::format(
        "{} permutations in {} bundles, {} of them new{}\n", summary.permutations, summary.bundles, summary.new_bundles,
        summary.left_out == 0 ? "" : fmt::format("; {} with errors that gathering will report", summary.left_out)));
  }
  return exit_status(summary.succeeded);
}

int run_one_bundle(std::vector<std::string> arguments) {
  const std::string result = take_text(arguments, "-o");
  if (result.empty() || arguments.size() != 1) return fail(kFarmUsage);
  keep_freed_memory();
  const std::optional<std::string> failure = farm::run_bundle(arguments[0], result);
  return failure ? fail(*failure) : 0;
}

int gather_results(const std::string& given) {
  namespace fs = std::filesystem;
  farm::Manifest manifest;
  if (const auto failure = farm::read_record(fmt::format("{}/{}", given, farm::kManifestPath), manifest))
    return fail(*failure);
  // The batch's paths, in its messages and its index too, are relative to where it was cut.
  const fs::path folder = fs::canonical(driver::native_path(given));
  std::error_code error;
  fs::current_path(folder / driver::native_path(manifest.working_folder), error);
  if (error) return fail(fmt::format("'{}' has moved since the batch was cut; cut it again", given));
  const batch::Request request = console_request();
  return print_summary(request, farm::gather(driver::utf8_path(folder), manifest, request));
}

}  // namespace

int farm_command(std::span<const std::string> arguments) {
  if (arguments.empty()) return fail(kFarmUsage);
  if (arguments.back() == "--help") return print(std::string(kFarmUsage) + '\n') ? 0 : 1;
  if (arguments[0] == "cut") return cut_batch({arguments.begin() + 1, arguments.end()});
  if (arguments[0] == "run") return run_one_bundle({arguments.begin() + 1, arguments.end()});
  if (arguments[0] == "gather" && arguments.size() == 2) return gather_results(arguments[1]);
  return fail(kFarmUsage);
}

}  // namespace sheen::tool
