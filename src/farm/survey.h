#pragma once

#include "batch/job.h"
#include "driver/store.h"
#include "farm/partition.h"
#include "farm/portable.h"

namespace sheen::farm {

// Preprocesses the job, since nothing less tells exactly which files it reads. If that fails or an attachment is
// missing, the survey has no inputs: such a job needs no farm, and its messages need the real disk.
Survey survey(const batch::Job& job, PortableView& view, batch::InputsTable& inputs, driver::Store& store);

}  // namespace sheen::farm
