/* Gives wasm-ld the --load-pass-plugin that it lacks.
 *
 * wasm-ld hands its settings to the constructor of llvm::lto::LTO, in the shared libLLVM.
 * Preloaded, this library receives that call, adds the plugin to the settings as ld.lld would, and
 * passes them on. So there is one link, in which wasm-ld itself resolves archives, imports and
 * exports.
 *
 * clang and wasm-opt inherit the library too. It needs no libLLVM, and does nothing in them.
 */
#include "wasm/hook.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/LTO/LTO.h>

#include <cstdlib>
#include <dlfcn.h>

using namespace llvm::lto;

/* A constructor has no name in C++, and a definition of it would construct the members too. */
#define SYMBOL(variant) "_ZN4llvm3lto3LTO" variant "ENS0_6ConfigE" BACKEND_TYPE "jNS1_7LTOKindE"
#if LLVM_VERSION_MAJOR >= 22
#define BACKEND_TYPE "NS0_11ThinBackendE"
#else
#define BACKEND_TYPE                                                                               \
    "St8functionIFSt10unique_ptrINS0_15ThinBackendProcESt14default_deleteIS5_EERKS2_RNS_"          \
    "18ModuleSummaryIndexERNS_8DenseMapINS_9StringRefENSD_ImPNS_18GlobalValueSummaryENS_"          \
    "12DenseMapInfoImvEENS_6detail12DenseMapPairImSG_EEEENSH_ISE_vEENSK_ISE_SM_EEEES3_IFNS_"       \
    "8ExpectedIS4_INS_16CachedFileStreamES6_ISS_EEEEjRKNS_5TwineEEES3_IFNSR_IS10_EEjSE_SY_EEEE"
#endif

/* The Itanium ABI passes an argument that has a destructor by its address. */
using Constructor = void(LTO *, Config *, ThinBackend *, unsigned, LTO::LTOKind);

[[gnu::visibility("default")]] Constructor construct_whole __asm__(SYMBOL("C1"));
[[gnu::visibility("default"),
  gnu::alias(SYMBOL("C1"))]] Constructor construct_base __asm__(SYMBOL("C2"));

/* Another version lays its settings out otherwise. */
static bool is_own_llvm()
{
    auto *get_version = reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(
        dlsym(RTLD_NEXT, "LLVMGetVersion"));
    unsigned major = 0;
    if (get_version != nullptr)
        get_version(&major, nullptr, nullptr);
    return major == LLVM_VERSION_MAJOR;
}

void construct_whole(LTO *lto, Config *config, ThinBackend *backend, unsigned partitions,
                     LTO::LTOKind kind)
{
    const char *plugin = std::getenv(WASM_PLUGIN_VARIABLE);
    if (plugin != nullptr && is_own_llvm())
        config->PassPlugins.emplace_back(plugin);
    auto *construct = reinterpret_cast<Constructor *>(dlsym(RTLD_NEXT, SYMBOL("C1")));
    construct(lto, config, backend, partitions, kind);
}
