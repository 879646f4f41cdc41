/* Bridge: LLVM's streaming JSON writer. For a large module, building a tree with jansson and
 * printing it takes twice as long as reading the module. */
#ifndef TAILOR_LLVM_JSON_WRITER_H
#define TAILOR_LLVM_JSON_WRITER_H

#include <llvm-c/ExternC.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgeJson BridgeJson;

BridgeJson *bridge_json_create(FILE *stream);
/* Ends the last line. */
void bridge_json_destroy(BridgeJson *json);

/* Each adds a value: a field within an object, and with a NULL `key` anywhere else. */

void bridge_json_open_object(BridgeJson *json, const char *key);
void bridge_json_open_array(BridgeJson *json, const char *key);
/* NULL becomes null, and what is not UTF-8 becomes U+FFFD. */
void bridge_json_text(BridgeJson *json, const char *key, const char *text);
void bridge_json_real(BridgeJson *json, const char *key, double number);
void bridge_json_integer(BridgeJson *json, const char *key, int64_t number);
void bridge_json_boolean(BridgeJson *json, const char *key, bool truth);

/* Ends the innermost object or array. */
void bridge_json_close(BridgeJson *json);

LLVM_C_EXTERN_C_END

#endif
