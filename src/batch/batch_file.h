#pragma once

#include "batch/format.h"

namespace sheen::batch {

// Sheen's own format, in which a line is a command line.
class BatchFile final : public Format {
 public:
  std::string_view index_name() const override { return "index.json"; }
  Plan plan(const Request& request) override;
  std::optional<std::string> files_of(const Job& job, const driver::Invocation& invocation,
                                      const driver::Result& result, std::vector<File>& files) const override;

  // Why a line of a batch file cannot ask for this, or empty.
  std::string problem_with(const driver::Invocation& invocation) const;
  std::string problem_with_name(const std::string& name) const;
};

}  // namespace sheen::batch
