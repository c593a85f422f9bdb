#include "lower/exports.h"

#include <algorithm>

namespace sheen::lower {

std::vector<ExportRequest> parse_export_requests(std::span<const std::string> exports) {
  std::vector<ExportRequest> requests;
  for (const std::string_view item : exports) {
    const size_t equals = item.find('=');
    for (std::string_view names = item.substr(0, equals); !names.empty();) {
      const std::string_view name = names.substr(0, names.find(','));
      names.remove_prefix(std::min(names.size(), name.size() + 1));
      requests.push_back({name, equals == std::string_view::npos ? name : item.substr(equals + 1)});
    }
  }
  return requests;
}

}  // namespace sheen::lower
