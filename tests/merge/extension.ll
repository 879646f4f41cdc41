; signext and zeroext are ABI: a callee compiled apart relies on the upper bits. So calls, results
; and parameters that differ in them alone are not identical.
;
; RUN: rm -rf %t && split-file %s %t && cd %t && %clang -O2 -c outside.c
; RUN: %clang -w members.ll outside.o %{record}
; RUN: %{merge} --force members.ll && %{expect} && %clang -w -O2 merged.ll outside.o %{compare}
;
; EXPECT: shared is_signed is_unsigned
; EXPECT: every kind=aligned|constants

;--- members.ll
declare i32 @widen_signed(i8 signext)
declare i32 @widen_unsigned(i8 zeroext)

define dso_local signext i16 @is_signed(i8 signext %c, i32 %h) noinline {
  %a = add i8 %c, 1
  %b = call i32 @widen_signed(i8 signext %a)
  %d = mul i32 %b, %h
  %e = lshr i32 %d, 5
  %f = xor i32 %d, %e
  %g = or i32 %f, 32768
  %r = trunc i32 %g to i16
  ret i16 %r
}

define dso_local zeroext i16 @is_unsigned(i8 zeroext %c, i32 %h) noinline {
  %a = add i8 %c, 1
  %b = call i32 @widen_unsigned(i8 zeroext %a)
  %d = mul i32 %b, %h
  %e = lshr i32 %d, 5
  %f = xor i32 %d, %e
  %g = or i32 %f, 32768
  %r = trunc i32 %g to i16
  ret i16 %r
}

;--- outside.c
#include <stdio.h>

short is_signed(signed char, int);
unsigned short is_unsigned(unsigned char, int);

int widen_signed(signed char c)
{
    return c;
}

int widen_unsigned(unsigned char c)
{
    return c;
}

int main(void)
{
    for (int c = 0; c < 256; c += 15)
        printf("%d %d\n", is_signed(c, 12345), is_unsigned(c, 12345));
}
