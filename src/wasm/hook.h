/* What the compiler wrapper and the library that it preloads into wasm-ld agree on. */
#ifndef TAILOR_WASM_HOOK_H
#define TAILOR_WASM_HOOK_H

/* The environment variable that holds the plugin's path. */
#define WASM_PLUGIN_VARIABLE "TAILOR_WASM_PLUGIN"

#endif
