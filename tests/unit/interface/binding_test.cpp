#include "interface/binding.h"

#include "unit/interface/fixture.h"

namespace sheen::iface {
namespace {

class Bindings : public InterfaceTest {
 protected:
  Resource& texture(std::string_view name, uint32_t count = 1, std::optional<ast::Register> written = {}) {
    const TypeId object = types.intern({.kind = TypeKind::Object, .object = ObjectKind::Texture2D});
    Resource resource{.name = name, .type = count == 1 ? object : types.array(object, count)};
    if (written) resource.annotations = arena.make(ast::Annotations{.registers = {arena.make(*written), 1}});
    used.emplace_back(uint32_t(resources.size()));
    return resources.emplace_back(resource);
  }
  static ast::Register at(uint32_t number, std::optional<uint32_t> space = {}) { return {{}, 't', number, space}; }

  // As `name:space:register`, by id.
  std::string allocate() {
    std::string text;
    for (const Binding& binding : allocate_registers(context, types, resources, used)) {
      text += fmt::format("{}:{}:{} ", resources[binding.resource.index].name, int32_t(binding.space),
                          int32_t(binding.lower_bound));
    }
    return text;
  }

  std::vector<Resource> resources;
  std::vector<ResourceId> used;
};

TEST_F(Bindings, EachTakesTheFirstGapThatFits) {
  texture("pair", 2);
  texture("fixed", 1, at(1));
  texture("single");
  texture("spaced", 1, ast::Register{.space = 2});
  EXPECT_EQ(allocate(), "pair:0:2 fixed:0:1 single:0:0 spaced:2:0 ");
}

TEST_F(Bindings, AnUnboundedArrayFollowsTheHighestRegister) {
  texture("all", Type::kUnbounded);
  texture("single");
  texture("fixed", 1, at(3));
  EXPECT_EQ(allocate(), "all:0:4 single:0:0 fixed:0:3 ");
  texture("more", Type::kUnbounded);
  allocate();
  EXPECT_EQ(take_errors(), "no 't' registers are left in space 0 for resource 'more'");
}

TEST_F(Bindings, AnUnusedResourceReservesItsRegistersOnlyOnRequest) {
  texture("unused", 1, at(0));
  used.clear();
  texture("single");
  EXPECT_EQ(allocate(), "single:0:0 ");
  options.legacy_resource_reservation = true;
  EXPECT_EQ(allocate(), "single:0:1 ");
}

TEST_F(Bindings, RangesOverlapOnlyWithinASpace) {
  texture("four", 4, at(2));
  texture("elsewhere", 1, at(3, 1));
  allocate();
  EXPECT_EQ(take_errors(), "");
  texture("inside", 1, at(5));
  allocate();
  EXPECT_EQ(take_errors(), "resource 'inside' at register t5 overlaps with 'four' at register t2, space 0");
}

TEST_F(Bindings, ARangeCannotWrapAround) {
  texture("last", 4, at(UINT32_MAX - 2));
  allocate();
  EXPECT_EQ(take_errors(), "resource 'last' extends past the last register");
}

TEST_F(Bindings, MembersOfStructsCountFromTheVariablesRegisterAndComeLast) {
  texture("s.first", 1, at(4)).is_struct_member = true;
  Resource& member = texture("s.second", 1, at(4));
  member.is_struct_member = true;
  member.member_index = 1;
  texture("single");
  EXPECT_EQ(allocate(), "single:0:0 s.first:0:4 s.second:0:5 ");
}

TEST_F(Bindings, ALibraryAssignsRegistersOnlyWithAnAutomaticSpace) {
  options.stage = Stage::Library;
  texture("single");
  texture("fixed", 1, at(0));
  EXPECT_EQ(allocate(), "single:-1:-1 fixed:0:0 ");
  options.auto_binding_space = 7;
  EXPECT_EQ(allocate(), "single:7:0 fixed:0:0 ");
}

}  // namespace
}  // namespace sheen::iface
