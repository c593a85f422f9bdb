#include "lsp/transport.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>

#include "base/limits.h"

namespace sheen::lsp {
namespace {

constexpr size_t kMostMessageBytes = 2 * size_t{limits::kFileBytes};

void send(Json message) {
  message["jsonrpc"] = "2.0";
  // A comment in a file on the disk may be in any encoding.
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::string framed = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  static_cast<void>(std::fwrite(framed.data(), 1, framed.size(), stdout));
  static_cast<void>(std::fflush(stdout));
}

// In lower case and without its line end. Of a long one, only the end is kept. None at the end of the input.
std::optional<std::string> read_header_line() {
  constexpr size_t kLongestLine = 1024;
  std::string line;
  for (int next = std::getchar(); next != '\n'; next = std::getchar()) {
    if (next == EOF) return std::nullopt;
    if (line.size() == 2 * kLongestLine) line.erase(0, kLongestLine);
    if (next != '\r') line += static_cast<char>(next >= 'A' && next <= 'Z' ? next | 0x20 : next);
  }
  return line;
}

// Whatever stands before a usable length is passed over, so that the messages behind a broken one are read.
std::optional<std::string> read_body() {
  constexpr std::string_view kLength = "content-length:";
  std::optional<size_t> length;
  for (;;) {
    const std::optional<std::string> line = read_header_line();
    if (!line) return std::nullopt;
    if (line->empty() && length) break;
    const size_t field = line->rfind(kLength);
    if (field == std::string::npos) continue;
    const size_t digits = std::min(line->find_first_not_of(" \t", field + kLength.size()), line->size());
    size_t number = 0;
    const bool is_number =
        std::from_chars(line->data() + digits, line->data() + line->size(), number).ec == std::errc();
    length = is_number && number <= kMostMessageBytes ? std::optional(number) : std::nullopt;
  }
  std::string body(*length, '\0');
  return std::fread(body.data(), 1, body.size(), stdin) == body.size() ? std::optional(std::move(body)) : std::nullopt;
}

// Null unless the message has an id of a valid type.
Json id_of(const Json& message) {
  const auto id = message.find("id");
  return id != message.end() && (id->is_number() || id->is_string()) ? *id : Json();
}

// The JSON library copies and compares by recursion.
Json parse_message(const std::string& body) {
  constexpr int kDeepestValue = 64;
  return Json::parse(
      body, [](int depth, Json::parse_event_t, Json&) { return depth < kDeepestValue; }, false);
}

}  // namespace

void send_result(const Json& id, Json result) { send({{"id", id}, {"result", std::move(result)}}); }

void send_failure(const Json& id, const Failure& failure) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(failure.code)}, {"message", failure.text}}}});
}

void send_notification(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void send_request(std::string_view method, Json params) {
  static uint64_t count = 0;
  Json request{{"id", ++count}, {"method", method}};
  if (!params.is_null()) request["params"] = std::move(params);
  send(std::move(request));
}

void Inbox::read_input() {
  while (const std::optional<std::string> body = read_body()) {
    Json message = parse_message(*body);
    if (message.is_object() && message.contains("method") && message["method"] == "$/cancelRequest") {
      cancel(id_of(message["params"]));
    } else {
      add({std::move(message), std::make_shared<editor::CancelFlag>(false)});
    }
  }
  add({{{"method", "exit"}}, std::make_shared<editor::CancelFlag>(false)});
}

void Inbox::add(Event event) {
  const std::lock_guard lock(mutex_);
  events_.push_back(std::move(event));
  has_event_.notify_one();
}

void Inbox::cancel(const Json& id) {
  if (id.is_null()) return;
  const std::lock_guard lock(mutex_);
  if (taken_id_ == id) *taken_cancel_ = true;
  for (const Event& event : events_) {
    if (id_of(event.message) == id) *event.cancel = true;
  }
}

std::optional<Event> Inbox::take(std::optional<Clock::time_point> deadline) {
  std::unique_lock lock(mutex_);
  const auto has_any = [&] { return !events_.empty(); };
  if (!deadline) {
    has_event_.wait(lock, has_any);
  } else if (!has_event_.wait_until(lock, *deadline, has_any)) {
    return std::nullopt;
  }
  Event event = std::move(events_.front());
  events_.pop_front();
  taken_id_ = id_of(event.message);
  taken_cancel_ = event.cancel;
  return event;
}

}  // namespace sheen::lsp
