# What the C++ library would define.
.tagtype __cpp_exception i32
.globl __cpp_exception
__cpp_exception:
