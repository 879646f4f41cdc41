; A shared function outlives its host's comdat, so it must not name that comdat's own variable,
; even through an offset. And `nooutline` means what it says.
;
; RUN: %{fresh} && split-file %s %t && %{merge} library.ll --force && %{expect}
; RUN: %clang -w main.ll merged.ll -fuse-ld=lld -o program && ./program
;
; EXPECT: spared region discarded whole
; EXPECT: rewritten region ordinary

;--- library.ll
$discarded = comdat any
@own = internal global [4 x i32] zeroinitializer, comdat($discarded)
declare void @use(ptr, i32)
declare void @pause()

define weak_odr void @discarded() minsize optsize comdat {
  %p = getelementptr i8, ptr @own, i64 4
  call void @use(ptr %p, i32 1)
  call void @use(ptr %p, i32 2)
  call void @pause()
  call void @use(ptr %p, i32 1)
  call void @use(ptr %p, i32 2)
  ret void
}

define void @whole(ptr %p, ...) minsize optsize "nooutline" {
  call void @use(ptr %p, i32 3)
  call void @use(ptr %p, i32 4)
  call void @pause()
  call void @use(ptr %p, i32 3)
  call void @use(ptr %p, i32 4)
  ret void
}

define void @ordinary(ptr %p, ...) minsize optsize {
  call void @use(ptr %p, i32 3)
  call void @use(ptr %p, i32 4)
  call void @pause()
  call void @use(ptr %p, i32 3)
  call void @use(ptr %p, i32 4)
  ret void
}

;--- main.ll
$discarded = comdat any

define weak_odr void @discarded() comdat {
  ret void
}

define void @use(ptr %p, i32 %x) {
  ret void
}

define void @pause() {
  ret void
}

define i32 @main() {
  call void @discarded()
  ret i32 0
}
