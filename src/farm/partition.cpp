// Permutations are put in a row, with those that share headers side by side, and the row is halved until the pieces are
// small enough. A hash of the neighbours chooses where: filling bundles from the left would move every later boundary
// whenever one permutation came, went or grew.

#include "farm/partition.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <unordered_map>

#include "batch/hash.h"

namespace sheen::farm {
namespace {

// A measured time would differ from run to run. The count is rounded, so that few edits change it.
uint64_t estimated_microseconds(const Survey& survey) {
  constexpr uint64_t kForEachCompile = 400;
  constexpr uint64_t kTokensInMicrosecond = 16;
  return kForEachCompile + std::bit_ceil(survey.tokens) / kTokensInMicrosecond;
}

// Permutations with the same headers, source and options.
using Family = std::tuple<std::vector<std::string>, std::string, std::string>;

class Row {
 public:
  explicit Row(std::span<const Survey> surveys) {
    std::map<Family, std::vector<size_t>> families;
    std::map<std::pair<const batch::Inputs*, std::string_view>, std::vector<size_t>*> known;
    for (size_t position = 0; position < surveys.size(); ++position) {
      const Survey& survey = surveys[position];
      if (!survey.inputs) continue;
      std::vector<size_t>*& family = known[{survey.inputs.get(), survey.settings}];
      const std::vector<std::string>& files = survey.inputs->files;
      if (family == nullptr) family = &families[{{files.begin() + 1, files.end()}, files.front(), survey.settings}];
      family->push_back(position);
    }
    for (auto& [family, members] : families) add_family(family, members, surveys);
  }

  void split(size_t begin, size_t end, uint64_t most, std::vector<std::vector<size_t>>& bundles) const {
    if (end - begin > 1 && work_before_[end] - work_before_[begin] > most) {
      const auto middle = static_cast<size_t>(std::min_element(&gaps_[begin + 1], gaps_.data() + end) - gaps_.data());
      split(begin, middle, most, bundles);
      split(middle, end, most, bundles);
    } else if (begin != end) {
      bundles.emplace_back(positions_.data() + begin, positions_.data() + end);
    }
  }

  size_t size() const { return positions_.size(); }

 private:
  // The row is split at its least gap.
  enum class Closeness : uint8_t { OtherFamily, SameFamily, SameCode };
  using Gap = std::pair<Closeness, std::string>;

  void add_family(const Family& family, std::vector<size_t>& members, std::span<const Survey> surveys) {
    // Those with the same tokens are compiled once if they meet in a bundle.
    std::unordered_map<std::string_view, size_t> first_with_code;
    for (const size_t member : members) first_with_code.try_emplace(surveys[member].code, member);
    std::ranges::stable_sort(members, {}, [&](size_t member) { return first_with_code[surveys[member].code]; });
    for (const size_t member : members) {
      const Survey& survey = surveys[member];
      if (member == members.front()) {
        const auto& [headers, source, settings] = family;
        gaps_.emplace_back(Closeness::OtherFamily, batch::hash_of(batch::hash_of_list(headers) + source + settings));
      } else {
        gaps_.emplace_back(survey.code == surveys[positions_.back()].code ? Closeness::SameCode : Closeness::SameFamily,
                           survey.key);
      }
      positions_.push_back(member);
      work_before_.push_back(work_before_.back() + estimated_microseconds(survey));
    }
  }

  std::vector<size_t> positions_;
  std::vector<Gap> gaps_;  // Before each.
  std::vector<uint64_t> work_before_{0};
};

}  // namespace

std::vector<std::vector<size_t>> partition(std::span<const Survey> surveys, uint32_t most_milliseconds) {
  const Row row(surveys);
  std::vector<std::vector<size_t>> bundles;
  row.split(0, row.size(), uint64_t{most_milliseconds} * 1000, bundles);
  return bundles;
}

}  // namespace sheen::farm
