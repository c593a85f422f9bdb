// The threads of a batch. The first job to reach a fingerprint owns it; later ones wait in a list, not on a
// thread, and the owner writes their files too.

#include <algorithm>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>

#include "batch/fingerprint.h"
#include "batch/hash.h"
#include "batch/job.h"
#include "batch/lookups.h"
#include "driver/files.h"
#include "driver/render.h"
#include "driver/store.h"

namespace sheen::batch {
namespace {

// One try at a job.
struct Attempt {
  Attempt(const driver::Invocation& invocation, driver::DiskReader& disk, driver::Store& store)
      : reader(disk), compilation(invocation, reader, store) {}

  uint32_t raised_warnings() { return compilation->context().diags.raised_warnings(); }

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
  Workers(std::span<Job* const> jobs, const Request& request, driver::DiskReader& disk)
      : jobs_(jobs), request_(request), disk_(disk) {}

  void work() {
    for (size_t next = next_++; next < jobs_.size() && !is_stopping(); next = next_++) {
      try {
        compile(*jobs_[next]);
      } catch (const std::exception& error) {
        jobs_[next]->messages.push_back(driver::render_error(error.what()));
        finish(*jobs_[next], Outcome::Failed);
      }
    }
  }

 private:
  bool is_stopping() const { return request_.stop != nullptr && *request_.stop; }

  std::string path_of(const Job& job) const { return request_.output_folder + '/' + job.output; }

  void compile(Job& job) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    // Debug info records the macros and all the source, and a flag's explanation quotes a line.
    if (invocation.options.debug_info || invocation.explain_flags || invocation.action != driver::Action::Compile)
      return compile_alone(job);

    std::optional<Attempt> attempt(std::in_place, invocation, disk_, store_);
    driver::StoredCompilation& compilation = attempt->compilation;
    Claim* const claim = compilation.preprocess() ? find_claim(job, invocation, compilation) : nullptr;
    if (claim != nullptr && claim->owner != &job) {
      record(job, *attempt, compilation->finish());
      attempt.reset();  // What follows may compile again, and should find this workspace idle.
      return follow(job, *claim);
    }
    const uint32_t earlier_warnings = attempt->raised_warnings();
    compilation->generate();
    conclude(job, *attempt, compilation->finish());
    const bool is_quiet = attempt->raised_warnings() == earlier_warnings;
    attempt.reset();
    if (claim != nullptr) settle(*claim, is_quiet);
  }

  void compile_alone(Job& job) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    Attempt attempt(invocation, disk_, store_);
    conclude(job, attempt, attempt.compilation.run());
  }

  // Parses and lowers. Null if the job fails or shares with none.
  Claim* find_claim(Job& job, const driver::Invocation& invocation, driver::StoredCompilation& compilation) {
    const Fingerprint fingerprint(invocation, *compilation);
    if (!compilation.parse() || !compilation->lower() || compilation.has_restarted()) return nullptr;
    return &claim_reached_code(job, fingerprint.of_reached_code(*compilation));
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
    job.messages = attempt.compilation->separate_messages();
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
  driver::Store store_;

  std::mutex mutex_;
  std::unordered_map<std::string, Claim> claims_;  // By the fingerprint of the reached code.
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
