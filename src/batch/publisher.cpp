#include "batch/publisher.h"

#include "batch/hash.h"
#include "driver/files.h"

namespace sheen::batch {
namespace {

// Beyond this, an object is kept only until its group is written, and no longer for other jobs to share.
constexpr size_t kMostKeptBytes = 256 << 20;

bool has_object_file(const Job& job) { return !job.entry.outputs.empty() && job.entry.outputs[0].kind == kObjectKind; }

}  // namespace

std::optional<std::string> Publisher::accept(Job& job, const driver::Invocation& invocation,
                                             const driver::Result& result) {
  std::vector<File> files;
  if (auto failure = format_.files_of(job, invocation, result, files)) return failure;
  if (auto failure = write({&job, 1}, files, job.group.empty())) return failure;
  if (job.group.empty() && has_object_file(job)) return std::nullopt;
  return keep(job, result.object) ? write_group(job.group) : std::nullopt;
}

std::optional<std::string> Publisher::write(std::span<Job> jobs, std::span<const File> files, bool are_last) {
  if (files.empty()) return std::nullopt;
  for (const File& file : files) {
    const Output output{std::string(file.kind), file.name, hash_of(file.bytes)};
    for (Job& job : jobs) job.entry.outputs.push_back(output);
  }
  for (Job& job : jobs) job.entry.stamp = are_last ? job.stamp(*job.entry.inputs, job.entry.messages) : "";
  std::optional<std::string> failure = folder_.write(jobs, files);
  if (!failure) return std::nullopt;
  for (Job& job : jobs) {
    job.entry.outputs.resize(job.entry.outputs.size() - files.size());
    job.entry.stamp.clear();
    job.may_pass_later = true;
  }
  return failure;
}

// Returns whether the job is the last of its group to arrive.
bool Publisher::keep(const Job& job, const std::string& object) {
  const std::lock_guard lock(mutex_);
  if (job.group.empty() && object_bytes_ > kMostKeptBytes) return false;
  objects_[&job] = object;
  object_bytes_ += object.size();
  return !job.group.empty() && ++arrivals_[job.group.data()] == job.group.size();
}

std::optional<std::string> Publisher::write_group(std::span<Job> group) {
  std::vector<std::string_view> objects;
  std::unique_lock lock(mutex_);
  for (const Job& job : group) objects.emplace_back(objects_[&job]);
  lock.unlock();
  std::optional<std::string> failure = write(group, format_.files_of_group(group, objects), true);
  lock.lock();
  if (object_bytes_ > kMostKeptBytes) {
    for (const Job& job : group) object_bytes_ -= objects_.extract(&job).mapped().size();
  }
  return failure;
}

// Objects are read back where they can be, so that memory does not grow with the batch.
std::optional<std::string> Publisher::object_of(const Job& job) {
  if (job.group.empty() && has_object_file(job)) {
    const Output& output = job.entry.outputs[0];
    std::string bytes = driver::read_file(folder_.path_of(output.name)).bytes;
    return hash_of(bytes) == output.hash ? std::optional(std::move(bytes)) : std::nullopt;
  }
  const std::lock_guard lock(mutex_);
  const auto found = objects_.find(&job);
  return found == objects_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace sheen::batch
