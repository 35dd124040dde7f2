title: Maths
aliases: [math, gsm, gsm8k, math-reasoning]
question: |
  $problem

  Work step by step, and end with "Answer:" and the number.
inputs:
  problem: [question, input, problem]
scoring: number
history: false
one_call: true
aspects:
  Reading: each figure is used as the problem means it
  Arithmetic: each calculation is right
generic_feedback: Check the solution and correct it.
examples:
  - question: A crate holds 12 melons. A stall sells 3 crates and 5 loose melons. How many melons is that?
    attempt: '3 + 5 = 8, and 8 × 12 = 96. Answer: 96'
    feedback: The first step counts the 5 loose melons as crates.
    improved: '3 × 12 = 36, and 36 + 5 = 41. Answer: 41'
