// The threads of a batch. The first job to reach a fingerprint owns it; later ones wait in a list, not on a
// thread, and the owner writes their files too.

#include <algorithm>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>

#include "batch/checked_bodies.h"
#include "batch/hash.h"
#include "batch/job.h"
#include "batch/lookups.h"
#include "driver/files.h"
#include "driver/render.h"
#include "lex/token_cache.h"

namespace sheen::batch {
namespace {

// One try at a job.
struct Attempt {
  Attempt(const driver::Invocation& invocation, driver::DiskReader& disk, lex::TokenCache* cache)
      : reader(disk, cache), compilation(invocation, reader) {}

  uint32_t raised_warnings() const { return compilation.context().diags.raised_warnings(); }

  RecordingReader reader;
  driver::Compilation compilation;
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
  Workers(std::span<Job* const> jobs, const Request& request, driver::DiskReader& disk)
      : jobs_(jobs), request_(request), disk_(disk) {}

  void work() {
    lex::TokenCache cache;
    for (size_t next = next_++; next < jobs_.size() && !is_stopping(); next = next_++) {
      try {
        compile(*jobs_[next], cache);
      } catch (const std::exception& error) {
        jobs_[next]->messages.push_back(driver::render_error(error.what()));
        finish(*jobs_[next], Outcome::Failed);
      }
    }
  }

 private:
  bool is_stopping() const { return request_.stop != nullptr && *request_.stop; }

  std::string path_of(const Job& job) const { return request_.output_folder + '/' + job.output; }

  void compile(Job& job, lex::TokenCache& cache) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    std::optional<Attempt> attempt(std::in_place, invocation, disk_, &cache);
    // The cache reads ahead, so it may meet a file's faults in another order.
    if (!attempt->compilation.preprocess()) return compile_alone(job);
    // Debug info records the macros and all the source, and a flag's explanation quotes a line.
    if (invocation.options.debug_info || invocation.explain_flags || invocation.action != driver::Action::Compile) {
      return conclude(job, *attempt, attempt->compilation.run_after_preprocessing());
    }

    Outline outline(invocation, attempt->compilation);
    const std::string whole = outline.fingerprint();
    Claim* claim = find_claim_of_tokens(whole);
    if (claim == nullptr) {
      const uint32_t earlier_warnings = attempt->raised_warnings();
      if (!lower(invocation, cache, attempt, outline)) return conclude(job, *attempt, attempt->compilation.finish());
      claim = &claim_reached_code(job, outline.fingerprint());
      if (attempt->raised_warnings() == earlier_warnings) remember_claim_of_tokens(whole, *claim);
    }
    if (claim->owner != &job) {
      record(job, *attempt, attempt->compilation.finish());
      return follow(job, *claim);
    }
    const uint32_t earlier_warnings = attempt->raised_warnings();
    attempt->compilation.generate();
    conclude(job, *attempt, attempt->compilation.finish());
    settle(*claim, attempt->raised_warnings() == earlier_warnings);
  }

  void compile_alone(Job& job) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    Attempt attempt(invocation, disk_, nullptr);
    conclude(job, attempt, attempt.compilation.run());
  }

  // Parses and lowers. It tries without the bodies that need no second look, and begins again if one was needed.
  bool lower(const driver::Invocation& invocation, lex::TokenCache& cache, std::optional<Attempt>& attempt,
             Outline& outline) {
    // A library exports functions that nothing calls, and a hull shader chooses its patch function among all.
    const bool needs_all = invocation.options.stage == Stage::Library || invocation.options.stage == Stage::Hull;
    const auto succeeds = [&] {
      if (!attempt->compilation.parse() || !attempt->compilation.lower()) return false;
      outline.find_uses(attempt->compilation);
      return true;
    };
    bool is_lowered = false;
    if (!needs_all && checked_bodies_.leave_out(outline, attempt->compilation.preprocessed().tokens)) {
      is_lowered = succeeds() && CheckedBodies::guessed_right(outline);
      if (!is_lowered) {
        attempt.emplace(invocation, disk_, &cache).compilation.preprocess();
        outline = Outline(invocation, attempt->compilation);
      }
    }
    if (!is_lowered && !succeeds()) return false;
    checked_bodies_.learn(outline);
    return true;
  }

  Claim* find_claim_of_tokens(const std::string& fingerprint) {
    const std::lock_guard lock(mutex_);
    const auto found = claims_of_tokens_.find(fingerprint);
    return found != claims_of_tokens_.end() ? found->second : nullptr;
  }

  void remember_claim_of_tokens(const std::string& fingerprint, Claim& claim) {
    const std::lock_guard lock(mutex_);
    claims_of_tokens_.emplace(fingerprint, &claim);
  }

  Claim& claim_reached_code(Job& job, const std::string& fingerprint) {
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

  // Outputs are read back rather than kept, so memory does not grow with the batch.
  void take_output(Job& job, const Claim& claim) {
    const Job& owner = *claim.owner;
    const bool is_shared = claim.is_quiet && owner.outcome != Outcome::Failed;
    const driver::FileContents output = is_shared ? driver::read_file(path_of(owner)) : driver::FileContents();
    if (output.exists && hash_of(output.bytes) == owner.hash) {
      write(job, output.bytes, Outcome::Shared);
    } else if (!is_stopping()) {
      compile_alone(job);
    }
  }

  static void record(Job& job, Attempt& attempt, const driver::Result& result) {
    job.files = result.files;
    job.lookups = attempt.reader.take_paths();
    job.messages = attempt.compilation.separate_messages();
    if (!result.report.empty()) job.messages.push_back(result.report);
  }

  void conclude(Job& job, Attempt& attempt, const driver::Result& result) {
    record(job, attempt, result);
    if (result.succeeded) {
      write(job, result.object, Outcome::Compiled);
    } else {
      finish(job, Outcome::Failed);
    }
  }

  void write(Job& job, std::string_view object, Outcome outcome) {
    job.hash = hash_of(object);
    if (const std::optional<std::string> failure = driver::write_files({{{path_of(job), object}}})) {
      job.messages.push_back(driver::render_error(*failure, {.colour = request_.colour}));
      outcome = Outcome::Failed;
    }
    finish(job, outcome);
  }

  void finish(Job& job, Outcome outcome) {
    job.outcome = outcome;
    const std::lock_guard lock(mutex_);
    ++finished_;
    if (request_.progress) request_.progress(finished_, jobs_.size());
  }

  std::span<Job* const> jobs_;
  const Request& request_;
  driver::DiskReader& disk_;
  std::atomic<size_t> next_ = 0;
  CheckedBodies checked_bodies_;

  std::mutex mutex_;
  std::unordered_map<std::string, Claim> claims_;  // By the fingerprint of the reached code.
  // By that of all the tokens, if they were parsed and lowered without a warning.
  std::unordered_map<std::string, Claim*> claims_of_tokens_;
  size_t finished_ = 0;
};

}  // namespace

void run_jobs(std::span<Job* const> jobs, const Request& request, driver::DiskReader& reader) {
  Workers workers(jobs, request, reader);
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min<size_t>(request.threads, jobs.size())) {
      helpers.emplace_back([&] { workers.work(); });
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that did start do the work.
  }
  workers.work();
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace sheen::batch
