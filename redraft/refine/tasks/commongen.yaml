title: Constrained generation
aliases: [constrained, constrained-generation, commongen-hard]
question: |
  Write a short, plausible story of one paragraph that uses every one of these words: $concepts
inputs:
  concepts: [concepts, concept_set]
scoring: concepts
aspects:
  Coverage: name the required words that are missing
  Common sense: name anything that could not happen
generic_feedback: Write a better story.
examples:
  - question: 'Use these words: heron, ladder, mend, gutter'
    attempt: A heron climbed the ladder.
    feedback: |
      Coverage: "mend" and "gutter" are missing. Add them. 2/5
      Common sense: herons do not climb ladders. Let a person climb. 2/5
    improved: A heron watched me climb the ladder to mend the gutter.
