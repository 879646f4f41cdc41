source_filename = "one.c"

@text = constant [3 x i8] c"a\0D\0A"

; A comment.
define i32 @one() {
  ret i32 1
}
