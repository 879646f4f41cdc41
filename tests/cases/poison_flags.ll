; Must hold: nsw, nuw, exact, disjoint and nnan on one function never reach the sibling that is
; called with values breaking them.
;
; RUN: %{fresh}
; RUN: %{merge} --force %s && %{expect}
; RUN: opt -O2 merged.ll -o optimized.bc
; RUN: %clang -w optimized.bc -o program && ./program
;
; A function that cannot be interposed may also keep its body for its twins.
; RUN: sed "s/^define /define dso_local /" %s > local.ll
; RUN: %{merge} --force local.ll && %{expect} LOCAL
; RUN: opt -O2 merged.ll -o optimized.bc
; RUN: %clang -w optimized.bc -o program && ./program
;
; EXPECT: shared strict_first lenient strict_last lenient_other
; LOCAL: shared strict_first lenient strict_last lenient_other

define i64 @strict_first(i64 %h, i32 %x, i32 %y, double %d) noinline {
  %a1 = lshr i64 %h, 29
  %a2 = xor i64 %h, %a1
  %a3 = mul i64 %a2, 7822362180758744021
  %a4 = lshr i64 %a3, 17
  %a5 = add i64 %a3, %a4
  %a6 = shl i64 %a5, 7
  %a7 = xor i64 %a5, %a6
  %a8 = lshr i64 %a7, 31
  %a9 = xor i64 %a7, %a8
  %a10 = mul i64 %a9, 3257665815644502181
  %a11 = lshr i64 %a10, 23
  %a12 = sub i64 %a10, %a11
  %next = add nsw i32 %x, 1
  %grew = icmp sgt i32 %next, %x
  %half = lshr exact i32 %y, 1
  %back = shl i32 %half, 1
  %joined = or disjoint i32 %y, 4
  %rest = sub i32 %joined, 4
  %big = shl nuw i32 %x, 4
  %small = lshr i32 %big, 4
  %twice = fadd nnan double %d, %d
  %isnan = fcmp uno double %twice, 0.0
  %p1 = select i1 %grew, i32 %back, i32 1000
  %p2 = select i1 %isnan, i32 77, i32 %rest
  %p3 = add i32 %p1, %p2
  %p4 = add i32 %p3, %small
  %p5 = xor i32 %p4, %back
  %wide = zext i32 %p5 to i64
  %mixed = add i64 %a12, %wide
  %b1 = lshr i64 %mixed, 29
  %b2 = xor i64 %mixed, %b1
  %b3 = mul i64 %b2, 7822362180758744021
  %b4 = lshr i64 %b3, 17
  %b5 = add i64 %b3, %b4
  %b6 = shl i64 %b5, 7
  %b7 = xor i64 %b5, %b6
  %b8 = lshr i64 %b7, 31
  %b9 = xor i64 %b7, %b8
  %b10 = mul i64 %b9, 3257665815644502181
  %b11 = lshr i64 %b10, 23
  %b12 = sub i64 %b10, %b11
  ret i64 %b12
}

define i64 @lenient(i64 %h, i32 %x, i32 %y, double %d) noinline {
  %a1 = lshr i64 %h, 29
  %a2 = xor i64 %h, %a1
  %a3 = mul i64 %a2, 7822362180758744021
  %a4 = lshr i64 %a3, 17
  %a5 = add i64 %a3, %a4
  %a6 = shl i64 %a5, 7
  %a7 = xor i64 %a5, %a6
  %a8 = lshr i64 %a7, 31
  %a9 = xor i64 %a7, %a8
  %a10 = mul i64 %a9, 3257665815644502181
  %a11 = lshr i64 %a10, 23
  %a12 = sub i64 %a10, %a11
  %next = add i32 %x, 1
  %grew = icmp sgt i32 %next, %x
  %half = lshr i32 %y, 1
  %back = shl i32 %half, 1
  %joined = or i32 %y, 4
  %rest = sub i32 %joined, 4
  %big = shl i32 %x, 4
  %small = lshr i32 %big, 4
  %twice = fadd double %d, %d
  %isnan = fcmp uno double %twice, 0.0
  %p1 = select i1 %grew, i32 %back, i32 1000
  %p2 = select i1 %isnan, i32 77, i32 %rest
  %p3 = add i32 %p1, %p2
  %p4 = add i32 %p3, %small
  %p5 = xor i32 %p4, %back
  %wide = zext i32 %p5 to i64
  %mixed = add i64 %a12, %wide
  %b1 = lshr i64 %mixed, 29
  %b2 = xor i64 %mixed, %b1
  %b3 = mul i64 %b2, 7822362180758744021
  %b4 = lshr i64 %b3, 17
  %b5 = add i64 %b3, %b4
  %b6 = shl i64 %b5, 7
  %b7 = xor i64 %b5, %b6
  %b8 = lshr i64 %b7, 31
  %b9 = xor i64 %b7, %b8
  %b10 = mul i64 %b9, 3257665815644502181
  %b11 = lshr i64 %b10, 23
  %b12 = sub i64 %b10, %b11
  ret i64 %b12
}

define i64 @strict_last(i64 %h, i32 %x, i32 %y, double %d) noinline {
  %a1 = lshr i64 %h, 29
  %a2 = xor i64 %h, %a1
  %a3 = mul i64 %a2, 7822362180758744021
  %a4 = lshr i64 %a3, 17
  %a5 = add i64 %a3, %a4
  %a6 = shl i64 %a5, 7
  %a7 = xor i64 %a5, %a6
  %a8 = lshr i64 %a7, 31
  %a9 = xor i64 %a7, %a8
  %a10 = mul i64 %a9, 3257665815644502181
  %a11 = lshr i64 %a10, 23
  %a12 = sub i64 %a10, %a11
  %next = add nsw i32 %x, 1
  %grew = icmp sgt i32 %next, %x
  %half = lshr exact i32 %y, 1
  %back = shl i32 %half, 1
  %joined = or disjoint i32 %y, 4
  %rest = sub i32 %joined, 4
  %big = shl nuw i32 %x, 4
  %small = lshr i32 %big, 4
  %twice = fadd nnan double %d, %d
  %isnan = fcmp uno double %twice, 0.0
  %p1 = select i1 %grew, i32 %back, i32 1000
  %p2 = select i1 %isnan, i32 77, i32 %rest
  %p3 = add i32 %p1, %p2
  %p4 = add i32 %p3, %small
  %p5 = xor i32 %p4, %back
  %wide = zext i32 %p5 to i64
  %mixed = add i64 %a12, %wide
  %b1 = lshr i64 %mixed, 29
  %b2 = xor i64 %mixed, %b1
  %b3 = mul i64 %b2, 7822362180758744021
  %b4 = lshr i64 %b3, 17
  %b5 = add i64 %b3, %b4
  %b6 = shl i64 %b5, 7
  %b7 = xor i64 %b5, %b6
  %b8 = lshr i64 %b7, 31
  %b9 = xor i64 %b7, %b8
  %b10 = mul i64 %b9, 3257665815644502181
  %b11 = lshr i64 %b10, 23
  %b12 = sub i64 %b10, %b11
  ret i64 %b12
}

define i64 @lenient_other(i64 %h, i32 %x, i32 %y, double %d) noinline {
  %a1 = lshr i64 %h, 29
  %a2 = xor i64 %h, %a1
  %a3 = mul i64 %a2, 7822362180758744021
  %a4 = lshr i64 %a3, 17
  %a5 = add i64 %a3, %a4
  %a6 = shl i64 %a5, 7
  %a7 = xor i64 %a5, %a6
  %a8 = lshr i64 %a7, 31
  %a9 = xor i64 %a7, %a8
  %a10 = mul i64 %a9, 3257665815644502181
  %a11 = lshr i64 %a10, 23
  %a12 = sub i64 %a10, %a11
  %next = add i32 %x, 1
  %grew = icmp sgt i32 %next, %x
  %half = lshr i32 %y, 1
  %back = shl i32 %half, 1
  %joined = or i32 %y, 4
  %rest = sub i32 %joined, 4
  %big = shl i32 %x, 4
  %small = lshr i32 %big, 4
  %twice = fadd double %d, %d
  %isnan = fcmp uno double %twice, 0.0
  %p1 = select i1 %grew, i32 %back, i32 2000
  %p2 = select i1 %isnan, i32 77, i32 %rest
  %p3 = add i32 %p1, %p2
  %p4 = add i32 %p3, %small
  %p5 = xor i32 %p4, %back
  %wide = zext i32 %p5 to i64
  %mixed = add i64 %a12, %wide
  %b1 = lshr i64 %mixed, 29
  %b2 = xor i64 %mixed, %b1
  %b3 = mul i64 %b2, 7822362180758744021
  %b4 = lshr i64 %b3, 17
  %b5 = add i64 %b3, %b4
  %b6 = shl i64 %b5, 7
  %b7 = xor i64 %b5, %b6
  %b8 = lshr i64 %b7, 31
  %b9 = xor i64 %b7, %b8
  %b10 = mul i64 %b9, 3257665815644502181
  %b11 = lshr i64 %b10, 23
  %b12 = sub i64 %b10, %b11
  ret i64 %b12
}

@seed = global i64 12345
@tame = global { i32, i32, double } { i32 100, i32 10, double 1.5 }
@wild = global { i32, i32, double } { i32 2147483647, i32 7, double 0x7FF8000000000000 }

@format = private constant [9 x i8] c"%016llx\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %h = load volatile i64, ptr @seed
  %tame.x = load volatile i32, ptr @tame
  %tame.y = load volatile i32, ptr getelementptr (i8, ptr @tame, i64 4)
  %tame.d = load volatile double, ptr getelementptr (i8, ptr @tame, i64 8)
  %wild.x = load volatile i32, ptr @wild
  %wild.y = load volatile i32, ptr getelementptr (i8, ptr @wild, i64 4)
  %wild.d = load volatile double, ptr getelementptr (i8, ptr @wild, i64 8)
  %r1 = call i64 @strict_first(i64 %h, i32 %tame.x, i32 %tame.y, double %tame.d)
  %r2 = call i64 @lenient(i64 %r1, i32 %wild.x, i32 %wild.y, double %wild.d)
  %r3 = call i64 @strict_last(i64 %r2, i32 %tame.x, i32 %tame.y, double %tame.d)
  %r4 = call i64 @lenient_other(i64 %r3, i32 %wild.x, i32 %wild.y, double %wild.d)
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 %r4)
  %wrong = icmp ne i64 %r4, 5192008612680551231
  %status = zext i1 %wrong to i32
  ret i32 %status
}
