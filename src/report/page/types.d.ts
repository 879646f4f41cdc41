// What src/report/view.h hands to the page. docs/report-format.md explains the fields.
interface Place { file: string; line: number }
interface Change { bytes_before: number; bytes_after: number }
interface Code extends Place {
  name: string; bytes: number; measured: boolean; cost: number; profiled: boolean;
}
interface Member extends Place { name: string; bytes: number; thunk: boolean }
/** Shared text, a text for each member, or a count of omitted lines. */
type Line = string | string[] | number;
interface Merge extends Change {
  index: number; kind: string; merged: string; frame_growth: number; members: Member[];
  alignment: { shared: number; differing: number; partial: number; lines: Line[] };
}
interface Rewrite extends Change { kind: string; shared: string; functions: string[]; places: number }
interface Histogram { operand: string; values: { value: string; share: number }[] }
interface Candidate extends Place {
  kind: string; function: string; expected_gain_percent: number; work_percent: number;
}
interface Specialization extends Candidate {
  index: number; caller: string; executions: number; added_bytes: number;
  variants: { share: number; values: { operand: string; value: string }[] }[];
  histograms: Histogram[]; source: [number, string][];
}
interface Skip extends Candidate {
  reason: string; detail: string; functions: string[]; size: number; forgone: number;
}
interface View {
  title: string; tailor: string; target: string;
  summary: {
    functions: number; functions_merged: number; bytes_saved: number; rewrite_bytes_saved: number;
    code_functions: number; code_bytes: number;
  };
  totals: { saved_bytes: number; added_bytes: number; gain_percent: number };
  code: Code[]; merges: Merge[]; rewrites: Rewrite[]; specializations: Specialization[];
  missed_bytes: Skip[]; missed_time: Skip[]; warnings: string[]; groups: string[];
  dropped: { step: string; scope: string; functions: string[]; finding: string }[];
  names: [string, string, string][];
}

type Child = Node | string;
interface Column<T> {
  title: string;
  /** What it sorts by, and if that is text, what the filter searches. */
  value: (row: T) => string | number;
  show?: (row: T) => Child;
  /** Of the spare width; a column without one is narrow. */
  share?: number;
}
interface Table<T> { element: HTMLElement; select: (row: T) => void }
/** One row of the members on a page: a text for each, empty where it has none. */
interface Row { kind: "shared" | "differing" | "partial" | "own"; cells: string[] }
interface Box { x: number; y: number; width: number; height: number }
interface Tile { label: string; bytes: number; cost: number; functions: Code[] }
