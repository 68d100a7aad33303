/* A Vulkan driver that is Mesa's software one under AMD's vendor ID, since RADV records no command
 * without hardware. */
#include <dlfcn.h>
#include <string.h>
#include <vulkan/vulkan.h>

static PFN_vkGetPhysicalDeviceProperties real_properties;

static void *real_function(const char *name)
{
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static void properties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties *answer)
{
    real_properties(gpu, answer);
    answer->vendorID = 0x1002;
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version)
{
    return ((VkResult(*)(uint32_t *))real_function(__func__))(version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name)
{
    PFN_vkVoidFunction real = ((PFN_vkGetInstanceProcAddr)real_function(__func__))(instance, name);
    if (strcmp(name, "vkGetPhysicalDeviceProperties") != 0)
        return real;
    real_properties = (PFN_vkGetPhysicalDeviceProperties)real;
    return (PFN_vkVoidFunction)properties;
}
