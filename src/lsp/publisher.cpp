#include "lsp/publisher.h"

#include <algorithm>

#include "lsp/requests.h"

namespace sheen::lsp {
namespace {

using State = Document::State;

// An editor asks for completions just after it sends an edit, and the user waits for those.
constexpr auto kWaitForRequest = std::chrono::milliseconds(1);
constexpr auto kPause = std::chrono::milliseconds(200);
constexpr size_t kBuildStoreBytes = size_t{64} << 20;

auto in_state(State state) {
  return [state](const auto& entry) { return entry.second.state == state; };
}

}  // namespace

void Publisher::note_change() {
  last_change_ = Clock::now();
  *std::exchange(is_stale_, std::make_shared<editor::CancelFlag>(false)) = true;
  for (auto& [name, document] : documents_.by_name) {
    if (document.state == State::Settled) document.state = State::Suspect;
  }
}

void Publisher::note_edit(Document& document) {
  note_change();
  document.state = State::Edited;
}

void Publisher::doubt_builds() {
  note_change();
  for (auto& [name, document] : documents_.by_name) document.has_checked_builds = false;
}

std::optional<Clock::time_point> Publisher::deadline() const {
  if (std::ranges::any_of(documents_.by_name, in_state(State::Edited))) return last_change_ + kWaitForRequest;
  if (std::ranges::any_of(documents_.by_name, in_state(State::Suspect))) return last_change_ + kPause;
  return std::nullopt;
}

void Publisher::work() {
  auto next = std::ranges::find_if(documents_.by_name, in_state(State::Edited));
  if (next != documents_.by_name.end()) {
    next->second.state = State::Suspect;
    return diagnose(next->first, next->second);
  }
  next = std::ranges::find_if(documents_.by_name, in_state(State::Suspect));
  if (next == documents_.by_name.end()) return;
  auto& [name, document] = *next;
  document.state = State::Settled;
  if (!document.diagnosis || !document.diagnosis->read.is_current() ||
      document.diagnosis->permutation != documents_.session.permutation_for(name)) {
    diagnose(name, document);
    if (refreshes_tokens) send_request("workspace/semanticTokens/refresh", nullptr);
  }
  if (document.has_checked_builds || !document.diagnosis || !document.diagnosis->build) return;
  const std::lock_guard lock(mutex_);
  jobs_.push_back({*document.diagnosis->build, is_stale_});
  has_job_.notify_one();
}

void Publisher::diagnose(const std::string& name, Document& document) {
  constexpr int kWarningMessage = 2;
  document.diagnosis = editor::diagnose(documents_.session, name);
  document.has_checked_builds = false;
  for (const std::string& text : documents_.session.project.take_complaints())
    send_notification("window/showMessage", {{"type", kWarningMessage}, {"message", text}});
  if (document.diagnosis) publish(document);
}

void Publisher::publish(const Document& document) const {
  constexpr int kHint = 4, kUnnecessary = 1;
  const editor::Diagnosis& diagnosis = *document.diagnosis;
  Json list = Json::array();
  for (const editor::Problem& problem : diagnosis.problems)
    list.push_back(documents_.diagnostic(*diagnosis.text, problem));
  // Editors grey out what is tagged so.
  for (const editor::Range range : diagnosis.inactive) {
    list.push_back({{"range", documents_.positions.range(*diagnosis.text, range)},
                    {"severity", kHint},
                    {"tags", Json::array({kUnnecessary})},
                    {"source", "sheen"},
                    {"code", "inactive"},
                    {"message", "inactive in this permutation"}});
  }
  Json params{{"uri", document.uri}, {"diagnostics", std::move(list)}};
  if (document.version.is_number_integer()) params["version"] = document.version;
  send_notification("textDocument/publishDiagnostics", std::move(params));
  if (!sends_status) return;
  send_notification("sheen/status", {{"uri", document.uri},
                                     {"version", document.version},
                                     {"permutation", title_of(*diagnosis.permutation)},
                                     {"isChecking", diagnosis.build && !document.has_checked_builds}});
}

void Publisher::run_build_checks() {
  driver::Store store(std::min(driver::Store::default_limit(), kBuildStoreBytes));
  for (;;) {
    std::unique_lock lock(mutex_);
    has_job_.wait(lock, [&] { return !jobs_.empty(); });
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    try {
      editor::poll(*job.is_stale);
      inbox_.post([this, job, problems = run_builds(job.check, documents_.session.files, store, *job.is_stale)] {
        if (*job.is_stale) return;
        Document& document = documents_.by_name.at(job.check.file);
        document.diagnosis->problems = problems;
        document.has_checked_builds = true;
        publish(document);
      });
    } catch (const editor::Cancelled&) {
      continue;
    } catch (const std::exception& error) {
      inbox_.post([error = std::runtime_error(error.what())] { throw error; });
    }
  }
}

}  // namespace sheen::lsp
