; A thread-local address that reaches a phi is not a link-time constant, so no table can hold it.
;
; RUN: %{fresh} && %clang -w %s %{record}
; RUN: %{merge} --force %s && %{expect} && %clang -w merged.ll %{compare}
;
; EXPECT: shared pick_*

@other = global i64 100
@format = constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

@cell_0 = thread_local global i64 1
define internal i64 @pick_0(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_0, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

@cell_1 = thread_local global i64 2
define internal i64 @pick_1(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_1, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

@cell_2 = thread_local global i64 3
define internal i64 @pick_2(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_2, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

@cell_3 = thread_local global i64 4
define internal i64 @pick_3(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_3, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

@cell_4 = thread_local global i64 5
define internal i64 @pick_4(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_4, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

@cell_5 = thread_local global i64 6
define internal i64 @pick_5(i64 %h) noinline {
entry:
  %odd = trunc i64 %h to i1
  br i1 %odd, label %detour, label %join
detour:
  store volatile i64 %h, ptr @other
  br label %join
join:
  %p = phi ptr [ @cell_5, %entry ], [ @other, %detour ]
  %v = load volatile i64, ptr %p
  %m = mul i64 %v, 62
  %r = add i64 %m, %h
  ret i64 %r
}

define i32 @main() {
  %r0 = call i64 @pick_0(i64 2)
  %r1 = call i64 @pick_0(i64 %r0)
  %r2 = call i64 @pick_0(i64 %r1)
  %r3 = call i64 @pick_0(i64 %r2)
  %r4 = call i64 @pick_1(i64 %r3)
  %r5 = call i64 @pick_1(i64 %r4)
  %r6 = call i64 @pick_1(i64 %r5)
  %r7 = call i64 @pick_1(i64 %r6)
  %r8 = call i64 @pick_2(i64 %r7)
  %r9 = call i64 @pick_2(i64 %r8)
  %r10 = call i64 @pick_2(i64 %r9)
  %r11 = call i64 @pick_2(i64 %r10)
  %r12 = call i64 @pick_3(i64 %r11)
  %r13 = call i64 @pick_3(i64 %r12)
  %r14 = call i64 @pick_3(i64 %r13)
  %r15 = call i64 @pick_3(i64 %r14)
  %r16 = call i64 @pick_4(i64 %r15)
  %r17 = call i64 @pick_4(i64 %r16)
  %r18 = call i64 @pick_4(i64 %r17)
  %r19 = call i64 @pick_4(i64 %r18)
  %r20 = call i64 @pick_5(i64 %r19)
  %r21 = call i64 @pick_5(i64 %r20)
  %r22 = call i64 @pick_5(i64 %r21)
  %r23 = call i64 @pick_5(i64 %r22)
  call i32 (ptr, ...) @printf(ptr @format, i64 %r23)
  ret i32 0
}
