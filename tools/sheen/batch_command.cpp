// sheen batch CONFIG -o FOLDER [options]

#include <fmt/core.h>

#include "batch/watch.h"
#include "batch_console.h"
#include "commands.h"
#include "console.h"
#include "system.h"

namespace sheen::tool {
namespace {

constexpr std::string_view kBatchUsage = "usage: sheen batch CONFIG -o FOLDER [-j THREADS] [--force] [options]";
constexpr std::string_view kBatchHelp = R"(

Builds every permutation that CONFIG lists. Any other option is added to each line.

  -j THREADS      All cores by default
  --force         Build what is up to date too
  --watch         Stay up, and build again what each save affects
  --depfile FILE  Write a Make rule that lists every input
  --stamp FILE    Write this after a success, and make it that rule's target
  --prune         Remove the outputs of the folder's other batches
)";

int watch_batch(batch::Request& request) {
  bool has_built = false;
  request.on_file = [&](batch::FileChange change, const std::string& name) {
    if (!has_built) return;
    print_messages(request, "");
    print(fmt::format("{} {}\n", change == batch::FileChange::Written ? "wrote" : "removed", name));
  };
  const std::optional<std::string> failure = batch::watch(request, *make_watcher(), [&](const batch::Summary& summary) {
    print_summary(request, summary);
    has_built = true;
  });
  return failure ? fail(*failure) : exit_status(true);
}

}  // namespace

int batch_command(std::span<const std::string> given) {
  std::vector<std::string> arguments(given.begin(), given.end());
  if (take_flag(arguments, "--help")) return print(std::string(kBatchUsage).append(kBatchHelp)) ? 0 : 1;
  const bool watches = take_flag(arguments, "--watch");
  std::optional<batch::Request> request = read_batch_request(std::move(arguments));
  if (!request) return fail(kBatchUsage);
  return watches ? watch_batch(*request) : print_summary(*request, batch::build(*request));
}

}  // namespace sheen::tool
