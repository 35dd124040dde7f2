# Redraft never runs what a model writes, so the judge reads the code instead of timing it.
title: Code speed
aliases: [code-optimisation, code-optimization, pie]
question: |
  Make this program faster without changing its output. Give the whole program in a code block.

  $program
inputs:
  program: [input, slow_code, code, program]
history: false
aspects:
  Speed: name the lines that cost the most time, why they do, and a faster way
checklist:
  - Does the response give a complete program?
  - Does the response give the same output as the original for every input?
  - Does the response do substantially less work than the original on large inputs?
generic_feedback: Make the program faster.
examples:
  - question: Make this faster. shared = [x for x in a if b.count(x) > 0]
    attempt: shared = [x for x in a if x in b]
    feedback: |
      Speed: "x in b" still scans the list once for each x. Build a set from b first. 2/5
    improved: |
      in_b = set(b)
      shared = [x for x in a if x in in_b]
