#include "batch/output_folder.h"

#include <fmt/core.h>

#include <iterator>

#include "batch/hash.h"
#include "batch/names.h"
#include "batch/ownership.h"
#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::batch {

OutputFolder::OutputFolder(const Request& request, std::string_view index_name, const BatchName& batch)
    : request_(request),
      batch_(batch),
      folder_(request.output_folder + '/'),
      index_path_(path_of(index_name)),
      journal_(folder_, index_name, batch) {}

std::string OutputFolder::path_of(std::string_view name) const { return driver::path_within(folder_, name); }

std::optional<std::string> OutputFolder::open() {
  if (auto failure = lock_.take(request_.output_folder, request_)) return failure;
  earlier_ = journal_.recover();
  return std::nullopt;
}

std::optional<std::string> OutputFolder::read_index() {
  if (index_hash_) return std::nullopt;
  const driver::FileContents file = driver::read_large_file(index_path_);
  if (file.exists && !file.problem.empty()) return fmt::format("cannot read '{}': {}", index_path_, file.problem);
  std::optional<std::vector<Entry>> entries = batch::read_index(file.bytes);
  if (!entries) return fmt::format("'{}' is not the index of a batch; move it, or choose another folder", index_path_);
  std::ranges::move(earlier_, std::back_inserter(*entries));
  earlier_ = std::move(*entries);
  index_hash_ = hash_of(file.bytes);
  return std::nullopt;
}

std::optional<std::string> OutputFolder::write(std::span<const Job> jobs, std::span<const File> files) {
  for (const Job& job : jobs) {
    if (auto failure = journal_.add(job.entry)) return failure;
  }
  std::unique_lock debug_lock(debug_mutex_, std::defer_lock);
  std::vector<const File*> changed;
  for (const File& file : files) {
    if (file.kind == kSharedDebugKind) {
      // The first permutation in the batch's order has the file, whichever thread comes first.
      debug_lock.lock();
      const Job*& writer = debug_writers_[file.name];
      if (writer != nullptr && writer < jobs.data()) continue;
      writer = jobs.data();
    }
    // A file that stays as it is makes no build step run again, and no engine reload it.
    if (request_.force || driver::read_large_file(path_of(file.name)).bytes != file.bytes) changed.push_back(&file);
  }
  return replace(changed);
}

std::optional<std::string> OutputFolder::replace(std::span<const File* const> files) {
  std::vector<driver::OutputFile> outputs;
  for (const File* file : files) {
    outputs.push_back({path_of(file->name), file->bytes});
    if (folder_of(file->name).empty()) continue;
    if (auto failure = driver::make_folders(std::string(folder_of(outputs.back().path)))) return failure;
  }
  if (auto failure = driver::write_files(outputs)) return failure;
  if (!request_.on_file) return std::nullopt;
  const std::lock_guard lock(report_mutex_);
  for (const File* file : files) request_.on_file(FileChange::Written, file->name);
  return std::nullopt;
}

// A file with other contents than the batch gave it is someone else's now.
bool OutputFolder::remove(const Output& output) {
  const std::filesystem::path path = driver::native_path(path_of(output.name));
  std::error_code error;
  return stays_inside(output.name) && std::filesystem::is_regular_file(std::filesystem::symlink_status(path, error)) &&
         hash_of(driver::read_large_file(path_of(output.name)).bytes) == output.hash &&
         std::filesystem::remove(path, error);
}

std::optional<std::string> OutputFolder::commit(std::span<const Job> jobs, Summary& summary) {
  if (auto failure = read_index()) return failure;
  const Settlement settlement = settle_ownership(earlier_, jobs, batch_, folder_, request_.prune);
  summary.messages += settlement.warnings;
  for (const Output* output : settlement.unlisted) {
    if (!remove(*output)) continue;
    ++summary.removed;
    if (request_.on_file) request_.on_file(FileChange::Removed, output->name);
  }
  const std::string text = write_index(settlement.entries);
  const bool is_depfile_target = !request_.depfile_path.empty() && request_.stamp_path.empty();
  if (hash_of(text) != index_hash_ || is_depfile_target) {
    if (auto failure = journal_.begin()) return failure;
    if (auto failure = driver::write_files({{{index_path_, text}}})) return failure;
  }
  journal_.remove();
  return std::nullopt;
}

}  // namespace sheen::batch
