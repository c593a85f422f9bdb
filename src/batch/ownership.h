#pragma once

// Decides what the index says after a run, and which files no batch lists any longer.

#include <span>
#include <string>
#include <vector>

#include "batch/job.h"

namespace sheen::batch {

struct Settlement {
  std::vector<const Entry*> entries;
  std::vector<const Output*> unlisted;
  std::string warnings;
};

// `earlier` is what the index and the journal held before the run; some of those stop being current. `folder` ends in
// a slash.
Settlement settle_ownership(std::span<Entry> earlier, std::span<const Job> jobs, const BatchName& batch,
                            const std::string& folder, bool prunes);

}  // namespace sheen::batch
