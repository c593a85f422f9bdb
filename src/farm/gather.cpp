// Gathering is a run of the batch in which results stand in for compiles. So names, the index and removals are decided
// as they are in a local run.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "batch/batch_file.h"
#include "batch/session.h"
#include "driver/binary.h"
#include "driver/files.h"
#include "farm/farm.h"
#include "farm/survey.h"

namespace sheen::farm {
namespace {

using batch::Job;

class Gatherer {
 public:
  Gatherer(std::span<Job* const> jobs, const batch::Workshop& shop)
      : jobs_(jobs), shop_(shop), view_(shop.request, shop.reader), portable_inputs_(view_) {
    for (Job* job : jobs) {
      keys_.push_back(view_.task_of(*job).key);
      by_key_.emplace(keys_.back(), job);
    }
  }

  // Nothing is written until all has been checked. Results are read twice, so that memory holds only one.
  std::optional<std::string> run(std::span<const std::string> paths) {
    for (const std::string& path : paths) {
      if (auto failure = check(path)) return failure;
    }
    std::vector<Job*> left_out;
    for (size_t i = 0; i < jobs_.size(); ++i) {
      if (answered_.contains(keys_[i])) continue;
      if (survey(*jobs_[i], view_, portable_inputs_, shop_.store).inputs) return out_of_date(*jobs_[i]);
      left_out.push_back(jobs_[i]);
    }
    for (const std::string& path : paths) {
      if (auto failure = shop_.request.is_stopping() ? std::nullopt : take(path)) return failure;
    }
    batch::run_jobs(left_out, shop_);
    return std::nullopt;
  }

 private:
  std::string out_of_date(const Job& job) const {
    return fmt::format("line {} of '{}', or a file that it reads, has changed since `sheen farm cut`; run that again",
                       job.permutation.line, shop_.request.config_path);
  }

  std::optional<std::string> check(const std::string& path) {
    BundleResult result;
    if (auto failure = read_record(path, result)) return failure;
    for (const Product& product : result.products) {
      // This is the only name of a file that comes from a result.
      const std::string name = product.debug_file.empty() ? "" : driver::debug_name(product.object);
      if (std::string problem = name.empty() ? "" : batch::BatchFile().problem_with_name(name); !problem.empty())
        return fmt::format("cannot use the result '{}': {}", path, problem);
    }
    std::vector<bool> is_fresh;
    is_fresh.reserve(result.inputs.size());
    for (const batch::Inputs& inputs : result.inputs)
      is_fresh.push_back(portable_inputs_.find(inputs.lookups, inputs.files)->state == inputs.state);
    for (const Answer& answer : result.answers) {
      const auto job = by_key_.find(answer.key);
      if (job == by_key_.end()) continue;
      if (!is_fresh[answer.inputs]) return out_of_date(*job->second);
      answered_.insert(answer.key);
    }
    return std::nullopt;
  }

  std::optional<std::string> take(const std::string& path) {
    BundleResult result;
    if (auto failure = read_record(path, result)) return failure;
    std::vector<batch::SharedInputs> local_inputs;
    local_inputs.reserve(result.inputs.size());
    for (const batch::Inputs& inputs : result.inputs)
      local_inputs.push_back(shop_.inputs.find(local_paths(inputs.lookups), local_paths(inputs.files)));
    std::vector<std::optional<batch::Messages>> local_messages(result.messages.size());
    std::vector<bool> is_taken(result.products.size());
    for (const Answer& answer : result.answers) {
      const auto [first, end] = by_key_.equal_range(answer.key);
      for (auto at = first; at != end; ++at) {
        Job& job = *at->second;
        job.entry.inputs = local_inputs[answer.inputs];
        std::optional<batch::Messages>& messages = local_messages[answer.messages];
        if (!messages)
          messages = with_local_paths(result.messages[answer.messages], result.inputs[answer.inputs].files);
        job.entry.messages = *messages;
        const batch::Outcome success = is_taken[answer.product] ? batch::Outcome::Shared : batch::Outcome::Compiled;
        job.outcome = deliver(job, result.products[answer.product]) ? success : batch::Outcome::Failed;
        is_taken[answer.product] = true;
      }
      by_key_.erase(first, end);
    }
    if (shop_.request.progress) shop_.request.progress(jobs_.size() - by_key_.size(), jobs_.size());
    return std::nullopt;
  }

  bool deliver(Job& job, const Product& product) const {
    if (product.object.empty()) return false;
    const driver::Result result{.succeeded = true,
                                .object = product.object,
                                .unstripped = product.unstripped,
                                .debug_file = product.debug_file};
    return batch::deliver(job, batch::invocation_of(job.permutation, shop_.request), result, shop_);
  }

  std::vector<std::string> local_paths(std::vector<std::string> paths) const {
    for (std::string& path : paths) path = view_.local_path(path);
    return paths;
  }

  // So that an editor finds the places that the messages name.
  batch::Messages with_local_paths(std::vector<std::string> messages, std::span<const std::string> files) {
    for (std::string& message : messages) message = with_local_paths(message, files);
    return messages_.find(std::move(messages));
  }

  std::string with_local_paths(std::string_view message, std::span<const std::string> files) const {
    constexpr std::string_view kIncluder = "In file included from ";
    std::string text;
    while (!message.empty()) {
      std::string_view line = message.substr(0, std::min(message.find('\n'), message.size() - 1) + 1);
      message.remove_prefix(line.size());
      if (line.starts_with(kIncluder)) {
        text += kIncluder;
        line.remove_prefix(kIncluder.size());
      }
      const auto file = std::ranges::find_if(files, [&](const std::string& path) {
        return line.starts_with(path) && line.find_first_of(":(", path.size()) == path.size();
      });
      text += file == files.end() ? std::string(line) : view_.local_path(*file).append(line.substr(file->size()));
    }
    return text;
  }

  std::span<Job* const> jobs_;
  const batch::Workshop& shop_;
  PortableView view_;
  batch::InputsTable portable_inputs_;
  batch::MessageTable messages_;
  std::vector<std::string> keys_;  // For each job.
  std::unordered_multimap<std::string, Job*> by_key_;
  std::unordered_set<std::string> answered_;
};

}  // namespace

batch::Summary gather(const std::string& folder, const Manifest& manifest, batch::Request request) {
  request.config_path = manifest.config_path;
  request.output_folder = manifest.output_folder;
  request.arguments = manifest.arguments;
  request.force = manifest.force;
  request.prune = manifest.prune;
  request.depfile_path = manifest.depfile_path;
  request.stamp_path = manifest.stamp_path;
  std::vector<std::string> paths;
  paths.reserve(manifest.bundles.size());
  for (const std::string& name : manifest.bundles)
    paths.push_back(driver::normal_path(folder + '/' + result_path(name)));

  batch::BatchFile format;
  return batch::Session(std::move(request), format).build([&](std::span<Job* const> jobs, const batch::Workshop& shop) {
    return jobs.empty() ? std::nullopt : Gatherer(jobs, shop).run(paths);
  });
}

}  // namespace sheen::farm
