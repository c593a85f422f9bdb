#include "batch/report.h"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>
#include <vector>

namespace sheen::batch {
namespace {

struct Hits {
  std::string_view message;
  std::vector<const Permutation*> first;
  size_t others = 0;
};

}  // namespace

std::string report_messages(std::span<const Job* const> jobs, const std::string& config_path) {
  constexpr size_t kListed = 8;
  std::deque<Hits> all;
  std::unordered_map<std::string_view, Hits*> by_message;
  std::unordered_map<std::string, std::vector<Hits*>> by_list;
  for (const Job* job : jobs) {
    const auto [list, is_new] = by_list.try_emplace(job->entry.messages.hash());
    for (const std::string& message : is_new ? job->entry.messages.texts() : std::span<const std::string>()) {
      Hits*& hits = by_message[message];
      if (hits == nullptr) hits = &all.emplace_back(Hits{message});
      list->second.push_back(hits);
    }
    for (Hits* hits : list->second) {
      if (hits->first.size() < kListed) {
        hits->first.push_back(&job->permutation);
      } else {
        ++hits->others;
      }
    }
  }
  std::string report;
  for (const Hits& hits : all) {
    report += hits.message;
    for (const Permutation* hit : hits.first)
      report +=
          fmt::format("  in {}:{}{}{}\n", config_path, hit->line, hit->choices.empty() ? "" : " with ", hit->choices);
    if (hits.others != 0) report += fmt::format("  and in {} more permutations\n", hits.others);
  }
  return report;
}

}  // namespace sheen::batch
