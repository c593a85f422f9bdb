#include "base/objects.h"

namespace sheen {

std::string object_name(ObjectKind kind, Access access) {
  std::string name;
  if (info(kind).writability == Writability::ByPrefix && access != Access::Read) {
    name = access == Access::ReadWrite ? "RW" : "RasterizerOrdered";
  }
  return name.append(info(kind).spelling);
}

}  // namespace sheen
