#include "batch_console.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "console.h"
#include "pages.h"

namespace sheen::tool {
namespace {

constinit std::atomic<bool> interrupted = false;

// The compiles in progress finish their files. A second signal ends the process at once.
extern "C" void note_interrupt(int signal) {
  interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

class ProgressLine {
 public:
  void operator()(size_t done, size_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < std::chrono::milliseconds(50)) return;
    shown_ = now;
    print_message(fmt::format("\r{} of {} permutations", done, total));
  }

 private:
  std::chrono::steady_clock::time_point shown_;
};

// The last one counts. Its value follows it, or is joined as in `-j4` and `--depfile=FILE`.
std::optional<std::string> take_value(std::vector<std::string>& arguments, std::string_view name) {
  const std::string joined = name == "-j" ? "-j" : fmt::format("{}=", name);
  std::optional<std::string> value;
  for (auto at = arguments.begin(); at != arguments.end();) {
    if (*at == name) {
      if (at + 1 == arguments.end()) throw std::invalid_argument(fmt::format("{} must be followed by a value", name));
      value = at[1];
      at = arguments.erase(at, at + 2);
    } else if (at->starts_with(joined)) {
      value = at->substr(joined.size());
      at = arguments.erase(at);
    } else {
      ++at;
    }
  }
  return value;
}

}  // namespace

batch::Request console_request() {
  keep_freed_memory();
  batch::Request request;
  request.threads = std::max(1U, std::thread::hardware_concurrency());
  if (wants_colour()) request.colour = driver::Colour::Always;
  if (messages_reach_terminal()) request.progress = ProgressLine();
  request.on_wait = [] { print_message("waiting for another batch in the same folder\n"); };
  request.stop = &interrupted;
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, note_interrupt));
  return request;
}

bool take_flag(std::vector<std::string>& arguments, std::string_view name) { return std::erase(arguments, name) != 0; }

std::string take_text(std::vector<std::string>& arguments, std::string_view name) {
  return take_value(arguments, name).value_or("");
}

unsigned take_number(std::vector<std::string>& arguments, std::string_view name, std::string_view unit,
                     unsigned otherwise) {
  const std::optional<std::string> text = take_value(arguments, name);
  if (!text) return otherwise;
  unsigned number = 0;
  const auto [end, problem] = std::from_chars(text->data(), text->data() + text->size(), number);
  if (problem != std::errc() || end != text->data() + text->size() || number == 0)
    throw std::invalid_argument(fmt::format("invalid value '{}' for {}; expected a number of {}", *text, name, unit));
  return number;
}

std::optional<batch::Request> read_batch_request(std::vector<std::string> arguments) {
  batch::Request request = console_request();
  request.output_folder = take_text(arguments, "-o");
  request.threads = take_number(arguments, "-j", "threads", request.threads);
  request.force = take_flag(arguments, "--force");
  request.prune = take_flag(arguments, "--prune");
  request.depfile_path = take_text(arguments, "--depfile");
  request.stamp_path = take_text(arguments, "--stamp");
  if (arguments.empty() || arguments[0].starts_with('-') || request.output_folder.empty()) return std::nullopt;
  request.config_path = arguments[0];
  request.arguments.assign(arguments.begin() + 1, arguments.end());
  return request;
}

void print_messages(const batch::Request& request, std::string_view messages) {
  if (request.progress) print_message("\r\x1B[K");
  print_message(messages);
}

int exit_status(bool has_succeeded) {
  constexpr int kInterruptedStatus = 130;
  if (interrupted) return kInterruptedStatus;
  return has_succeeded ? 0 : 1;
}

int print_summary(const batch::Request& request, const batch::Summary& summary) {
  print_messages(request, summary.messages);
  print(fmt::format("{} compiled, {} shared, {} up to date, {} failed{}{}\n", summary.compiled, summary.shared,
                    summary.up_to_date, summary.failed,
                    summary.not_started == 0 ? "" : fmt::format(", {} not started", summary.not_started),
                    summary.removed == 0 ? "" : fmt::format(", {} removed", summary.removed)));
  return exit_status(summary.succeeded);
}

}  // namespace sheen::tool
