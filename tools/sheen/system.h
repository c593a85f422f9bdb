#pragma once

#include <memory>
#include <string>

#include "batch/watcher.h"

namespace sheen::tool {

// Absolute.
std::string own_path();

// Throws if there can be none.
std::unique_ptr<batch::Watcher> make_watcher();

}  // namespace sheen::tool
