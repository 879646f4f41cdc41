; What instrumentation leaves in the IR.
;
; RUN: %tailor instrument %s -o %t.bc && llvm-dis %t.bc -o %t.ll
; RUN: FileCheck %s --implicit-check-not=instrprof --implicit-check-not=__prof \
; RUN:     --implicit-check-not=__llvm_profile --implicit-check-not=speculatable < %t.ll
; RUN: opt -O2 -S %t.bc | FileCheck %s --check-prefix=OPTIMIZED
target triple = "x86_64-unknown-linux-gnu"

; CHECK: @llvm.global_ctors = {{.*}} i32 0, ptr @tailor.register

; CHECK-NOT: memory(none)
; CHECK-LABEL: define {{.*}}i32 @divide(
define i32 @divide(i32 %value, i32 %divisor) noinline speculatable memory(none) {
  %quotient = udiv i32 %value, %divisor
  ret i32 %quotient
}

; CHECK-LABEL: define {{.*}}i32 @caller(
; CHECK: [[BITS:%.*]] = zext i32 %divisor to i64
; CHECK: load i32, ptr @tailor.sites
; CHECK: [[FROZEN:%.*]] = freeze i64 [[BITS]]
; CHECK: call {{.*}} @tailor_profile_sample(ptr @tailor.sites, i32 1, i64 [[FROZEN]])
; CHECK: call i32 @divide(i32 1000, i32 %divisor){{$}}
define i32 @caller(i32 %divisor) {
  %result = call i32 @divide(i32 1000, i32 %divisor) memory(none)
  ret i32 %result
}

; The counter of the branch is a sum in a register, so the loop is still vectorized.
; OPTIMIZED-LABEL: define {{.*}} @clamp(
; OPTIMIZED: load <{{[0-9]+}} x i32>
define void @clamp(ptr %values, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr inbounds i32, ptr %values, i64 %i
  %value = load i32, ptr %address
  %small = icmp slt i32 %value, 7
  %clamped = select i1 %small, i32 0, i32 %value
  store i32 %clamped, ptr %address
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
