; Fusion keeps slots apart, jumps as jumps, and phis consistent.
;
; RUN: %{fresh} && %{merge} %s --force --no-inlining --no-regions && %{expect}
; RUN: llc -relocation-model=pic -filetype=obj merged.ll && %clang merged.o -o program && ./program
;
; EXPECT: rewritten branches restarts
; EXPECT: rewritten branches repeats

@spare = global [64 x i8] zeroinitializer
@turns = global i32 0
@again = global ptr @jumps

declare void @abort()
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

define void @fill(ptr %p, i32 %value) noinline optnone {
  store i32 %value, ptr %p
  ret void
}

define i1 @check(ptr %p) noinline optnone {
  %value = load i32, ptr %p
  %kept = icmp eq i32 %value, 1
  br i1 %kept, label %good, label %bad
good:
  %turn = atomicrmw add ptr @turns, i32 1 monotonic
  %more = icmp ult i32 %turn, 2
  ret i1 %more
bad:
  call void @abort()
  unreachable
}

; If a phi named %b before its life began again, it would get the place of %c.
define void @restarts() minsize optsize {
  %b = alloca [64 x i8]
  %c = alloca [64 x i8]
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %c)
  call void @fill(ptr @spare, i32 1)
  call void @fill(ptr %c, i32 2)
  %x = call i1 @check(ptr @spare)
  br i1 %x, label %loop, label %done
loop:
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @llvm.lifetime.start.p0(i64 64, ptr %c)
  call void @fill(ptr %b, i32 1)
  call void @fill(ptr %c, i32 2)
  %y = call i1 @check(ptr %b)
  br i1 %y, label %loop, label %done
done:
  ret void
}

; Both ends are alike, but each must follow its call directly.
define i32 @jumps(i64 %left) minsize optsize {
  %is_last = icmp eq i64 %left, 0
  br i1 %is_last, label %done, label %go
go:
  %rest = sub i64 %left, 1
  %is_odd = trunc i64 %left to i1
  br i1 %is_odd, label %odd, label %even
odd:
  %a = tail call i64 @bounce(i64 %rest)
  %b = trunc i64 %a to i32
  ret i32 %b
even:
  %c = tail call i64 @rebound(i64 %rest, i32 0)
  %d = trunc i64 %c to i32
  ret i32 %d
done:
  ret i32 0
}

define i64 @bounce(i64 %left) noinline nomerge {
  %next = load volatile ptr, ptr @again
  %result = tail call i64 %next(i64 %left)
  ret i64 %result
}

define i64 @rebound(i64 %left, i32 %unused) noinline nomerge {
  %next = load volatile ptr, ptr @again
  %result = tail call i64 %next(i64 %left)
  ret i64 %result
}

; Each switch leads to the phi twice.
define ptr @repeats(i1 %first, i32 %x, ptr %p) minsize optsize {
  br i1 %first, label %a, label %b
a:
  %u = mul i32 %x, 5
  %q = getelementptr i8, ptr %p, i64 8
  switch i32 %u, label %none [ i32 1, label %join
                               i32 5, label %join ]
b:
  %v = mul i32 %x, 3
  %r = getelementptr i8, ptr %p, i64 8
  switch i32 %v, label %none [ i32 1, label %join
                               i32 5, label %join ]
join:
  %found = phi ptr [ %q, %a ], [ %q, %a ], [ %r, %b ], [ %r, %b ]
  ret ptr %found
none:
  ret ptr null
}

define i32 @main() noinline optnone {
  call void @restarts()
  %zero = call i32 @jumps(i64 10000000)
  %found = call ptr @repeats(i1 true, i32 1, ptr @spare)
  %is_wrong = icmp ne ptr %found, getelementptr (i8, ptr @spare, i64 8)
  %status = select i1 %is_wrong, i32 1, i32 %zero
  ret i32 %status
}
