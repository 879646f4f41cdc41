; Must hold: an argument that is poison when unused is frozen before a guard or the profiler looks
; at it (any argv[1] changes the divisor).
;
; RUN: %{fresh}
; RUN: %{merge} --force %s && %{expect}
; RUN: opt -O2 merged.ll -o optimized.bc
; RUN: %clang -w optimized.bc -o program && ./program && ./program other
;
; EXPECT: report functions=2 merges=0
;
; Trained without an argument, and run with one. The poison and the undef are not recorded.
; RUN: %{training} -w %s && ./trainer
; RUN: %{show} training | %{sites} | FileCheck %s --check-prefix=COUNTS
; COUNTS: 16=100000
; RUN: %{final} -w %s -ftailor-force && ./program && ./program other
; RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
; GUARD: specialized call scale: 16@100%;

define i64 @scale(i64 %h, i1 %wanted, i64 %divisor) noinline {
entry:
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
  br i1 %wanted, label %divide, label %join

divide:
  %quotient = udiv i64 %a12, %divisor
  %remainder = urem i64 %h, %divisor
  %both = add i64 %quotient, %remainder
  %changed = xor i64 %both, %a12
  br label %join

join:
  %mixed = phi i64 [ %changed, %divide ], [ %a12, %entry ]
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
@divisors = global [2 x i64] [i64 16, i64 23]

@format = private constant [9 x i8] c"%016llx\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main(i32 %argc, ptr %argv) {
entry:
  %other = icmp sgt i32 %argc, 1
  %index = zext i1 %other to i64
  %slot = getelementptr i64, ptr @divisors, i64 %index
  %start = load volatile i64, ptr @seed
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %h = phi i64 [ %start, %entry ], [ %h.next, %latch ]
  %divisor = load volatile i64, ptr %slot
  %hot = call i64 @scale(i64 %h, i1 true, i64 %divisor)
  %low = and i32 %i, 63
  %rare = icmp eq i32 %low, 0
  br i1 %rare, label %unused, label %latch

unused:
  %cold1 = call i64 @scale(i64 %hot, i1 false, i64 poison)
  %cold2 = call i64 @scale(i64 %cold1, i1 false, i64 undef)
  br label %latch

latch:
  %h.next = phi i64 [ %hot, %loop ], [ %cold2, %unused ]
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 100000
  br i1 %more, label %loop, label %done

done:
  %expected = select i1 %other, i64 -7898086707890669027, i64 -6143578626691843333
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 %h.next)
  %wrong = icmp ne i64 %h.next, %expected
  %status = zext i1 %wrong to i32
  ret i32 %status
}
