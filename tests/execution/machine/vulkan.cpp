#include <fmt/core.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "execution/machine/machine.h"
#include "execution/machine/mesh_as_compute.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kSlots = std::tuple_size_v<Buffers>;
constexpr uint32_t kBindings = kArraySlot + 1;
constexpr VkDeviceSize kBufferBytes = kBufferWords * sizeof(uint32_t);

void check(VkResult result, std::string_view step) {
  if (result != VK_SUCCESS) throw std::runtime_error(fmt::format("Vulkan could not {}: error {}", step, int{result}));
}

VkDescriptorType descriptor_type(uint32_t slot) {
  const bool is_constant = slot == kConstantBufferSlot || slot == kPatternedConstantsSlot;
  return is_constant ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

// A device with every slot's buffer bound, made once for all tests.
class Device {
 public:
  Device() {
    create_device();
    create_buffers();
    create_descriptors();
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    vkDestroyCommandPool(device_, command_pool_, nullptr);
    vkDestroyPipelineLayout(device_, pipeline_layout_, nullptr);
    vkDestroyDescriptorPool(device_, descriptor_pool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
    vkDestroyBuffer(device_, buffer_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  void run(std::string_view module, Buffers& buffers) {
    VkPipeline pipeline = create_pipeline(module);
    for (size_t slot = 0; slot < kSlots; ++slot)
      std::copy_n(buffers[slot].data(), kBufferWords, mapped_ + slot * kBufferWords);
    dispatch(pipeline);
    for (size_t slot = 0; slot < kSlots; ++slot)
      std::copy_n(mapped_ + slot * kBufferWords, kBufferWords, buffers[slot].data());
    vkDestroyPipeline(device_, pipeline, nullptr);
  }

 private:
  // Lavapipe unless a GPU is asked for, so that results do not depend on the machine.
  void choose_device() {
    const bool wants_gpu = std::getenv("SHEEN_TEST_ON_GPU") != nullptr;
    std::array<VkPhysicalDevice, 16> devices{};
    auto count = static_cast<uint32_t>(devices.size());
    check(vkEnumeratePhysicalDevices(instance_, &count, devices.data()), "list devices");
    for (uint32_t index = 0; index < count; ++index) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(devices[index], &properties);
      if ((properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) == wants_gpu) physical_ = devices[index];
    }
    if (physical_ != VK_NULL_HANDLE) return;
    throw std::runtime_error(wants_gpu ? "Vulkan has no GPU"
                                       : "no software Vulkan device: install mesa-vulkan-drivers");
  }

  uint32_t host_memory_type(uint32_t allowed_types) const {
    constexpr VkMemoryPropertyFlags kShared =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed_types >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & kShared) == kShared)
        return type;
    }
    throw std::runtime_error("the Vulkan device shares no memory with the host");
  }

  void create_device() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    check(vkCreateInstance(&instance, nullptr, &instance_), "create an instance");
    choose_device();

    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                                .pNext = &features12};
    VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features11};
    vkGetPhysicalDeviceFeatures2(physical_, &features);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
    check(vkCreateDevice(physical_, &device, nullptr, &device_), "create a device");
    vkGetDeviceQueue(device_, 0, 0, &queue_);

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    check(vkCreateCommandPool(device_, &pool, nullptr, &command_pool_), "create a command pool");
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = command_pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &commands, &commands_), "allocate a command buffer");
  }

  void create_buffers() {
    const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = kSlots * kBufferBytes,
                                    .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                             VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    check(vkCreateBuffer(device_, &buffer, nullptr, &buffer_), "create a buffer");
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device_, buffer_, &requirements);
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo memory{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .pNext = &flags,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = host_memory_type(requirements.memoryTypeBits)};
    check(vkAllocateMemory(device_, &memory, nullptr, &memory_), "allocate memory");
    check(vkBindBufferMemory(device_, buffer_, memory_, 0), "bind memory");
    void* mapped = nullptr;
    check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
    mapped_ = static_cast<uint32_t*>(mapped);
    const VkBufferDeviceAddressInfo addressed{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer_};
    pushed_address_ = vkGetBufferDeviceAddress(device_, &addressed) + kAddressedSlot * kBufferBytes;
  }

  void create_descriptors() {
    std::array<VkDescriptorSetLayoutBinding, kBindings> bindings{};
    std::array<VkDescriptorPoolSize, kBindings> sizes{};
    for (uint32_t slot = 0; slot < kBindings; ++slot) {
      const uint32_t count = slot == kArraySlot ? kArrayLength : 1;
      bindings[slot] = {slot, descriptor_type(slot), count, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
      sizes[slot] = {descriptor_type(slot), count};
    }
    const VkDescriptorSetLayoutCreateInfo set_layout{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                     .bindingCount = kBindings,
                                                     .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device_, &set_layout, nullptr, &set_layout_), "lay out descriptors");
    const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(pushed_address_)};
    const VkPipelineLayoutCreateInfo pipeline_layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                     .setLayoutCount = 1,
                                                     .pSetLayouts = &set_layout_,
                                                     .pushConstantRangeCount = 1,
                                                     .pPushConstantRanges = &pushed};
    check(vkCreatePipelineLayout(device_, &pipeline_layout, nullptr, &pipeline_layout_), "lay out the pipeline");
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = kBindings,
                                          .pPoolSizes = sizes.data()};
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &descriptor_pool_), "create a descriptor pool");
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = descriptor_pool_,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &set_layout_};
    check(vkAllocateDescriptorSets(device_, &set, &set_), "allocate descriptors");
    for (uint32_t slot = 0; slot < kSlots; ++slot) {
      const VkDescriptorBufferInfo range{buffer_, slot * kBufferBytes, kBufferBytes};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set_,
                                       .dstBinding = std::min(slot, kArraySlot),
                                       .dstArrayElement = slot - std::min(slot, kArraySlot),
                                       .descriptorCount = 1,
                                       .descriptorType = descriptor_type(slot),
                                       .pBufferInfo = &range};
      vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
  }

  VkPipeline create_pipeline(std::string_view module) {
    std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
    std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
    words = mesh_as_compute(words);
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = words.size() * sizeof(uint32_t),
                                        .pCode = words.data()};
    VkShaderModule shader = VK_NULL_HANDLE;
    check(vkCreateShaderModule(device_, &code, nullptr, &shader), "load the module");
    const VkPipelineShaderStageCreateInfo stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                .module = shader,
                                                .pName = "main"};
    const VkComputePipelineCreateInfo compute{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = pipeline_layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    const VkResult result = vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &compute, nullptr, &pipeline);
    vkDestroyShaderModule(device_, shader, nullptr);
    check(result, "compile the module");
    return pipeline;
  }

  void dispatch(VkPipeline pipeline) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin), "begin commands");
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_layout_, 0, 1, &set_, 0, nullptr);
    vkCmdPushConstants(commands_, pipeline_layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(pushed_address_),
                       &pushed_address_);
    vkCmdDispatch(commands_, 1, 1, 1);
    const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands_), "end commands");
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "submit commands");
    check(vkQueueWaitIdle(queue_), "finish the dispatch");
  }

  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandPool command_pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkBuffer buffer_ = VK_NULL_HANDLE;
  VkDeviceMemory memory_ = VK_NULL_HANDLE;
  uint32_t* mapped_ = nullptr;
  VkDeviceAddress pushed_address_ = 0;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkDescriptorPool descriptor_pool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkPipelineLayout pipeline_layout_ = VK_NULL_HANDLE;
};

}  // namespace

void run_spirv(std::string_view module, Buffers& buffers) {
  static Device device;
  device.run(module, buffers);
}

}  // namespace sheen::execution
