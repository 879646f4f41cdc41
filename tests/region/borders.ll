; What crosses a region's border keeps its value and its life.
;
; RUN: %{fresh} && %clangxx -w -Oz %s %S/Inputs/world.cpp %{record}
; RUN: %{merge} %s --force --no-inlining --no-branches && %{expect}
; RUN: %clangxx -w -O2 merged.ll %S/Inputs/world.cpp %{compare}
; RUN: llc -relocation-model=pic -filetype=obj merged.ll
; RUN: %clangxx merged.o %S/Inputs/world.cpp %{compare}
;
; EXPECT: rewritten region unwinding
; EXPECT: rewritten region escaping
; EXPECT: rewritten region restarting
; EXPECT: rewritten region promising

declare i32 @next(i32)
declare i32 @risk(i32)
declare void @show(i32) nounwind
declare void @keep(ptr, i32) nounwind
declare void @show_kept() nounwind
declare void @scribble(ptr) nounwind
declare i32 @__gxx_personality_v0(...)

; A result of the first call is needed when the second one throws.
define void @unwinding(i32 %x) personality ptr @__gxx_personality_v0 {
  %a = call i32 @next(i32 %x) nounwind
  %b = mul i32 %a, 7
  %c = invoke i32 @risk(i32 %b) to label %second unwind label %pad
second:
  %d = call i32 @next(i32 %c) nounwind
  %e = mul i32 %d, 7
  %f = invoke i32 @risk(i32 %e) to label %done unwind label %pad
done:
  ret void
pad:
  %seen = phi i32 [ %b, %0 ], [ %e, %second ]
  %exception = landingpad { ptr, i32 } cleanup
  call void @show(i32 %seen)
  resume { ptr, i32 } %exception
}

; Each slot is named only inside a region, but read through a kept pointer after it.
define void @escaping(i32 %x) {
  %p = alloca [4 x i32]
  %q = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(i64 16, ptr %p)
  %a = xor i32 %x, 5
  call void @keep(ptr %p, i32 %a)
  call void @show_kept() nomerge
  call void @llvm.lifetime.end.p0(i64 16, ptr %p)
  call void @llvm.lifetime.start.p0(i64 16, ptr %q)
  %b = xor i32 %x, 9
  call void @keep(ptr %q, i32 %b)
  call void @show_kept() nomerge
  call void @llvm.lifetime.end.p0(i64 16, ptr %q)
  ret void
}

; The slot is alive on entry, and ends and starts again inside.
define i8 @restarting(i32 %x, i64 %unused) {
  %p = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(i64 16, ptr %p)
  store i32 %x, ptr %p
  %a = load volatile i32, ptr %p
  call void @llvm.lifetime.end.p0(i64 16, ptr %p)
  call void @llvm.lifetime.start.p0(i64 16, ptr %p)
  call void @show(i32 %a)
  call void @scribble(ptr %p)
  %b = load volatile i32, ptr %p
  call void @llvm.lifetime.end.p0(i64 16, ptr %p)
  call void @llvm.lifetime.start.p0(i64 16, ptr %p)
  call void @show(i32 %b)
  call void @scribble(ptr %p)
  call void @llvm.lifetime.end.p0(i64 16, ptr %p)
  ret i8 0
}

; Only the first place promises no overflow, and only it may assume its result.
define i32 @promising(i32 %small, i32 %large) {
  %a = add nsw i32 %small, 1
  %b = icmp sgt i32 %a, %small
  %c = zext i1 %b to i32
  call void @llvm.assume(i1 %b)
  call void @show(i32 %c)
  %d = add i32 %large, 1
  %e = icmp sgt i32 %d, %large
  %f = zext i1 %e to i32
  call void @show(i32 %f)
  ret i32 0
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.assume(i1)
