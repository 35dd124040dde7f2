title: Code readability
aliases: [readability]
question: |
  Make this program easier to read without changing what it does. Give the whole program in a code block.

  $program
inputs:
  program: [input, code, program]
history: false
aspects:
  Readability: make the one suggestion that would help a reader most
checklist:
  - Does the response do the same as the original program?
  - Does the response give every variable a name that says what it holds?
  - Does the response divide the work into functions with one job each?
  - Does the response explain in comments whatever the code cannot say?
generic_feedback: Make the program more readable.
examples:
  - question: 'Make this easier to read. def f(a):return sum(x[0]*x[1] for x in a)'
    attempt: |
      def f(a):
          return sum(x[0] * x[1] for x in a)
    feedback: |
      Readability: "f", "a" and the indexes hide what is added up. Name the function and unpack each pair. 2/5
    improved: |
      def order_total(lines):
          return sum(price * quantity for price, quantity in lines)
