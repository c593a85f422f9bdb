// Prints the instructions and vector registers that a Vulkan driver makes of one SPIR-V compute shader.

#include <vulkan/vulkan.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace {

constexpr uint32_t kUnboundedDescriptors = 1024, kPushConstantBytes = 256;

void check(VkResult result, const char* what) {
  if (result == VK_SUCCESS) return;
  std::fprintf(stderr, "error: %s failed with %d\n", what, result);
  std::exit(1);
}

// The entry point and descriptors of a module.
class Shader {
 public:
  explicit Shader(const char* path) {
    std::ifstream file(path, std::ios::binary);
    for (uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);) words.push_back(word);
    constexpr size_t kHeaderWords = 5;
    for (size_t at = kHeaderWords; at < words.size(); at += std::max(words[at] >> spv::WordCountShift, 1U)) {
      read(words[at] & spv::OpCodeMask, &words[at + 1]);
    }
  }

  std::vector<uint32_t> words;
  std::string entry;
  std::vector<std::map<uint32_t, VkDescriptorSetLayoutBinding>> sets;

 private:
  struct Definition {
    uint32_t opcode = 0;
    const uint32_t* operands = nullptr;
    std::map<uint32_t, uint32_t> decorations;
  };

  void read(uint32_t opcode, const uint32_t* operands) {
    if (opcode == spv::OpEntryPoint) entry = reinterpret_cast<const char*>(operands + 2);
    if (opcode == spv::OpDecorate) ids_[operands[0]].decorations[operands[1]] = operands[2];
    if (opcode == spv::OpConstant) ids_[operands[1]].operands = operands;
    if ((opcode >= spv::OpTypeImage && opcode <= spv::OpTypePointer) || opcode == spv::OpTypeAccelerationStructureKHR) {
      ids_[operands[0]].opcode = opcode;
      ids_[operands[0]].operands = operands;
    }
    if (opcode == spv::OpVariable && ids_[operands[1]].decorations.contains(spv::DecorationBinding)) bind(operands);
  }

  void bind(const uint32_t* variable) {
    const Definition* type = &ids_[ids_[variable[0]].operands[2]];
    uint32_t count = 1;
    if (type->opcode == spv::OpTypeArray || type->opcode == spv::OpTypeRuntimeArray) {
      count = type->opcode == spv::OpTypeArray ? ids_[type->operands[2]].operands[2] : kUnboundedDescriptors;
      type = &ids_[type->operands[1]];
    }
    std::map<uint32_t, uint32_t>& decorations = ids_[variable[1]].decorations;
    const uint32_t set = decorations[spv::DecorationDescriptorSet], binding = decorations[spv::DecorationBinding];
    sets.resize(std::max<size_t>(sets.size(), set + 1));
    sets[set][binding] = {binding, descriptor_type(*type, variable[2]), count, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
  }

  static VkDescriptorType descriptor_type(const Definition& type, uint32_t storage) {
    switch (type.opcode) {
      case spv::OpTypeSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
      case spv::OpTypeSampledImage: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      case spv::OpTypeAccelerationStructureKHR: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
      case spv::OpTypeImage: {
        const bool is_storage = type.operands[6] == 2;
        if (type.operands[2] != spv::DimBuffer)
          return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
        return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
      }
      default:
        return storage == spv::StorageClassUniform && type.decorations.contains(spv::DecorationBlock)
                   ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                   : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
  }

  std::map<uint32_t, Definition> ids_;
};

VkDevice open_device() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  check(vkCreateInstance(&instance_info, nullptr, &instance), "vkCreateInstance");
  uint32_t count = 1;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  check(vkEnumeratePhysicalDevices(instance, &count, &physical), "vkEnumeratePhysicalDevices");

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
      .pipelineExecutableInfo = VK_TRUE};
  const char* const extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  const VkDeviceCreateInfo device_info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = &statistics,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .enabledExtensionCount = 1,
                                       .ppEnabledExtensionNames = &extension};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(physical, &device_info, nullptr, &device), "vkCreateDevice");
  return device;
}

VkPipelineLayout make_layout(VkDevice device, const Shader& shader) {
  std::vector<VkDescriptorSetLayout> sets;
  for (const auto& by_number : shader.sets) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(by_number.size());
    for (const auto& [number, binding] : by_number) bindings.push_back(binding);
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = static_cast<uint32_t>(bindings.size()),
                                               .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device, &info, nullptr, &sets.emplace_back()), "vkCreateDescriptorSetLayout");
  }
  const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &constants};
  VkPipelineLayout layout = VK_NULL_HANDLE;
  check(vkCreatePipelineLayout(device, &info, nullptr, &layout), "vkCreatePipelineLayout");
  return layout;
}

VkPipeline make_pipeline(VkDevice device, const Shader& shader) {
  const VkShaderModuleCreateInfo module_info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = shader.words.size() * sizeof(uint32_t),
                                             .pCode = shader.words.data()};
  VkShaderModule module = VK_NULL_HANDLE;
  check(vkCreateShaderModule(device, &module_info, nullptr, &module), "vkCreateShaderModule");
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = module,
                                                   .pName = shader.entry.c_str()},
                                         .layout = make_layout(device, shader)};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "vkCreateComputePipelines");
  return pipeline;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: sheen_pipeline_statistics SHADER.spv\n", stderr);
    return 2;
  }
  VkDevice device = open_device();
  const VkPipelineExecutableInfoKHR executable{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                               .pipeline = make_pipeline(device, Shader(argv[1]))};
  const auto query = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
  uint32_t count = 0;
  check(query(device, &executable, &count, nullptr), "vkGetPipelineExecutableStatisticsKHR");
  std::vector<VkPipelineExecutableStatisticKHR> statistics(
      count, {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  check(query(device, &executable, &count, statistics.data()), "vkGetPipelineExecutableStatisticsKHR");
  for (const VkPipelineExecutableStatisticKHR& statistic : statistics) {
    std::printf("%s=%llu\n", statistic.name, static_cast<unsigned long long>(statistic.value.u64));
  }
  return 0;
}
