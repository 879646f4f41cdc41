; Heat maps: the dearest node is the reddest, and edges carry probabilities or calls.
;
; RUN: %tailor cost %s --method equal+localPropagation+globalPropagation --cfg main | FileCheck %s
; CHECK: digraph cost {
; CHECK-NEXT: label="main\nCosts are relative
; CHECK: n0 [label="entry\n
; CHECK-NEXT: n0 -> n1
; CHECK-NEXT: n1 [label="again\n{{.*}}: 2 times {{.*}}\nloop of 2 iterations", fillcolor="0.000 0.750 1.000"]
; CHECK-NEXT: n1 -> n1 [label="50%"
; CHECK-NEXT: n1 -> n2 [label="50%"
; CHECK-NEXT: n2 [label="done\n
; CHECK-NEXT: }
;
; RUN: %tailor cost %s --method equal+localPropagation+globalPropagation --call-graph --top 1 \
; RUN:   | FileCheck %s --check-prefix=CALLS --implicit-check-not=aside
; CALLS: n0 [label="work\n{{.*}}calls: 2", fillcolor="0.000 0.750 1.000"]
; CALLS-NEXT: n1 [label="main\n
; CALLS-NEXT: n1 -> n0 [label="2"

define internal i32 @work(i32 %a) {
  %b = mul i32 %a, %a
  %c = mul i32 %b, %a
  %d = mul i32 %c, %b
  %e = mul i32 %d, %c
  %f = mul i32 %e, %d
  %g = mul i32 %f, %e
  %h = mul i32 %g, %f
  %i = mul i32 %h, %g
  ret i32 %i
}

define internal void @aside() {
  ret void
}

define i32 @main(i32 %n) {
entry:
  br label %again
again:
  %result = call i32 @work(i32 %n)
  %more = icmp ne i32 %result, %n
  br i1 %more, label %again, label %done
done:
  call void @aside()
  ret i32 0
}
