// sheen batch CONFIG -o FOLDER [-j THREADS] [--force] [options]

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <csignal>
#include <thread>

#include "batch/batch.h"
#include "commands.h"
#include "console.h"
#include "pages.h"

namespace sheen::tool {
namespace {

constexpr std::string_view kUsage = "usage: sheen batch CONFIG -o FOLDER [-j THREADS] [--force] [options]";
constexpr int kInterruptedStatus = 130;

constinit std::atomic<bool> interrupted = false;

// The compiles in progress finish their files. A second signal ends the process at once.
extern "C" void note_interrupt(int signal) {
  interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

// Returns what is wrong, or nothing.
std::string read_request(std::span<const std::string> arguments, batch::Request& request) {
  if (arguments.empty() || arguments[0].starts_with('-')) return std::string(kUsage);
  request.config_path = arguments[0];
  request.threads = std::max(1U, std::thread::hardware_concurrency());
  for (size_t i = 1; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const bool has_next = i + 1 < arguments.size();
    if (argument == "-o" && has_next) {
      request.output_folder = arguments[++i];
    } else if (argument.starts_with("-j")) {
      const std::string count = argument.size() == 2 && has_next ? arguments[++i] : argument.substr(2);
      const auto [end, problem] = std::from_chars(count.data(), count.data() + count.size(), request.threads);
      if (problem != std::errc() || end != count.data() + count.size() || request.threads == 0) {
        return fmt::format("invalid value '{}' for -j; expected a number of threads", count);
      }
    } else if (argument == "--force") {
      request.force = true;
    } else {
      request.arguments.push_back(argument);
    }
  }
  return request.output_folder.empty() ? std::string(kUsage) : std::string();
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

}  // namespace

int batch_command(std::span<const std::string> arguments) {
  keep_freed_memory();
  batch::Request request;
  if (const std::string problem = read_request(arguments, request); !problem.empty()) return fail(problem);
  if (wants_colour()) request.colour = driver::Colour::Always;
  if (messages_reach_terminal()) request.progress = ProgressLine();
  request.stop = &interrupted;
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, note_interrupt));

  const batch::Summary summary = batch::build(request);
  if (request.progress) print_message("\r\x1B[K");
  print_message(summary.messages);
  print(fmt::format("{} compiled, {} shared, {} up to date, {} failed{}\n", summary.compiled, summary.shared,
                    summary.up_to_date, summary.failed,
                    summary.not_started == 0 ? "" : fmt::format(", {} not started", summary.not_started)));
  if (interrupted) return kInterruptedStatus;
  return summary.succeeded ? 0 : 1;
}

}  // namespace sheen::tool
