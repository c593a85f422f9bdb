#pragma once

// JSON-RPC messages on standard input and output, and the queue in which they wait.

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>

#include "editor/permutation.h"

namespace sheen::lsp {

using Json = nlohmann::ordered_json;
using Clock = std::chrono::steady_clock;

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

// Thrown while handling a request, to answer it.
struct Failure {
  ErrorCode code;
  std::string text;
};

// Only one thread may call these.
void send_result(const Json& id, Json result);
void send_failure(const Json& id, const Failure& failure);
void send_notification(std::string_view method, Json params);
// The answer is ignored.
void send_request(std::string_view method, Json params);

// A message, or else work that another thread hands back.
struct Event {
  Json message;
  std::shared_ptr<editor::CancelFlag> cancel;
  std::function<void()> task;
};

class Inbox {
 public:
  // Reads standard input to its end, which counts as `exit`. A cancellation takes effect at once, ahead of the queue.
  void read_input();
  void post(std::function<void()> task) { add({.task = std::move(task)}); }
  // None if the deadline comes first.
  std::optional<Event> take(std::optional<Clock::time_point> deadline);

 private:
  void add(Event event);
  void cancel(const Json& id);

  std::mutex mutex_;
  std::condition_variable has_event_;
  std::deque<Event> events_;
  Json taken_id_;  // These two are of the last request that was taken.
  std::shared_ptr<editor::CancelFlag> taken_cancel_;
};

}  // namespace sheen::lsp
