%YAML 1.2
%TAG !e! tag:example.com,2000:
---
base: &base {size: 3, tags: [a, 'b c', "caf\u00e9"]}
copy: *base
folded: >-
  folded into
  one line
literal: |
  kept
    as is
? [complex, key]
: !e!point {x: 1.5, y: ~}
list:
  - - nested  # a comment
    - !!str 12
  - key: 'it''s'
    empty:
...
