; Members that differ only in the order of independent instructions, in the order of operands or in
; the sense of a condition share a body, and each still computes its own result.
;
; RUN: rm -rf %t && split-file %s %t && cd %t && %clang -c main.c
; RUN: %clang -w members.ll main.o %{record}
; RUN: %{merge} members.ll --force --no-regions --no-branches --no-inlining --no-backend && %{expect}
; RUN: %clang -w merged.ll main.o %{compare}
;
; EXPECT: merged order_a order_b kind=aligned
; EXPECT: merged operands_a operands_b kind=aligned
; EXPECT: merged branch_a branch_b kind=aligned
; EXPECT: merged select_a select_b kind=aligned
; EXPECT: merged real_a real_b kind=aligned

;--- members.ll
; Each pair has a section of its own, which keeps the pairs apart.
@sink = external global i64

define dso_local i64 @order_a(ptr %p, i64 %h) noinline section ".text.order" {
  %first = load i64, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  %second = load i32, ptr %q
  %product = mul i64 %first, %h
  store i64 %product, ptr %p
  %shifted = lshr i32 %second, 3
  store i32 %shifted, ptr %q
  %wide = zext i32 %shifted to i64
  %r = sub i64 %product, %wide
  ret i64 %r
}

define dso_local i64 @order_b(ptr %p, i64 %h) noinline section ".text.order" {
  %q = getelementptr i8, ptr %p, i64 8
  %second = load i32, ptr %q
  %shifted = lshr i32 %second, 3
  %wide = zext i32 %shifted to i64
  store i32 %shifted, ptr %q
  %first = load i64, ptr %p
  %product = mul i64 %first, %h
  store i64 %product, ptr %p
  %r = sub i64 %product, %wide
  ret i64 %r
}

define dso_local i32 @operands_a(i32 %x, i32 %y) noinline section ".text.operands" {
  %a = lshr i32 %x, 2
  %b = mul i32 %a, %y
  %c = xor i32 %b, %x
  %less = icmp slt i32 %c, %y
  %d = zext i1 %less to i32
  %r = add i32 %d, %b
  ret i32 %r
}

define dso_local i32 @operands_b(i32 %x, i32 %y) noinline section ".text.operands" {
  %a = lshr i32 %x, 2
  %b = mul i32 %y, %a
  %c = xor i32 %x, %b
  %less = icmp sgt i32 %y, %c
  %d = zext i1 %less to i32
  %r = add i32 %b, %d
  ret i32 %r
}

define dso_local i64 @branch_a(i64 %h) noinline section ".text.branch" {
  %low = srem i64 %h, 4
  %test = icmp slt i64 %low, 0
  br i1 %test, label %negative, label %other
negative:
  %a = mul i64 %h, 77777
  %b = xor i64 %a, 99999
  store volatile i64 %b, ptr @sink
  ret i64 %a
other:
  %c = load volatile i64, ptr @sink
  %d = lshr i64 %c, 5
  %e = sub i64 %d, %h
  %f = or i64 %e, 4096
  ret i64 %f
}

define dso_local i64 @branch_b(i64 %h) noinline section ".text.branch" {
  %low = srem i64 %h, 4
  %test = icmp sgt i64 %low, -1
  br i1 %test, label %other, label %negative
negative:
  %a = mul i64 %h, 77777
  %b = xor i64 %a, 99999
  store volatile i64 %b, ptr @sink
  ret i64 %a
other:
  %c = load volatile i64, ptr @sink
  %d = lshr i64 %c, 5
  %e = sub i64 %d, %h
  %f = or i64 %e, 4096
  ret i64 %f
}

define dso_local i16 @select_a(i16 %x, i16 %y) noinline section ".text.select" {
  %a = mul i16 %x, 1001
  %b = lshr i16 %y, 1
  %test = icmp ult i16 %x, %y
  %c = select i1 %test, i16 %a, i16 %b
  %d = mul i16 %c, 3003
  %r = xor i16 %d, 5005
  ret i16 %r
}

define dso_local i16 @select_b(i16 %x, i16 %y) noinline section ".text.select" {
  %a = mul i16 %x, 1001
  %b = lshr i16 %y, 1
  %test = icmp ule i16 %y, %x
  %c = select i1 %test, i16 %b, i16 %a
  %d = mul i16 %c, 3003
  %r = xor i16 %d, 5005
  ret i16 %r
}

; The opposite of `olt` is `uge`, which holds for a NaN.
define dso_local i32 @real_a(double %x, double %y) noinline section ".text.real" {
  %a = fmul double %x, 3.0
  %b = fadd double %a, %y
  %c = fsub double %b, 1.0
  %test = fcmp olt double %c, %y
  %r = select i1 %test, i32 7, i32 9
  ret i32 %r
}

define dso_local i32 @real_b(double %x, double %y) noinline section ".text.real" {
  %a = fmul double %x, 3.0
  %b = fadd double %y, %a
  %c = fsub double %b, 1.0
  %test = fcmp ule double %y, %c
  %r = select i1 %test, i32 9, i32 7
  ret i32 %r
}

;--- main.c
#include "mix.h"

u64 sink = 1000;
u64 order_a(u64 *, u64), order_b(u64 *, u64), branch_a(u64), branch_b(u64);
int operands_a(int, int), operands_b(int, int), real_a(double, double), real_b(double, double);
unsigned short select_a(unsigned short, unsigned short), select_b(unsigned short, unsigned short);

int main(void)
{
    u64 words[] = {12345, 67890};
    for (int i = -3; i <= 3; i++) {
        SHOW(order_a(words, i + 9)), SHOW(order_b(words, i + 7)), SHOW(words[0] + words[1]);
        SHOW(branch_a(i)), SHOW(branch_b(i)), SHOW(sink);
        for (int j = -3; j <= 3; j++) {
            SHOW(operands_a(i * 5, j)), SHOW(operands_b(i * 5, j));
            SHOW(select_a(i, j)), SHOW(select_b(i, j));
            SHOW(real_a(i, j ? j : __builtin_nan(""))), SHOW(real_b(i, j ? j : __builtin_nan("")));
        }
    }
}
