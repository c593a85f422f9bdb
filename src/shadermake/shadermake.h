#pragma once

#include "batch/batch.h"
#include "shadermake/options.h"

namespace sheen::shadermake {

// Builds the config file as a batch. Of `request`, only the threads, the colour, the stop and the callbacks count.
batch::Summary build(CommandOptions command, batch::Request request);

}  // namespace sheen::shadermake
