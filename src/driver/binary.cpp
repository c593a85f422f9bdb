#include "driver/binary.h"

namespace sheen::driver {

std::string disassemble(std::string_view /*object*/) { return {}; }

}  // namespace sheen::driver
