; A phi carries a slot's address into the slot's next life, which must not overlap another's.
;
; RUN: %{fresh} && %{merge} %s --force --no-regions --no-branches --no-inlining && %{expect}
; RUN: llc -relocation-model=pic -filetype=obj merged.ll && %clang merged.o -o program && ./program
; EXPECT: merged first second
;
; RUN: %{merge} %s --force --no-regions --no-inlining --exclude second && %{expect} FUSED
; RUN: llc -relocation-model=pic -filetype=obj merged.ll && %clang merged.o -o program && ./program
; FUSED: rewritten branches first

@spare = global [64 x i8] zeroinitializer

declare void @abort()
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

define void @fill(ptr %p, i32 %value) noinline optnone {
  store i32 %value, ptr %p
  ret void
}

define void @check(ptr %p, i32 %expected) noinline optnone {
  %value = load i32, ptr %p
  %kept = icmp eq i32 %value, %expected
  br i1 %kept, label %good, label %bad
good:
  ret void
bad:
  call void @abort()
  unreachable
}

define void @first(i1 %takes) minsize optsize noinline {
entry:
  %b = alloca [64 x i8]
  %c = alloca [64 x i8]
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %latch ]
  %p = phi ptr [ @spare, %entry ], [ %q, %latch ]
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %c)
  call void @fill(ptr %p, i32 1)
  call void @fill(ptr %c, i32 2)
  call void @check(ptr %p, i32 1)
  call void @llvm.lifetime.end.p0(i64 64, ptr %c)
  br i1 %takes, label %own, label %other
own:
  call void @fill(ptr %b, i32 7)
  br label %latch
other:
  call void @fill(ptr @spare, i32 7)
  br label %latch
latch:
  %q = phi ptr [ %b, %own ], [ @spare, %other ]
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  %next = add i32 %turn, 1
  %goes_on = icmp ult i32 %next, 3
  br i1 %goes_on, label %loop, label %done
done:
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  ret void
}

define void @second(i1 %takes) minsize optsize noinline {
entry:
  %b = alloca [64 x i8]
  %c = alloca [64 x i8]
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %latch ]
  %p = phi ptr [ @spare, %entry ], [ %q, %latch ]
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %c)
  call void @fill(ptr %p, i32 3)
  call void @fill(ptr %c, i32 2)
  call void @check(ptr %p, i32 3)
  call void @llvm.lifetime.end.p0(i64 64, ptr %c)
  br i1 %takes, label %own, label %other
own:
  call void @fill(ptr %b, i32 7)
  br label %latch
other:
  call void @fill(ptr @spare, i32 7)
  br label %latch
latch:
  %q = phi ptr [ %b, %own ], [ @spare, %other ]
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  %next = add i32 %turn, 1
  %goes_on = icmp ult i32 %next, 3
  br i1 %goes_on, label %loop, label %done
done:
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  ret void
}

define i32 @main() noinline optnone {
  call void @first(i1 true)
  call void @second(i1 true)
  ret i32 0
}
