#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "batch/batch.h"
#include "batch/watcher.h"

namespace sheen::batch {

// An editor saves in several steps. A build begins once no input has changed for this long.
inline constexpr std::chrono::milliseconds kSettlingTime{10};

// Builds the batch, and then again after each change, until the request is stopped or there is a failure to describe.
std::optional<std::string> watch(const Request& request, Watcher& watcher,
                                 const std::function<void(const Summary&)>& report);

}  // namespace sheen::batch
