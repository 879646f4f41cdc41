; Quotes, markup, escape sequences and bytes that are not UTF-8 stay text in every output.
;
; RUN: %tailor cost %s | FileCheck %s --check-prefix=TABLE
; TABLE: a"];\n&lt;\x1b[2J\x0a\xff\xe2\x80\xaeé
;
; RUN: %tailor cost %s --call-graph | FileCheck %s --check-prefix=GRAPH
; GRAPH: [label="a\"];\\n&amp;lt;\\x1b[2J\\x0a\\xff\\xe2\\x80\\xaeé\n
;
; RUN: %tailor cost %s --cfg main | FileCheck %s --check-prefix=BLOCK
; BLOCK: [label="\"}\\\n
;
; RUN: %tailor cost %s --json -o %t.json
; RUN: %{query} 'ascii(min(named))' < %t.json | FileCheck %s --check-prefix=JSON
; JSON: 'a"];\\n&lt;\x1b[2J\n\ufffd\u202e\xe9'
;
; RUN: %tailor cost diff %t.json %s --fail-above 0 | grep 'No function got'

define internal void @"a\22];\5Cn&lt;\1B[2J\0A\FF\E2\80\AE\C3\A9"() {
  ret void
}

define i32 @main() {
"\22}\5C":
  call void @"a\22];\5Cn&lt;\1B[2J\0A\FF\E2\80\AE\C3\A9"()
  ret i32 0
}
