# For records that bring their own question, with RefineBench's settings.
title: Questions with checklists
temperature: 1.0
top_p: 0.9
aspects:
  Correctness: every statement and step is right
  Completeness: every part of the question is answered
  Reasoning: the conclusion follows from what is shown
  Clarity: it is easy to follow
generic_feedback: Make the answer better.
examples:
  - question: Why does a kettle boil sooner on a mountain, and does pasta cook faster there?
    attempt: The air is colder, so the water boils sooner.
    feedback: |
      Correctness: "the air is colder" is not the cause. Name the lower air pressure. 1/5
      Completeness: the pasta is left out. Answer that part. 2/5
      Reasoning: nothing links cause and effect. Say that the boiling point falls. 2/5
      Clarity: short and plain. 5/5
    improved: Lower air pressure lowers the boiling point, so the kettle reaches it sooner. Pasta cooks more slowly, because the boiling water is cooler.
