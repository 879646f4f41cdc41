; A module without definitions passes through.
;
; RUN: %{fresh} && echo "; nothing" > empty.ll
; RUN: %{merge} --force empty.ll && %{expect} && opt -passes=verify -disable-output merged.ll
; RUN: %{merge} --force %s && %{expect} && FileCheck %s < merged.ll
;
; EXPECT: report functions=0 merges=0 skipped=0 bytes_saved=0
; CHECK: declare void @first()
; CHECK: declare void @second()

declare void @first()
declare void @second()
