#pragma once

#include <span>
#include <string>

#include "batch/job.h"

namespace sheen::batch {

// Each distinct message once, in the jobs' order, with the permutations that gave it.
std::string report_messages(std::span<const Job* const> jobs, const std::string& config_path);

}  // namespace sheen::batch
