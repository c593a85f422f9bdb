#pragma once

// The files that tell a build tool to run each bundle and then to gather. They lie in the farm's folder.

#include <span>
#include <string>
#include <string_view>

#include "farm/farm.h"

namespace sheen::farm {

// In the first line of both. A file without it is someone else's.
inline constexpr std::string_view kBuildFileMark = "Written by `sheen farm cut`";

std::string fastbuild_file(const CutRequest& request, std::span<const std::string> bundles);
std::string ninja_file(const CutRequest& request, std::span<const std::string> bundles);

}  // namespace sheen::farm
