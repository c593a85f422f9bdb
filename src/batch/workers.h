#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "batch/job.h"
#include "driver/store.h"

namespace sheen::batch {

// Where compiled shaders go: an output folder, or a farm's result. Any number of threads may call it.
class Destination {
 public:
  virtual ~Destination() = default;

  // The job's entry has its inputs and messages. Describes the failure, if there is one.
  virtual std::optional<std::string> accept(Job& job, const driver::Invocation& invocation,
                                            const driver::Result& result) = 0;
  // That of a job which was accepted, if it is still at hand.
  virtual std::optional<std::string> object_of(const Job& job) = 0;
};

// What the jobs of one run share.
struct Workshop {
  const Request& request;
  lex::FileReader& reader;
  InputsTable& inputs;
  driver::Store& store;
  Destination& destination;
};

// Compiles and delivers the jobs on the request's threads.
void run_jobs(std::span<Job* const> jobs, const Workshop& shop);

// Hands the result to the destination. A failure becomes a message of the job.
bool deliver(Job& job, const driver::Invocation& invocation, const driver::Result& result, const Workshop& shop);

// Whether an output may be made from a part that the object itself leaves out.
bool needs_stripped_parts(const driver::Invocation& invocation);

// Calls `work`, which must not throw, with each number below `count`, until the request is stopped.
void for_each_on_threads(size_t count, const Request& request, const std::function<void(size_t)>& work);

}  // namespace sheen::batch
