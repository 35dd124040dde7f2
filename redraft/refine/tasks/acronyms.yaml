title: Acronyms
aliases: [acronym, acronym-generation]
question: |
  Make up an acronym for this title, and say which letters it takes.

  $title
inputs:
  title: [title, input]
aspects:
  Pronunciation: it is easy to say
  Spelling: it is easy to spell on hearing it
  Relation: it calls the title to mind
  Connotation: it has pleasant associations
  Familiarity: it is, or resembles, a well-known word
checklist:
  - Does the response give an acronym that can be said as a word?
  - Does the response give an acronym that is easy to spell on hearing it?
  - Does the response give an acronym whose letters come from the title, in order?
  - Does the response give an acronym with pleasant associations?
  - Does the response give an acronym that is, or resembles, a well-known word?
generic_feedback: Find a better acronym.
examples:
  - question: Make up an acronym for "Register of Orchards and Old Trees".
    attempt: RGOOT, from ReGister of Orchards and Old Trees.
    feedback: |
      Pronunciation: the opening "RG" cannot be said. Drop the G. 1/5
      Spelling: a listener would miss the G. 2/5
      Relation: the letters fit, but nothing suggests trees. Aim for a word from that field. 3/5
      Connotation: it sounds like a grunt. 2/5
      Familiarity: it is no word, though one letter away from one. 2/5
    improved: ROOT, from Register of Orchards and Old Trees.
