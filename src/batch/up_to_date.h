#pragma once

#include <span>

#include "batch/job.h"
#include "batch/output_folder.h"

namespace sheen::batch {

// Gives each job the outputs and messages of an earlier run, if its inputs and those outputs are as they were then.
void find_up_to_date(std::span<Job> jobs, const OutputFolder& folder, InputsTable& inputs);

}  // namespace sheen::batch
