#include "batch/up_to_date.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "batch/hash.h"
#include "driver/files.h"

namespace sheen::batch {
namespace {

class EarlierWork {
 public:
  EarlierWork(const OutputFolder& folder, InputsTable& inputs) : folder_(folder), inputs_(inputs) {
    for (const Entry& entry : folder.earlier_entries()) {
      if (!entry.stamp.empty()) by_key_.emplace(entry.key, &entry);
      for (const Output& output : entry.outputs) {
        if (output.kind == kSharedDebugKind) debug_files_.insert(output.name + output.hash);
      }
    }
  }

  // Null if the job must be built.
  const Entry* find(const Job& job) {
    for (auto [at, end] = by_key_.equal_range(job.entry.key); at != end && !job.is_refused; ++at) {
      const Entry& entry = *at->second;
      if (job.stamp(*inputs_.refresh(entry.inputs), entry.messages) != entry.stamp) continue;
      if (std::ranges::all_of(entry.outputs, [&](const Output& output) { return is_intact(output); })) return &entry;
    }
    return nullptr;
  }

 private:
  bool is_intact(const Output& output) {
    const auto [known, is_new] = hashes_.try_emplace(output.name);
    if (is_new) known->second = hash_of(driver::read_large_file(folder_.path_of(output.name)).bytes);
    // The debug file of any permutation with the same code will do.
    return output.kind == kSharedDebugKind ? debug_files_.contains(output.name + known->second)
                                           : known->second == output.hash;
  }

  const OutputFolder& folder_;
  InputsTable& inputs_;
  std::unordered_multimap<std::string_view, const Entry*> by_key_;
  std::unordered_set<std::string> debug_files_;               // Each is a name, and a hash that it was given.
  std::unordered_map<std::string_view, std::string> hashes_;  // Of the files as they are, by name.
};

}  // namespace

void find_up_to_date(std::span<Job> jobs, const OutputFolder& folder, InputsTable& inputs) {
  EarlierWork earlier(folder, inputs);
  std::vector<const Entry*> found;
  while (!jobs.empty()) {
    const std::span<Job> group = jobs.first(std::max<size_t>(jobs[0].group.size(), 1));
    jobs = jobs.subspan(group.size());
    found.clear();
    for (const Job& job : group) found.push_back(earlier.find(job));
    if (std::ranges::count(found, nullptr) != 0) continue;
    for (size_t i = 0; i < group.size(); ++i) {
      Entry& entry = group[i].entry;
      entry.outputs = found[i]->outputs;
      entry.messages = found[i]->messages;
      entry.stamp = found[i]->stamp;
      entry.inputs = inputs.refresh(found[i]->inputs);
      group[i].outcome = Outcome::UpToDate;
    }
  }
}

}  // namespace sheen::batch
