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
#include "driver/files.h"
#include "driver/render.h"
#include "lex/token_cache.h"

namespace sheen::batch {
namespace {

class WorkerReader final : public lex::FileReader {
 public:
  explicit WorkerReader(driver::DiskReader& disk) : disk_(disk) {}

  const lex::SourceText* read(const std::string& path) override { return disk_.read(path); }
  std::string find_ignoring_case(const std::string& path) override { return disk_.find_ignoring_case(path); }
  lex::TokenCache* token_cache() override { return &cache_; }

 private:
  driver::DiskReader& disk_;
  lex::TokenCache cache_;
};

bool defines_what_it_calls(const ir::Module& module) {
  return std::ranges::none_of(module.functions,
                              [](const ir::Function& function) { return function.linkage == ir::Linkage::Imported; });
}

struct Claim {
  Job* owner = nullptr;
  bool is_settled = false;
  std::vector<Job*> followers;
};

class Workers {
 public:
  Workers(std::span<Job* const> jobs, const Request& request, driver::DiskReader& disk)
      : jobs_(jobs), request_(request), disk_(disk) {}

  void work() {
    WorkerReader reader(disk_);
    for (size_t next = next_++; next < jobs_.size() && !is_stopping(); next = next_++) {
      try {
        compile(*jobs_[next], reader, true);
      } catch (const std::exception& error) {
        jobs_[next]->messages.push_back(driver::render_error(error.what()));
        finish(*jobs_[next], Outcome::Failed);
      }
    }
  }

 private:
  bool is_stopping() const { return request_.stop != nullptr && *request_.stop; }

  std::string path_of(const Job& job) const { return request_.output_folder + '/' + job.output; }

  void compile(Job& job, WorkerReader& reader, bool may_share) {
    const driver::Invocation invocation = invocation_of(job.permutation, request_);
    std::optional<driver::Compilation> compilation(std::in_place, invocation, reader);
    // Debug info records the macros and all the source.
    may_share &= !invocation.options.debug_info && invocation.action == driver::Action::Compile;
    std::vector<Claim*> owned;
    Claim* followed = nullptr;
    const auto claim = [&](const std::string& fingerprint) {
      const std::lock_guard lock(mutex_);
      Claim& found = claims_[fingerprint];
      if (found.owner != nullptr) {
        followed = &found;
        return false;
      }
      found.owner = &job;
      owned.push_back(&found);
      return true;
    };

    if (may_share && compilation->preprocess()) {
      Outline outline(invocation, *compilation);
      const std::string whole = outline.fingerprint();
      if (claim(whole) && lower(invocation, reader, compilation, outline)) {
        const std::string reached = outline.fingerprint();
        if (reached == whole || claim(reached)) compilation->generate();
      }
    }
    driver::Result result = may_share ? compilation->finish() : compilation->run();
    job.files = std::move(result.files);
    job.messages = compilation->separate_messages();
    if (followed != nullptr) return follow(job, *followed, std::move(owned), reader);
    if (result.succeeded) {
      write(job, result.object, Outcome::Compiled);
    } else {
      finish(job, Outcome::Failed);
    }
    for (Claim* settled : owned) settle(*settled, reader);
  }

  // Parses and lowers. It tries without the bodies that need no second look, and begins again if one was needed.
  bool lower(const driver::Invocation& invocation, WorkerReader& reader,
             std::optional<driver::Compilation>& compilation, Outline& outline) {
    // These choose their functions from among all definitions.
    const bool needs_all = invocation.options.stage == Stage::Library || invocation.options.stage == Stage::Hull;
    const auto succeeds = [&] { return compilation->parse() && compilation->lower(); };
    bool is_lowered = false;
    if (!needs_all && checked_bodies_.leave_out(outline, compilation->preprocessed().tokens)) {
      is_lowered = succeeds() && defines_what_it_calls(compilation->module());
      if (!is_lowered) {
        compilation.emplace(invocation, reader).preprocess();
        outline = Outline(invocation, *compilation);
      }
    }
    if (!is_lowered && !succeeds()) return false;
    outline.find_uses(*compilation);
    checked_bodies_.learn(outline);
    return true;
  }

  void follow(Job& job, Claim& claim, std::vector<Claim*> owned, WorkerReader& reader) {
    {
      const std::lock_guard lock(mutex_);
      owned_by_follower_[&job] = std::move(owned);
      if (!claim.is_settled) return claim.followers.push_back(&job);
    }
    take_output(job, *claim.owner, reader);
  }

  // The owner has finished.
  void settle(Claim& claim, WorkerReader& reader) {
    std::vector<Job*> followers;
    {
      const std::lock_guard lock(mutex_);
      claim.is_settled = true;
      followers.swap(claim.followers);
    }
    for (Job* follower : followers) take_output(*follower, *claim.owner, reader);
  }

  // Outputs are read back rather than kept, so memory does not grow with the batch. After an owner's failure each
  // follower compiles alone, since its error may lie on another line.
  void take_output(Job& job, const Job& owner, WorkerReader& reader) {
    const driver::FileContents output =
        owner.outcome == Outcome::Failed ? driver::FileContents() : driver::read_file(path_of(owner));
    if (output.exists && hash_of(output.bytes) == owner.hash) {
      write(job, output.bytes, Outcome::Shared);
    } else if (!is_stopping()) {
      compile(job, reader, false);
    }
    std::vector<Claim*> owned;
    {
      const std::lock_guard lock(mutex_);
      owned = std::move(owned_by_follower_.extract(&job).mapped());
    }
    for (Claim* settled : owned) settle(*settled, reader);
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
  std::unordered_map<std::string, Claim> claims_;
  std::unordered_map<Job*, std::vector<Claim*>> owned_by_follower_;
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
