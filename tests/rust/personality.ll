; A Rust program defines its personality function, which has landing pads itself. Neither the
; pointer that is named after it nor the unwind record that names it counts as its size.
; RUN: sed 's/ptr @personality {/ptr @foreign {/' %s > %t.ll
; DEFINE: %{relocation} = pic
; DEFINE: %{sizes} = %opt -disable-output \
; DEFINE:     -passes='tailor-merge<force;relocation=%{relocation};report=%t.json>'
; DEFINE: %{compare} = %{sizes} %t.ll && grep '"bytes":' %t.json > %t.expected && \
; DEFINE:     %{sizes} %s && grep '"bytes":' %t.json | diff %t.expected -
; RUN: %{compare}
; REDEFINE: %{relocation} = static
; RUN: %{compare}

target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)
declare i32 @foreign()

define void @personality() minsize optsize uwtable personality ptr @personality {
  invoke void @work(i32 5) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %exception = landingpad { ptr, i32 } cleanup
  call void @work(i32 6)
  resume { ptr, i32 } %exception
}

define void @alike() minsize optsize uwtable personality ptr @personality {
  invoke void @work(i32 7) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %exception = landingpad { ptr, i32 } cleanup
  call void @work(i32 6)
  resume { ptr, i32 } %exception
}
