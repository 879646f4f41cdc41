; Must hold: !nonnull, !range and the nonnull and range parameter attributes never reach a sibling
; that sees null or out-of-range values.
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
; EXPECT: merged facts_on_loads facts_on_params no_facts all_facts kind=constants
; LOCAL: merged facts_on_loads facts_on_params no_facts all_facts kind=identical

define i64 @facts_on_loads(i64 %h, ptr %cell, ptr %q, i32 %n) noinline {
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
  %p = load ptr, ptr %cell, align 8, !nonnull !0, !noundef !0
  %at = getelementptr i8, ptr %cell, i64 8
  %tag = load i8, ptr %at, align 1, !range !1, !noundef !0
  %p.null = icmp eq ptr %p, null
  %tag.big = icmp ugt i8 %tag, 3
  %q.null = icmp eq ptr %q, null
  %n.big = icmp ugt i32 %n, 15
  %v1 = select i1 %p.null, i64 100, i64 1
  %v2 = select i1 %tag.big, i64 2000, i64 %v1
  %v3 = select i1 %q.null, i64 30000, i64 3
  %v4 = select i1 %n.big, i64 400000, i64 4
  %s1 = add i64 %v1, %v2
  %s2 = add i64 %v3, %v4
  %s3 = add i64 %s1, %s2
  %mixed = add i64 %a12, %s3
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

define i64 @facts_on_params(i64 %h, ptr %cell, ptr noundef nonnull align 8 %q, i32 noundef range(i32 0, 16) %n) noinline {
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
  %p = load ptr, ptr %cell, align 8
  %at = getelementptr i8, ptr %cell, i64 8
  %tag = load i8, ptr %at, align 1
  %p.null = icmp eq ptr %p, null
  %tag.big = icmp ugt i8 %tag, 3
  %q.null = icmp eq ptr %q, null
  %n.big = icmp ugt i32 %n, 15
  %v1 = select i1 %p.null, i64 100, i64 1
  %v2 = select i1 %tag.big, i64 2000, i64 %v1
  %v3 = select i1 %q.null, i64 30000, i64 3
  %v4 = select i1 %n.big, i64 400000, i64 4
  %s1 = add i64 %v1, %v2
  %s2 = add i64 %v3, %v4
  %s3 = add i64 %s1, %s2
  %mixed = add i64 %a12, %s3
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

define i64 @no_facts(i64 %h, ptr %cell, ptr %q, i32 %n) noinline {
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
  %p = load ptr, ptr %cell, align 8
  %at = getelementptr i8, ptr %cell, i64 8
  %tag = load i8, ptr %at, align 1
  %p.null = icmp eq ptr %p, null
  %tag.big = icmp ugt i8 %tag, 3
  %q.null = icmp eq ptr %q, null
  %n.big = icmp ugt i32 %n, 15
  %v1 = select i1 %p.null, i64 100, i64 1
  %v2 = select i1 %tag.big, i64 2000, i64 %v1
  %v3 = select i1 %q.null, i64 30000, i64 3
  %v4 = select i1 %n.big, i64 400000, i64 4
  %s1 = add i64 %v1, %v2
  %s2 = add i64 %v3, %v4
  %s3 = add i64 %s1, %s2
  %mixed = add i64 %a12, %s3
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

define i64 @all_facts(i64 %h, ptr %cell, ptr noundef nonnull align 8 %q, i32 noundef range(i32 0, 16) %n) noinline {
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
  %p = load ptr, ptr %cell, align 8, !nonnull !0, !noundef !0
  %at = getelementptr i8, ptr %cell, i64 8
  %tag = load i8, ptr %at, align 1, !range !1, !noundef !0
  %p.null = icmp eq ptr %p, null
  %tag.big = icmp ugt i8 %tag, 3
  %q.null = icmp eq ptr %q, null
  %n.big = icmp ugt i32 %n, 15
  %v1 = select i1 %p.null, i64 100, i64 1
  %v2 = select i1 %tag.big, i64 2000, i64 %v1
  %v3 = select i1 %q.null, i64 30000, i64 3
  %v4 = select i1 %n.big, i64 400000, i64 4
  %s1 = add i64 %v1, %v2
  %s2 = add i64 %v3, %v4
  %s3 = add i64 %s1, %s2
  %mixed = add i64 %a12, %s3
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

@seed = global i64 12345, align 8
@tame = global { ptr, i8 } { ptr @seed, i8 2 }, align 8
@wild = global { ptr, i8 } { ptr null, i8 -56 }, align 8
@cells = global [2 x ptr] [ptr @tame, ptr @wild]
@counts = global [2 x i32] [i32 5, i32 500]

@format = private constant [9 x i8] c"%016llx\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %h = load volatile i64, ptr @seed
  %tame = load volatile ptr, ptr @cells
  %wild = load volatile ptr, ptr getelementptr (ptr, ptr @cells, i64 1)
  %some = load volatile ptr, ptr @tame
  %none = load volatile ptr, ptr @wild
  %few = load volatile i32, ptr @counts
  %many = load volatile i32, ptr getelementptr (i32, ptr @counts, i64 1)
  %r1 = call i64 @facts_on_loads(i64 %h, ptr %tame, ptr %none, i32 %many)
  %r2 = call i64 @facts_on_params(i64 %r1, ptr %wild, ptr %some, i32 %few)
  %r3 = call i64 @no_facts(i64 %r2, ptr %wild, ptr %none, i32 %many)
  %r4 = call i64 @all_facts(i64 %r3, ptr %tame, ptr %some, i32 %few)
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 %r4)
  %wrong = icmp ne i64 %r4, 4127378263464581231
  %status = zext i1 %wrong to i32
  ret i32 %status
}

!0 = !{}
!1 = !{i8 0, i8 4}
