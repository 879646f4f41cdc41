; A by-value argument stays a private copy, through a rewritten call and through a thunk. A function
; that takes a plain pointer, or a copy of another size, must not share their body.
;
; RUN: %{fresh} && %clang -w %s %{record}
; RUN: %{merge} --force %s && %{expect}
; RUN: %clang -w merged.ll %{compare} && %clang -w -O2 merged.ll %{compare}
;
; EXPECT: merged copy_add copy_xor copy_second kind=aligned
; EXPECT: member copy_* thunk=true calls_rewritten=1
; EXPECT: refused different-settings in_place larger_copy

@cells = global [6 x i64] [i64 1, i64 2, i64 3, i64 4, i64 5, i64 6]
@pointers = global [3 x ptr] [ptr @copy_add, ptr @copy_xor, ptr @copy_second]
@format = constant [11 x i8] c"%llx %llx\0A\00"
declare i32 @printf(ptr, ...)

define dso_local i64 @copy_add(ptr byval([4 x i64]) align 8 %p, i64 %h) noinline {
  %last = getelementptr i64, ptr %p, i64 3
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %last
  %c = mul i64 %a, %h
  %d = add i64 %c, %b
  store volatile i64 %d, ptr %p
  %e = lshr i64 %d, 3
  %f = sub i64 %d, %e
  ret i64 %f
}

define dso_local i64 @copy_xor(ptr byval([4 x i64]) align 8 %p, i64 %h) noinline {
  %last = getelementptr i64, ptr %p, i64 3
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %last
  %c = mul i64 %a, %h
  %d = xor i64 %c, %b
  store volatile i64 %d, ptr %p
  %e = lshr i64 %d, 3
  %f = sub i64 %d, %e
  ret i64 %f
}

define dso_local i64 @copy_second(i64 %h, ptr byval([4 x i64]) align 8 %p) noinline {
  %last = getelementptr i64, ptr %p, i64 3
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %last
  %c = mul i64 %a, %h
  %d = add i64 %c, %b
  store volatile i64 %d, ptr %p
  %e = lshr i64 %d, 3
  %f = sub i64 %d, %e
  ret i64 %f
}

define dso_local i64 @in_place(ptr %p, i64 %h) noinline {
  %last = getelementptr i64, ptr %p, i64 3
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %last
  %c = mul i64 %a, %h
  %d = add i64 %c, %b
  store volatile i64 %d, ptr %p
  %e = lshr i64 %d, 3
  %f = sub i64 %d, %e
  ret i64 %f
}

define dso_local i64 @larger_copy(ptr byval([6 x i64]) align 8 %p, i64 %h) noinline {
  %last = getelementptr i64, ptr %p, i64 3
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %last
  %c = mul i64 %a, %h
  %d = add i64 %c, %b
  store volatile i64 %d, ptr %p
  %e = lshr i64 %d, 3
  %f = sub i64 %d, %e
  ret i64 %f
}

define i32 @main() {
  %add = load volatile ptr, ptr @pointers
  %xor = load volatile ptr, ptr getelementptr (ptr, ptr @pointers, i64 1)
  %second = load volatile ptr, ptr getelementptr (ptr, ptr @pointers, i64 2)
  %r1 = call i64 @copy_add(ptr byval([4 x i64]) align 8 @cells, i64 77)
  %r2 = call i64 @copy_xor(ptr byval([4 x i64]) align 8 @cells, i64 %r1)
  %r3 = call i64 @copy_second(i64 %r2, ptr byval([4 x i64]) align 8 @cells)
  %r4 = call i64 @in_place(ptr @cells, i64 %r3)
  %r5 = call i64 @larger_copy(ptr byval([6 x i64]) align 8 @cells, i64 %r4)
  %r6 = call i64 %add(ptr byval([4 x i64]) align 8 @cells, i64 %r5)
  %r7 = call i64 %xor(ptr byval([4 x i64]) align 8 @cells, i64 %r6)
  %r8 = call i64 %second(i64 %r7, ptr byval([4 x i64]) align 8 @cells)
  %first = load volatile i64, ptr @cells
  call i32 (ptr, ...) @printf(ptr @format, i64 %r8, i64 %first)
  ret i32 0
}
