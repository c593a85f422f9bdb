#pragma once

#include <mutex>
#include <unordered_map>

#include "batch/format.h"
#include "batch/output_folder.h"
#include "batch/workers.h"

namespace sheen::batch {

// Turns each compiled shader into its format's files, in the output folder.
class Publisher final : public Destination {
 public:
  Publisher(const Format& format, OutputFolder& folder) : format_(format), folder_(folder) {}

  std::optional<std::string> accept(Job& job, const driver::Invocation& invocation,
                                    const driver::Result& result) override;
  std::optional<std::string> object_of(const Job& job) override;

 private:
  std::optional<std::string> write(std::span<Job> jobs, std::span<const File> files, bool are_last);
  bool keep(const Job& job, const std::string& object);
  std::optional<std::string> write_group(std::span<Job> group);

  const Format& format_;
  OutputFolder& folder_;

  std::mutex mutex_;
  std::unordered_map<const Job*, std::string> objects_;  // Those that cannot be read back from a file.
  size_t object_bytes_ = 0;
  std::unordered_map<const Job*, size_t> arrivals_;  // By the first job of a group.
};

}  // namespace sheen::batch
