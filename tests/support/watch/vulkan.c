/* A Vulkan program to be watched. It takes its functions from the loader as large programs do.
 * With an argument, it records a dispatch on the first device; without, it only lists. */
#include <vulkan/vulkan.h>

/* SPIR-V for an empty compute shader called "main". */
/* clang-format off */
static const uint32_t shader[] = {
    0x07230203, 0x00010000, 0, 5, 0,
    0x00020011, 1,                          /* OpCapability Shader */
    0x0003000e, 0, 1,                       /* OpMemoryModel Logical GLSL450 */
    0x0005000f, 5, 1, 0x6e69616d, 0,        /* OpEntryPoint GLCompute %1 "main" */
    0x00060010, 1, 17, 1, 1, 1,             /* OpExecutionMode %1 LocalSize 1 1 1 */
    0x00020013, 2, 0x00030021, 3, 2,        /* %2 = OpTypeVoid, %3 = OpTypeFunction %2 */
    0x00050036, 2, 1, 0, 3, 0x000200f8, 4,  /* %1 = OpFunction %2 None %3, %4 = OpLabel */
    0x000100fd, 0x00010038,                 /* OpReturn, OpFunctionEnd */
};
/* clang-format on */

#define INFO(type, name, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##name##_INFO, __VA_ARGS__})

static VkPipeline make_pipeline(VkDevice device)
{
    VkShaderModule module;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    vkCreateShaderModule(device,
                         INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE,
                              .codeSize = sizeof shader, .pCode = shader),
                         NULL, &module);
    vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE), NULL,
                           &layout);
    VkPipelineShaderStageCreateInfo stage =
        *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE,
              .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main");
    vkCreateComputePipelines(device, NULL, 1,
                             INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE,
                                  .stage = stage, .layout = layout),
                             NULL, &pipeline);
    return pipeline;
}

static int dispatch(VkPhysicalDevice gpu)
{
    VkDevice device;
    VkCommandPool pool;
    VkCommandBuffer commands;
    const VkDeviceQueueCreateInfo *queue = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE,
                                                .queueCount = 1, .pQueuePriorities = &(float){1});
    if (vkCreateDevice(gpu,
                       INFO(VkDeviceCreateInfo, DEVICE_CREATE, .queueCreateInfoCount = 1,
                            .pQueueCreateInfos = queue),
                       NULL, &device))
        return 1;
    vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE), NULL, &pool);
    vkAllocateCommandBuffers(device,
                             INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE,
                                  .commandPool = pool, .commandBufferCount = 1),
                             &commands);
    vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, make_pipeline(device));
    ((PFN_vkCmdDispatch)vkGetDeviceProcAddr(device, "vkCmdDispatch"))(commands, 1, 1, 1);
    return vkEndCommandBuffer(commands) != VK_SUCCESS;
}

int main(int count, char **words)
{
    (void)words;
    VkInstance instance;
    VkPhysicalDevice gpu;
    uint32_t gpus = 1;
    if (vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE), NULL, &instance))
        return 1;
    PFN_vkEnumeratePhysicalDevices list = (PFN_vkEnumeratePhysicalDevices)vkGetInstanceProcAddr(
        instance, "vkEnumeratePhysicalDevices");
    if (list(instance, &gpus, &gpu) < 0 || !gpus)
        return 1;
    return count > 1 ? dispatch(gpu) : 0;
}
