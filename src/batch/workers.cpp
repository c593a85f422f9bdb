// The threads of a batch. The first job to reach a fingerprint owns it; later ones wait in a list, not on a
// thread, and the owner delivers their outputs too.

#include "batch/workers.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>

#include "driver/fingerprint.h"
#include "driver/render.h"
#include "driver/stored_compilation.h"

namespace sheen::batch {
namespace {

// One try at a job.
struct Attempt {
  Attempt(const driver::Invocation& invocation, const Workshop& shop)
      : reader(shop.reader), compilation(invocation, reader, shop.store) {}

  RecordingReader reader;
  driver::StoredCompilation compilation;
};

// The optimising and writing of one fingerprint.
struct Claim {
  Job* owner = nullptr;
  bool is_settled = false;
  bool is_quiet = false;  // No warning arose. Otherwise each follower compiles for itself, since its lines may differ.
  std::vector<Job*> followers;
};

class Workers {
 public:
  Workers(size_t total, const Workshop& shop) : total_(total), shop_(shop) {}

  void work_on(Job& job) {
    try {
      compile(job);
    } catch (const std::exception& error) {
      job.entry.messages.add(driver::render_error(error.what()));
      job.may_pass_later = true;
      finish(job, Outcome::Failed);
    }
  }

 private:
  void compile(Job& job) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    if (!follows_from_tokens(invocation) || needs_stripped_parts(invocation)) return compile_alone(job, invocation);

    std::optional<Attempt> attempt(std::in_place, invocation, shop_);
    driver::StoredCompilation& compilation = attempt->compilation;
    const std::optional<ContentHash> fingerprint = compilation.preprocess() ? compilation.fingerprint() : std::nullopt;
    Claim* const claim = fingerprint ? &claim_reached_code(job, *fingerprint) : nullptr;
    if (claim != nullptr && claim->owner != &job) {
      record(job, *attempt, compilation->finish());
      attempt.reset();  // What follows may compile again, and should find this workspace idle.
      return follow(job, *claim);
    }
    const uint32_t earlier_warnings = compilation.raised_warnings();
    conclude(job, invocation, *attempt, compilation->run_after_preprocessing());
    const bool is_quiet = compilation.raised_warnings() == earlier_warnings;
    attempt.reset();
    if (claim != nullptr) settle(*claim, is_quiet);
  }

  void compile_alone(Job& job, const driver::Invocation& invocation) {
    Attempt attempt(invocation, shop_);
    conclude(job, invocation, attempt, attempt.compilation.run());
  }

  Claim& claim_reached_code(Job& job, ContentHash fingerprint) {
    const std::lock_guard lock(mutex_);
    return claims_.try_emplace(fingerprint, Claim{.owner = &job}).first->second;
  }

  void follow(Job& job, Claim& claim) {
    {
      const std::lock_guard lock(mutex_);
      if (!claim.is_settled) return claim.followers.push_back(&job);
    }
    take_output(job, claim);
  }

  // The owner has finished.
  void settle(Claim& claim, bool is_quiet) {
    std::vector<Job*> followers;
    {
      const std::lock_guard lock(mutex_);
      claim.is_settled = true;
      claim.is_quiet = is_quiet;
      followers.swap(claim.followers);
    }
    for (Job* follower : followers) take_output(*follower, claim);
  }

  void take_output(Job& job, const Claim& claim) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    const bool is_shared = claim.is_quiet && claim.owner->outcome != Outcome::Failed;
    if (std::optional<std::string> object = is_shared ? shop_.destination.object_of(*claim.owner) : std::nullopt) {
      const driver::Result result{.succeeded = true, .object = std::move(*object)};
      finish(job, deliver(job, invocation, result, shop_) ? Outcome::Shared : Outcome::Failed);
    } else if (!request_.is_stopping()) {
      compile_alone(job, invocation);
    }
  }

  void record(Job& job, Attempt& attempt, const driver::Result& result) {
    job.entry.inputs = shop_.inputs.find(attempt.reader.take_paths(), result.files);
    std::vector<std::string> messages = attempt.compilation->separate_messages();
    if (!result.report.empty()) messages.push_back(result.report);
    job.entry.messages = messages_.find(std::move(messages));
  }

  void conclude(Job& job, const driver::Invocation& invocation, Attempt& attempt, const driver::Result& result) {
    record(job, attempt, result);
    job.may_pass_later = result.is_out_of_memory;
    finish(job, result.succeeded && deliver(job, invocation, result, shop_) ? Outcome::Compiled : Outcome::Failed);
  }

  void finish(Job& job, Outcome outcome) {
    job.outcome = outcome;
    const std::lock_guard lock(mutex_);
    ++finished_;
    if (request_.progress) request_.progress(finished_, total_);
  }

  size_t total_;
  const Workshop& shop_;
  const Request& request_ = shop_.request;
  MessageTable messages_;

  std::mutex mutex_;
  std::unordered_map<ContentHash, Claim> claims_;  // By the fingerprint of the reached code.
  size_t finished_ = 0;
};

}  // namespace

bool needs_stripped_parts(const driver::Invocation& invocation) {
  using enum driver::OutputKind;
  const bool strips = !invocation.edits.stripped_parts.empty() || invocation.edits.extracts_root_signature;
  return strips && !(invocation.path_of(Reflection).empty() && invocation.path_of(RootSignature).empty() &&
                     invocation.path_of(ShaderHash).empty());
}

bool deliver(Job& job, const driver::Invocation& invocation, const driver::Result& result, const Workshop& shop) {
  const std::optional<std::string> failure = shop.destination.accept(job, invocation, result);
  if (failure) job.entry.messages.add(driver::render_error(*failure, {.colour = shop.request.colour}));
  return !failure;
}

void for_each_on_threads(size_t count, const Request& request, const std::function<void(size_t)>& work) {
  std::atomic<size_t> taken = 0;
  const auto work_on_all = [&] {
    for (size_t next = taken++; next < count && !request.is_stopping(); next = taken++) work(next);
  };
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min<size_t>(request.threads, count)) helpers.emplace_back(work_on_all);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that did start do the work.
  }
  work_on_all();
  for (std::thread& helper : helpers) helper.join();
}

void run_jobs(std::span<Job* const> jobs, const Workshop& shop) {
  Workers workers(jobs.size(), shop);
  for_each_on_threads(jobs.size(), shop.request, [&](size_t position) { workers.work_on(*jobs[position]); });
}

}  // namespace sheen::batch
