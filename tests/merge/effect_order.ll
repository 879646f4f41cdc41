; The members of each pair differ in the order of two effects or in a condition, and their shared
; body keeps that difference.
;
; RUN: rm -rf %t && split-file %s %t && cd %t && %clang -c main.c
; RUN: %clang -w members.ll main.o %{record}
; RUN: %{merge} members.ll --force --no-regions --no-branches --no-inlining --no-backend && %{expect}
; RUN: %clang -w merged.ll main.o %{compare} && %clang -w -O2 merged.ll main.o %{compare}
; RUN: FileCheck %s < merged.ll
;
; EXPECT: merged alias_a alias_b kind=aligned
; EXPECT: merged overlap_a overlap_b kind=aligned
; EXPECT: merged stores_a stores_b kind=aligned
; EXPECT: merged call_a call_b kind=aligned
; EXPECT: merged trap_a trap_b kind=aligned
; EXPECT: merged lifetime_a lifetime_b kind=aligned
; EXPECT: merged volatile_a volatile_b kind=aligned
; EXPECT: merged atomic_a atomic_b kind=aligned
; EXPECT: merged user_a user_b kind=aligned
; EXPECT: merged bound_a bound_b kind=aligned
;
; Where the order has no effect on the output, the body must still need its identifier.
; CHECK-DAG: define {{.*}} @trap_{{[ab]}}.merged.{{.*}}, i32 %3)
; CHECK-DAG: define {{.*}} @volatile_{{[ab]}}.merged.{{.*}}, i32 %3)
; CHECK-DAG: define {{.*}} @atomic_{{[ab]}}.merged.{{.*}}, i32 %3)

;--- members.ll
; Each pair has a section of its own, which keeps the pairs apart.
@sink = external global i32
declare void @scribble(ptr)
declare void @leave_if_zero(i64)

; Two pointers may be equal.
define dso_local i64 @alias_a(ptr %p, ptr %q, i64 %h) noinline section ".text.alias" {
  %v = load i64, ptr %p
  store i64 %h, ptr %q
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @alias_b(ptr %p, ptr %q, i64 %h) noinline section ".text.alias" {
  store i64 %h, ptr %q
  %v = load i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; The two fields overlap by one byte.
define dso_local i64 @overlap_a(ptr %p, ptr %q, i64 %h) noinline section ".text.overlap" {
  %f = getelementptr i8, ptr %p, i64 7
  %v = load i64, ptr %p
  store i8 -1, ptr %f
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @overlap_b(ptr %p, ptr %q, i64 %h) noinline section ".text.overlap" {
  %f = getelementptr i8, ptr %p, i64 7
  store i8 -1, ptr %f
  %v = load i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; The later store wins.
define dso_local i64 @stores_a(ptr %p, ptr %q, i64 %h) noinline section ".text.stores" {
  store i64 %h, ptr %p
  store i16 5, ptr %q
  %v = load i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @stores_b(ptr %p, ptr %q, i64 %h) noinline section ".text.stores" {
  store i16 5, ptr %q
  store i64 %h, ptr %p
  %v = load i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; The callee writes what is loaded.
define dso_local i64 @call_a(ptr %p, ptr %q, i64 %h) noinline section ".text.call" {
  %v = load i64, ptr %p
  call void @scribble(ptr %q)
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @call_b(ptr %p, ptr %q, i64 %h) noinline section ".text.call" {
  call void @scribble(ptr %q)
  %v = load i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; The callee does not return when the divisor is zero.
define dso_local i64 @trap_a(ptr %p, ptr %q, i64 %h) noinline section ".text.trap" {
  %v = udiv i64 1000, %h
  call void @leave_if_zero(i64 %h)
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @trap_b(ptr %p, ptr %q, i64 %h) noinline section ".text.trap" {
  call void @leave_if_zero(i64 %h)
  %v = udiv i64 1000, %h
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; An access stays within its slot's life, or it would meet the other slot.
define dso_local i64 @lifetime_a(ptr %p, ptr %q, i64 %h) noinline section ".text.lifetime" {
  %s = alloca i64
  %t = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %s)
  store i64 %h, ptr %s
  call void @scribble(ptr %s)
  %u = load i64, ptr %s
  call void @llvm.lifetime.end.p0(i64 8, ptr %s)
  call void @llvm.lifetime.start.p0(i64 8, ptr %t)
  %w = load i32, ptr %q
  store i32 %w, ptr %t
  call void @scribble(ptr %t)
  %y = load i32, ptr %t
  call void @llvm.lifetime.end.p0(i64 8, ptr %t)
  %z = zext i32 %y to i64
  %v = add i64 %u, %z
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @lifetime_b(ptr %p, ptr %q, i64 %h) noinline section ".text.lifetime" {
  %s = alloca i64
  %t = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %s)
  store i64 %h, ptr %s
  call void @scribble(ptr %s)
  %w = load i32, ptr %q
  %u = load i64, ptr %s
  call void @llvm.lifetime.end.p0(i64 8, ptr %s)
  call void @llvm.lifetime.start.p0(i64 8, ptr %t)
  store i32 %w, ptr %t
  call void @scribble(ptr %t)
  %y = load i32, ptr %t
  call void @llvm.lifetime.end.p0(i64 8, ptr %t)
  %z = zext i32 %y to i64
  %v = add i64 %u, %z
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; These have to be seen in the code.
define dso_local i64 @volatile_a(ptr %p, ptr %q, i64 %h) noinline section ".text.volatile" {
  %v = load volatile i64, ptr %p
  %w = load volatile i32, ptr %q
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @volatile_b(ptr %p, ptr %q, i64 %h) noinline section ".text.volatile" {
  %w = load volatile i32, ptr %q
  %v = load volatile i64, ptr %p
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @atomic_a(ptr %p, ptr %q, i64 %h) noinline section ".text.atomic" {
  %v = load i64, ptr %p
  %w = load atomic i32, ptr %q acquire, align 4
  store i32 %w, ptr @sink
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @atomic_b(ptr %p, ptr %q, i64 %h) noinline section ".text.atomic" {
  %w = load atomic i32, ptr %q acquire, align 4
  %v = load i64, ptr %p
  store i32 %w, ptr @sink
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; Opposite conditions select the same value, but have a second user.
define dso_local i64 @user_a(ptr %p, ptr %q, i64 %h) noinline section ".text.user" {
  %test = icmp ult i64 %h, 2
  %c = select i1 %test, i64 %h, i64 500
  %d = zext i1 %test to i64
  %v = sub i64 %c, %d
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @user_b(ptr %p, ptr %q, i64 %h) noinline section ".text.user" {
  %test = icmp uge i64 %h, 2
  %c = select i1 %test, i64 500, i64 %h
  %d = zext i1 %test to i64
  %v = sub i64 %c, %d
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

; The bounds are at the two ends of the range, where the conditions only look like opposites.
define dso_local i64 @bound_a(ptr %p, ptr %q, i64 %h) noinline section ".text.bound" {
  %b = trunc i64 %h to i8
  %g = add i64 %h, 500
  %test = icmp ult i8 %b, 1
  %v = select i1 %test, i64 %h, i64 %g
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

define dso_local i64 @bound_b(ptr %p, ptr %q, i64 %h) noinline section ".text.bound" {
  %b = trunc i64 %h to i8
  %g = add i64 %h, 500
  %test = icmp ugt i8 %b, -1
  %v = select i1 %test, i64 %g, i64 %h
  %x1 = mul i64 %v, 77777
  %x2 = xor i64 %x1, 99999
  %x3 = mul i64 %x2, %h
  ret i64 %x3
}

;--- main.c
#include "mix.h"

#include <setjmp.h>

unsigned sink;
static jmp_buf way_out;

void scribble(unsigned *word)
{
    *word = *word * 3 + 1;
}

void leave_if_zero(u64 h)
{
    if (!h)
        longjmp(way_out, 1);
}

#define RUN(name, h)                                                                               \
    do {                                                                                           \
        u64 name(u64 *, u64 *, u64), word = 0x1122334455667788;                                    \
        SHOW(name(&word, &word, h)), SHOW(word);                                                   \
    } while (0)
#define BOTH(name)                                                                                 \
    for (u64 h = 1; h < 300; h += 127) {                                                           \
        RUN(name##_a, h);                                                                          \
        RUN(name##_b, h);                                                                          \
    }

int main(void)
{
    BOTH(alias)
    BOTH(overlap)
    BOTH(stores)
    BOTH(call)
    BOTH(trap)
    BOTH(lifetime)
    BOTH(volatile)
    BOTH(atomic)
    BOTH(user)
    BOTH(bound)
    if (!setjmp(way_out))
        RUN(trap_b, 0);
}
