#include "batch/ownership.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "batch/names.h"
#include "driver/files.h"

namespace sheen::batch {
namespace {

// How a batch of the index stands to the one that has just run.
enum class Kinship : uint8_t {
  Same,
  OtherOptions,  // The same file and target. An engine should find only the last of these in the index.
  Gone,          // Its file no longer exists, and may have been renamed.
  Unrelated,
};

class Ownership {
 public:
  Ownership(std::span<const Job> jobs, const BatchName& batch, const std::string& folder)
      : jobs_(jobs), batch_(batch), folder_(folder) {
    for (const Job& job : jobs) {
      for (const Output& output : job.entry.outputs) written_[folded_name(output.name)] = {&job.entry, &output};
      has_refused_job_ |= job.is_refused;
      if (!job.entry.stamp.empty()) continue;
      for (const std::string& name : job.names) awaited_.insert(folded_name(name));
    }
  }

  Settlement settle(std::span<Entry> earlier, bool prunes) {
    // The first release did not name batches, and asked for a folder for each.
    continues_unnamed_batch_ = std::ranges::any_of(earlier, [&](const Entry& entry) {
      return entry.batch->id.empty() && !entry.outputs.empty() && (is_replaced(entry) || is_awaited(entry.outputs[0]));
    });
    std::vector<const Entry*> dropped;
    std::unordered_set<std::string> kept_names;
    for (Entry& entry : earlier) {
      const Kinship kinship = kinship_of(*entry.batch);
      const bool stays = (kinship == Kinship::Same || !prunes) && review(entry, kinship);
      (stays ? settlement_.entries : dropped).push_back(&entry);
      if (!stays) continue;
      for (const Output& output : entry.outputs) kept_names.insert(folded_name(output.name));
    }
    for (const Entry* entry : dropped) {
      for (const Output& output : entry->outputs) {
        if (!is_written(output) && !kept_names.contains(folded_name(output.name)))
          settlement_.unlisted.push_back(&output);
      }
    }
    for (const Job& job : jobs_) settlement_.entries.push_back(&job.entry);
    // So that the index does not depend on which batch ran last.
    std::ranges::stable_sort(settlement_.entries, [](const Entry* a, const Entry* b) {
      return a->batch != b->batch && BatchName::fields(*a->batch) < BatchName::fields(*b->batch);
    });
    return std::move(settlement_);
  }

 private:
  struct Written {
    const Entry* entry;
    const Output* output;
  };

  bool is_written(const Output& output) const { return written_.contains(folded_name(output.name)); }
  bool is_awaited(const Output& output) const { return awaited_.contains(folded_name(output.name)); }

  bool is_replaced(const Entry& entry) const {
    return std::ranges::all_of(
        entry.outputs, [&](const Output& output) { return output.kind == kSharedDebugKind || is_written(output); });
  }

  Kinship kinship_of(const BatchName& other) {
    const auto [known, is_new] = kinships_.try_emplace(&other, Kinship::Same);
    if (!is_new || other.id == batch_.id || (other.id.empty() && continues_unnamed_batch_)) return known->second;
    if (other.id.empty() || (other.file == batch_.file && other.target == batch_.target))
      return known->second = Kinship::OtherOptions;
    return known->second =
               driver::is_file(driver::path_within(folder_, other.file)) ? Kinship::Unrelated : Kinship::Gone;
  }

  // Returns whether the entry stays in the index.
  bool review(Entry& entry, Kinship kinship) {
    if (kinship == Kinship::Same) {
      // A failed permutation keeps its last good files. A line that was refused may have meant any of them.
      entry.is_current = false;
      return std::ranges::any_of(entry.outputs, [&](const Output& output) {
        return !is_written(output) && (has_refused_job_ || is_awaited(output));
      });
    }
    if (kinship == Kinship::OtherOptions) entry.is_current = false;
    if (kinship != Kinship::Unrelated && is_replaced(entry)) return false;
    for (const Output& output : entry.outputs) {
      const auto found = written_.find(folded_name(output.name));
      if (found == written_.end() || output.kind == kSharedDebugKind || found->second.output->hash == output.hash)
        continue;
      if (entry.is_current && entry.key != found->second.entry->key) {
        settlement_.warnings +=
            fmt::format("warning: '{}' has replaced the output of that name from '{}'\n", output.name,
                        driver::normal_path(driver::path_within(folder_, entry.batch->file)));
      }
      entry.is_current = false;
    }
    return true;
  }

  std::span<const Job> jobs_;
  const BatchName& batch_;
  const std::string& folder_;
  std::unordered_map<std::string, Written> written_;  // What the jobs have, from this run or an earlier one.
  std::unordered_set<std::string> awaited_;           // What unfinished jobs would have written.
  std::unordered_map<const BatchName*, Kinship> kinships_;
  bool has_refused_job_ = false;
  bool continues_unnamed_batch_ = false;
  Settlement settlement_;
};

}  // namespace

Settlement settle_ownership(std::span<Entry> earlier, std::span<const Job> jobs, const BatchName& batch,
                            const std::string& folder, bool prunes) {
  return Ownership(jobs, batch, folder).settle(earlier, prunes);
}

}  // namespace sheen::batch
