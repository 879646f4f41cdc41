; A function that uses a local symbol of its own comdat stays as it is, since the linker may discard
; the two together. LTO leaves comdats on what it internalizes, and those are no obstacle.
;
; RUN: %{fresh} && %clang -w %s %{record}
; RUN: %{merge} --force %s && %{expect} && %clang -w merged.ll %{compare}
;
; EXPECT: refused comdat owner
; EXPECT: shared internalized_a internalized_b

$owner = comdat any
$type = comdat any
$internalized_a = comdat any
$internalized_b = comdat any

@owned = internal global i32 3, comdat($owner)
@type = internal global i32 5, comdat
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define linkonce_odr i32 @owner(i32 %x) comdat {
  %k = load volatile i32, ptr @owned
  %a = mul i32 %x, %k
  %b = xor i32 %a, 11
  ret i32 %b
}

define internal i32 @internalized_a(i32 %x) comdat {
  %k = load volatile i32, ptr @type
  %a = mul i32 %x, %k
  %b = xor i32 %a, 13
  ret i32 %b
}

define internal i32 @internalized_b(i32 %x) comdat {
  %k = load volatile i32, ptr @type
  %a = mul i32 %x, %k
  %b = xor i32 %a, 17
  ret i32 %b
}

define i32 @main() {
  %a = call i32 @owner(i32 7)
  %b = call i32 @internalized_a(i32 %a)
  %c = call i32 @internalized_b(i32 %b)
  call i32 (ptr, ...) @printf(ptr @format, i32 %c)
  ret i32 0
}
